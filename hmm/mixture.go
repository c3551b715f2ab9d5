package hmm

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

// Mixture emits vectors, from a weighted choice of normal distributions for each state.
type Mixture struct {
	weights    [][]float64
	logWeights [][]float64
	components []*Gaussian
}

// NewMixture returns the emission in which state i picks its kth component with
// probability weights[i][k]. That component is "state" k of components[i], so
// [Tied] covariance is shared by the components of one state.
func NewMixture(weights [][]float64, components []*Gaussian) (*Mixture, error) {
	states := len(components)
	if err := checkRange("states with components", states, MaxStates); err != nil {
		return nil, err
	}
	if slices.Contains(components, nil) {
		return nil, errorf(ErrModel, "the components of a state are missing")
	}
	first := components[0]
	for i, g := range components {
		if g.States() != first.States() || g.Dimensions() != first.Dimensions() || g.form != first.form {
			return nil, errorf(ErrModel, "state %d has %d %s components in %d dimensions, but state 0 has %d %s in %d",
				i, g.States(), g.form, g.Dimensions(), first.States(), first.form, first.Dimensions())
		}
	}
	weights, err := distributions("weights", weights, states, first.States())
	if err := cmp.Or(err, first.form.checkSize(states, first.States(), first.Dimensions())); err != nil {
		return nil, err
	}
	m := &Mixture{weights, cloneMatrix(weights), slices.Clone(components)}
	for _, row := range m.logWeights {
		transform(row, math.Log)
	}
	return m, nil
}

// Weights returns a copy of the weights.
func (m *Mixture) Weights() [][]float64 { return cloneMatrix(m.weights) }

// Components returns the components of each state.
func (m *Mixture) Components() []*Gaussian { return slices.Clone(m.components) }

// Dimensions returns the length of an observation.
func (m *Mixture) Dimensions() int { return m.components[0].Dimensions() }

// Predict is like [Gaussian.Predict].
func (m *Mixture) Predict(states []float64) (mean, variance []float64) {
	means, variances := make([][]float64, m.States()), make([][]float64, m.States())
	for i, g := range m.components {
		means[i], variances[i] = g.Predict(m.weights[i])
	}
	return blendMoments(states, means, variances)
}

// States implements [Emission].
func (m *Mixture) States() int { return len(m.components) }

// FreeParameters implements [Emission].
func (m *Mixture) FreeParameters() int { return m.parametersUnless(Fixed{}) }

func (m *Mixture) parametersUnless(fixed Fixed) int {
	n := m.States() * m.components[0].parametersUnless(fixed)
	if !fixed.Weights {
		n += freeParameters(m.weights...)
	}
	return n
}

// Sample implements [Emission].
func (m *Mixture) Sample(state int, rng *rand.Rand) []float64 {
	rng = orRandom(rng)
	return m.components[state].Sample(draw(m.weights[state], rng), rng)
}

// weighDensities fills b.likelihoods with weight · density for each point and each of a
// state's components, divided by exp(b.offsets[t]).
func (m *Mixture) weighDensities(b *block, state int, points [][]float64, incomplete []int) {
	b.likelihoods.reshape(len(points), len(m.weights[state]))
	b.offsets = slices.Grow(b.offsets[:0], len(points))[:len(points)]
	table := b.likelihoods
	m.components[state].logDensities(table, points, incomplete)
	for t := range points {
		add(table.Row(t), m.logWeights[state])
	}
	kernel.ExpRows(table.values, b.offsets, table.width)
}

// LogLikelihoods implements [Emission].
func (m *Mixture) LogLikelihoods(dst Table, points [][]float64) error {
	incomplete, err := checkPoints(points, m.Dimensions())
	if err := cmp.Or(dst.checkShape(len(points), m.States()), err); err != nil {
		return err
	}
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	for i := range m.components {
		m.weighDensities(b, i, points, incomplete)
		for t, offset := range b.offsets {
			dst.Row(t)[i] = offset + math.Log(sum(b.likelihoods.Row(t)))
		}
	}
	return nil
}

// NewStatistics implements [Emission].
func (m *Mixture) NewStatistics() Statistics[[]float64] {
	s := &mixtureMoments{m, make([]*moments, m.States())}
	for i, g := range m.components {
		s.states[i] = g.newMoments()
	}
	return s
}

type mixtureMoments struct {
	old    *Mixture
	states []*moments
}

func (s *mixtureMoments) Add(points [][]float64, weights Table) {
	incomplete, err := checkPoints(points, s.old.Dimensions())
	if err != nil || weights.checkShape(len(points), s.old.States()) != nil {
		return
	}
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	for i, m := range s.states {
		s.old.weighDensities(b, i, points, incomplete)
		for t := range points {
			row := b.likelihoods.Row(t)
			scale := weights.Row(t)[i] / max(sum(row), 1) // the sum is less only if it is 0
			for k := range row {
				row[k] *= scale
			}
		}
		m.add(points, b.likelihoods, incomplete)
	}
}

func (s *mixtureMoments) Merge(other Statistics[[]float64]) {
	for i, m := range other.(*mixtureMoments).states {
		s.states[i].Merge(m)
	}
}

func (s *mixtureMoments) Estimate(o Options) (Emission[[]float64], error) {
	weights, components := s.old.Weights(), make([]*Gaussian, len(s.states))
	floors := varianceFloors(o, s.states...)
	for i, m := range s.states {
		var err error
		components[i], err = m.estimate(o, floors)
		if err != nil {
			return nil, fmt.Errorf("state %d: %w", i, err)
		}
		if !o.Fixed.Weights {
			counts := make([]float64, len(weights[i]))
			for k := range counts {
				counts[k] = m.pointWeight(k)
			}
			weights[i] = reestimate(weights[i], counts, o.Prior.Emission)
		}
	}
	return NewMixture(weights, components)
}
