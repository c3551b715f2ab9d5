package hmm

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// A Model is a hidden Markov model that emits observations of type O. Make one
// with [New], [Fit] or [Count].
type Model[O any] struct {
	chain    *chain
	emission Emission[O]
}

// New returns the model with the given π, A and B. Start and each row of
// transition must sum to 1, within 1e-5.
func New[O any](start []float64, transition [][]float64, emission Emission[O]) (*Model[O], error) {
	c, err := newChain(start, transition)
	switch {
	case err != nil:
		return nil, err
	case emission == nil:
		return nil, errorf(ErrModel, "the emission is missing")
	case emission.States() != c.states:
		return nil, errorf(ErrModel, "the emission has %d states, but start has %d", emission.States(), c.states)
	}
	return &Model[O]{c, emission}, nil
}

// States returns the number of states.
func (m *Model[O]) States() int { return m.chain.states }

// Start returns a copy of π.
func (m *Model[O]) Start() []float64 { return slices.Clone(m.chain.start) }

// Transition returns a copy of A.
func (m *Model[O]) Transition() [][]float64 { return cloneMatrix(m.chain.transition) }

// Emission returns B.
func (m *Model[O]) Emission() Emission[O] { return m.emission }

// Stationary returns the share of time that the model spends in each state in
// the long run. It returns [ErrNotUnique] if that depends on the first state.
func (m *Model[O]) Stationary() ([]float64, error) { return m.chain.stationary() }

// Score returns log P(observations), in constant memory.
func (m *Model[O]) Score(observations []O) (float64, error) {
	f := m.NewFilter()
	err := f.Observe(observations...)
	return f.LogLikelihood(), err
}

// Decode returns the most probable path of states, by Viterbi's algorithm, and
// log P(path, observations). Ties go to the lower state, from the last step back.
func (m *Model[O]) Decode(observations []O) (path []int, logProbability float64, err error) {
	d := m.NewDecoder()
	return d.trellis.result(d.Observe(observations...))
}

// Posterior returns γ: the probability of each state at each step, given all the observations.
func (m *Model[O]) Posterior(observations []O) (Table, error) {
	gamma := NewTable(len(observations), m.States())
	err := m.chain.smooth(m.observe(observations), func(from int, weights Table) {
		copy(gamma.values[from*gamma.width:], weights.values)
	})
	if err != nil {
		return Table{}, m.firstFault(err, observations)
	}
	return gamma, nil
}

// Sample yields the states and observations of a random sequence. If rng is
// nil, the sequence differs every time.
func (m *Model[O]) Sample(steps int, rng *rand.Rand) iter.Seq2[int, O] {
	return func(yield func(int, O) bool) {
		rng := orRandom(rng)
		next := m.chain.start
		for range steps {
			state := draw(next, rng)
			if !yield(state, m.emission.Sample(state, rng)) {
				return
			}
			next = m.chain.transition[state]
		}
	}
}

func (m *Model[O]) observe(observations []O) evidence { return observed[O]{m.emission, observations} }

// firstFault replaces an error met in any order of work by the earliest in the data.
func (m *Model[O]) firstFault(err error, sequences ...[]O) error {
	for s, observations := range sequences {
		if _, first := m.Score(observations); first != nil {
			return relocate(first, s, 0)
		}
	}
	return err
}
