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

	commonPair = 4 // sightings from which a pair is common

	// A corpus with many pairs loses nothing by leaving the rarest to their classes, and
	// they are most of the table.
	manyPairs = 150_000 // with their steps
	rarePair  = 2       // sightings
)

// A list follows its own standard, so it yields where the corpus has spoken. listWeights
// says how much it counts between two units, by how familiar their pair is.
var listWeights = [familiarities]struct {
	match float64 // the weight of log P(match | place)
	cut   float64 // nats for a cut inside a word of the list's best split, which keep everyday words whole
}{
	unseen: {0.6, 1.5},
	seen:   {0.3, 1.5},
	common: {0.2, 0},
}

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
	estimates := newBigrams(events, m.units, alone)
	for unit := range m.units {
		m.units[unit].scores = estimates.ofUnit(Unit(unit))
	}
	m.compilePairs(events, entries, estimates)
	m.compileList(entries)
	m.compileMatches(c.Matches.Sorted())
	return m
}

// compilePairs scores the pairs that training saw, and those that start an entry.
func (m *Model) compilePairs(events []counts.Event, entries []entry, estimates *bigrams) {
	sighted := 0 // Baum-Welch adds many more, each with a fraction of a count
	for _, e := range events {
		if e.Count >= 1 {
			sighted++
		}
	}
	var keys []uint64
	for steps := range counts.ByState(events) {
		if sighted < manyPairs || counts.Total(steps) > rarePair {
			keys = append(keys, uint64(keyOf(steps[0])))
		}
	}
	for _, e := range entries {
		if len(e.units) > 1 {
			keys = append(keys, uint64(pairKey(e.units[0], e.units[1])))
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	var slots int
	m.slots, slots = perfect.New(keys)
	m.pairs = make([]pair, classPairs+slots)
	for i := range Unit(classPairs) {
		m.pairs[i] = pair{cost: noEntry, scores: estimates.ofClasses(i/classes, i%classes)}
	}
	for _, key := range keys {
		m.pairs[m.slot(uint32(key))] = pair{key: uint32(key), cost: noEntry, scores: estimates.ofPair(Unit(key>>16), Unit(key))}
	}
	for steps := range counts.ByState(events) {
		switch pair := &m.pairs[m.slot(keyOf(steps[0]))]; {
		case pair.key != keyOf(steps[0]):
		case counts.Total(steps) >= commonPair:
			pair.cost |= common << familiarityShift
		default:
			pair.cost |= seen << familiarityShift
		}
	}
}

func keyOf(e counts.Event) uint32 { return pairKey(Unit(e.Item()), Unit(e.State())) }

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
	termCuts := termPenalties(&tallies)
	for _, weight := range listWeights {
		for match := range matchKinds {
			var scores byPlace
			for place := range places {
				prior := share(totals, place, 1.0/places)
				log := weight.match * math.Log(share(tallies[match], place, share(bySplit[match%places], place, prior))/prior)
				if match&Begins == 0 && place&Begins != 0 && m.hasList() {
					log -= weight.cut + termCuts[termSize(match)]
				}
				scores += inPlace(place, score(log))
			}
			m.matches = append(m.matches, scores)
		}
	}
}

// termSize tells whether a unit continues a term: a rare word of the list's best split
// that is three units long, for which it returns 2, or longer, 3. Otherwise it returns 0.
func termSize(match int) int {
	size := match >> spansShift & 3
	if match&Ends != 0 {
		size = match >> endsShift & 3
	}
	if match&Begins != 0 || match>>rarityShift&3 != rarest || size < 2 {
		return 0
	}
	return size
}

// termPenalties returns the nats for a cut inside a term of each size. Pairs of characters
// cannot tell a term from a phrase. So if the corpus seldom cuts the list's terms, the two
// have one standard, and the list overrides the pairs.
func termPenalties(tallies *[matchKinds][places]float64) (penalties [4]float64) {
	const seldom, weight, padding, most = 0.2, 6, 8, 16
	var cut, uncut [4]float64
	for match, n := range tallies {
		cut[termSize(match)] += n[Begins] + n[single]
		uncut[termSize(match)] += n[0] + n[Ends]
	}
	for size := 2; size < len(penalties); size++ {
		rate := (cut[size] + padding) / (cut[size] + uncut[size] + 2*padding)
		penalties[size] = min(max(0, weight*math.Log(seldom/rate)), most)
	}
	return penalties
}
