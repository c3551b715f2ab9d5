package chars

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/perfect"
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

// separators are never inside a word, whatever a few names in a corpus suggest.
const separators = `,;!?"()、「」『』《》`

// Compile derives a model from counts. It numbers the units of the word list.
func Compile(c *counts.Counts, variants vocab.Variants) *Model {
	m := &Model{Variants: variants}
	m.compileUnits(c)
	entries := m.readList(c)
	if c.Units.Len() > len(m.units) {
		m.compileUnits(c)
	}
	events := c.Pairs.Sorted()
	alone := map[int]bool{}
	for _, mark := range separators {
		if unit := m.plane[mark]; unit >= classes {
			alone[int(unit)] = true
		}
	}
	chain := newChain(events, m.units, alone)
	for unit := range m.units {
		m.units[unit].scores = chain.ofUnit(Unit(unit))
	}
	m.compilePairs(events, entries, chain)
	m.compileList(entries)
	m.compileMatches(c.Matches.Sorted())
	return m
}

// compilePairs scores the pairs that training saw, and those that start an entry.
func (m *Model) compilePairs(events []counts.Event, entries []entry, chain *chain) {
	var keys []uint32
	for _, e := range events {
		keys = append(keys, pairKey(Unit(e.Item()), Unit(e.State())))
	}
	for _, e := range entries {
		if len(e.units) > 1 {
			keys = append(keys, pairKey(e.units[0], e.units[1]))
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	var slots int
	m.slots, slots = perfect.New(keys)
	m.pairs = make([]pair, classPairs+slots)
	for i := range Unit(classPairs) {
		m.pairs[i] = pair{cost: noEntry, scores: chain.ofClasses(i/classes, i%classes)}
	}
	for _, key := range keys {
		m.pairs[m.slot(key)] = pair{key: key, cost: noEntry, scores: chain.ofPair(Unit(key>>16), Unit(key))}
	}
	for _, e := range events {
		if e.Count > 0 {
			m.pairs[m.slot(pairKey(Unit(e.Item()), Unit(e.State())))].cost |= seen
		}
	}
}

// compileMatches scores log P(match | place), less a constant for each match.
func (m *Model) compileMatches(events []counts.Event) {
	var tallies [matchKinds][places]float64
	var bySplit [places][places]float64 // by the place in the best split alone
	var totals [places]float64
	for _, e := range events {
		match, place := e.Item()%matchKinds, e.State()%places
		tallies[match][place] += e.Count
		bySplit[match%places][place] += e.Count
		totals[place] += e.Count
	}
	share := func(n [places]float64, place int, prior float64) float64 {
		const strength = 8
		return (n[place] + strength*prior) / (n[0] + n[1] + n[2] + n[3] + strength)
	}
	for _, weight := range listWeights {
		for match := range matchKinds {
			var scores byPlace
			for place := range places {
				prior := share(totals, place, 1.0/places)
				log := weight * math.Log(share(tallies[match], place, share(bySplit[match%places], place, prior))/prior)
				if match&Begins == 0 && place&Begins != 0 && len(m.longer) > 0 {
					log -= cutPenalty
				}
				scores += inPlace(place, score(log))
			}
			m.matches = append(m.matches, scores)
		}
	}
}
