package hmm

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// A Result is a learnt model and what is known of its fit.
type Result[O any] struct {
	Model *Model[O]
	Report
}

// A Report describes how well a model fits the data that it was learnt from.
type Report struct {
	LogLikelihood float64
	// History holds the log-likelihood of the starting model and after each
	// update. Without a [Prior] it never falls, once variances obey the floor.
	History []float64
	// Converged is false if the iterations ran out first.
	Converged bool
	// Parameters counts those that were free: not fixed, and not 0 at the start.
	Parameters int
	// Observations counts the steps that have any value, and Missing the values that are missing.
	Observations, Missing int
	// AIC and BIC compare models of the same data. Lower is better.
	AIC, BIC float64
	// Underdetermined says that there are more parameters than observed numbers,
	// so that the model may only have memorised them.
	Underdetermined bool
	// Unused lists the states that account for less than one observation.
	Unused []int
	// Shares holds the part of all steps that each state is expected to account for.
	Shares []float64
}

// Fit learns a model from unlabelled sequences by Baum-Welch. That finds a local
// optimum, so it keeps the best of several random starts.
func Fit[O any](ctx context.Context, family Family[O], states int, sequences [][]O, options Options) (*Result[O], error) {
	o, err := options.complete()
	if err != nil {
		return nil, err
	}
	var best *Result[O]
	for restart := range o.Restarts {
		rng := rand.New(rand.NewPCG(o.Seed, uint64(restart)))
		// Many series stay in a state for long, and many do not: try both.
		model, err := family.start(Seed[O]{States: states, Sequences: sequences, Rand: rng}, restart%2 == 0)
		if err != nil {
			return nil, err
		}
		result, err := model.baumWelch(ctx, sequences, o, restart)
		if err != nil {
			return nil, err
		}
		// Starts that reach one optimum differ by rounding, which must not choose among them.
		if best == nil || result.LogLikelihood > best.LogLikelihood+1e-9*(1+math.Abs(best.LogLikelihood)) {
			best = result
		}
	}
	return best, nil
}

// Select runs [Fit] for each number of states from least to most. It returns the
// result with the lowest BIC, the fewer states winning a tie, and all of them in order.
func Select[O any](
	ctx context.Context, family Family[O], least, most int, sequences [][]O, options Options,
) (best *Result[O], all []*Result[O], err error) {
	if least < 1 || least > most || most > MaxStates {
		return nil, nil, errorf(ErrLimit, "%d to %d states, expected a range within 1 to %d", least, most, MaxStates)
	}
	for states := least; states <= most; states++ {
		result, err := Fit(ctx, family, states, sequences, options)
		if err != nil {
			return nil, nil, err
		}
		if best == nil || result.BIC < best.BIC {
			best = result
		}
		all = append(all, result)
	}
	return best, all, nil
}

// Refit runs Baum-Welch from this model. Probabilities that are 0 stay 0.
func (m *Model[O]) Refit(ctx context.Context, sequences [][]O, options Options) (*Result[O], error) {
	o, err := options.complete()
	if err != nil {
		return nil, err
	}
	return m.baumWelch(ctx, sequences, o, 0)
}

func (m *Model[O]) baumWelch(ctx context.Context, sequences [][]O, o Options, restart int) (*Result[O], error) {
	return m.learn(o, restart, sequences, func(m *Model[O]) (*expectation[O], error) {
		return m.expect(ctx, sequences, o.Workers)
	})
}

// start makes a model to learn from, with transitions that are even or favour staying.
func (family Family[O]) start(s Seed[O], staying bool) (*Model[O], error) {
	if family == nil {
		return nil, errorf(ErrArgument, "the family is missing")
	}
	if totalSteps(s.Sequences) == 0 {
		return nil, ErrNoData
	}
	if err := checkRange("states", s.States, MaxStates); err != nil {
		return nil, err
	}
	emission, err := family(s)
	if err != nil {
		return nil, err
	}
	even := filled(s.States, 1/float64(s.States))
	transition := slices.Repeat([][]float64{even}, s.States)
	if s.Labels == nil {
		transition = randomRows(s.States, s.States, s.Rand)
	}
	if staying {
		for i, row := range transition {
			row[i] += 2
			normalize(row)
		}
	}
	return New(even, transition, emission)
}

// learn is the one EM loop.
func (m *Model[O]) learn(o Options, restart int, sequences [][]O, expect func(*Model[O]) (*expectation[O], error)) (*Result[O], error) {
	data := m.measure(sequences)
	if data.observations == 0 {
		return nil, ErrNoData
	}
	r := &Result[O]{Model: m}
	for iteration := 0; ; iteration++ {
		e, err := expect(r.Model)
		if err != nil {
			return nil, err
		}
		r.Converged = iteration > 0 && math.Abs(e.logLikelihood-r.LogLikelihood) < o.Tolerance
		r.LogLikelihood = e.logLikelihood
		r.History = append(r.History, e.logLikelihood)
		if o.Progress != nil {
			o.Progress(Progress{restart, iteration, e.logLikelihood})
		}
		if r.Converged || iteration == o.Iterations {
			r.assess(m.freeParameters(o.Fixed), data, e.visits())
			return r, nil
		}
		r.Model, err = r.Model.maximize(e, o)
		if err != nil {
			return nil, fmt.Errorf("update %d: %w", iteration+1, err)
		}
	}
}

// A vectorEmission is a built-in one over numbers. Parts of it can be fixed, and it takes NaN for a missing value.
type vectorEmission interface {
	parametersUnless(Fixed) int
}

// A dataSize counts what there is to learn from.
type dataSize struct{ observations, values, missing int }

func (m *Model[O]) measure(sequences [][]O) (size dataSize) {
	vectors, ok := any(sequences).([][][]float64)
	if _, builtIn := m.emission.(vectorEmission); !ok || !builtIn {
		steps := totalSteps(sequences)
		return dataSize{observations: steps, values: steps}
	}
	for _, points := range vectors {
		for _, x := range points {
			missing := countMissing(x)
			size.missing += missing
			size.values += len(x) - missing
			if missing == 0 || missing < len(x) {
				size.observations++
			}
		}
	}
	return size
}

func (m *Model[O]) freeParameters(fixed Fixed) (n int) {
	if !fixed.Start {
		n += freeParameters(m.chain.start)
	}
	if !fixed.Transition {
		n += freeParameters(m.chain.transition...)
	}
	if fixed.Emission {
		return n
	}
	if v, ok := m.emission.(vectorEmission); ok {
		return n + v.parametersUnless(fixed)
	}
	return n + m.emission.FreeParameters()
}

// assess completes a report, given the expected number of steps in each state.
func (r *Report) assess(parameters int, data dataSize, visits []float64) {
	r.Parameters = parameters
	r.Observations, r.Missing = data.observations, data.missing
	r.Underdetermined = parameters > data.values
	r.AIC = 2*float64(parameters) - 2*r.LogLikelihood
	r.BIC = math.Log(float64(data.observations))*float64(parameters) - 2*r.LogLikelihood
	for state, steps := range visits {
		if steps < 0.99 {
			r.Unused = append(r.Unused, state)
		}
	}
	normalize(visits)
	r.Shares = visits
}
