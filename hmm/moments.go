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
	// Without correlations, an incomplete point is left out of the weight in sums,
	// because it adds only to the dimensions that it has. These two hold its weight.
	incompleteWeights []float64   // by state
	presentWeights    [][]float64 // by state and dimension
}

func (g *Gaussian) newMoments() *moments {
	n, d := g.States(), g.Dimensions()
	return &moments{g, kernel.NewNormals(n, d, g.form.isMatrix()), make([]float64, n), newMatrix(n, d)}
}

func (m *moments) Add(points [][]float64, weights Table) {
	// The kernel trusts its caller, and this method can be reached from outside.
	incomplete, err := checkPoints(points, m.old.Dimensions())
	if err == nil && weights.checkShape(len(points), m.old.States()) == nil {
		m.add(points, weights, incomplete)
	}
}

func (m *moments) add(points [][]float64, weights Table, incomplete []int) {
	from := 0
	for _, to := range append(incomplete, len(points)) {
		m.old.normals.AddMoments(m.sums, weights.slice(from, to).values, points[from:to])
		from = to + 1
	}
	m.addIncomplete(points, weights, incomplete)
}

func (m *moments) Merge(statistics Statistics[[]float64]) {
	other := statistics.(*moments)
	add(m.sums.Values(), other.sums.Values())
	add(m.incompleteWeights, other.incompleteWeights)
	for i, row := range other.presentWeights {
		add(m.presentWeights[i], row)
	}
}

func (m *moments) Estimate(o Options) (Emission[[]float64], error) {
	return m.estimate(o, varianceFloors(o, m))
}

// pointWeight returns the weight of all of a state's points.
func (m *moments) pointWeight(state int) float64 {
	return *m.sums.Scalar(state) + m.incompleteWeights[state]
}

// weight returns the weight of the points that add to a state's dimension r.
func (m *moments) weight(state, r int) float64 {
	return *m.sums.Scalar(state) + m.presentWeights[state][r]
}

// scatter returns Σ weight · (x[r] - mean[r]) · (x[c] - mean[c]), for any mean.
func (m *moments) scatter(state int, mean []float64, r, c int) float64 {
	old := m.old.means[state]
	shiftR, shiftC := mean[r]-old[r], mean[c]-old[c]
	return *m.sums.Triangle(state, r, c) - shiftR**m.sums.Vector(state, c) - shiftC**m.sums.Vector(state, r) +
		shiftR*shiftC*m.weight(state, r)
}

// mean returns the weighted mean of a state's observations and those of the prior.
func (m *moments) mean(state int, prior Prior) []float64 {
	mean := slices.Clone(m.old.means[state])
	for r := range mean {
		weight := m.weight(state, r) + prior.MeanWeight
		if weight < leastWeight {
			continue
		}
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
		if err := checkVector(ErrArgument, o.Prior.Mean, g.Dimensions()); err != nil {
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
	for i, mean := range means {
		sums := covariances[g.row(i)]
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
		for at := range covariance {
			if weight := m.covarianceWeight(k, at, prior.VarianceWeight); weight < leastWeight {
				covariance[at] = g.covariances[k][at]
			} else {
				covariance[at] /= weight
			}
		}
		g.form.raise(covariance, floors)
	}
	return covariances
}

// covarianceWeight adds to weight that of the points behind one entry of a row of covariances.
func (m *moments) covarianceWeight(row, at int, weight float64) float64 {
	switch m.old.form {
	case Spherical:
		return weight + *m.sums.Scalar(row) + sum(m.presentWeights[row])/float64(m.old.Dimensions())
	case Diagonal:
		return weight + m.weight(row, at)
	case Full:
		return weight + m.pointWeight(row)
	}
	for state := range m.old.States() {
		weight += m.pointWeight(state)
	}
	return weight
}

// varianceFloors returns the least variance allowed in each dimension. All the
// states' moments together are those of the data, so it is the same at every iteration.
func varianceFloors(o Options, all ...*moments) []float64 {
	d := all[0].old.Dimensions()
	if o.VarianceFloor > 0 {
		return filled(d, max(o.VarianceFloor, leastVariance))
	}
	var weights, means, variances [][]float64 // a row for each state or component
	for _, m := range all {
		for i := range m.old.States() {
			mean := m.mean(i, Prior{})
			weight, variance := make([]float64, d), make([]float64, d)
			for r := range d {
				weight[r] = m.weight(i, r)
				variance[r] = m.scatter(i, mean, r, r) / max(weight[r], leastWeight)
			}
			weights = append(weights, weight)
			means = append(means, mean)
			variances = append(variances, variance)
		}
	}
	floors := make([]float64, d)
	for r, weight := range transpose(weights) {
		normalize(weight)
		mean, variance := blendMoments(weight, oneColumn(means, r), oneColumn(variances, r))
		floors[r] = max(relativeFloor*varianceOrOne(mean[0], variance[0]), leastVariance)
	}
	return floors
}

// oneColumn returns column r of a matrix, in place.
func oneColumn(matrix [][]float64, r int) [][]float64 {
	column := make([][]float64, len(matrix))
	for i, row := range matrix {
		column[i] = row[r : r+1]
	}
	return column
}

// varianceOrOne returns the variance, or 1 if it is only the rounding error of a constant.
func varianceOrOne(mean, variance float64) float64 {
	if !(variance > max(1e-26*mean*mean, leastVariance)) {
		return 1
	}
	return variance
}
