package hmm_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"

	"github.com/hmmtag/hmmtag/hmm"
)

var nan = math.NaN()

// withGaps returns a copy of the points in which about the given part of the values is missing.
func withGaps(points matrix, part float64, seed int) (gapped matrix) {
	rng := seeded(seed)
	for _, x := range points {
		x = slices.Clone(x)
		for r := range x {
			if rng.Float64() < part {
				x[r] = nan
			}
		}
		gapped = append(gapped, x)
	}
	return gapped
}

func likelihoods(e hmm.Emission[[]float64], points ...[]float64) matrix {
	table := hmm.NewTable(len(points), e.States())
	return exps(must(table, e.LogLikelihoods(table, points)))
}

// summedOut is the definition: the likelihood of a whole point, summed over a
// grid of all that each missing value could be.
func summedOut(e hmm.Emission[[]float64], x []float64, from, to, step float64) []float64 {
	r := slices.IndexFunc(x, math.IsNaN)
	if r < 0 {
		return likelihoods(e, x)[0]
	}
	total, filled := make([]float64, e.States()), slices.Clone(x)
	for filled[r] = from; filled[r] < to; filled[r] += step {
		for i, p := range summedOut(e, filled, from, to, step) {
			total[i] += p * step
		}
	}
	return total
}

func TestMissingValuesAgainstBruteForce(t *testing.T) {
	models := numericModels()
	models["poisson"] = countModels()["poisson"]
	for name, m := range models {
		from, to, step := -15.0, 40.0, 0.5
		if name == "poisson" {
			from, to, step = 0, 60, 1
		}
		_, points := sample(m, 6, 1)
		points[0][1], points[2][0], points[5][0] = nan, nan, nan
		points[3] = []float64{nan, nan}
		var b matrix
		for _, x := range points {
			b = append(b, summedOut(m.Emission(), x, from, to, step))
		}
		total, best, gamma := 0.0, 0.0, zeros(len(points), 2)
		for path := range 1 << len(points) { // a bit for each step
			p, next := 1.0, m.Start()
			for step := range points {
				p *= next[path>>step&1] * b[step][path>>step&1]
				next = m.Transition()[path>>step&1]
			}
			for step := range points {
				gamma[step][path>>step&1] += p
			}
			total, best = total+p, max(best, p)
		}
		_, logProbability, err := m.Decode(points)
		near(t, name+" score", must(m.Score(points)), math.Log(total), 1e-10)
		near(t, name+" Viterbi", must(logProbability, err), math.Log(best), 1e-10)
		near(t, name+" γ", rowsOf(must(m.Posterior(points))), normalized(gamma), 1e-10)
	}
}

func TestEveryPatternOfMissingValuesAgainstGonum(t *testing.T) {
	mean := []float64{1, -2, 0, 3}
	covariance := []float64{4, 1, -1, .5, 1, 3, .7, 0, -1, .7, 2, -.4, .5, 0, -.4, 1}
	normal, _ := distmv.NewNormal(mean, mat.NewSymDense(4, covariance), nil)
	var points, want matrix
	for pattern := range 45 { // a bit for each dimension, and each pattern three times
		x := slices.Repeat([]float64{nan}, 4)
		var present []int
		var values []float64
		for r := range x {
			if (1+pattern%15)>>r&1 == 1 {
				x[r] = math.Sin(float64(pattern + r))
				present, values = append(present, r), append(values, x[r])
			}
		}
		marginal, _ := normal.MarginalNormal(present, nil)
		points, want = append(points, x), append(want, []float64{marginal.Prob(values)})
	}
	near(t, "densities", likelihoods(must(hmm.NewGaussian(hmm.Full, matrix{mean}, matrix{covariance})), points...), want, 1e-14)
}

// nudged returns the emissions in which one parameter, or one symmetric pair, is a little different.
func nudged(e hmm.Emission[[]float64]) (all []hmm.Emission[[]float64]) {
	each := func(parameters func() matrix, build func(changed matrix) hmm.Emission[[]float64]) {
		for i, row := range parameters() {
			for at := range row {
				for _, factor := range []float64{0.999, 1.001} {
					changed := parameters()
					changed[i][at] *= factor
					all = append(all, build(changed))
				}
			}
		}
	}
	switch e := e.(type) {
	case *hmm.Poisson:
		each(e.Rates, func(rates matrix) hmm.Emission[[]float64] { return must(hmm.NewPoisson(rates)) })
	case *hmm.Multinomial:
		each(e.Probabilities, func(p matrix) hmm.Emission[[]float64] { return must(hmm.NewMultinomial(normalized(p), 1)) })
	case *hmm.Gaussian:
		each(e.Means, func(means matrix) hmm.Emission[[]float64] {
			return must(hmm.NewGaussian(e.Form(), means, e.Covariances()))
		})
		each(e.Covariances, func(covariances matrix) hmm.Emission[[]float64] {
			for _, c := range covariances {
				if len(c) == 4 {
					c[2] = c[1]
				}
			}
			return must(hmm.NewGaussian(e.Form(), e.Means(), covariances))
		})
	case *hmm.Mixture:
		each(e.Weights, func(w matrix) hmm.Emission[[]float64] { return must(hmm.NewMixture(normalized(w), e.Components())) })
		for _, g := range nudged(e.Components()[0]) {
			all = append(all, must(hmm.NewMixture(e.Weights(), []*hmm.Gaussian{g.(*hmm.Gaussian), e.Components()[1]})))
		}
	}
	return all
}

