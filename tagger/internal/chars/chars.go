// Package chars scores word boundaries in text that is written without spaces.
//
// The observations are units: characters, or runs such as a number that are
// never split. The state of a unit is its place in its word, B, M, E or S. Pairs
// of unit and place are a Markov chain with Kneser-Ney smoothing (Wang, Zong
// and Su 2009). A word list adds one
// more observation to each unit: how its entries lie over that spot.
package chars

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A place is two bits: M is neither, E ends a word, B begins one, S does both.
// A step is a place with one more bit above it: whether the unit before begins a
// word. That unit ends one exactly if this one begins one, so step>>1 is its
// place, and all eight steps are legal.
const (
	Ends   = 1
	Begins = 2
	single = Begins | Ends
	places = 4
)

// steps holds a score for each step.
type steps [counts.Steps]int16

// A Model is a set of read-only tables.
type Model struct {
	Variants vocab.Variants

	plane []Unit      // by code point, for the Basic Multilingual Plane
	index vocab.Index // the numbers of all other units

	units     []unitScores
	pairIndex vocab.Index
	pairs     []steps // first for each two classes, then for the pairs that training saw

	list    trie.Trie // the word list; an entry's value is its cost
	matches []steps   // by match, once for each of listWeights
}

type unitScores struct{ into, outOf steps }

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "chars.plane", &m.plane)
	modelfile.Bind(b, "chars.index", &m.index)
	modelfile.Bind(b, "chars.units", &m.units)
	modelfile.Bind(b, "chars.pairIndex", &m.pairIndex)
	modelfile.Bind(b, "chars.pairs", &m.pairs)
	modelfile.Bind(b, "chars.list", &m.list)
	modelfile.Bind(b, "chars.matches", &m.matches)
}

// Valid reports whether opened tables are safe to use.
func (m *Model) Valid() bool {
	return len(m.plane) == planeSize && len(m.units) >= classes && len(m.pairs) >= classes*classes && len(m.matches) == 2*matchKinds &&
		!slices.ContainsFunc(m.plane, func(u Unit) bool { return u.id() >= len(m.units) || u.class() >= classes }) &&
		!slices.ContainsFunc(m.index, func(e vocab.Entry) bool { return int(e.First) >= len(m.units) })
}

// Lay sets up the lattice of a piece. Each unit has the four places as its
// candidates, and the last position is the boundary.
func (m *Model) Lay(l *lattice.Lattice, p *Piece) {
	m.match(p)
	l.Reset(nil)
	const no = lattice.Impossible
	before := boundary
	for i := 0; i <= len(p.Units); i++ {
		unit, match := boundary, 0
		if i < len(p.Units) {
			unit, match = p.Units[i], int(p.matches[i])
		}
		pair := &m.pairs[before.class()*classes+unit.class()]
		if seen := vocab.Items(m.pairIndex, pairHash(before.id(), unit.id()), m.pairs); len(seen) > 0 {
			pair, match = &seen[0], match+matchKinds
		}
		outOf, into, listed := &m.units[before.id()].outOf, &m.units[unit.id()].into, &m.matches[match]
		score := func(step int) lattice.Score {
			return lattice.Score(outOf[step]) + lattice.Score(pair[step]) + lattice.Score(into[step]) + lattice.Score(listed[step])
		}
		switch {
		case i == len(p.Units):
			states, links := l.Add(1)
			states[0] = single
			*(*[4]lattice.Link)(links) = [4]lattice.Link{{Score: no}, {Score: score(3)}, {Score: no}, {Score: score(7)}}
		case i == 0:
			states, links := l.Add(places)
			*(*[4]lattice.State)(states) = [4]lattice.State{0, 1, 2, 3}
			*(*[4]lattice.Link)(links) = [4]lattice.Link{{Score: no}, {Score: no}, {Score: score(6)}, {Score: score(7)}}
			p.forbid(i, links)
		default:
			states, links := l.Add(places)
			*(*[4]lattice.State)(states) = [4]lattice.State{0, 1, 2, 3}
			*(*[16]lattice.Link)(links) = [16]lattice.Link{
				{Score: score(0)}, {Score: no}, {Score: score(4)}, {Score: no},
				{Score: score(1)}, {Score: no}, {Score: score(5)}, {Score: no},
				{Score: no}, {Score: score(2)}, {Score: no}, {Score: score(6)},
				{Score: no}, {Score: score(3)}, {Score: no}, {Score: score(7)},
			}
			p.forbid(i, links)
		}
		before = unit
	}
}

func pairHash(before, unit int) uint64 { return vocab.Mix(uint64(before), uint64(unit)) }
