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
const matchKinds = 1 << 10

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
	// best is the least cost of the text before the unit, then eight bits for the
	// length of the last word of that split.
	best                uint32
	begins, ends, spans uint8 // a length less one, at most 3
}

// match fills p.matches. The best split is the one whose words are likeliest by
// their frequencies alone.
func (m *Model) match(p *Piece) {
	m.findPairs(p)
	n := len(p.Units)
	p.matches, p.spots = resize(p.matches, n+1), resize(p.spots, n+2)
	if clear(p.matches); len(m.longer) == 0 {
		return
	}
	spots, pairs := p.spots, p.pairs[1:][:n] // from here on, pairs[i] starts at unit i
	for i := range spots {
		spots[i] = spot{best: math.MaxUint32}
	}
	spots[0].best = 0
	for i, unit := range p.Units {
		// Whether two units are an entry is a toss-up, so that takes no branch.
		first, near := &m.pairs[pairs[i]], spots[i:i+3]
		before, cost := near[0].best&^0xff, uint32(first.cost%seen)
		listed := min(cost, 1)
		near[1].best = min(near[1].best, before+uint32(m.units[unit].cost)<<8|1)
		near[2].best = min(near[2].best, before+cost<<8|2|(listed-1))
		near[0].begins, near[1].ends = uint8(listed), max(near[1].ends, uint8(listed))
		if i+2 < n && first.third>>(p.Units[i+2]%16)&1 != 0 {
			m.matchLonger(p, i, longerRoot(int(pairs[i])))
		}
	}
	// left counts the units of the best split's word that are still to come.
	left, rarity := uint32(0), uint32(0)
	for i := n - 1; i >= 0; i-- {
		length := spots[i+1].best & 0xff
		cost := spots[i+1].best>>8 - spots[i+1-int(length)].best>>8
		own, ends := min((max(cost, rareFrom)-rareFrom)/rareStep, 3), uint32(0)
		if left == 0 {
			left, rarity, ends = length, own, Ends
		}
		left--
		s, begins := spots[i], (left-1)>>31*Begins
		p.matches[i] = uint16(ends|begins|rarity<<2) | uint16(s.begins)<<4 | uint16(s.ends)<<6 | uint16(s.spans)<<8
	}
}

// matchLonger finds the entries of three units or more that start at unit i.
func (m *Model) matchLonger(p *Piece, i int, node trie.Node) {
	spots, before := p.spots, p.spots[i].best&^0xff
	for last := i + 2; node != 0 && last < min(len(p.Units), i+longestEntry); last++ {
		var cost int
		if cost, node = m.longer.Step(node, rune(p.Units[last])); cost == 0 {
			continue
		}
		spots[last+1].best = min(spots[last+1].best, before+uint32(cost)<<8|uint32(last-i+1))
		size := uint8(min(last-i, 3))
		spots[i].begins, spots[last].ends = size, max(spots[last].ends, size)
		for inner := i + 1; inner < last; inner++ {
			spots[inner].spans = max(spots[inner].spans, size)
		}
	}
}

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
	var p Piece
	for _, e := range frequencies {
		name := c.Entries.Names[e.Item()]
		if m.Read(&p, name, 0, nil); p.End() == len(name) && len(p.Units) > 0 && len(p.Units) <= longestEntry {
			m.number(&p, name, c)
			entries = append(entries, entry{append([]Unit(nil), p.Units...), uint16(min(1+costPerNat*math.Log(total/e.Count), unlistedCost))})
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
			m.units[e.units[0]].cost = e.cost
			continue
		}
		slot := m.slot(pairKey(e.units[0], e.units[1]))
		if first := &m.pairs[slot]; len(e.units) == 2 {
			first.cost = first.cost&seen | e.cost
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
