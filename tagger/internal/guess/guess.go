// Package guess estimates P(state | word) for words that training saw rarely or
// never. It is a log-linear model (Berger, Della Pietra and Della Pietra 1996):
//
//	P(state | word) ∝ exp Σ weight(feature, part)
//
// over the features of the word and the parts of the state's label. Features
// are affixes, shape, and the states of related known words. A label such as
// "NOUN\tCase=Acc|Number=Sing" is a part itself and has three more, so that rare
// labels learn from their relatives. All but the commonest features have weights
// only for the parts that training saw them with, which keeps thousands of
// states cheap.
package guess

import (
	"slices"
	"unsafe"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Guesser is immutable once fitted or opened.
type Guesser struct {
	Stemmed bool // it was fitted with a stemmer

	index   vocab.Index     // a feature leads to its weights; a family holds its commonest state
	weights []weight        // short rows, each after a weight whose part is its length
	blocks  []block         // long rows, with a weight for every part
	open    []lattice.State // the states that rare words have; the i-th is part i
	shares  []share
	parts   int
}

type weight struct {
	part  uint16
	score int16
}

// A block holds the scores of so many parts that adding two takes no loop.
type block [8]lattice.Score

func (b *block) add(c *block) {
	b[0] += c[0]
	b[1] += c[1]
	b[2] += c[2]
	b[3] += c[3]
	b[4] += c[4]
	b[5] += c[5]
	b[6] += c[6]
	b[7] += c[7]
}

// A row is where the weights of a feature start: an index of blocks if it has the bit
// long, and otherwise of weights.
type row = uint32

const long row = 1 << 31

// A share says that an open state has a part in common with others.
type share struct{ open, part uint16 }

// Bind saves or opens the tables.
func (g *Guesser) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "guess.index", &g.index)
	modelfile.Bind(b, "guess.weights", &g.weights)
	modelfile.Bind(b, "guess.blocks", &g.blocks)
	modelfile.Bind(b, "guess.open", &g.open)
	modelfile.Bind(b, "guess.shares", &g.shares)
	g.countParts()
}

func (g *Guesser) countParts() {
	g.parts = len(g.open)
	for _, s := range g.shares {
		g.parts = max(g.parts, int(s.part)+1)
	}
}

// Valid reports whether opened tables are safe to use with so many states.
func (g *Guesser) Valid(states int) bool {
	return len(g.open) > 0 && len(g.open) <= states &&
		!slices.ContainsFunc(g.open, func(s lattice.State) bool { return s == 0 || int(s) >= states }) &&
		!slices.ContainsFunc(g.shares, func(s share) bool { return int(s.open) >= len(g.open) })
}

// Open returns the states that a guess can give.
func (g *Guesser) Open() []lattice.State { return g.open }

// Scratch is the memory for one guess at a time.
type Scratch struct {
	features []feature
	rows     []row
	scores   *[1 << 16]lattice.Score // by part; so long that no index needs checking
}

// Scores returns log P(state | word), up to a constant, for each open state.
func (g *Guesser) Scores(word string, s *Scratch) []lattice.Score {
	s.features = spell(word, 0, g.Stemmed).appendFeatures(s.features[:0], g.commonest)
	s.rows = s.rows[:0]
	for _, f := range s.features {
		s.rows = append(s.rows, g.index.Find(f.hash()))
	}
	return g.sum(s)
}

// sum adds up the rows of weights in s. It passes over any that a damaged index names.
func (g *Guesser) sum(s *Scratch) []lattice.Score {
	if s.scores == nil {
		s.scores = new([1 << 16]lattice.Score)
	}
	scores, sums := s.scores, unsafe.Slice((*block)(s.scores[:]), g.blocksInRow())
	clear(sums)
	for _, r := range s.rows {
		first := int(r &^ long)
		if r >= long && first+len(sums) <= len(g.blocks) {
			blocks := g.blocks[first:][:len(sums)]
			for i := range sums {
				sums[i].add(&blocks[i])
			}
		} else if first < len(g.weights) {
			for _, w := range g.weights[first+1 : min(len(g.weights), first+1+int(g.weights[first].part))] {
				scores[w.part] += lattice.Score(w.score)
			}
		}
	}
	for _, share := range g.shares {
		scores[share.open] += scores[share.part]
	}
	return scores[:len(g.open)]
}

func (g *Guesser) blocksInRow() int { return (g.parts + len(block{}) - 1) / len(block{}) }

func (g *Guesser) commonest(family feature) int {
	return int(uint16(g.index.Find(family.hash())))
}
