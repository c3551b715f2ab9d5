package lattice_test

import (
	"fmt"
	"math"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// Three boxes hold red and white balls, and the balls drawn are red, white, red.
func Example() {
	start := [][]float64{{0.2, 0.4, 0.4}}
	transition := [][]float64{{0.5, 0.2, 0.3}, {0.3, 0.5, 0.2}, {0.2, 0.3, 0.5}}
	emission := [][]float64{{0.5, 0.5}, {0.4, 0.6}, {0.7, 0.3}}

	var l lattice.Lattice
	l.Reset(nil)
	from := start
	for _, ball := range []int{0, 1, 0} {
		states, links := l.Add(3)
		for k := range states {
			states[k] = lattice.State(k)
			for j := range from {
				score := lattice.ScoreOf(math.Log(from[j][k] * emission[k][ball]))
				links[k*len(from)+j] = lattice.Link{Score: lattice.Score(score)}
			}
		}
		from = transition
	}
	path, _ := l.Viterbi(lattice.NoBeam)
	logSum, _ := l.ForwardBackward(1)
	fmt.Printf("%v %.3f %.2f\n", path, math.Exp(logSum), l.Posteriors(1))
	// Output: [2 2 2] 0.130 [0.32 0.42 0.27]
}