// Scores are checked above, so this checks the updates: they must climb to where no parameter can improve the score.
func TestFittingWithMissingValuesFindsAMaximum(t *testing.T) {
	for name, m := range vectorModels() {
		_, points := sample(m, 400, 2)
		points = withGaps(points, 0.25, 3)
		result := must(m.Refit(t.Context(), []matrix{points}, hmm.Options{Tolerance: 1e-11, Iterations: 2000}))
		neverFalls(t, result.History)
		for _, e := range nudged(result.Model.Emission()) {
			other := must(hmm.New(result.Model.Start(), result.Model.Transition(), e))
			if score := must(other.Score(points)); score > result.LogLikelihood+1e-8 {
				t.Errorf("%s: EM stopped at %v, but a nearby model has %v", name, result.LogLikelihood, score)
			}
		}
	}
}

func TestLearningFromScratchWithMissingValues(t *testing.T) {
	for name, m := range vectorModels() {
		t.Run(name, func(t *testing.T) {
			_, points := sample(m, 8000, 1)
			recovers(t, must(hmm.Fit(t.Context(), familyOf(m), 2, []matrix{withGaps(points, 0.15, 1)}, hmm.Options{Restarts: 2})).Model, m, 0.15)
		})
	}
}

func TestCountingUsesTheValuesPresent(t *testing.T) {
	points := matrix{{1, nan}, {3, 10}, {nan, nan}, {nan, 14}, {7, 0}, {9, 2}}
	result := must(hmm.Count(t.Context(), hmm.GaussianFamily(hmm.Diagonal), 2, []matrix{points}, [][]int{{0, 0, 0, 0, 1, 1}}, hmm.Options{Iterations: 1}))
	g := result.Model.Emission().(*hmm.Gaussian)
	near(t, "means", g.Means(), matrix{{2, 12}, {8, 1}}, 1e-12)
	near(t, "variances", g.Covariances(), matrix{{1, 4}, {1, 1}}, 1e-12)
	near(t, "observations and missing values", []int{result.Observations, result.Missing}, []int{5, 4}, 0)
	near(t, "shares", result.Shares, []float64{4. / 6, 2. / 6}, 1e-12)
}

func TestDimensionsThatAreSeldomOrNeverPresent(t *testing.T) {
	for name, m := range vectorModels() {
		_, points := sample(m, 20_000, 1)
		for _, x := range points[1:] {
			x[1] = nan
		}
		options := hmm.Options{Iterations: 2, Restarts: 1}
		if _, err := hmm.Fit(t.Context(), familyOf(m), 2, []matrix{points}, options); err != nil {
			t.Errorf("%s, with one value: %v", name, err)
		}
		_, err := hmm.Fit(t.Context(), familyOf(m), 2, []matrix{points[1:50]}, options)
		var empty *hmm.EmptyDimensionError
		if !errors.As(err, &empty) || empty.Dimension != 1 {
			t.Errorf("%s, with no value: %v", name, err)
		}
		neverFalls(t, must(m.Refit(t.Context(), []matrix{points[1:50]}, options)).History)
		if _, err := m.Refit(t.Context(), []matrix{withGaps(points[:5], 1, 1)}, options); !errors.Is(err, hmm.ErrNoData) {
			t.Errorf("%s, with nothing at all: %v", name, err)
		}
	}
}

func TestSparseDataNeverLoseGround(t *testing.T) {
	for name, m := range vectorModels() {
		for seed := range 20 {
			_, points := sample(m, 12, seed)
			points = append(withGaps(points[1:], 0.5, seed), points[0])
			result, err := hmm.Fit(t.Context(), familyOf(m), 4, []matrix{points}, hmm.Options{Restarts: 1, Iterations: 40})
			if err != nil {
				t.Fatalf("%s, seed %d: %v", name, seed, err)
			}
			neverFalls(t, result.History)
		}
	}
}
