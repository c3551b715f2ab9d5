package hmm_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
)

const benchmarkSteps = 200_000

func BenchmarkCategorical(b *testing.B) {
	for _, n := range []int{4, 16, 64} {
		rng := seeded(n)
		m := categorical(randomRows(rng, 1, n, 0)[0], randomRows(rng, n, n, 0), randomRows(rng, n, 32, 0))
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmark(b, m) })
	}
}

func BenchmarkGaussian(b *testing.B) {
	rng, identity := seeded(1), []float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
	start, transition, means := randomRows(rng, 1, 8, 0)[0], randomRows(rng, 8, 8, 0), randomRows(rng, 8, 4, 0)
	full := gaussian(start, transition, hmm.Full, means, slices.Repeat(matrix{identity}, 8))
	mixture := must(hmm.NewMixture(randomRows(rng, 8, 3, 0),
		slices.Repeat([]*hmm.Gaussian{must(hmm.NewGaussian(hmm.Diagonal, means[:3], means[:3]))}, 8)))
	b.Run("diag", func(b *testing.B) { benchmark(b, gaussian(start, transition, hmm.Diagonal, means, means)) })
	b.Run("full", func(b *testing.B) { benchmark(b, full) })
	b.Run("mixture", func(b *testing.B) { benchmark(b, must(hmm.New(start, transition, mixture))) })
}

// BenchmarkLeftToRight is the worst case: early states fade, so every block runs in logarithms.
func BenchmarkLeftToRight(b *testing.B) {
	transition := zeros(16, 16)
	for i, row := range transition {
		row[i], row[min(i+1, 15)] = 100, 1
	}
	benchmark(b, categorical(append([]float64{1}, make([]float64, 15)...), normalized(transition), randomRows(seeded(1), 16, 32, 0)))
}

func benchmark[O any](b *testing.B, m *hmm.Model[O]) {
	const updates = 10
	_, observed := sample(m, benchmarkSteps, 1)
	run := func(name string, passes int, operation func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := operation(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*passes*benchmarkSteps), "ns/step")
		})
	}
	run("score", 1, func() error { return failure(m.Score(observed)) })
	run("decode", 1, func() error { return decodeFailure(m.Decode(observed)) })
	run("update", updates, func() error {
		return failure(m.Refit(b.Context(), [][]O{observed}, hmm.Options{Iterations: updates, Tolerance: -1}))
	})
}
