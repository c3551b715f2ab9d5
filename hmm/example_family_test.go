package hmm_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/hmm"
)

// Exponential emits waiting times, with a mean for each state.
type Exponential []float64

func (e Exponential) States() int         { return len(e) }
func (e Exponential) FreeParameters() int { return len(e) }

func (e Exponential) LogLikelihoods(dst hmm.Table, waits []float64) error {
	for t, wait := range waits {
		if wait < 0 {
			return &hmm.StepError{Step: t, Err: fmt.Errorf("the wait %v is negative", wait)}
		}
		for i, mean := range e {
			dst.Row(t)[i] = -wait/mean - math.Log(mean)
		}
	}
	return nil
}

func (e Exponential) Sample(state int, rng *rand.Rand) float64 { return e[state] * rng.ExpFloat64() }

func (e Exponential) NewStatistics() hmm.Statistics[float64] { return make(waitTotals, len(e)) }

type waitTotals []struct{ time, waits float64 }

func (w waitTotals) Add(waits []float64, weights hmm.Table) {
	for t, wait := range waits {
		for i, weight := range weights.Row(t) {
			w[i].time += weight * wait
			w[i].waits += weight
		}
	}
}

func (w waitTotals) Merge(other hmm.Statistics[float64]) {
	for i, total := range other.(waitTotals) {
		w[i].time += total.time
		w[i].waits += total.waits
	}
}

func (w waitTotals) Estimate(hmm.Options) (hmm.Emission[float64], error) {
	const tiny = 1e-9 // keeps the mean of an unused state positive
	means := make(Exponential, len(w))
	for i, total := range w {
		means[i] = (total.time + tiny) / (total.waits + tiny)
	}
	return means, nil
}

// A family of your own gets every algorithm in the package.
func ExampleEmission() {
	truth, err := hmm.New([]float64{.5, .5}, [][]float64{{.95, .05}, {.05, .95}}, Exponential{1, 10})
	if err != nil {
		log.Fatal(err)
	}
	var waits []float64
	for _, wait := range truth.Sample(10_000, rand.New(rand.NewPCG(1, 2))) {
		waits = append(waits, wait)
	}

	family := func(s hmm.Seed[float64]) (hmm.Emission[float64], error) {
		means := make(Exponential, s.States)
		for i := range means {
			means[i] = 1 + 20*s.Rand.Float64()
		}
		return means, nil
	}
	result, err := hmm.Fit(context.Background(), family, 2, [][]float64{waits}, hmm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f\n", slices.Sorted(slices.Values(result.Model.Emission().(Exponential))))
	// Output: [1 10]
}
