package hmm_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

func countModels() map[string]*hmm.Model[[]float64] {
	start, transition := []float64{.5, .5}, matrix{{.9, .1}, {.2, .8}}
	return map[string]*hmm.Model[[]float64]{
		"poisson":     must(hmm.New(start, transition, must(hmm.NewPoisson(matrix{{1, 5}, {12, 2}})))),
		"multinomial": must(hmm.New(start, transition, must(hmm.NewMultinomial(matrix{{.6, .3, .1}, {.2, .3, .5}}, 30)))),
	}
}

func vectorModels() map[string]*hmm.Model[[]float64] {
	models := numericModels()
	maps.Copy(models, countModels())
	return models
}

func TestCountsByHand(t *testing.T) {
	poisson := must(hmm.NewPoisson(matrix{{2, 0}, {1, 3}}))
	near(t, "Poisson", likelihoods(poisson, []float64{3, 0}, []float64{0, 1}),
		matrix{{8 * math.Exp(-2) / 6, math.Exp(-4) / 6}, {0, 3 * math.Exp(-4)}}, 1e-15)
	// Stirling's formula gives the probability of the mean, for a count past the table of factorials.
	near(t, "a large count", likelihoods(must(hmm.NewPoisson(column(1e6))), []float64{1e6})[0][0]*math.Sqrt(2e6*math.Pi), 1, 1e-6)

	multinomial := must(hmm.NewMultinomial(matrix{{.5, .3, .2}, {0, 0, 1}}, 1))
	near(t, "multinomial", likelihoods(multinomial, []float64{2, 1, 0}, []float64{0, 0, 2}, []float64{0, 0, 0}, []float64{nan, nan, nan}),
		matrix{{3 * .25 * .3, 0}, {.04, 1}, {1, 1}, {1, 1}}, 1e-15)
}

// Whatever the missing count was, it leaves the same odds among the ways to divide the rest.
func TestMissingCategoryAgainstBruteForce(t *testing.T) {
	e := countModels()["multinomial"].Emission()
	for _, missing := range []float64{0, 7} {
		want := zeros(2, 5)
		for first := range 5 {
			for i, p := range likelihoods(e, []float64{float64(first), missing, float64(4 - first)})[0] {
				want[i][first] = p
			}
		}
		normalized(want)
		near(t, "likelihoods", likelihoods(e, []float64{1, nan, 3})[0], []float64{want[0][1], want[1][1]}, 1e-13)
	}
}

func TestPseudocountKeepsRatesPositive(t *testing.T) {
	count := func(pseudocount float64) matrix {
		options := hmm.Options{Prior: hmm.Prior{Emission: pseudocount}}
		result := must(hmm.Count(t.Context(), hmm.PoissonFamily(), 2, []matrix{column(0, 0, 4, 6)}, [][]int{{0, 0, 1, 1}}, options))
		return result.Model.Emission().(*hmm.Poisson).Rates()
	}
	near(t, "without", count(0), column(0, 5), 1e-12)
	near(t, "with", count(1), column(.5, 5.5), 1e-12)
}

func TestSelectKeepsTheLowestBIC(t *testing.T) {
	_, points := sample(countModels()["poisson"], 400, 1)
	best, all, err := hmm.Select(t.Context(), hmm.PoissonFamily(), 1, 3, []matrix{points}, hmm.Options{})
	if err != nil || len(all) != 3 || best != all[1] || best.BIC >= min(all[0].BIC, all[2].BIC) {
		t.Fatalf("chose %+v of %d, with the error %v", best, len(all), err)
	}
	near(t, "parameters", parameters(best.Model), parameters(must(hmm.Fit(t.Context(), hmm.PoissonFamily(), 2, []matrix{points}, hmm.Options{})).Model), 0)
	if _, _, err := hmm.Select(t.Context(), hmm.PoissonFamily(), 3, 2, []matrix{points}, hmm.Options{}); !errors.Is(err, hmm.ErrLimit) {
		t.Errorf("an empty range gave %v", err)
	}
}

func TestSampleWithoutAGenerator(t *testing.T) {
	for name, m := range vectorModels() {
		var draws [2][]float64
		for i := range draws {
			for _, x := range m.Sample(50, nil) {
				draws[i] = append(draws[i], x...)
			}
		}
		if slices.Equal(draws[0], draws[1]) || len(m.Emission().Sample(0, nil))*50 != len(draws[0]) {
			t.Errorf("%s drew %v", name, draws)
		}
	}
}
