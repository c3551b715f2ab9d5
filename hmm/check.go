package hmm

import (
	"fmt"
	"math"
	"slices"
)

// Limits on the size of a model.
const (
	MaxStates     = 1024    // also the components of one state of a mixture
	MaxDimensions = 1024    // numbers in one observation
	MaxParameters = 1 << 24 // numbers in an emission
	MaxMagnitude  = 1e100   // of an observed number or a mean, so that squares are finite
	MaxCount      = 1e12    // of an observed count or a rate, so that log x! keeps some decimals
)

func checkRange(what string, n, limit int) error {
	if n < 1 || n > limit {
		return errorf(ErrLimit, "%d %s, expected 1 to %d", n, what, limit)
	}
	return nil
}

// checkSize refuses an emission whose number of parameters, a product of the factors, is past the limit.
func checkSize(factors ...int) error {
	size := 1.0
	for _, factor := range factors {
		size *= float64(factor)
	}
	if size > MaxParameters {
		return errorf(ErrLimit, "the emission needs %.0f numbers, and the limit is %d", size, MaxParameters)
	}
	return nil
}

// checkRows checks the shape of parameters that have a row for each state and a column for each dimension.
func checkRows(name string, rows [][]float64) error {
	if err := checkRange("rows of "+name, len(rows), MaxStates); err != nil {
		return err
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return errorf(ErrModel, "%s[%d] has %d values, expected %d", name, i, len(row), len(rows[0]))
		}
	}
	return checkRange("dimensions", len(rows[0]), MaxDimensions)
}

// checkVector reports a wrong length or an unusable number, as an error of the given kind.
func checkVector(kind error, x []float64, dimensions int) error {
	if len(x) != dimensions {
		return errorf(kind, "%d numbers, expected %d", len(x), dimensions)
	}
	for _, value := range x {
		if !usable(value) {
			return errorf(kind, "found %v, expected a number within ±%g", value, MaxMagnitude)
		}
	}
	return nil
}

func usable(x float64) bool { return x*x <= MaxMagnitude*MaxMagnitude }

// checkPoints reports the first malformed point, or else lists those with missing values.
func checkPoints(points [][]float64, dimensions int) (incomplete []int, err error) {
	for t, x := range points {
		if len(x) == dimensions && dot(x, x) <= MaxMagnitude*MaxMagnitude { // one test clears most points
			continue
		}
		if len(x) != dimensions {
			return nil, &StepError{Step: t, Err: checkVector(ErrObservation, x, dimensions)}
		}
		for r, value := range x {
			if !usable(value) && !math.IsNaN(value) {
				return nil, &StepError{Step: t, Err: checkVector(ErrObservation, x[r:r+1], 1)}
			}
		}
		if hasMissing(x) {
			incomplete = append(incomplete, t)
		}
	}
	return incomplete, nil
}

// wellShaped guards [Statistics.Add], which can be called from outside the package.
func wellShaped(points [][]float64, weights Table, states, dimensions int) bool {
	return weights.checkShape(len(points), states) == nil &&
		!slices.ContainsFunc(points, func(x []float64) bool { return len(x) != dimensions })
}

// distribution returns a checked copy of p. A sum within 1e-5 of 1, as of
// figures rounded for typing, is made exact.
func distribution(name string, p []float64, length int) ([]float64, error) {
	if len(p) != length {
		return nil, errorf(ErrModel, "%s has %d values, expected %d", name, len(p), length)
	}
	for i, x := range p {
		if !(x >= 0) {
			return nil, errorf(ErrModel, "%s[%d] is %v, expected a probability", name, i, x)
		}
	}
	p = slices.Clone(p)
	switch off := math.Abs(sum(p) - 1); {
	case off > 1e-5:
		return nil, errorf(ErrModel, "%s sums to %.7g, expected 1", name, sum(p))
	case off > 1e-13:
		normalize(p)
	}
	return p, nil
}

// distributions returns a checked copy of a matrix whose rows are distributions.
func distributions(name string, p [][]float64, rows, columns int) ([][]float64, error) {
	if len(p) != rows {
		return nil, errorf(ErrModel, "%s has %d rows, expected %d", name, len(p), rows)
	}
	checked := make([][]float64, rows)
	for i := range p {
		row, err := distribution(fmt.Sprintf("%s[%d]", name, i), p[i], columns)
		if err != nil {
			return nil, err
		}
		checked[i] = row
	}
	return checked, nil
}
