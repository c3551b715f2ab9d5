package hmmfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/hmm"
)

// An emission holds the fields of every type, of which each type uses a few.
type emission struct {
	Type                                              string
	Covariance                                        hmm.Covariance
	Probabilities, Weights, Means, Covariances, Rates json.RawMessage
	Trials                                            *int
}

// checkUnused refuses a field that the type of emission would ignore.
func (doc *document) checkUnused() error {
	e := doc.Emission
	for _, field := range []struct {
		name  string
		given bool
		types []string
	}{
		{"symbols", doc.Symbols != nil, []string{"categorical"}},
		{"probabilities", e.Probabilities != nil, []string{"categorical", "multinomial"}},
		{"weights", e.Weights != nil, []string{"gmm"}},
		{"means", e.Means != nil, []string{"gaussian", "gmm"}},
		{"covariances", e.Covariances != nil, []string{"gaussian", "gmm"}},
		{"rates", e.Rates != nil, []string{"poisson"}},
		{"trials", e.Trials != nil, []string{"multinomial"}},
	} {
		if field.given && !slices.Contains(field.types, e.Type) {
			return fmt.Errorf("a %s emission has no %s", e.Type, field.name)
		}
	}
	return nil
}

// parseByState reads a matrix that has a row for each of n states.
func parseByState(name string, raw json.RawMessage, n int, columns string) ([][]float64, error) {
	a, err := parseArray(name, raw)
	if err := cmp.Or(err, a.expect("states × "+columns, n, a.size(1))); err != nil {
		return nil, err
	}
	return rows(a.values, n), nil
}

func (e emission) categorical(n int, names []name) (*hmm.Categorical, []string, error) {
	probabilities, err := parseByState("probabilities", e.Probabilities, n, "symbols")
	if err != nil {
		return nil, nil, err
	}
	c, err := hmm.NewCategorical(probabilities)
	if err != nil {
		return nil, nil, err
	}
	symbols, err := checkNames("symbols", names, len(probabilities[0]))
	return c, symbols, err
}

func (e emission) poisson(n int) (*hmm.Poisson, error) {
	rates, err := parseByState("rates", e.Rates, n, "dimensions")
	if err != nil {
		return nil, err
	}
	return hmm.NewPoisson(rates)
}

func (e emission) multinomial(n int) (*hmm.Multinomial, error) {
	probabilities, err := parseByState("probabilities", e.Probabilities, n, "dimensions")
	if err != nil {
		return nil, err
	}
	trials := 1
	if e.Trials != nil {
		trials = *e.Trials
	}
	return hmm.NewMultinomial(probabilities, trials)
}

func (e emission) gaussian(n int) (*hmm.Gaussian, error) {
	gaussians, err := e.gaussians("states", nil, n)
	if err != nil {
		return nil, err
	}
	return gaussians[0], nil
}

func (e emission) mixture(n int) (*hmm.Mixture, error) {
	weights, err := parseByState("weights", e.Weights, n, "components")
	if err != nil {
		return nil, err
	}
	components, err := e.gaussians("components", []int{n}, len(weights[0]))
	if err != nil {
		return nil, err
	}
	return hmm.NewMixture(weights, components)
}

// gaussians reads Gaussians of n means each, one for each unit. Outer is empty
// for a lone Gaussian, and for a mixture holds the number of states.
func (e emission) gaussians(unit string, outer []int, n int) ([]*hmm.Gaussian, error) {
	means, meansErr := parseArray("means", e.Means)
	covariances, err := parseArray("covariances", e.Covariances)
	if err := cmp.Or(meansErr, err); err != nil {
		return nil, err
	}
	prefix, gaussians := "", make([]*hmm.Gaussian, 1)
	if len(outer) > 0 {
		prefix, gaussians = "states × ", make([]*hmm.Gaussian, outer[0])
	}
	form, d := e.Covariance, means.size(len(outer)+1)
	if form == "" && d == 1 {
		form = hmm.Diagonal
	}
	if err := cmp.Or(form.Check(), means.expect(prefix+unit+" × dimensions", append(outer, n, d)...)); err != nil {
		return nil, err
	}
	meaning, shape := covarianceShape(form, unit, n, d)
	if err := covariances.expect(prefix+meaning+" for "+string(form), append(outer, shape...)...); err != nil {
		// After a fit, hmmlearn gives a spherical state's matrix once for each dimension.
		repeated := form == hmm.Spherical && len(outer) == 0 && covariances.hasShape([]int{n * d, d, d})
		if repeated {
			covariances.values = firstOfEach(covariances.values, n, d*d)
		}
		if !repeated && !covariances.hasShape(append(outer, n, d, d)) {
			return nil, err
		}
		covariances.values, err = condense(form, covariances.values, n, d)
		if err != nil {
			return nil, err
		}
	}
	matrices := n
	if form == hmm.Tied {
		matrices = 1
	}
	meanParts, covarianceParts := rows(means.values, len(gaussians)), rows(covariances.values, len(gaussians))
	for i := range gaussians {
		gaussians[i], err = hmm.NewGaussian(form, rows(meanParts[i], n), rows(covarianceParts[i], matrices))
		if err != nil && len(outer) > 0 {
			return nil, fmt.Errorf("state %d: %w", i, err)
		}
		if err != nil {
			return nil, err
		}
	}
	return gaussians, nil
}

// firstOfEach divides values into n parts, and keeps the given number from the start of each.
func firstOfEach(values []float64, n, keep int) (kept []float64) {
	for _, part := range rows(values, n) {
		kept = append(kept, part[:keep]...)
	}
	return kept
}

// condense takes a d×d matrix for each mean, as hmmlearn's covars_ has whatever
// the form, and returns the numbers that the form keeps. A Gaussian has n means.
func condense(form hmm.Covariance, values []float64, n, d int) (kept []float64, err error) {
	matrices := rows(values, len(values)/(d*d))
	for i, matrix := range matrices {
		if form == hmm.Tied {
			if first := i / n * n; i == first {
				kept = append(kept, matrix...)
			} else if !slices.Equal(matrix, matrices[first]) {
				return nil, fmt.Errorf("covariances is tied, but matrix %d differs from matrix %d", i, first)
			}
			continue
		}
		for at, x := range matrix {
			switch r, c := at/d, at%d; {
			case r != c && x != 0:
				return nil, fmt.Errorf("covariances is %s, but matrix %d has %v off its diagonal", form, i, x)
			case r != c:
			case form == hmm.Diagonal || r == 0:
				kept = append(kept, x)
			case x != matrix[0]:
				return nil, fmt.Errorf("covariances is spherical, but matrix %d has the variances %v and %v", i, matrix[0], x)
			}
		}
	}
	return kept, nil
}
