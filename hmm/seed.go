package hmm

import (
	"cmp"
	"math"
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
		c, err := clusterForNormals(s, form, 1)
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
		c, err := clusterForNormals(s, form, components)
		if err != nil {
			return nil, err
		}
		weights, gaussians := make([][]float64, s.States), make([]*Gaussian, s.States)
		for i, points := range c.members {
			centres, _ := kmeans.Cluster(points, components, c.centres[i], c.variance, s.Rand)
			weights[i] = filled(components, 1/float64(components))
			gaussians[i], err = c.gaussian(form, centres)
			if err != nil {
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
	mean     []float64 // of the whole sample, in each dimension
	variance []float64 // likewise
	within   []float64 // the variance with which each state starts
}

// seedDimensions returns the length of the first observation.
func seedDimensions(s Seed[[]float64]) int {
	for _, points := range s.Sequences {
		if len(points) > 0 {
			return len(points[0])
		}
	}
	return 0
}

// checkSeed applies a check to every sequence.
func checkSeed(s Seed[[]float64], check func(points [][]float64, dimensions int) error) error {
	d := seedDimensions(s)
	for n, points := range s.Sequences {
		if err := check(points, d); err != nil {
			return relocate(err, n, 0)
		}
	}
	return checkRange("dimensions", d, MaxDimensions)
}

func clusterForNormals(s Seed[[]float64], form Covariance, components int) (*clustering, error) {
	err := checkSeed(s, func(points [][]float64, dimensions int) error {
		_, err := checkPoints(points, dimensions)
		return err
	})
	if err := cmp.Or(err, form.checkSize(s.States, components, seedDimensions(s))); err != nil {
		return nil, err
	}
	return clusterByState(s, components, nil)
}

// clusterByState divides a sample of the data, or of what convert makes of each point if it is not nil.
func clusterByState(s Seed[[]float64], components int, convert func([]float64) []float64) (*clustering, error) {
	points, labels, err := subsample(s, max(4096, 16*s.States*components))
	if err != nil {
		return nil, err
	}
	if convert != nil {
		for t, x := range points {
			points[t] = convert(x)
		}
	}
	c := &clustering{members: make([][][]float64, s.States)}
	c.mean, c.variance = kmeans.Moments(points, nil)
	for r := range c.variance {
		c.variance[r] = varianceOrOne(c.mean[r], c.variance[r])
	}
	if labels == nil {
		_, labels = kmeans.Cluster(points, s.States, c.mean, c.variance, s.Rand)
	}
	for t, state := range labels {
		c.members[state] = append(c.members[state], points[t])
	}
	shares, variances := make([]float64, s.States), make([][]float64, s.States)
	c.centres = make([][]float64, s.States)
	for i, members := range c.members {
		shares[i] = float64(len(members)) / float64(len(points))
		if len(members) == 0 {
			c.members[i] = [][]float64{points[s.Rand.IntN(len(points))]}
		}
		c.centres[i], variances[i] = kmeans.Moments(c.members[i], c.mean)
	}
	// A little of the whole variance lets a state move off a poor start.
	c.within = blend(append(shares, 0.01), append(variances, c.variance))
	return c, nil
}

// positiveCentres moves the centres a little towards the mean, because EM never leaves a rate or probability of 0.
func (c *clustering) positiveCentres() [][]float64 {
	const pull, least = 0.05, 1e-6
	centres := make([][]float64, len(c.centres))
	for i, centre := range c.centres {
		centres[i] = blend([]float64{1 - pull, pull}, [][]float64{centre, c.mean})
		transform(centres[i], func(x float64) float64 { return max(x, least) })
	}
	return centres
}

// subsample picks about limit points that have values, and their labels if any.
// Each label gets an equal part, so that a rare state has enough to start from,
// and each dimension gets a value. The order of the sequences makes no difference.
func subsample(s Seed[[]float64], limit int) (points [][]float64, labels []int, err error) {
	label := func(n, t int) int { return 0 }
	if s.Labels != nil {
		label = func(n, t int) int { return s.Labels[n][t] }
		limit /= s.States
	}
	order, totals := make([]int, len(s.Sequences)), make([]int, s.States)
	anyMissing := false
	for n, sequence := range s.Sequences {
		order[n] = n
		for t, x := range sequence {
			anyMissing = anyMissing || hasMissing(x)
			if !allMissing(x) {
				totals[label(n, t)]++
			}
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(len(s.Sequences[a]), len(s.Sequences[b])),
			slices.CompareFunc(s.Sequences[a], s.Sequences[b], slices.Compare))
	})
	seen := make([]bool, seedDimensions(s))
	for _, n := range order {
		for t, x := range s.Sequences[n] {
			if allMissing(x) {
				continue
			}
			picked := s.Rand.IntN(totals[label(n, t)]) < limit
			// A dimension that is seldom present must not be left to chance.
			if anyMissing && markPresent(seen, x) {
				picked = true
			}
			if !picked {
				continue
			}
			markPresent(seen, x)
			points = append(points, x)
			if s.Labels != nil {
				labels = append(labels, s.Labels[n][t])
			}
		}
	}
	if r := slices.Index(seen, false); r >= 0 {
		return nil, nil, &EmptyDimensionError{r}
	}
	return points, labels, nil
}

// markPresent marks the dimensions that x has, and reports whether any was new.
func markPresent(seen []bool, x []float64) (added bool) {
	for r, value := range x {
		if !seen[r] && !math.IsNaN(value) {
			seen[r], added = true, true
		}
	}
	return added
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
