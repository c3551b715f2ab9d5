package hmm

import (
	"context"
	"errors"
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
	Parameters, Observations int
	// AIC and BIC compare models of the same data. Lower is better.
	AIC, BIC float64
	// Underdetermined says that there are more parameters than observed numbers,
	// so that the model may only have memorised them.
	Underdetermined bool
	// Unused lists the states that account for less than one observation.
	Unused []int
}

var errNoData = errors.New("there are no observations to learn from")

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

// Refit runs Baum-Welch from this model. Probabilities that are 0 stay 0.
func (m *Model[O]) Refit(ctx context.Context, sequences [][]O, options Options) (*Result[O], error) {
	o, err := options.complete()
	if err != nil {
		return nil, err
	}
	if totalSteps(sequences) == 0 {
		return nil, errNoData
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
		return nil, errors.New("the family is missing")
	}
	if totalSteps(s.Sequences) == 0 {
		return nil, errNoData
	}
	if err := checkCount("states", s.States, MaxStates); err != nil {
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
	r := &Result[O]{Model: m}
	for iteration := 0; ; iteration++ {
		e, err := expect(r.Model)
		if err != nil {
			return nil, err
		}
		r.Converged = iteration > 0 && math.Abs(e.logLikelihood-r.LogLikelihood) < o.Tolerance
		r.LogLikelihood, r.History = e.logLikelihood, append(r.History, e.logLikelihood)
		if o.Progress != nil {
			o.Progress(Progress{restart, iteration, e.logLikelihood})
		}
		if r.Converged || iteration == o.Iterations {
			r.assess(m, e, totalSteps(sequences), o.Fixed)
			return r, nil
		}
		if r.Model, err = r.Model.maximize(e, o); err != nil {
			return nil, fmt.Errorf("update %d: %w", iteration+1, err)
		}
	}
}

// A vectorEmission has parts that can be fixed, and several numbers in each observation.
type vectorEmission interface {
	parametersUnless(Fixed) int
	Dimensions() int
}

func (r *Result[O]) assess(initial *Model[O], e *expectation[O], observations int, fixed Fixed) {
	emission, dimensions := initial.emission.FreeParameters(), 1
	if v, ok := initial.emission.(vectorEmission); ok {
		emission, dimensions = v.parametersUnless(fixed), v.Dimensions()
	}
	if !fixed.Start {
		r.Parameters += freeParameters(initial.chain.start)
	}
	if !fixed.Transition {
		r.Parameters += freeParameters(initial.chain.transition...)
	}
	if !fixed.Emission {
		r.Parameters += emission
	}
	r.Observations, r.Underdetermined = observations, r.Parameters > observations*dimensions
	r.AIC = 2*float64(r.Parameters) - 2*r.LogLikelihood
	r.BIC = math.Log(float64(observations))*float64(r.Parameters) - 2*r.LogLikelihood
	for state, arrivals := range transpose(e.transition) {
		if e.start[state]+sum(arrivals) < 0.99 {
			r.Unused = append(r.Unused, state)
		}
	}
}
