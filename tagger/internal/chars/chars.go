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
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/perfect"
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
	plain []Unit      // the same for characters that are plain, and otherwise 0
	index vocab.Index // leads to the other units
	units []unitInfo

	// pairs holds first an entry for each two classes, and then the pairs that training
	// saw or that start an entry of the word list. So nearly all that a character
	// needs is in one cache line.
	pairs   []pair
	slots   perfect.Hash // of the pairs after those of the classes
	longer  prefixes     // of the entries of three units or more
	matches []byPlace    // by match, once for each of listWeights
}

type unitInfo struct {
	scores byPlace
	cost   uint32 // as an entry of the word list
	class  uint32
}

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "chars.plane", &m.plane)
	modelfile.Bind(b, "chars.plain", &m.plain)
	modelfile.Bind(b, "chars.index", &m.index)
	modelfile.Bind(b, "chars.units", &m.units)
	modelfile.Bind(b, "chars.pairs", &m.pairs)
	modelfile.Bind(b, "chars.slots", &m.slots)
	modelfile.Bind(b, "chars.longer", &m.longer.nodes)
	modelfile.Bind(b, "chars.longerSlots", &m.longer.slots)
	modelfile.Bind(b, "chars.matches", &m.matches)
}

// Valid reports whether opened tables are safe to use.
func (m *Model) Valid() bool {
	return len(m.plane) == planeSize && len(m.plain) == planeSize && len(m.units) >= classes &&
		len(m.pairs) > classPairs && len(m.slots) > 0 && (!m.hasList() || len(m.longer.slots) > 0) &&
		len(m.matches) == len(listWeights)*matchKinds &&
		int(max(slices.Max(m.plane), slices.Max(m.plain))) < len(m.units) &&
		!slices.ContainsFunc(m.units, func(u unitInfo) bool { return u.class >= classes }) &&
		!slices.ContainsFunc(m.index, func(slot uint64) bool { return int64(uint32(slot)) >= int64(len(m.units)) })
}

// Score returns a window for each unit of a batch, and one for the boundary after it.
func (m *Model) Score(b *Batch) []lattice.Window {
	m.match(b)
	b.windows = resize(b.windows, len(b.pairs))
	windows := b.windows
	m.fill(windows, b.Units[:len(windows)], b.pairs, b.spots)
	for _, gap := range b.Gaps {
		for place := range single { // the other three
			windows[gap].States[place] = lattice.Barred
		}
	}
	return windows
}

func (m *Model) fill(windows []lattice.Window, units []Unit, slots []uint32, spots []spot) {
	pairs, infos, matches := m.pairs, m.units, (*[len(listWeights) * matchKinds]byPlace)(m.matches)
	windows, slots, spots = windows[:len(units)], slots[:len(units)], spots[:len(units)]
	for i, unit := range units {
		pair, w := &pairs[slots[i]], &windows[i]
		w.Steps = pair.scores
		weighting := min(uint(pair.cost)>>familiarityShift, common)
		scores := infos[unit].scores + matches[weighting*matchKinds+uint(spots[i].match)%matchKinds]
		scores.unpack(w)
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
