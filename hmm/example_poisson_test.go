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

// Poisson emits counts of events, at a rate for each state.
type Poisson []float64

func (p Poisson) States() int         { return len(p) }
func (p Poisson) FreeParameters() int { return len(p) }

func (p Poisson) LogLikelihoods(dst hmm.Table, counts []int) error {
	for t, k := range counts {
		if k < 0 {
			return &hmm.StepError{Step: t, Err: fmt.Errorf("the count %d is negative", k)}
		}
		logFactorial, _ := math.Lgamma(float64(k + 1))
		for i, rate := range p {
			dst.Row(t)[i] = float64(k)*math.Log(rate) - rate - logFactorial
		}
	}
	return nil
}

func (p Poisson) Sample(state int, rng *rand.Rand) (k int) {
	for time := rng.ExpFloat64(); time < p[state]; time += rng.ExpFloat64() {
		k++
	}
	return k
}

func (p Poisson) NewStatistics() hmm.Statistics[int] { return make(eventTotals, len(p)) }

type eventTotals []struct{ events, steps float64 }

func (e eventTotals) Add(counts []int, weights hmm.Table) {
	for t, k := range counts {
		for i, weight := range weights.Row(t) {
			e[i].events += weight * float64(k)
			e[i].steps += weight
		}
	}
}

func (e eventTotals) Merge(other hmm.Statistics[int]) {
	for i, total := range other.(eventTotals) {
		e[i].events += total.events
		e[i].steps += total.steps
	}
}

func (e eventTotals) Estimate(hmm.Options) (hmm.Emission[int], error) {
	const tiny = 1e-9 // keeps the rate of a silent or unused state positive
	rates := make(Poisson, len(e))
	for i, total := range e {
		rates[i] = (total.events + tiny) / (total.steps + tiny)
	}
	return rates, nil
}

// A family of your own gets every algorithm in the package.
func ExampleEmission() {
	truth, err := hmm.New([]float64{.5, .5}, [][]float64{{.9, .1}, {.1, .9}}, Poisson{2, 10})
	if err != nil {
		log.Fatal(err)
	}
	var counts []int
	for _, k := range truth.Sample(2000, rand.New(rand.NewPCG(1, 2))) {
		counts = append(counts, k)
	}

	family := func(s hmm.Seed[int]) (hmm.Emission[int], error) {
		rates := make(Poisson, s.States)
		for i := range rates {
			rates[i] = 1 + 20*s.Rand.Float64()
		}
		return rates, nil
	}
	result, err := hmm.Fit(context.Background(), family, 2, [][]int{counts}, hmm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f\n", slices.Sorted(slices.Values(result.Model.Emission().(Poisson))))
	// Output: [2 10]
}
