package hmm

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/hmmtag/hmmtag/hmm/internal/kernel"
)

var logRootTwoPi = math.Log(2*math.Pi) / 2

// Gaussian emits vectors, from one normal distribution for each state.
type Gaussian struct {
	form        Covariance
	means       [][]float64
	covariances [][]float64
	roots       [][]float64 // Cholesky factors, shaped like covariances
	logPeaks    [][]float64 // the log density of each dimension at its mean, if they are independent
	normals     *kernel.Normals
}

// NewGaussian returns the emission with a row of means for each state, and
// covariances written as the constants of [Covariance] describe.
func NewGaussian(form Covariance, means, covariances [][]float64) (*Gaussian, error) {
	if err := checkGaussian(form, means, covariances); err != nil {
		return nil, err
	}
	states, d := len(means), len(means[0])
	g := &Gaussian{
		form: form, means: cloneMatrix(means), covariances: cloneMatrix(covariances),
		roots: make([][]float64, len(covariances)), logPeaks: newMatrix(states, d),
		normals: kernel.NewNormals(states, d, form.isMatrix()),
	}
	var inverse []float64
	for i, mean := range means {
		if i < len(covariances) {
			var err error
			g.roots[i], inverse, err = form.factor(covariances[i], d)
			if err != nil {
				return nil, fmt.Errorf("covariances[%d] %w", i, err)
			}
		}
		peak := -float64(d) / 2 * math.Log(2*math.Pi)
		for r := range d {
			logScale := math.Log(inverse[form.index(d, r, r)])
			peak += logScale
			g.logPeaks[i][r] = logScale - logRootTwoPi
			*g.normals.Vector(i, r) = mean[r]
			for c := g.normals.FirstColumn(r); c <= r; c++ {
				*g.normals.Triangle(i, r, c) = inverse[form.index(d, r, c)] / math.Sqrt2
			}
		}
		*g.normals.Scalar(i) = peak
	}
	for padding := states; padding < kernel.Width(states); padding++ {
		*g.normals.Scalar(padding) = impossible
	}
	return g, nil
}

func checkGaussian(form Covariance, means, covariances [][]float64) error {
	if err := checkRange("rows of means", len(means), MaxStates); err != nil {
		return err
	}
	d := len(means[0])
	if err := form.checkSize(len(means), 1, d); err != nil {
		return err
	}
	for i, mean := range means {
		if err := checkVector(ErrModel, mean, d); err != nil {
			return fmt.Errorf("means[%d]: %w", i, err)
		}
	}
	rows, length := form.shape(len(means), d)
	if len(covariances) != rows {
		return errorf(ErrModel, "%d %s covariances, expected %d", len(covariances), form, rows)
	}
	for i, covariance := range covariances {
		if len(covariance) != length {
			return errorf(ErrModel, "covariances[%d] has %d numbers, expected %d for %s covariance in %d dimensions", i, len(covariance), length, form, d)
		}
	}
	return nil
}

// checkSize refuses an unknown form, and a model past the limits.
func (c Covariance) checkSize(states, components, dimensions int) error {
	each := dimensions
	if c.isMatrix() {
		each *= dimensions
	}
	return cmp.Or(c.Check(), checkRange("components", components, MaxStates),
		checkRange("dimensions", dimensions, MaxDimensions), checkSize(states, components, each))
}

// Form returns the form of the covariances.
func (g *Gaussian) Form() Covariance { return g.form }

// Dimensions returns the length of an observation.
func (g *Gaussian) Dimensions() int { return len(g.means[0]) }

// Means returns a copy of the means.
func (g *Gaussian) Means() [][]float64 { return cloneMatrix(g.means) }

// Covariances returns a copy of the covariances, as [NewGaussian] takes them.
func (g *Gaussian) Covariances() [][]float64 { return cloneMatrix(g.covariances) }

// row returns which row of covariances belongs to a state.
func (g *Gaussian) row(state int) int { return min(state, len(g.covariances)-1) }

// Predict returns the mean and variance of each dimension of an observation,
// given the probability of each state.
func (g *Gaussian) Predict(states []float64) (mean, variance []float64) {
	d := g.Dimensions()
	variances := newMatrix(g.States(), d)
	for i, row := range variances {
		for r := range row {
			row[r] = g.covariances[g.row(i)][g.form.index(d, r, r)]
		}
	}
	return blendMoments(states, g.means, variances)
}

// blendMoments returns the mean and variance of a blend of distributions. It overwrites variances.
func blendMoments(weights []float64, means, variances [][]float64) (mean, variance []float64) {
	mean = blend(weights, means)
	for i, row := range variances {
		for r := range row {
			row[r] += (means[i][r] - mean[r]) * (means[i][r] - mean[r])
		}
	}
	return mean, blend(weights, variances)
}

// States implements [Emission].
func (g *Gaussian) States() int { return len(g.means) }

// FreeParameters implements [Emission].
func (g *Gaussian) FreeParameters() int { return g.parametersUnless(Fixed{}) }

func (g *Gaussian) parametersUnless(fixed Fixed) (n int) {
	d := g.Dimensions()
	rows, length := g.form.shape(g.States(), d)
	if g.form.isMatrix() {
		length = d * (d + 1) / 2
	}
	if !fixed.Means {
		n += g.States() * d
	}
	if !fixed.Covariances {
		n += rows * length
	}
	return n
}

// LogLikelihoods implements [Emission].
func (g *Gaussian) LogLikelihoods(dst Table, points [][]float64) error {
	incomplete, err := checkPoints(points, g.Dimensions())
	if err := cmp.Or(dst.checkShape(len(points), g.States()), err); err != nil {
		return err
	}
	g.logDensities(dst, points, incomplete)
	return nil
}

// Sample implements [Emission].
func (g *Gaussian) Sample(state int, rng *rand.Rand) []float64 {
	rng = orRandom(rng)
	d, root := g.Dimensions(), g.roots[g.row(state)]
	x := transform(make([]float64, d), func(float64) float64 { return rng.NormFloat64() })
	// From the last row up, each needs only the noise that is still in place.
	for r := d - 1; r >= 0; r-- {
		value := g.means[state][r]
		for c := g.normals.FirstColumn(r); c <= r; c++ {
			value += root[g.form.index(d, r, c)] * x[c]
		}
		x[r] = value
	}
	return x
}

// NewStatistics implements [Emission].
func (g *Gaussian) NewStatistics() Statistics[[]float64] { return g.newMoments() }
