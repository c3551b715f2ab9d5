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
	begins, ends, spans uint8
}

// match fills p.matches. The best split is the one whose words are likeliest by
// their frequencies alone.
func (m *Model) match(p *Piece) {
	n := len(p.Units)
	p.matches = append(p.matches[:0], make([]uint16, n)...)
	if len(m.list) == 0 {
		return
	}
	p.spots = append(p.spots[:0], make([]spot, n+1)...)
	spots := p.spots
	for i := range spots[1:] {
		spots[i+1].best = math.MaxUint32
	}
	for i, unit := range p.Units {
		before := spots[i].best &^ 0xff
		cost, node := m.list.Step(trie.Root, unit.symbol)
		if cost == 0 {
			cost = unlistedCost
		}
		spots[i+1].best = min(spots[i+1].best, before+uint32(cost)<<8|1)
		for last := i + 1; node != 0 && last < min(n, i+longestEntry); last++ {
			if cost, node = m.list.Step(node, p.Units[last].symbol); cost == 0 {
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
	for end := n; end > 0; {
		length := min(max(1, int(spots[end].best&0xff)), end)
		cost := int(spots[end].best>>8 - spots[end-length].best>>8)
		rarity := min(max(0, (cost-rareFrom)/rareStep), 3)
		for i := end - length; i < end; i++ {
			s := spots[i]
			p.matches[i] = uint16(rarity)<<2 | uint16(s.begins)<<4 | uint16(s.ends)<<6 | uint16(s.spans)<<8
		}
		p.matches[end-1] |= Ends
		end -= length
		p.matches[end] |= Begins
	}
}

// compileList builds the trie, with -log(frequency / total) as each entry's cost.
func (m *Model) compileList(c *counts.Counts) {
	frequencies := c.Frequencies.Sorted()
	if len(frequencies) == 0 {
		return
	}
	// A short list is a sample of a larger text.
	total := max(counts.Total(frequencies), 1e6)
	entries, nodes := make([][]rune, len(frequencies)), 0
	var p Piece
	for i, e := range frequencies {
		name := c.Entries.Names[e.Item()]
		if m.Read(&p, name, 0, nil); p.End() == len(name) && len(p.Units) <= longestEntry {
			for _, u := range p.Units {
				entries[i] = append(entries[i], u.symbol)
			}
			nodes += len(p.Units)
		}
	}
	for range 2 { // the second time at the exact size
		m.list, nodes = trie.New(nodes), 0
		for i, entry := range entries {
			if len(entry) > 0 {
				cost := costPerNat * math.Log(total/frequencies[i].Count)
				_, added := m.list.Set(entry, min(1+int(cost), unlistedCost))
				nodes += added
			}
		}
	}
}
