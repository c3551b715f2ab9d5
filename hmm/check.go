package hmm

import (
	"errors"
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
)

// ErrImpossible is the cause of a [StepError] at the first observation that no path can explain.
var ErrImpossible = errors.New("the model gives this observation probability 0 after those before it")

// A StepError locates a fault in a sequence of observations.
type StepError struct {
	Sequence int // 0 unless several were given
	Step     int
	Err      error
}

func (e *StepError) Error() string {
	if e.Sequence > 0 {
		return fmt.Sprintf("sequence %d, step %d: %v", e.Sequence, e.Step, e.Err)
	}
	return fmt.Sprintf("step %d: %v", e.Step, e.Err)
}

func (e *StepError) Unwrap() error { return e.Err }

// relocate makes the place of a StepError, found in a part of the data, relative to the whole.
func relocate(err error, sequence, firstStep int) error {
	if at, ok := errors.AsType[*StepError](err); ok {
		return &StepError{at.Sequence + sequence, at.Step + firstStep, at.Err}
	}
	return err
}

func checkCount(what string, n, limit int) error {
	if n < 1 || n > limit {
		return fmt.Errorf("%d %s, expected 1 to %d", n, what, limit)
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
		return fmt.Errorf("the emission needs %.0f numbers, and the limit is %d", size, MaxParameters)
	}
	return nil
}

// checkVector reports a wrong length or an unusable number.
func checkVector(x []float64, dimensions int) error {
	if len(x) != dimensions {
		return fmt.Errorf("%d numbers, expected %d", len(x), dimensions)
	}
	for _, value := range x {
		if !usable(value) {
			return fmt.Errorf("found %v, expected a number within ±%g", value, MaxMagnitude)
		}
	}
	return nil
}

func usable(x float64) bool { return x*x <= MaxMagnitude*MaxMagnitude }

func allUsable(x []float64) bool {
	for _, value := range x {
		if !usable(value) {
			return false
		}
	}
	return true
}

func checkPoints(points [][]float64, dimensions int) error {
	for t, x := range points {
		if len(x) != dimensions || !allUsable(x) {
			return &StepError{Step: t, Err: checkVector(x, dimensions)}
		}
	}
	return nil
}

// distribution returns a checked copy of p. A sum within 1e-5 of 1, as of
// figures rounded for typing, is made exact.
func distribution(name string, p []float64, length int) ([]float64, error) {
	if len(p) != length {
		return nil, fmt.Errorf("%s has %d values, expected %d", name, len(p), length)
	}
	for i, x := range p {
		if !(x >= 0) {
			return nil, fmt.Errorf("%s[%d] is %v, expected a probability", name, i, x)
		}
	}
	p = slices.Clone(p)
	switch off := math.Abs(sum(p) - 1); {
	case off > 1e-5:
		return nil, fmt.Errorf("%s sums to %.7g, expected 1", name, sum(p))
	case off > 1e-13:
		normalize(p)
	}
	return p, nil
}

// distributions returns a checked copy of a matrix whose rows are distributions.
func distributions(name string, p [][]float64, rows, columns int) ([][]float64, error) {
	if len(p) != rows {
		return nil, fmt.Errorf("%s has %d rows, expected %d", name, len(p), rows)
	}
	checked := make([][]float64, rows)
	for i := range p {
		var err error
		if checked[i], err = distribution(fmt.Sprintf("%s[%d]", name, i), p[i], columns); err != nil {
			return nil, err
		}
	}
	return checked, nil
}
