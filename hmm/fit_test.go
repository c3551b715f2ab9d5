package hmm_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

var forms = []hmm.Covariance{hmm.Spherical, hmm.Diagonal, hmm.Tied, hmm.Full}

// numericModels returns a two-state model of each form, with and without mixtures.
func numericModels() map[string]*hmm.Model[[]float64] {
	start, transition := []float64{.5, .5}, matrix{{.9, .1}, {.2, .8}}
	models := map[string]*hmm.Model[[]float64]{}
	for form, covariances := range map[hmm.Covariance]matrix{
		hmm.Spherical: {{1}, {2}},
		hmm.Diagonal:  {{1, 2}, {.5, 1}},
		hmm.Tied:      {{1, .5, .5, 2}},
		hmm.Full:      {{1, .5, .5, 2}, {1, -.6, -.6, 1}},
	} {
		models[string(form)] = gaussian(start, transition, form, matrix{{0, 0}, {4, 5}}, covariances)
		mixture := must(hmm.NewMixture(matrix{{.3, .7}, {.5, .5}}, []*hmm.Gaussian{
			must(hmm.NewGaussian(form, matrix{{0, 0}, {4, 5}}, covariances)),
			must(hmm.NewGaussian(form, matrix{{20, 20}, {25, 15}}, covariances)),
		}))
		models[string(form)+" mixture"] = must(hmm.New(start, transition, mixture))
	}
	return models
}

func familyOf(m *hmm.Model[[]float64]) hmm.Family[[]float64] {
	switch e := m.Emission().(type) {
	case *hmm.Mixture:
		return hmm.MixtureFamily(e.Components()[0].Form(), 2)
	case *hmm.Gaussian:
		return hmm.GaussianFamily(e.Form())
	case *hmm.Poisson:
		return hmm.PoissonFamily()
	}
	return hmm.MultinomialFamily()
}

// recovers compares all numbers but π, which one sequence cannot fix, in a way that ignores the order of states.
func recovers[O any](t *testing.T, got, want *hmm.Model[O], tolerance float64) {
	t.Helper()
	sorted := func(m *hmm.Model[O]) []float64 {
		return slices.Sorted(slices.Values(slices.Concat(slices.Delete(parameters(m), m.States(), m.States()+1)...)))
	}
	near(t, "parameters", sorted(got), sorted(want), tolerance)
}

func TestLearningRecoversTheModel(t *testing.T) {
	for name, m := range vectorModels() {
		t.Run(name, func(t *testing.T) {
			states, points := sample(m, 6000, 1)
			fitted := must(hmm.Fit(t.Context(), familyOf(m), 2, []matrix{points}, hmm.Options{Restarts: 1}))
			counted := must(hmm.Count(t.Context(), familyOf(m), 2, []matrix{points}, [][]int{states}, hmm.Options{}))
			for _, result := range []*hmm.Result[[]float64]{fitted, counted} {
				recovers(t, result.Model, m, 0.12)
				neverFalls(t, result.History)
			}
			near(t, "reported score", fitted.LogLikelihood, must(fitted.Model.Score(points)), 1e-12)
		})
	}
	t.Run("categorical", func(t *testing.T) {
		m := categorical([]float64{.5, .5}, matrix{{.95, .05}, {.1, .9}}, matrix{{.7, .2, .1}, {.1, .3, .6}})
		_, symbols := sample(m, 10_000, 1)
		recovers(t, must(hmm.Fit(t.Context(), hmm.CategoricalFamily(3), 2, [][]int{symbols}, hmm.Options{Restarts: 1})).Model, m, 0.03)
	})
}

func TestWorkersAndOrderDoNotMatter(t *testing.T) {
	m := numericModels()["full"]
	var sequences []matrix
	for seed, steps := range []int{5000, 0, 1, 30, 700, 30, 4200} {
		_, points := sample(m, steps, seed)
		sequences = append(sequences, points)
	}
	fit := func(workers int) matrix {
		options := hmm.Options{Workers: workers, Iterations: 4, Restarts: 2}
		result := must(hmm.Fit(t.Context(), familyOf(m), 3, sequences, options))
		return append(parameters(result.Model), result.History)
	}
	want := fit(1)
	near(t, "with 5 workers", fit(5), want, 0)
	slices.Reverse(sequences)
	near(t, "in reverse order", fit(2), want, 1e-9)
}

