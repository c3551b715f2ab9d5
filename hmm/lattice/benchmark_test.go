package lattice_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// tagging makes up sentences such as a tagger has: 25 words of one to four candidates.
func tagging() (*lattice.Chain, []lattice.Sequence) {
	const states = 150
	r := rand.New(rand.NewPCG(1, 1))
	builder := lattice.NewBuilder(make([]lattice.Rule, states))
	var rows []lattice.Row
	for _, row := range randomRows(r, 2000, states) {
		rows = append(rows, builder.AddRow(row))
	}
	anyRow := func() lattice.Row { return rows[r.IntN(len(rows))] }
	for from, row := range randomRows(r, states, states) {
		for _, b := range row {
			builder.AddPair(lattice.Pair{From: lattice.State(from), To: b.State, Score: b.Score, Ahead: anyRow()})
		}
	}
	positions := make([][]lattice.Candidate, 25*400)
	for i := range positions {
		for k := range 1 + r.IntN(2)*r.IntN(4) {
			positions[i] = append(positions[i], lattice.Candidate{State: lattice.State(r.IntN(states)), Enter: int16(-2000 * k), Before: anyRow(), After: anyRow()})
		}
	}
	chain := builder.Build(positions...)
	var sentences []lattice.Sequence
	for i := 0; i < len(positions); i += 25 {
		sentences = append(sentences, lattice.Sequence{Candidates: positions[i : i+25]})
	}
	return &chain, sentences
}

func BenchmarkViterbi(b *testing.B) {
	chain, sentences := tagging()
	var l lattice.Lattice
	for i := 0; b.Loop(); i++ {
		l.Viterbi(chain, &sentences[i%len(sentences)], 4*lattice.Nat)
	}
}

func BenchmarkForwardBackward(b *testing.B) {
	chain, sentences := tagging()
	var l lattice.Lattice
	for i := 0; b.Loop(); i++ {
		l.Lay(chain, &sentences[i%len(sentences)])
		l.ForwardBackward(1)
	}
}
