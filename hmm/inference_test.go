package hmm_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

// checkUpdate compares one update with the expected transition counts, where those are not negligible.
func checkUpdate[O any](t *testing.T, m *hmm.Model[O], observed []O, counts matrix) {
	t.Helper()
	updated := must(m.Refit(t.Context(), [][]O{observed}, hmm.Options{Iterations: 1, Fixed: hmm.Fixed{Emission: true}})).Model.Transition()
	for i, row := range counts {
		if slices.Max(row) > 1e-100 {
			near(t, "updated transitions", updated[i], normalized(matrix{row})[0], 1e-7)
		}
	}
}

func TestAgainstEnumeration(t *testing.T) {
	for seed := range 300 {
		rng := seeded(seed)
		n, steps, sparse := 1+rng.IntN(6), 1+rng.IntN(5), float64(seed%3)*0.3
		m := categorical(randomRows(rng, 1, n, sparse)[0], randomRows(rng, n, n, sparse), randomRows(rng, n, 3, sparse))
		observed := make([]int, steps)
		for step := range observed {
			observed[step] = rng.IntN(3)
		}
		enumerate := func(visit func(path []int, logProbability float64)) {
			if err := m.Enumerate(observed, visit); err != nil {
				t.Fatal(err)
			}
		}
		best, total, gamma, counts := math.Inf(-1), 0.0, zeros(steps, n), zeros(n, n)
		enumerate(func(_ []int, logProbability float64) { best = max(best, logProbability) })
		score, scoreErr := m.Score(observed)
		decoded, logProbability, decodeErr := m.Decode(observed)
		posterior, posteriorErr := m.Posterior(observed)
		if math.IsInf(best, -1) {
			if !errors.Is(scoreErr, hmm.ErrImpossible) || decodeErr.Error() != scoreErr.Error() || posteriorErr.Error() != scoreErr.Error() {
				t.Fatalf("seed %d: an impossible sequence gave %v, %v and %v", seed, scoreErr, decodeErr, posteriorErr)
			}
			continue
		}
		enumerate(func(path []int, logProbability float64) {
			p := math.Exp(logProbability - best)
			total += p
			for step, state := range path {
				gamma[step][state] += p
				if step > 0 {
					counts[path[step-1]][state] += p
				}
			}
			if slices.Equal(path, decoded) {
				near(t, "the decoded path's probability", logProbability, best, 1e-11)
			}
		})
		near(t, "score", must(score, scoreErr), best+math.Log(total), 1e-12)
		near(t, "Viterbi", must(logProbability, decodeErr), best, 1e-12)
		near(t, "γ", rowsOf(must(posterior, posteriorErr)), normalized(gamma), 1e-11)
		checkUpdate(t, m, observed, counts)
	}
}

// The trace takes plain logarithms with no blocks or scaling, and so checks both.
func TestLongSequencesAgainstTheTrace(t *testing.T) {
	for seed, steps := range []int{255, 256, 257, 258, 512, 513, 514, 769, 1100, 1300, 900, 600} {
		rng := seeded(seed)
		n, sparse := []int{2, 5, 9, 3}[seed%4], float64(seed%3)*0.45
		means := zeros(n, 1)
		for i := range means {
			means[i][0] = float64(i)
		}
		m := gaussian(randomRows(rng, 1, n, sparse)[0], randomRows(rng, n, n, sparse), hmm.Tied, means, matrix{{0.3}})
		_, observed := sample(m, steps, seed)
		observed[rng.IntN(steps)][0] = 300
		trace, counts := must(m.Trace(observed)), zeros(n, n)
		near(t, "score", must(m.Score(observed)), trace.LogLikelihood, 1e-13)
		for step := range steps - 1 {
			gamma := make([]float64, n)
			for i, row := range trace.Xi(step) {
				for j, xi := range row {
					gamma[i] += xi
					counts[i][j] += xi
				}
			}
			if !slices.EqualFunc(gamma, trace.Gamma.Row(step), func(a, b float64) bool { return math.Abs(a-b) < 1e-7 }) {
				t.Fatalf("%d steps: γ[%d] = %v, want %v", steps, step, trace.Gamma.Row(step), gamma)
			}
		}
		checkUpdate(t, m, observed, counts)

		path, logProbability, err := m.Decode(observed)
		want, next := 0.0, m.Start()
		for step, state := range must(path, err) {
			deviation := observed[step][0] - means[state][0]
			want += math.Log(next[state]) - deviation*deviation/0.6 - math.Log(2*math.Pi*0.3)/2
			next = m.Transition()[state]
		}
		near(t, "the decoded path's probability", logProbability, want, 1e-12)
	}
}

func TestAMillionSteps(t *testing.T) {
	m := categorical([]float64{.5, .5}, matrix{{.9, .1}, {.1, .9}}, matrix{{.25, .75, 0}, {.25, 0, .75}})
	observed := make([]int, 1_000_000)
	near(t, "score", must(m.Score(observed)), 1e6*math.Log(.25), 1e-12)
	observed[0] = 2
	if path, _, err := m.Decode(observed); err != nil || slices.Contains(path, 0) {
		t.Errorf("the path leaves state 1, or there is an error: %v", err)
	}
}

