// Package chars scores word boundaries in text that is written without spaces.
//
// The observations are units: characters, or runs such as a number that are
// never split. The state of a unit is its place in its word, B, M, E or S. Pairs
// of unit and place are a Markov chain with Kneser-Ney smoothing (Wang, Zong
// and Su 2009). A word list adds one more observation to each unit: how its
// entries lie over that spot.
package chars

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A place is the state of a [lattice.Window]: M has neither bit, E ends a word, B
// begins one, S does both. A step is an index of a window, so step>>1 is the place
// of the unit before.
const (
	Ends   = lattice.CutAfter
	Begins = lattice.CutBefore
	single = Begins | Ends
	places = 4
)

// A Model is a set of read-only tables.
type Model struct {
	Variants vocab.Variants

	plane []Unit      // by code point, for the Basic Multilingual Plane
	index vocab.Index // leads to the other units
	units []unitInfo

	// pairs holds first an entry for each two classes, and then a hash table of the
	// pairs that training saw or that start an entry of the word list. So nearly all
	// that a character needs is in one cache line.
	pairs   []pair
	longer  trie.Trie // the rest of longer entries, from the place of their first pair
	matches []byPlace // by match, once for each of listWeights
}

// All scores are in the unit of a window.
type byPlace [places]int16

type unitInfo struct {
	scores byPlace
	cost   uint16 // as an entry of the word list
	class  uint16
}

type pair struct {
	key    uint32 // the two units; 0 in an empty slot
	cost   uint16 // as an entry of the word list, or 0; and the bit seen
	third  uint16 // a bit for each unit that longer entries have next, by its number modulo 16
	scores [counts.Steps]int8
}

const seen = 1 << 15

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "chars.plane", &m.plane)
	modelfile.Bind(b, "chars.index", &m.index)
	modelfile.Bind(b, "chars.units", &m.units)
	modelfile.Bind(b, "chars.pairs", &m.pairs)
	modelfile.Bind(b, "chars.longer", &m.longer)
	modelfile.Bind(b, "chars.matches", &m.matches)
}

// Valid reports whether opened tables are safe to use.
func (m *Model) Valid() bool {
	return len(m.plane) == planeSize && len(m.units) >= classes && len(m.pairs) > classPairs && len(m.matches) == len(listWeights)*matchKinds &&
		int(slices.Max(m.plane)) < len(m.units) &&
		!slices.ContainsFunc(m.units, func(u unitInfo) bool { return u.class >= classes }) &&
		!slices.ContainsFunc(m.index, func(slot uint64) bool { return int64(uint32(slot)) >= int64(len(m.units)) })
}

const classPairs = classes * classes

func pairKey(before, unit Unit) uint32 { return uint32(before)<<16 | uint32(unit) }

// home leaves the end of the table for overflow, so that a search never wraps.
func (m *Model) home(key uint32) int {
	slots := len(m.pairs) - classPairs
	return classPairs + int(uint64(key*0x9e3779b1)*uint64(slots-slots/64)>>32)
}

// slot returns where a pair is or would go. That can be past the end.
func (m *Model) slot(key uint32) int {
	i := m.home(key)
	for i < len(m.pairs) && m.pairs[i].key != key && m.pairs[i].key != 0 {
		i++
	}
	return i
}

// findPairs sets p.pairs to the entry for each unit and the one before, and last for
// the boundary after the piece.
func (m *Model) findPairs(p *Piece) {
	units := append(p.Units, boundary)
	p.pairs = resize(p.pairs, len(units))
	before, warm := boundary, uint32(0)
	for _, unit := range units { // in a short loop of their own, the cache misses overlap
		warm, before = warm+m.pairs[m.home(pairKey(before, unit))].key, unit
	}
	p.sink, before = warm, boundary
	for i, unit := range units {
		at := m.slot(pairKey(before, unit))
		if at == len(m.pairs) || m.pairs[at].key == 0 {
			at = int(m.units[before].class)*classes + int(m.units[unit].class)
		}
		p.pairs[i], before = uint32(at), unit
	}
}

// Score returns a window for each unit of a piece, and one for the boundary after it.
func (m *Model) Score(p *Piece) []lattice.Window {
	m.match(p)
	units := append(p.Units, boundary)
	p.windows = resize(p.windows, len(units))
	windows, pairs, matches := p.windows[:len(units)], p.pairs[:len(units)], p.matches[:len(units)]
	for i, unit := range units {
		pair := &m.pairs[pairs[i]]
		own, listed := &m.units[unit].scores, &m.matches[int(pair.cost/seen)*matchKinds+int(matches[i])]
		w := &windows[i]
		w.States[0], w.States[1], w.States[2], w.States[3] = own[0]+listed[0], own[1]+listed[1], own[2]+listed[2], own[3]+listed[3]
		w.Steps = pair.scores
	}
	for i, rule := range p.rules {
		if rule != free {
			windows[i].States[rule], windows[i].States[rule+1] = lattice.Barred, lattice.Barred
		}
	}
	return windows
}

// Segment returns where each word of a piece ends. The first starts at p.Starts[0].
func (m *Model) Segment(p *Piece, l *lattice.Lattice) []int {
	path := l.Cuts(m.Score(p))[:len(p.Units)]
	p.ends = resize(p.ends, len(path))
	ends, starts, n := p.ends, p.Starts[1:][:len(path)], 0
	for i, place := range path {
		ends[n] = starts[i]
		n += int(place & Ends)
	}
	return ends[:n]
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
