package hmm_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

// The first two are from Li Hang, Statistical Learning Methods, chapter 10.
var (
	threeBoxes = categorical([]float64{.2, .4, .4},
		matrix{{.5, .2, .3}, {.3, .5, .2}, {.2, .3, .5}}, matrix{{.5, .5}, {.4, .6}, {.7, .3}})
	fourBoxes = categorical([]float64{.25, .25, .25, .25},
		matrix{{0, 1, 0, 0}, {.4, 0, .6, 0}, {0, .4, 0, .6}, {0, 0, .5, .5}}, matrix{{.5, .5}, {.3, .7}, {.6, .4}, {.8, .2}})
	blackAndWhite = categorical([]float64{.2, .5, .3},
		matrix{{.5, .4, .1}, {.2, .2, .6}, {.2, .5, .3}}, matrix{{.4, .6}, {.8, .2}, {.5, .5}})
)

func TestTextbookAnswers(t *testing.T) {
	for _, c := range []struct {
		model                     *hmm.Model[int]
		observed, path, posterior []int
		likelihood, best          float64
	}{
		{threeBoxes, []int{0, 1, 0}, []int{2, 2, 2}, []int{2, 1, 2}, 0.130218, 0.0147},
		{fourBoxes, []int{0, 0, 1, 1, 0}, []int{3, 2, 1, 2, 3}, []int{3, 3, 2, 1, 3}, 0.026862016, 0.00193536},
		{blackAndWhite, []int{0, 1, 0, 0, 1}, []int{1, 2, 1, 1, 2}, nil, 0.0390093669, 0.002304},
	} {
		near(t, "P(O)", math.Exp(must(c.model.Score(c.observed))), c.likelihood, 1e-10)
		path, logProbability, err := c.model.Decode(c.observed)
		near(t, "path", must(path, err), c.path, 0)
		near(t, "P(path, O)", math.Exp(logProbability), c.best, 1e-12)
		if c.posterior != nil {
			near(t, "posterior decoding", must(c.model.Posterior(c.observed)).Best(), c.posterior, 0)
		}
	}
}

func TestTextbookTables(t *testing.T) {
	near(t, "α", exps(must(threeBoxes.Trace([]int{0, 1, 0})).LogAlpha),
		matrix{{.10, .16, .28}, {.077, .1104, .0606}, {.04187, .035512, .052836}}, 1e-12)

	trace := must(blackAndWhite.Trace([]int{0, 1, 0, 0, 1}))
	alpha, beta := exps(trace.LogAlpha), exps(trace.LogBeta)
	near(t, "α", alpha, matrix{{.08, .4, .15}, {.09, .0374, .1465}, {.0327, .0934, .0377}, {.0170, .0405, .0353}, {.0142, .0065, .0183}}, 5.1e-5)
	near(t, "β", beta, matrix{{.059, .066, .052}, {.134, .137, .149}, {.252, .219, .274}, {.43, .46, .37}, {1, 1, 1}}, 5.1e-4)
	near(t, "δ", exps(trace.LogDelta), matrix{{.08, .4, .15}, {.048, .016, .12}, {.0096, .048, .018}, {.0038, .0077, .0144}, {.0017, .0014, .0023}}, 5.1e-5)
	near(t, "ψ", trace.Psi, [][]int{{0, 0, 0}, {1, 1, 1}, {0, 2, 2}, {1, 1, 1}, {2, 2, 1}}, 0)
	for step, a := range alpha {
		b := beta[step]
		near(t, "Σ α·β", a[0]*b[0]+a[1]*b[1]+a[2]*b[2], 0.0390093669, 1e-10)
	}
}

func TestCountingRecoversTheModel(t *testing.T) {
	count := func(sequences, steps int) *hmm.Model[int] {
		labels, observed := make([][]int, sequences), make([][]int, sequences)
		for n := range sequences {
			labels[n], observed[n] = sample(blackAndWhite, steps, n)
		}
		return must(hmm.Count(t.Context(), hmm.CategoricalFamily(2), 3, observed, labels, hmm.Options{})).Model
	}
	m := count(1, 100_000)
	near(t, "transition", m.Transition(), blackAndWhite.Transition(), 0.01)
	near(t, "emission", probabilities(m), probabilities(blackAndWhite), 0.01)
	near(t, "start from first steps", count(10_000, 4).Start(), blackAndWhite.Start(), 0.015)
	near(t, "stationary", must(blackAndWhite.Stationary()), []float64{.286, .363, .352}, 5e-4)
}

func TestBaumWelchMemorisesFiveObservations(t *testing.T) {
	m := categorical([]float64{0.40721708291132386, 0.2534554497049543, 0.3393274673837218},
		matrix{
			{0.36662536234464177, 0.633274084906632, 0.00010055274872624116},
			{0.5583994520463141, 0.27105385405043964, 0.17054669390324625},
			{0.20058425114938072, 0.3721355148686078, 0.4272802339820115},
		},
		matrix{{0.5624325757129761, 0.4375674242870239}, {0.7701936138783337, 0.22980638612166632}, {0.969754344478505, 0.030245655521495017}})
	result := must(m.Refit(t.Context(), [][]int{{0, 1, 0, 0, 1}}, hmm.Options{}))
	for i, want := range []float64{
		0.02687165892801032, 0.03806650915711237, 0.042911050341567454, 0.05018091281686047, 0.06086689214550695,
		0.07905763580213726, 0.11846425975523714, 0.2172489684996949, 0.44696281607804095, 0.7528413601845925,
		0.9578196558943375, 0.9990559100140414, 0.9999995537535143,
	} {
		near(t, "P(O)", math.Exp(result.History[i]), want, 1e-11)
	}
	near(t, "start", result.Model.Start(), []float64{0, 0, 1}, 1e-6)
	near(t, "transition", result.Model.Transition(), matrix{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, 1e-6)
	near(t, "emission", probabilities(result.Model), matrix{{0, 1}, {1, 0}, {1, 0}}, 1e-6)
	if !result.Converged || !result.Underdetermined || result.Parameters != 11 {
		t.Errorf("report %+v, want 11 parameters, converged and underdetermined", result.Report)
	}
	near(t, "AIC and BIC", []float64{result.AIC, result.BIC}, []float64{22, 11 * math.Log(5)}, 1e-6)
}

func TestTemperatures(t *testing.T) {
	rng := seeded(1)
	var readings matrix
	for range 100 {
		readings = append(readings, column(30+5*rng.NormFloat64(), 15+2*rng.NormFloat64())...)
	}
	rng.Shuffle(len(readings), func(i, j int) { readings[i], readings[j] = readings[j], readings[i] })
	g := must(hmm.Fit(t.Context(), hmm.GaussianFamily(hmm.Diagonal), 2, []matrix{readings}, hmm.Options{})).Model.Emission().(*hmm.Gaussian)
	means, variances := slices.Concat(g.Means()...), slices.Concat(g.Covariances()...)
	slices.Sort(means)
	slices.Sort(variances)
	near(t, "means", means, []float64{15, 30}, 0.05)
	near(t, "variances", variances, []float64{4, 25}, 0.35)
}
