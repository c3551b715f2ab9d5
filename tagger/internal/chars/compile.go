package chars

import (
	"math"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	pairDiscount = 0.85
	unitDiscount = 0.8
	unitPadding  = 4 // added to the count of each unit within its class
)

// listWeights says how much the word list counts between two units that training
// never saw together, and between two that it did. A list follows its own
// standard, so it yields where the corpus has spoken.
var listWeights = [2]float64{0.6, 0.3}

// cutPenalty, in nats, is for a cut inside a word of the list's best split. It costs
// a little on the corpus's own standard, and keeps everyday words whole.
const cutPenalty = 1.5

// newModel sets up the units and the word list.
func newModel(c *counts.Counts, variants vocab.Variants) *Model {
	m := &Model{Variants: variants, plane: make([]Unit, planeSize)}
	for r := range rune(planeSize) {
		u, key := describe(string(r), variants)
		if id, found := c.Units.Find(key); found {
			u = newUnit(id, u.class(), u.symbol)
		}
		m.plane[r] = u
	}
	var others []vocab.Entry
	for id, key := range c.Units.Names {
		if id >= classes {
			others = append(others, vocab.Entry{Hash: vocab.Hash(0, key), First: uint32(id), Count: 1})
		}
	}
	m.index = vocab.NewIndex(others)
	m.compileList(c)
	return m
}

// Compile derives a model from counts.
func Compile(c *counts.Counts, variants vocab.Variants) *Model {
	m := newModel(c, variants)
	class := make([]int, max(classes, c.Units.Len()))
	for id := range class {
		if class[id] = id; id >= classes {
			first, _ := utf8.DecodeRuneInString(c.Units.Names[id])
			class[id] = classOf(first)
		}
	}
	events := c.Pairs.Sorted()
	chain := newChain(events, class)
	for id := range class {
		m.units = append(m.units, unitScores{chain.into(id), chain.outOf(id)})
	}
	// A symbol that training never saw, such as an emoji, is a word by itself.
	for step := range counts.Steps {
		if step&single != single {
			m.units[classSymbol].into[step] = math.MinInt16
		}
	}
	for before := range classes {
		for unit := range classes {
			m.pairs = append(m.pairs, chain.between(before, unit))
		}
	}
	var entries []vocab.Entry
	for run := range counts.ByState(events) {
		before, unit, _ := run[0].Pair()
		entries = append(entries, vocab.Entry{Hash: pairHash(before, unit), First: uint32(len(m.pairs)), Count: 1})
		m.pairs = append(m.pairs, chain.between(before, unit))
	}
	m.pairIndex = vocab.NewIndex(entries)
	m.compileMatches(c.Matches.Sorted())
	return m
}

// compileMatches scores log P(match | place), less a constant for each match.
func (m *Model) compileMatches(events []counts.Event) {
	var seen [matchKinds][places]float64
	var bySplit [places][places]float64 // by the place in the best split alone
	var totals [places]float64
	for _, e := range events {
		match, place := e.Item()%matchKinds, e.State()%places
		seen[match][place] += e.Count
		bySplit[match%places][place] += e.Count
		totals[place] += e.Count
	}
	share := func(n [places]float64, place int, prior float64) float64 {
		const strength = 8
		return (n[place] + strength*prior) / (n[0] + n[1] + n[2] + n[3] + strength)
	}
	for _, weight := range listWeights {
		for match := range matchKinds {
			m.matches = append(m.matches, scoreSteps(func(step uint16) float64 {
				place := int(step % places)
				prior := share(totals, place, 1.0/places)
				score := 0.0
				if match&Begins == 0 && place&Begins != 0 && len(m.list) > 0 {
					score = -cutPenalty
				}
				return score + weight*math.Log(share(seen[match], place, share(bySplit[match%places], place, prior))/prior)
			}))
		}
	}
}

func scoreSteps(log func(step uint16) float64) (s steps) {
	for step := range s {
		s[step] = lattice.ScoreOf(log(uint16(step)))
	}
	return s
}
