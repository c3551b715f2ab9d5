package chars

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
)

// A match says how the word list lies over a unit. From the low bits up, two
// each: the unit's place in the list's own best split, the rarity of its word
// there, and the lengths of the longest entries that begin at it, end at it and
// span it. Released models hold counts by match, so its meaning is fixed.
const (
	rarityShift = 2 + 2*iota
	beginsShift
	endsShift
	spansShift
	matchKinds = 1 << 10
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

// match sets the spots of a batch. Whether units are an entry is a toss-up, so the
// loops over all units take no branch on it.
func (m *Model) match(b *Batch) {
	m.findPairs(b)
	b.spots = resize(b.spots, len(b.pairs))
	if clear(b.spots); len(m.longer) > 0 {
		walks := resize(b.walks.Open, len(b.Units))
		b.walks.Open = walks[:m.matchPairs(b.spots, walks, b.pairs[1:], b.Units[1:len(b.pairs)])]
		m.matchLonger(b)
		m.split(b)
		markSplit(b.spots[:len(b.Units)])
	}
}

// matchPairs notes the entries of two units, and returns how many walks to longer ones it
// started. For each unit, slots has the pair that starts there and next the unit after it.
func (m *Model) matchPairs(spots []spot, walks []trie.Walk, slots []uint32, next []Unit) (n int) {
	pairs, thirds := m.pairs, next[1:]
	spots, slots = spots[:len(thirds)+1], slots[:len(thirds)]
	ends := uint32(0)
	for i, third := range thirds {
		pair := &pairs[slots[i]]
		begins := uint32(pair.cost) & listed / (listed >> beginsShift)
		spots[i].match, ends = begins|ends, begins<<(endsShift-beginsShift)
		walks[n] = trie.Walk{Start: uint32(i), Node: longerRoot(int(slots[i]))}
		n += int(uint32(pair.third) >> (third % 16) & 1)
	}
	spots[len(thirds)].match = ends
	return n
}

// matchLonger finds the other entries, shortest first.
func (m *Model) matchLonger(b *Batch) {
	b.hits = b.hits[:0]
	for length := 3; len(b.walks.Open) > 0 && length <= longestEntry; length++ {
		trie.Advance(m.longer, &b.walks, b.Units, length-1)
		for _, entry := range b.walks.Found {
			spots, size := b.spots[entry.Start:][:length], uint32(min(length-1, 3))
			first, last := &spots[0], &spots[length-1]
			b.hits = append(b.hits, hit{wordOf(length, entry.Value%noEntry), last.hits})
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

func longerRoot(slot int) trie.Node { return trie.Roots + trie.Node(slot) }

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
			entries = append(entries, entry{append([]Unit(nil), b.Units...), uint16(min(1+costPerNat*math.Log(total/e.Count), unlistedCost))})
		}
	}
	return entries
}

// compileList puts the entries in the tables, which have their first pairs.
func (m *Model) compileList(entries []entry) {
	nodes := 0
	for _, e := range entries {
		nodes += max(0, len(e.units)-2)
	}
	if len(entries) > 0 {
		m.longer = trie.New(nodes)
	}
	var rest []rune
	for _, e := range entries {
		if len(e.units) == 1 {
			m.units[e.units[0]].cost = uint32(e.cost)
			continue
		}
		slot := m.slot(pairKey(e.units[0], e.units[1]))
		if first := &m.pairs[slot]; len(e.units) == 2 {
			first.cost = first.cost&seen | listed | e.cost
		} else {
			first.third |= 1 << (e.units[2] % 16)
			rest = rest[:0]
			for _, unit := range e.units[2:] {
				rest = append(rest, rune(unit))
			}
			m.longer.Set(longerRoot(slot), rest, int(e.cost))
		}
	}
}
