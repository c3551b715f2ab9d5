package hmm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
)

// Count learns a model from sequences whose states are known, by counting. The
// log-likelihoods in its result are those of observations and labels together.
// Only a mixture, whose components stay hidden, takes more than a few updates.
func Count[O any](ctx context.Context, family Family[O], states int, sequences [][]O, labels [][]int, options Options) (*Result[O], error) {
	o, err := options.complete()
	if err := cmp.Or(err, checkLabels(sequences, labels, states)); err != nil {
		return nil, err
	}
	model, err := family.start(Seed[O]{states, sequences, labels, rand.New(rand.NewPCG(o.Seed, 0))}, false)
	if err != nil {
		return nil, err
	}
	return model.learn(o, 0, sequences, func(m *Model[O]) (*expectation[O], error) {
		e := m.newExpectation()
		for n, sequence := range sequences {
			if err := cmp.Or(ctx.Err(), m.addLabelled(e, sequence, labels[n])); err != nil {
				return nil, relocate(err, n, 0)
			}
		}
		return e, nil
	})
}

func checkLabels[O any](sequences [][]O, labels [][]int, states int) error {
	if len(labels) != len(sequences) {
		return errorf(ErrArgument, "%d sequences of labels, expected %d", len(labels), len(sequences))
	}
	for n, path := range labels {
		if len(path) != len(sequences[n]) {
			return errorf(ErrArgument, "sequence %d has %d labels, expected %d", n, len(path), len(sequences[n]))
		}
		for t, state := range path {
			if state < 0 || state >= states {
				return &StepError{n, t, errorf(ErrArgument, "label %d, expected 0 to %d", state, states-1)}
			}
		}
	}
	return nil
}

// addLabelled is the E step for a sequence whose path is known.
func (m *Model[O]) addLabelled(e *expectation[O], observations []O, path []int) error {
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	evidence, logTransition := m.observe(observations), m.chain.logTransition()
	for from := 0; from < len(path); from += blockSteps {
		part := path[from:min(from+blockSteps, len(path))]
		if err := b.load(evidence, m.States(), from, len(part), true); err != nil {
			return err
		}
		weights := b.alpha
		clear(weights.values)
		for k, state := range part {
			weights.Row(k)[state] = 1
			e.logLikelihood += b.likelihoods.Row(k)[state]
			if t := from + k; t == 0 {
				e.start[state]++
				e.logLikelihood += math.Log(m.chain.start[state])
			} else {
				e.transition[path[t-1]][state]++
				e.logLikelihood += logTransition.Row(path[t-1])[state]
			}
		}
		e.emission.Add(observations[from:][:len(part)], weights)
	}
	return nil
}
