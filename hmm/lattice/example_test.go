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

	builder := lattice.NewBuilder(make([]lattice.Rule, len(transition)))
	for from, row := range transition {
		for to, p := range row {
			builder.AddPair(lattice.Pair{From: lattice.State(from), To: lattice.State(to), Score: lattice.ScoreOf(math.Log(p))})
		}
	}
	chain := builder.Build()

	sequence := &lattice.Sequence{Start: lattice.Candidate{State: 3}, Candidates: make([][]lattice.Candidate, 3)}
	for i, ball := range []int{0, 1, 0} {
		for box, p := range emission {
			sequence.Candidates[i] = append(sequence.Candidates[i], lattice.Candidate{State: lattice.State(box), Enter: lattice.ScoreOf(math.Log(p[ball]))})
		}
	}
	var l lattice.Lattice
	path, _ := l.Viterbi(&chain, sequence, lattice.NoBeam)
	l.Lay(&chain, sequence)
	logSum, _ := l.ForwardBackward(1)
	fmt.Printf("%v %.3f %.2f\n", path, math.Exp(logSum), l.Posteriors(1))
	// Output: [2 2 2] 0.130 [0.32 0.42 0.27]
}
