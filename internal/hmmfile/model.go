// Package hmmfile reads and writes hidden Markov models as JSON that people can type.
package hmmfile

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/hmm"
)

// A Model is an HMM and the names that go with its numbers.
type Model struct {
	// Exactly one of these two is set.
	Symbolic *hmm.Model[int]
	Numeric  *hmm.Model[[]float64]

	States  []string
	Symbols []string // of a symbolic model
	Columns []string // the headings of the data that it was fitted to, if known
	// SequenceColumn is the heading that named the sequences of those data, if any.
	SequenceColumn string
}

// A VectorEmission is any of package hmm's emissions over numbers.
type VectorEmission interface {
	Dimensions() int
	Predict(states []float64) (mean, variance []float64)
}

// Vectors returns the emission of a numeric model.
func (m *Model) Vectors() VectorEmission { return m.Numeric.Emission().(VectorEmission) }

// Categorical returns the emission of a symbolic model.
func (m *Model) Categorical() *hmm.Categorical { return m.Symbolic.Emission().(*hmm.Categorical) }

// Transition returns the probability of each step from one state to another.
func (m *Model) Transition() [][]float64 {
	if m.Symbolic != nil {
		return m.Symbolic.Transition()
	}
	return m.Numeric.Transition()
}

// Dimensions returns the number of values in one observation.
func (m *Model) Dimensions() int {
	if m.Symbolic != nil {
		return 1
	}
	return m.Vectors().Dimensions()
}

// Numbered returns the names "0", "1" and so on, which stand in where a file gives none.
func Numbered(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}

// Distinct returns the headings if a model can store them as its Columns, and otherwise nil.
func Distinct(headings []string) []string {
	var given []name
	for _, heading := range headings {
		given = append(given, name(heading))
	}
	if names, err := checkNames("columns", given, len(given)); err == nil && len(names) > 0 {
		return names
	}
	return nil
}

// checkNames returns n distinct names.
func checkNames(what string, given []name, n int) ([]string, error) {
	if given == nil {
		return Numbered(n), nil
	}
	if len(given) != n {
		return nil, fmt.Errorf("%s has %d names, expected %d", what, len(given), n)
	}
	names, seen := make([]string, n), make(map[string]bool, n)
	for i := range given {
		names[i] = strings.TrimSpace(string(given[i]))
		key := norm.NFC.String(names[i])
		if key == "" || strings.ContainsAny(key, "\t\r\n") {
			return nil, fmt.Errorf("%s[%d] is %q, expected a name without tabs or line breaks", what, i, given[i])
		}
		if seen[key] {
			return nil, fmt.Errorf("%s has %q twice", what, key)
		}
		seen[key] = true
	}
	return names, nil
}

// covarianceShape returns the shape in JSON of the covariances of one Gaussian, whose means are called unit.
func covarianceShape(form hmm.Covariance, unit string, n, d int) (meaning string, shape []int) {
	switch form {
	case hmm.Spherical:
		return unit, []int{n}
	case hmm.Diagonal:
		return unit + " × dimensions", []int{n, d}
	case hmm.Tied:
		return "dimensions × dimensions", []int{d, d}
	}
	return unit + " × dimensions × dimensions", []int{n, d, d}
}
