package hmm

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/kmeans"
)

// A Family makes the emission from which learning starts.
type Family[O any] func(Seed[O]) (Emission[O], error)

// A Seed is what a [Family] has to go by.
type Seed[O any] struct {
	States    int
	Sequences [][]O   // not all empty
	Labels    [][]int // the state of each observation, or nil if unknown
	Rand      *rand.Rand
}

// GaussianFamily starts the states at the centres that k-means finds.
func GaussianFamily(form Covariance) Family[[]float64] {
	return func(s Seed[[]float64]) (Emission[[]float64], error) {
		c, err := clusterByState(s, form, 1)
		if err != nil {
			return nil, err
		}
		return c.gaussian(form, c.centres)
	}
}

// MixtureFamily divides the data among the states by k-means, and then the part
// of each state among its components.
func MixtureFamily(form Covariance, components int) Family[[]float64] {
	return func(s Seed[[]float64]) (Emission[[]float64], error) {
		c, err := clusterByState(s, form, components)
		if err != nil {
			return nil, err
		}
		weights, gaussians := make([][]float64, s.States), make([]*Gaussian, s.States)
		for i, points := range c.members {
			centres, _ := kmeans.Cluster(points, components, c.variance, s.Rand)
			weights[i] = filled(components, 1/float64(components))
			if gaussians[i], err = c.gaussian(form, centres); err != nil {
				return nil, err
			}
		}
		return NewMixture(weights, gaussians)
	}
}

// A clustering is a sample of the data, divided among the states.
type clustering struct {
	members  [][][]float64 // never empty for any state
	centres  [][]float64
	variance []float64 // of the whole sample, in each dimension
	within   []float64 // the variance with which each state starts
}

func clusterByState(s Seed[[]float64], form Covariance, components int) (*clustering, error) {
	d := 0
	if first := slices.IndexFunc(s.Sequences, func(points [][]float64) bool { return len(points) > 0 }); first >= 0 {
		d = len(s.Sequences[first][0])
	}
	for n, points := range s.Sequences {
		if err := checkPoints(points, d); err != nil {
			return nil, relocate(err, n, 0)
		}
	}
	if err := form.checkSize(s.States, components, d); err != nil {
		return nil, err
	}
	points, labels := subsample(s, max(4096, 16*s.States*components))
	mean, variance := kmeans.Moments(points)
	for r := range variance {
		variance[r] = spread(mean[r], variance[r])
	}
	if labels == nil {
		_, labels = kmeans.Cluster(points, s.States, variance, s.Rand)
	}
	c := &clustering{members: make([][][]float64, s.States), variance: variance}
	for t, state := range labels {
		c.members[state] = append(c.members[state], points[t])
	}
	shares, variances := make([]float64, s.States), make([][]float64, s.States)
	for i, members := range c.members {
		shares[i] = float64(len(members)) / float64(len(points))
		if len(members) == 0 {
			c.members[i] = [][]float64{points[s.Rand.IntN(len(points))]}
		}
		mean, variances[i] = kmeans.Moments(c.members[i])
		c.centres = append(c.centres, mean)
	}
	// A little of the whole variance lets a state move off a poor start.
	c.within = blend(append(shares, 0.01), append(variances, variance))
	return c, nil
}

// subsample picks about limit points, and their labels if any. Each label gets an
// equal part, so that a rare state has enough to start from. The
// order in which the sequences were given makes no difference.
func subsample(s Seed[[]float64], limit int) (points [][]float64, labels []int) {
	label := func(n, t int) int { return 0 }
	if s.Labels != nil {
		label, limit = func(n, t int) int { return s.Labels[n][t] }, limit/s.States
	}
	order, totals := make([]int, len(s.Sequences)), make([]int, s.States)
	for n, sequence := range s.Sequences {
		order[n] = n
		for t := range sequence {
			totals[label(n, t)]++
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(len(s.Sequences[a]), len(s.Sequences[b])),
			slices.CompareFunc(s.Sequences[a], s.Sequences[b], slices.Compare))
	})
	for _, n := range order {
		for t, x := range s.Sequences[n] {
			if s.Rand.IntN(totals[label(n, t)]) >= limit {
				continue
			}
			points = append(points, x)
			if s.Labels != nil {
				labels = append(labels, s.Labels[n][t])
			}
		}
	}
	return points, labels
}

func (c *clustering) gaussian(form Covariance, means [][]float64) (*Gaussian, error) {
	d := len(c.within)
	covariances := newMatrix(form.shape(len(means), d))
	for _, covariance := range covariances {
		for r, variance := range c.within {
			if form == Spherical {
				variance /= float64(d)
			}
			covariance[form.index(d, r, r)] += max(variance, leastVariance)
		}
	}
	return NewGaussian(form, means, covariances)
}
