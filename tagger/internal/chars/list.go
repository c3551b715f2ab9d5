package chars

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

// A match says how the word list lies over a unit. Released models hold counts by match,
// so its meaning is fixed. It has five fields of two bits:
//
//	| spans | ends | begins | rarity | place |
//
// The first three are the lengths, less one and at most 3, of the longest entries that span
// the unit, end at it and begin at it. The others are of its word in the list's own best split.
const (
	rarityShift = 2 + 2*iota
	beginsShift
	endsShift
	spansShift
	matchKinds = 1 << 10
	rarest     = 3
)

// An entry costs -log(frequency / total).
const (
	costPerNat   = 64
	unlistedCost = 18 * costPerNat // of a unit that is no entry
	rareFrom     = 8 * costPerNat  // rarity counts from this cost
	rareStep     = 2 * costPerNat
	longestEntry = 32 // units
)

// A spot gathers what the list shows at one unit.
type spot struct {
	best  uint32 // the least cost of the text up to here
	word  word   // the last of that split
	hits  uint32 // the first of the longer entries that end here, counted from 1
	match uint32
}

// A hit is an entry of three units or more that the text has.
type hit struct {
	word word
	next uint32 // another that ends at the same unit
}

func (m *Model) hasList() bool { return len(m.longer.nodes) > 0 }

// match sets the spots of a batch. Whether units are an entry is a toss-up, so the
// loops over all units take no branch on it.
func (m *Model) match(b *Batch) {
	m.findPairs(b)
	b.spots = resize(b.spots, len(b.pairs))
	clear(b.spots)
	if m.hasList() {
		b.walks = resize(b.walks, len(b.Units))
		b.walks = b.walks[:m.matchPairs(b.spots, b.walks, b.pairs[1:], b.Units[1:len(b.pairs)])]
		m.matchLonger(b)
		m.split(b)
		markSplit(b.spots[:len(b.Units)])
	}
}

// matchPairs notes the entries of two units, and returns how many walks to longer ones it
// started. For each unit, slots has the pair that starts there and next the unit after it.
func (m *Model) matchPairs(spots []spot, walks []walk, slots []uint32, next []Unit) (n int) {
	pairs, thirds := m.pairs, next[1:]
	spots, slots = spots[:len(thirds)+1], slots[:len(thirds)]
	ends := uint32(0)
	for i, third := range thirds {
		pair := &pairs[slots[i]]
		begins := uint32(pair.cost) & listed / (listed >> beginsShift)
		spots[i].match = begins | ends
		ends = begins << (endsShift - beginsShift)
		walks[n] = walk{uint64(pair.key), uint32(i)}
		n += int(uint32(pair.third) >> (third % 16) & 1)
	}
	spots[len(thirds)].match = ends
	return n
}

// matchLonger finds the other entries, shortest first.
func (m *Model) matchLonger(b *Batch) {
	b.hits = b.hits[:0]
	b.found = resize(b.found, len(b.walks))
	for length := 3; len(b.walks) > 0 && length <= min(longestEntry, len(b.Units)); length++ {
		next := b.Units[length-1:]
		for n := len(b.walks); n > 0 && int(b.walks[n-1].start) >= len(next); n-- {
			b.walks = b.walks[:n-1]
		}
		var found []entryAt
		b.walks, found = m.longer.advance(b.walks, next, b.found)
		for _, entry := range found {
			spots, size := b.spots[entry.start:][:length], uint32(min(length-1, 3))
			first, last := &spots[0], &spots[length-1]
			b.hits = append(b.hits, hit{wordOf(length, entry.cost), last.hits})
			last.hits = uint32(len(b.hits))
			first.note(beginsShift, size)
			last.note(endsShift, size)
			for i := 1; i < length-1; i++ {
				spots[i].note(spansShift, size)
			}
		}
	}
}

func (s *spot) note(shift int, size uint32) { s.match = s.match&^(3<<shift) | size<<shift }

// An entry is a word of the list.
type entry struct {
	units []Unit
	cost  uint16
}

// readList returns the entries of the word list, whose units get numbers.
func (m *Model) readList(c *counts.Counts) (entries []entry) {
	frequencies := c.Frequencies.Sorted()
	total := max(counts.Total(frequencies), 1e6) // a short list is a sample of a larger text
	var b Batch
	for _, e := range frequencies {
		name := c.Entries.Names[e.Item()]
		if m.Read(&b, name, 0) && b.End() == len(name) && len(b.Units) <= longestEntry {
			m.number(&b, name, c)
			cost := min(1+costPerNat*math.Log(total/e.Count), unlistedCost)
			entries = append(entries, entry{slices.Clone(b.Units), uint16(cost)})
		}
	}
	return entries
}

// compileList puts the entries in the tables, which have their first pairs.
func (m *Model) compileList(entries []entry) {
	m.longer = newPrefixes(entries)
	for _, e := range entries {
		if len(e.units) == 1 {
			m.units[e.units[0]].cost = uint32(e.cost)
			continue
		}
		first := &m.pairs[m.slot(pairKey(e.units[0], e.units[1]))]
		if len(e.units) == 2 {
			first.cost = first.cost&^noEntry | listed | e.cost
		} else {
			first.third |= 1 << (e.units[2] % 16)
		}
	}
}
