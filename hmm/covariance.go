package hmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

// Covariance says what form the covariances of a [Gaussian] take, and so how
// they are written, for N states and D dimensions.
type Covariance string

const (
	Spherical Covariance = "spherical" // N rows of one variance, the same in every dimension
	Diagonal  Covariance = "diag"      // N rows of D variances
	Tied      Covariance = "tied"      // one row, a D×D matrix that all states share
	Full      Covariance = "full"      // N rows, each a D×D matrix, row after row
)

// leastVariance keeps the squared distance between any usable numbers from being NaN.
const leastVariance = 1e-200

var linearAlgebra gonum.Implementation

// Check reports whether c is one of the four forms.
func (c Covariance) Check() error {
	if !slices.Contains([]Covariance{Spherical, Diagonal, Tied, Full}, c) {
		return errorf(ErrModel, "covariance %q, expected spherical, diag, tied or full", string(c))
	}
	return nil
}

func (c Covariance) isMatrix() bool { return c == Tied || c == Full }

// shape returns the number and length of the rows of covariances.
func (c Covariance) shape(states, dimensions int) (rows, length int) {
	switch c {
	case Spherical:
		return states, 1
	case Diagonal:
		return states, dimensions
	case Tied:
		return 1, dimensions * dimensions
	}
	return states, dimensions * dimensions
}

// index returns where one row of covariances keeps entry (r, col), which must be
// on the diagonal unless the row is a matrix.
func (c Covariance) index(dimensions, r, col int) int {
	switch c {
	case Spherical:
		return 0
	case Diagonal:
		return r
	}
	return r*dimensions + col
}

// factor returns the lower triangular L with LLᵀ = covariance, and its inverse,
// both in the same form as the covariance.
func (c Covariance) factor(covariance []float64, dimensions int) (root, inverse []float64, err error) {
	for r := range dimensions {
		if v := covariance[c.index(dimensions, r, r)]; !(v >= leastVariance) || math.IsInf(v, 1) {
			return nil, nil, errorf(ErrModel, "has the variance %v, expected a finite number of at least %g", v, leastVariance)
		}
	}
	root = slices.Clone(covariance)
	if !c.isMatrix() {
		transform(root, math.Sqrt)
		return root, transform(slices.Clone(root), func(x float64) float64 { return 1 / x }), nil
	}
	d := dimensions
	for r := range d {
		for col := range r {
			below, above := root[r*d+col], root[col*d+r]
			if !(math.Abs(below-above) <= 1e-8*math.Sqrt(root[r*d+r])*math.Sqrt(root[col*d+col])) {
				return nil, nil, errorf(ErrModel, "is not symmetric: [%d][%d] is %v and [%d][%d] is %v", r, col, below, col, r, above)
			}
		}
	}
	if linearAlgebra.Dpotrf(blas.Lower, d, root, d) {
		inverse = slices.Clone(root)
		linearAlgebra.Dtrtri(blas.Lower, blas.NonUnit, d, inverse, d)
		if !slices.ContainsFunc(inverse, func(x float64) bool { return !(math.Abs(x) <= 1/leastVariance) }) {
			return root, inverse, nil
		}
	}
	return nil, nil, errorf(ErrModel, "is not positive definite")
}

// raise lifts a covariance, in place, to no less than the diagonal matrix of
// floors. A matrix has its eigenvalues clipped, in units of the floors: that is
// the most likely covariance within the bound, so EM still never loses ground.
func (c Covariance) raise(covariance, floors []float64) {
	d := len(floors)
	if !c.isMatrix() {
		for r, floor := range floors {
			at := c.index(d, r, r)
			covariance[at] = max(covariance[at], floor)
		}
		return
	}
	units := transform(slices.Clone(floors), math.Sqrt)
	vectors, excess := make([]float64, d*d), make([]float64, d*d)
	for at, x := range covariance {
		vectors[at] = x / (units[at/d] * units[at%d])
	}
	copy(excess, vectors)
	for r := range d {
		excess[r*d+r]--
	}
	if linearAlgebra.Dpotrf(blas.Lower, d, excess, d) {
		return
	}
	values, work := make([]float64, d), make([]float64, 3*d)
	linearAlgebra.Dsyev(lapack.EVCompute, blas.Lower, d, vectors, d, values, work, len(work))
	for k, value := range values {
		if value >= 1 {
			continue
		}
		for at := range covariance {
			r, col := at/d, at%d
			covariance[at] += (1 - value) * (vectors[r*d+k] * vectors[col*d+k]) * (units[r] * units[col])
		}
	}
}
