package hmm

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

const (
	// relativeFloor is the default variance floor, as a share of the data's variance.
	relativeFloor = 1e-9
	// leastWeight is the weight under which a state's moments are rounding noise.
	leastWeight = 1e-250
)

// moments are the statistics of a Gaussian. They are taken about its old means,
// not about 0, so that readings like 1e9 ± 1 keep their variance.
type moments struct {
	old  *Gaussian
	sums *kernel.Normals
}

func (g *Gaussian) newMoments() *moments {
	return &moments{g, kernel.NewNormals(g.States(), g.Dimensions(), g.form.isMatrix())}
}

// fits guards the kernel, which trusts its caller, against a caller from outside.
func fits(points [][]float64, weights Table, states, dimensions int) bool {
	return weights.checkShape(len(points), states) == nil &&
		!slices.ContainsFunc(points, func(x []float64) bool { return len(x) != dimensions })
}

func (m *moments) Add(points [][]float64, weights Table) {
	if fits(points, weights, m.old.States(), m.old.Dimensions()) {
		m.old.normals.AddMoments(m.sums, weights.values, points)
	}
}

func (m *moments) Merge(other Statistics[[]float64]) {
	add(m.sums.Values(), other.(*moments).sums.Values())
}

func (m *moments) Estimate(o Options) (Emission[[]float64], error) {
	return m.estimate(o, varianceFloors(o, m))
}

func (m *moments) weight(state int) float64 { return *m.sums.Scalar(state) }

// scatter returns Σ weight · (x[r] - mean[r]) · (x[c] - mean[c]), for any mean.
func (m *moments) scatter(state int, mean []float64, r, c int) float64 {
	old := m.old.means[state]
	shiftR, shiftC := mean[r]-old[r], mean[c]-old[c]
	return *m.sums.Triangle(state, r, c) - shiftR**m.sums.Vector(state, c) - shiftC**m.sums.Vector(state, r) +
		shiftR*shiftC*m.weight(state)
}

// mean returns the weighted mean of a state's observations and those of the prior.
func (m *moments) mean(state int, prior Prior) []float64 {
	mean, weight := slices.Clone(m.old.means[state]), m.weight(state)+prior.MeanWeight
	if weight < leastWeight {
		return mean
	}
	for r := range mean {
		shift := *m.sums.Vector(state, r)
		if prior.MeanWeight > 0 {
			shift += prior.MeanWeight * (prior.Mean[r] - mean[r])
		}
		mean[r] += shift / weight
	}
	return mean
}

func (m *moments) estimate(o Options, floors []float64) (*Gaussian, error) {
	g := m.old
	if o.Prior.MeanWeight > 0 {
		if err := checkVector(o.Prior.Mean, g.Dimensions()); err != nil {
			return nil, fmt.Errorf("the prior's mean: %w", err)
		}
	}
	means, covariances := g.Means(), g.covariances
	if !o.Fixed.Means {
		for i := range means {
			means[i] = m.mean(i, o.Prior)
		}
	}
	if !o.Fixed.Covariances {
		covariances = m.covariances(means, o.Prior, floors)
	}
	return NewGaussian(g.form, means, covariances)
}

func (m *moments) covariances(means [][]float64, prior Prior, floors []float64) [][]float64 {
	g, d := m.old, m.old.Dimensions()
	covariances := newMatrix(g.form.shape(g.States(), d))
	weights := filled(len(covariances), prior.VarianceWeight)
	for i, mean := range means {
		sums := covariances[g.row(i)]
		weights[g.row(i)] += m.weight(i)
		for r := range d {
			for c := m.sums.FirstColumn(r); c <= r; c++ {
				at := g.form.index(d, r, c)
				sums[at] += m.scatter(i, mean, r, c)
				if prior.MeanWeight > 0 {
					sums[at] += prior.MeanWeight * (mean[r] - prior.Mean[r]) * (mean[c] - prior.Mean[c])
				}
				sums[g.form.index(d, c, r)] = sums[at]
			}
		}
	}
	for k, covariance := range covariances {
		for r := range d {
			covariance[g.form.index(d, r, r)] += prior.VarianceWeight * prior.Variance
		}
		if g.form == Spherical {
			covariance[0] /= float64(d)
		}
		if weights[k] < leastWeight {
			copy(covariance, g.covariances[k])
		} else {
			transform(covariance, func(x float64) float64 { return x / weights[k] })
		}
		g.form.raise(covariance, floors)
	}
	return covariances
}

// varianceFloors returns the least variance allowed in each dimension. All the
// states' moments together are those of the data, so it is the same at every iteration.
func varianceFloors(o Options, all ...*moments) []float64 {
	d := all[0].old.Dimensions()
	if o.VarianceFloor > 0 {
		return filled(d, max(o.VarianceFloor, leastVariance))
	}
	var weights []float64
	var means, variances [][]float64
	for _, m := range all {
		for i := range m.old.States() {
			mean, variance := m.mean(i, Prior{}), make([]float64, d)
			for r := range variance {
				variance[r] = m.scatter(i, mean, r, r) / max(m.weight(i), leastWeight)
			}
			weights, means, variances = append(weights, m.weight(i)), append(means, mean), append(variances, variance)
		}
	}
	normalize(weights)
	mean, floors := pool(weights, means, variances)
	for r := range floors {
		floors[r] = max(relativeFloor*spread(mean[r], floors[r]), leastVariance)
	}
	return floors
}

// spread returns the variance, or 1 if it is only the rounding error of a constant.
func spread(mean, variance float64) float64 {
	if !(variance > max(1e-26*mean*mean, leastVariance)) {
		return 1
	}
	return variance
}
