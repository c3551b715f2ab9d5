package hmm_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

func failure[T any](_ T, err error) error { return err }

func decodeFailure(_ []int, _ float64, err error) error { return err }

func TestErrorsNameThePlace(t *testing.T) {
	half, even := []float64{.5, .5}, matrix{{.5, .5}, {.5, .5}}
	coin, numeric, ctx := must(hmm.NewCategorical(even)), numericModels()["full mixture"], t.Context()
	stuck := categorical([]float64{1, 0}, matrix{{1, 0}, {0, 1}}, matrix{{1, 0}, {0, 1}})
	late := append(make([]int, 999), 1, 0, 5)
	symbols, normal := hmm.CategoricalFamily(2), hmm.GaussianFamily(hmm.Full)
	for want, err := range map[string]error{
		"transition[1] sums to 0.9,":          failure(hmm.New(half, matrix{half, {.5, .4}}, coin)),
		"transition[1] has 1 values":          failure(hmm.New(half, matrix{half, {1}}, coin)),
		"start[1] is NaN":                     failure(hmm.New([]float64{1, nan}, even, coin)),
		"0 states in start":                   failure(hmm.New(nil, nil, coin)),
		"the emission is missing":             failure(hmm.New[int](half, even, nil)),
		"the emission has 2 states":           failure(hmm.New([]float64{1}, matrix{{1}}, coin)),
		"probabilities[0][1] is -0.5":         failure(hmm.NewCategorical(matrix{{1.5, -.5}})),
		"means[1]: 1 numbers, expected 2":     failure(hmm.NewGaussian(hmm.Diagonal, matrix{{0, 0}, {0}}, even)),
		"covariances[1] has the variance 0":   failure(hmm.NewGaussian(hmm.Spherical, even, column(1, 0))),
		"covariances[0] is not symmetric":     failure(hmm.NewGaussian(hmm.Tied, even, matrix{{1, .1, .2, 1}})),
		"covariances[0] is not positive":      failure(hmm.NewGaussian(hmm.Tied, even, matrix{{1, 2, 2, 1}})),
		`covariance "round"`:                  failure(hmm.NewGaussian("round", even, even)),
		"components of a state are missing":   failure(hmm.NewMixture(even, make([]*hmm.Gaussian, 2))),
		"step 2: symbol -1, expected 0 to 1":  failure(threeBoxes.Score([]int{0, 1, -1})),
		"step 1001: symbol 5":                 decodeFailure(threeBoxes.Decode(late)),
		"step 999: the model gives":           failure(stuck.Posterior(late[:1001])),
		"sequence 1, step 999: the model":     failure(stuck.Refit(ctx, [][]int{{0}, late[:1001]}, hmm.Options{})),
		"step 1: found -1e+101":               failure(numeric.Score(matrix{half, {nan, -1e101}})),
		"rates[0][1] is -1":                   failure(hmm.NewPoisson(matrix{{1, -1}})),
		"rates[1] has 1 values":               failure(hmm.NewPoisson(matrix{half, {1}})),
		"0 trials":                            failure(hmm.NewMultinomial(even, 0)),
		"step 0: found 0.5, expected a count": failure(countModels()["poisson"].Score(even)),
		"step 1: found -2, expected a count":  failure(hmm.Fit(ctx, hmm.PoissonFamily(), 2, []matrix{column(1, -2)}, hmm.Options{})),
		"an observation has 1 count":          failure(hmm.Fit(ctx, hmm.MultinomialFamily(), 2, []matrix{column(1, 2)}, hmm.Options{})),
		"step 0: 1 numbers, expected 2":       failure(numeric.Trace(column(1))),
		"step 1: state 0 has the log-likelih": decodeFailure(hmm.DecodeScores(half, even, matrix{half, {nan, 0}})),
		"step 0: 1 scores":                    decodeFailure(hmm.DecodeScores(half, even, column(1))),
		"sequence 1, step 0: found +Inf":      failure(hmm.Fit(ctx, normal, 2, []matrix{column(1), column(math.Inf(1))}, hmm.Options{})),
		"no observations":                     failure(hmm.Fit(ctx, symbols, 2, [][]int{{}}, hmm.Options{})),
		"1025 states, expected 1 to 1024":     failure(hmm.Fit(ctx, symbols, 1025, [][]int{{0}}, hmm.Options{})),
		"and the limit is 16777216":           failure(hmm.Fit(ctx, normal, 100, []matrix{zeros(1, 1000)}, hmm.Options{})),
		"the variance floor is -1":            failure(hmm.Fit(ctx, symbols, 2, [][]int{{0}}, hmm.Options{VarianceFloor: -1})),
		"step 1: label 2":                     failure(hmm.Count(ctx, symbols, 2, [][]int{{0, 1}}, [][]int{{0, 2}}, hmm.Options{})),
		"sequence 0 has 1 labels":             failure(hmm.Count(ctx, symbols, 2, [][]int{{0, 1}}, [][]int{{0}}, hmm.Options{})),
		"more than 4194304 paths":             threeBoxes.Enumerate(late, nil),
		"a row for each observation":          coin.LogLikelihoods(hmm.NewTable(1, 2), late),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		kinds := []error{hmm.ErrModel, hmm.ErrObservation, hmm.ErrArgument, hmm.ErrLimit, hmm.ErrNoData, hmm.ErrImpossible}
		if !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }) {
			t.Errorf("%q is of no kind", err)
		}
	}
}
