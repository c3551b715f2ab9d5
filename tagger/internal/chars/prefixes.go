package chars

import (
	"maps"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/perfect"
)

// prefixes finds the entries of three units or more. It is a trie without links: each
// prefix of an entry has a node, found by a perfect hash of its units.
//
//	| fingerprint: 20 bits | longer entries go on: 1 | cost as an entry, or 0: 11 |
//
// Keeping no keys makes the table a third of the size, and reading it from a file is much
// of the time to segment a short text. The price is that one search in a million finds an
// entry that is not there.
type prefixes struct {
	nodes []uint32 // empty if the model has no word list
	slots perfect.Hash
}

const (
	goesOnShift      = 11
	fingerprintShift = 12
)

// extend returns the hash of a prefix that is one unit longer. That of two units is their pair's key.
func extend(hash uint64, unit Unit) uint64 {
	hash = (hash<<16 ^ hash>>48 ^ uint64(unit)) * 0xff51afd7ed558ccd
	return hash ^ hash>>32
}

func newPrefixes(entries []entry) prefixes {
	if len(entries) == 0 {
		return prefixes{}
	}
	values := map[uint64]uint32{}
	for _, e := range entries {
		if len(e.units) < 3 {
			continue
		}
		hash := extend(uint64(pairKey(e.units[0], e.units[1])), e.units[2])
		for _, unit := range e.units[3:] {
			values[hash] |= 1 << goesOnShift
			hash = extend(hash, unit)
		}
		values[hash] = values[hash]&(1<<goesOnShift) | uint32(e.cost)
	}
	slots, size := perfect.New(slices.Sorted(maps.Keys(values)))
	p := prefixes{make([]uint32, size), slots}
	for hash, value := range values {
		p.nodes[slots.Slot(hash, size)] = uint32(hash)<<fingerprintShift | value
	}
	return p
}

// A walk is a search for the entries that start at a unit.
type walk struct {
	hash  uint64 // of the units so far
	start uint32
}

// An entryAt is an entry that a walk has found.
type entryAt struct{ start, cost uint32 }

// advance takes each walk a step further, by next[its start]. It returns those that can go on,
// and fills the start of found. Side by side and without a branch, the walks wait for their
// cache misses together.
func (p prefixes) advance(walks []walk, next []Unit, found []entryAt) ([]walk, []entryAt) {
	open, hits := 0, 0
	for _, w := range walks {
		w.hash = extend(w.hash, next[w.start])
		node := p.nodes[p.slots.Slot(w.hash, len(p.nodes))] ^ uint32(w.hash)<<fingerprintShift
		node &= uint32((int64(node) - 1<<fingerprintShift) >> 63) // 0 unless the fingerprints agree
		cost := node % (1 << goesOnShift)
		walks[open], found[hits] = w, entryAt{w.start, cost}
		open += int(node >> goesOnShift)
		hits += int(-cost >> 31)
	}
	return walks[:open], found[:hits]
}
