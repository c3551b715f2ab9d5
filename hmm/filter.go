package hmm

import (
	"math"
	"slices"
)

// A Filter follows one sequence as it arrives, in constant memory. It is not
// safe for concurrent use.
type Filter[O any] struct {
	model         *Model[O]
	steps         int
	logLikelihood float64
	current, next message
	trial         message // next, until a whole call has succeeded
}

// NewFilter returns a filter that has observed nothing.
func (m *Model[O]) NewFilter() *Filter[O] {
	return &Filter[O]{model: m, next: message{values: m.Start()}}
}

// Observe takes the next observations. After an error the filter is as it was
// before the call, so a bad reading can be skipped.
func (f *Filter[O]) Observe(observations ...O) error {
	if len(observations) == 0 {
		return nil
	}
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	f.trial = message{append(f.trial.values[:0], f.next.values...), f.next.inLogs}
	e, total := f.model.observe(observations), f.logLikelihood
	for from := 0; from < len(observations); from += blockSteps {
		steps := min(blockSteps, len(observations)-from)
		gain, err := b.advance(&f.model.chain.forward, &f.trial, e, from, steps, steps)
		if err == nil && gain == impossible {
			err = b.alpha.firstImpossible(from)
		}
		if err != nil {
			return relocate(err, 0, f.steps)
		}
		total += gain
	}
	f.current.set(b.alpha.Row(b.alpha.Len()-1), b.inLogs)
	f.next, f.trial = f.trial, f.next
	f.steps += len(observations)
	f.logLikelihood = total
	return nil
}

// LogLikelihood returns the logarithm of the probability of all that was observed.
func (f *Filter[O]) LogLikelihood() float64 { return f.logLikelihood }

// State returns the distribution of the state at the last observation, or nil before the first.
func (f *Filter[O]) State() []float64 { return f.current.probabilities() }

// Forecast returns the distribution of the state at each of the next steps. The
// Predict method of a built-in emission turns one into a forecast of the observation.
func (f *Filter[O]) Forecast(steps int) (ahead [][]float64) {
	for p := f.next.probabilities(); len(ahead) < steps; p = blend(p, f.model.chain.transition) {
		ahead = append(ahead, p)
	}
	return ahead
}

// firstImpossible locates the first row of logarithms that leaves no state possible.
func (t Table) firstImpossible(from int) error {
	step := 0
	for step < t.Len()-1 && !math.IsInf(slices.Max(t.Row(step)), -1) {
		step++
	}
	return &StepError{Step: from + step, Err: ErrImpossible}
}
