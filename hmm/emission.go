package hmm

import (
	"math"
	"math/rand/v2"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// An Emission gives each state a distribution over observations of type O.
// Its methods are called from several goroutines at once.
type Emission[O any] interface {
	States() int
	// LogLikelihoods sets dst.Row(t)[i] to log P(observations[t] | state i).
	// It reports a malformed observation by a [StepError].
	LogLikelihoods(dst Table, observations []O) error
	// Sample draws an observation from a state.
	Sample(state int, rng *rand.Rand) O
	// NewStatistics returns empty statistics, from which to estimate a successor.
	NewStatistics() Statistics[O]
	// FreeParameters counts the numbers that learning may set.
	FreeParameters() int
}

// Statistics gather what is needed to estimate an [Emission].
type Statistics[O any] interface {
	// Add credits observations[t] to state i with weight weights.Row(t)[i]. The
	// observations have passed LogLikelihoods, and the table is only lent.
	Add(observations []O, weights Table)
	// Merge adds other statistics that came from the same emission.
	Merge(other Statistics[O])
	// Estimate returns the emission that best explains what was added.
	Estimate(Options) (Emission[O], error)
}

var errTableShape = errorf(ErrArgument, "the table needs a row for each observation and a column for each state")

func (t Table) checkShape(steps, states int) error {
	if t.Len() != steps || t.states != states {
		return errTableShape
	}
	return nil
}

// evidence is a sequence as the recurrences see it: the likelihood of each step
// under each state. Both methods fill dst, padding included, from the given step on.
type evidence interface {
	steps() int
	logs(dst Table, from int) error
	// scaled gives likelihoods of at most 1. The true ones are larger by
	// exp(offsets[t]), where offsets comes zeroed.
	scaled(dst Table, offsets []float64, from int) error
}

// observed is the evidence that an emission draws from observations.
type observed[O any] struct {
	emission     Emission[O]
	observations []O
}

func (o observed[O]) steps() int { return len(o.observations) }

func (o observed[O]) logs(dst Table, from int) error {
	err := o.emission.LogLikelihoods(dst, o.observations[from:][:dst.Len()])
	switch any(o.emission).(type) {
	case *Categorical, *Gaussian, *Poisson, *Multinomial: // these write sound, padded rows
	default:
		if err == nil {
			err = dst.admitLogs()
		}
	}
	return relocate(err, 0, from)
}

func (o observed[O]) scaled(dst Table, offsets []float64, from int) error {
	if c, ok := any(o.emission).(*Categorical); ok {
		symbols := any(o.observations[from:][:dst.Len()]).([]int)
		return relocate(c.lookUp(dst, c.bySymbol, symbols), 0, from)
	}
	if err := o.logs(dst, from); err != nil {
		return err
	}
	kernel.ExpRows(dst.values, offsets, dst.width)
	return nil
}

// admitLogs checks and pads log-likelihoods that came from outside the package.
func (t Table) admitLogs() error {
	for step := range t.Len() {
		row := t.Row(step)
		for state, x := range row {
			if math.IsNaN(x) || x > MaxMagnitude {
				return &StepError{Step: step, Err: errorf(ErrObservation, "state %d has the log-likelihood %v", state, x)}
			}
		}
		t.paddedRow(step, impossible)
	}
	return nil
}
