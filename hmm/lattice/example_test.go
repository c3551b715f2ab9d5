package lattice_test

import (
	"fmt"
	"math"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// Three boxes hold red and white balls, and the balls drawn are red, white, red.
func Example() {
	start := []float64{0.2, 0.4, 0.4}
	transition := [][]float64{{0.5, 0.2, 0.3}, {0.3, 0.5, 0.2}, {0.2, 0.3, 0.5}, start} // the start is state 3
	emission := [][]float64{{0.5, 0.5}, {0.4, 0.6}, {0.7, 0.3}}

	pairs := make([][]lattice.Pair, len(transition))
	for from, row := range transition {
		for to, p := range row {
			pairs[from] = append(pairs[from], lattice.Pair{Cell: lattice.Cell{State: lattice.State(to), Score: lattice.ScoreOf(math.Log(p))}})
		}
	}
	noBonuses, _ := lattice.Pack(nil, len(pairs))
	chain := lattice.NewChain(pairs, noBonuses)

	sequence := make([][]lattice.Candidate, 3)
	for i, ball := range []int{0, 1, 0} {
		for box, p := range emission {
			sequence[i] = append(sequence[i], lattice.Candidate{State: lattice.State(box), Enter: lattice.ScoreOf(math.Log(p[ball]))})
		}
	}
	var l lattice.Lattice
	path, _ := l.Viterbi(&chain, lattice.Candidate{State: 3}, sequence, lattice.NoBeam)
	l.Lay(&chain, lattice.Candidate{State: 3}, sequence)
	logSum, _ := l.ForwardBackward(1)
	fmt.Printf("%v %.3f %.2f\n", path, math.Exp(logSum), l.Posteriors(1))
	// Output: [2 2 2] 0.130 [0.32 0.42 0.27]
}