func TestMoreStatesThanData(t *testing.T) {
	check := func(report hmm.Report, parameters matrix) {
		t.Helper()
		if len(report.Unused) == 0 || !report.Underdetermined || slices.ContainsFunc(slices.Concat(parameters...), math.IsNaN) {
			t.Errorf("report %+v, parameters %v", report, parameters)
		}
		neverFalls(t, report.History)
	}
	symbolic := must(hmm.Fit(t.Context(), hmm.CategoricalFamily(10), 5, [][]int{{0, 0, 9, 9}}, hmm.Options{}))
	check(symbolic.Report, parameters(symbolic.Model))
	for _, form := range forms {
		for _, family := range []hmm.Family[[]float64]{hmm.GaussianFamily(form), hmm.MixtureFamily(form, 3)} {
			for _, points := range []matrix{column(0, 0, 9, 9), column(7, 7, 7), {{1, 2}}} {
				result := must(hmm.Fit(t.Context(), family, 5, []matrix{points}, hmm.Options{}))
				check(result.Report, parameters(result.Model))
			}
		}
	}
}

func TestPointsOnALineKeepTheFloor(t *testing.T) {
	var points matrix
	for i := range 60 {
		points = append(points, []float64{float64(i), 2 * float64(i)})
	}
	for _, floor := range []float64{0, 0.01} {
		for iterations := 1; iterations <= 5; iterations++ {
			result := must(hmm.Fit(t.Context(), hmm.GaussianFamily(hmm.Full), 2, []matrix{points}, hmm.Options{Iterations: iterations, VarianceFloor: floor}))
			neverFalls(t, result.History)
			for _, c := range result.Model.Emission().(*hmm.Gaussian).Covariances() {
				if across := (4*c[0] - 4*c[1] + c[3]) / 5; !(across > 0) || math.Abs(across-floor) > 1e-5 {
					t.Errorf("variance across the line is %v, with the floor %v", across, floor)
				}
			}
		}
	}
}

func TestUnitsAndOffsetsDoNotMatter(t *testing.T) {
	_, points := sample(numericModels()["diag"], 500, 1)
	variances := func(scale, offset float64) (all []float64) {
		var moved matrix
		for _, x := range points {
			moved = append(moved, []float64{x[0]*scale + offset, x[1]})
		}
		result := must(hmm.Fit(t.Context(), hmm.GaussianFamily(hmm.Diagonal), 2, []matrix{moved}, hmm.Options{Restarts: 1}))
		for _, c := range result.Model.Emission().(*hmm.Gaussian).Covariances() {
			all = append(all, c[0]/scale/scale, c[1])
		}
		return all
	}
	near(t, "in tiny units", variances(1e-12, 0), variances(1, 0), 1e-6)
	near(t, "far from 0", variances(1, 1e9), variances(1, 0), 1e-5)
}

func TestZerosAndFixedParametersStay(t *testing.T) {
	m := categorical([]float64{1, 0, 0}, matrix{{.9, .1, 0}, {0, .9, .1}, {0, 0, 1}}, matrix{{.8, .2, 0}, {.1, .8, .1}, {0, .2, .8}})
	_, symbols := sample(m, 600, 1)
	result := must(m.Refit(t.Context(), [][]int{symbols}, hmm.Options{Prior: hmm.Prior{Start: 1, Transition: 1, Emission: 1}}))
	before, after := slices.Concat(parameters(m)...), slices.Concat(parameters(result.Model)...)
	if !slices.EqualFunc(before, after, func(a, b float64) bool { return (a == 0) == (b == 0) }) || slices.Equal(before, after) || result.Parameters != 6 {
		t.Errorf("%v became %v, with %d free parameters", before, after, result.Parameters)
	}

	mixture := numericModels()["full mixture"]
	_, points := sample(mixture, 50, 1)
	for _, fixed := range []hmm.Fixed{
		{Start: true, Transition: true, Emission: true},
		{Start: true, Transition: true, Means: true, Covariances: true, Weights: true},
	} {
		held := must(mixture.Refit(t.Context(), []matrix{points}, hmm.Options{Fixed: fixed}))
		near(t, "fixed parameters", parameters(held.Model), parameters(mixture), 0)
		near(t, "free parameters", held.Parameters, 0, 0)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	_, symbols := sample(threeBoxes, 1000, 1)
	var seen []float64
	options := hmm.Options{Iterations: 3, Progress: func(p hmm.Progress) { seen = append(seen, p.LogLikelihood) }}
	result := must(blackAndWhite.Refit(t.Context(), [][]int{symbols}, options))
	if result.Converged || len(seen) != 4 || !slices.Equal(seen, result.History) {
		t.Errorf("progress %v, report %+v", seen, result.Report)
	}
	ctx, cancel := context.WithCancel(t.Context())
	options.Progress = func(hmm.Progress) { cancel() }
	if _, err := blackAndWhite.Refit(ctx, [][]int{symbols}, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