func TestFarOutlier(t *testing.T) {
	// The state nearest the outlier cannot be reached in time, so scaling alone leaves only zeros.
	m := gaussian([]float64{1, 0, 0}, matrix{{.5, .5, 0}, {0, .5, .5}, {0, 0, 1}}, hmm.Spherical, column(0, 10, 20), column(1, 1, 1))
	observed := column(0, 1010, 20)
	near(t, "score", must(m.Score(observed)), -1000*1000/2+2*math.Log(.5)-1.5*math.Log(2*math.Pi), 1e-14)
	path, _, err := m.Decode(observed)
	near(t, "path", must(path, err), []int{0, 1, 2}, 0)
	near(t, "γ", rowsOf(must(m.Posterior(observed))), matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1e-12)
}

func TestAStateThatFadedCanReturn(t *testing.T) {
	m := categorical([]float64{1, 0}, matrix{{.5, .5}, {0, 1}}, matrix{{.01, .99}, {1, 0}})
	observed := append(make([]int, 2000), 1)
	near(t, "score", must(m.Score(observed)), 2000*math.Log(.005)+math.Log(.99), 1e-13)
	near(t, "posterior decoding", must(m.Posterior(observed)).Best(), make([]int, 2001), 0)
}

func TestFilterFollowsAStream(t *testing.T) {
	_, observed := sample(fourBoxes, 20, 1)
	f := fourBoxes.NewFilter()
	near(t, "first forecast", f.Forecast(1)[0], fourBoxes.Start(), 0)
	for step, symbol := range observed {
		forecast, before := fourBoxes.Emission().(*hmm.Categorical).Predict(f.Forecast(1)[0]), f.LogLikelihood()
		var at *hmm.StepError
		if !errors.As(f.Observe(0, 7), &at) || at.Step != step+1 {
			t.Fatalf("an unknown symbol at step %d gave %v", step+1, at)
		}
		if err := f.Observe(symbol); err != nil {
			t.Fatal(err)
		}
		near(t, "score", f.LogLikelihood(), must(fourBoxes.Score(observed[:step+1])), 1e-12)
		near(t, "forecast", math.Log(forecast[symbol]), f.LogLikelihood()-before, 1e-12)
		near(t, "state", f.State(), must(fourBoxes.Posterior(observed[:step+1])).Row(step), 1e-12)
	}
	near(t, "distant forecast", f.Forecast(500)[499], must(fourBoxes.Stationary()), 1e-9)
}

func TestDecoderTakesAnyParts(t *testing.T) {
	m := numericModels()["full"]
	_, points := sample(m, 700, 1)
	want, wantLogProbability, err := m.Decode(points)
	for _, size := range []int{1, 7, 300} {
		d := m.NewDecoder()
		for part := range slices.Chunk(points, size) {
			if d.Observe(append(part, nil)...) == nil || d.Observe() != nil || d.Observe(part...) != nil {
				t.Fatal("only the call with a malformed point should fail")
			}
		}
		path, logProbability := d.Path()
		near(t, "path", path, must(want, err), 0)
		near(t, "log probability", logProbability, wantLogProbability, 1e-13)
	}
}

func TestStationary(t *testing.T) {
	stationary := func(transition matrix) ([]float64, error) {
		return categorical([]float64{1, 0, 0}, transition, column(1, 1, 1)).Stationary()
	}
	near(t, "cycle", must(stationary(matrix{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}})), []float64{1. / 3, 1. / 3, 1. / 3}, 1e-15)
	near(t, "absorbing", must(stationary(matrix{{.5, .5, 0}, {0, 1, 0}, {.5, 0, .5}})), []float64{0, 1, 0}, 0)
	near(t, "sticky", must(stationary(matrix{{1, 1e-30, 0}, {3e-30, 1, 0}, {0, 1, 0}})), []float64{.75, .25, 0}, 1e-15)
	if p, err := stationary(matrix{{1, 0, 0}, {.5, 0, .5}, {0, 0, 1}}); err == nil {
		t.Errorf("two absorbing states gave %v, want an error", p)
	}
}

func TestPredictedMomentsMatchSamples(t *testing.T) {
	for name, m := range vectorModels() {
		_, points := sample(m, 100_000, 1)
		mean, variance := m.Emission().(interface {
			Predict([]float64) ([]float64, []float64)
		}).Predict(must(m.Stationary()))
		sums := zeros(2, len(mean))
		for _, x := range points {
			for r := range x {
				sums[0][r] += x[r] / 100_000
				sums[1][r] += (x[r] - mean[r]) * (x[r] - mean[r]) / 100_000
			}
		}
		near(t, name, matrix{mean, variance}, sums, 0.04)
	}
}

func TestEmptySequence(t *testing.T) {
	path, logProbability, err := threeBoxes.Decode(nil)
	near(t, "sizes", []int{len(must(path, err)), must(threeBoxes.Posterior(nil)).Len(), len(must(threeBoxes.Trace(nil)).Psi)}, []int{0, 0, 0}, 0)
	near(t, "scores", []float64{logProbability, must(threeBoxes.Score(nil))}, []float64{0, 0}, 0)
}
