package hmm_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/hmmtag/hmmtag/hmm"
)

// Balls are drawn from three boxes, and only their colours are seen.
func Example() {
	const red, white = 0, 1
	colours, err := hmm.NewCategorical([][]float64{{.5, .5}, {.4, .6}, {.7, .3}})
	if err != nil {
		log.Fatal(err)
	}
	model, err := hmm.New([]float64{.2, .4, .4}, [][]float64{{.5, .2, .3}, {.3, .5, .2}, {.2, .3, .5}}, colours)
	if err != nil {
		log.Fatal(err)
	}
	drawn := []int{red, white, red}
	score, _ := model.Score(drawn)
	boxes, _, _ := model.Decode(drawn)
	fmt.Printf("P = %.6f, boxes %v\n", math.Exp(score), boxes)
	// Output: P = 0.130218, boxes [2 2 2]
}

func ExampleFit() {
	readings := [][]float64{{14}, {16}, {15}, {15}, {29}, {33}, {28}, {14}, {16}}
	result, err := hmm.Fit(context.Background(), hmm.GaussianFamily(hmm.Diagonal), 2, [][][]float64{readings}, hmm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	path, _, _ := result.Model.Decode(readings)
	means := result.Model.Emission().(*hmm.Gaussian).Means()
	fmt.Printf("%.0f then %.0f, converged: %v\n", means[path[0]], means[path[4]], result.Converged)
	// Output: [15] then [30], converged: true
}

func ExampleFilter() {
	umbrella, _ := hmm.NewCategorical([][]float64{{.1, .9}, {.8, .2}}) // in rain, in sun
	weather, _ := hmm.New([]float64{.5, .5}, [][]float64{{.7, .3}, {.3, .7}}, umbrella)
	filter := weather.NewFilter()
	for _, seen := range []int{1, 1} {
		if err := filter.Observe(seen); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("rain today %.3f, umbrella tomorrow %.3f\n", filter.State()[0], umbrella.Predict(filter.Forecast(1)[0])[1])
	}
	// Output:
	// rain today 0.818, umbrella tomorrow 0.639
	// rain today 0.883, umbrella tomorrow 0.657
}

// The transitions overrule a classifier's one doubtful step.
func ExampleDecodeScores() {
	scores := [][]float64{{-0.1, -3}, {-0.9, -0.5}, {-0.1, -3}}
	path, _, err := hmm.DecodeScores([]float64{.5, .5}, [][]float64{{.9, .1}, {.1, .9}}, scores)
	fmt.Println(path, err)
	// Output: [0 0 0] <nil>
}

// Calls in an hour, of which one count was lost.
func ExampleSelect() {
	var calls [][]float64
	for _, n := range []float64{1, 3, 2, 2, 0, 4, 21, 17, math.NaN(), 24, 18, 2, 1, 3} {
		calls = append(calls, []float64{n})
	}
	best, _, err := hmm.Select(context.Background(), hmm.PoissonFamily(), 1, 4, [][][]float64{calls}, hmm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	path, _, _ := best.Model.Decode(calls)
	rates := best.Model.Emission().(*hmm.Poisson).Rates()
	fmt.Printf("%d states; %.0f calls at first, and %.0f in the lost hour\n", best.Model.States(), rates[path[0]], rates[path[8]])
	// Output: 2 states; [2] calls at first, and [20] in the lost hour
}
