package chars

import "github.com/hmmtag/hmmtag/tagger/internal/counts"

// A pair is what the model knows of two units in a row.
type pair struct {
	key    uint32 // the two units; 0 in an empty slot
	cost   uint16 // as an entry of the word list, or noEntry; and above that the bit listed and the familiarity
	third  uint16 // a bit for each unit that longer entries have next, by its number modulo 16
	scores [counts.Steps]int8
}

const (
	noEntry          = 1<<costBits - 1 // more than any two units cost
	listed           = 1 << 13
	familiarityShift = 14

	classPairs = classes * classes
)

// How familiar a pair is from training.
const (
	unseen = iota
	seen
	common
	familiarities
)

func pairKey(before, unit Unit) uint32 { return uint32(before)<<16 | uint32(unit) }

// slot returns the only place where a pair can be.
func (m *Model) slot(key uint32) int {
	return classPairs + m.slots.Slot(uint64(key), len(m.pairs)-classPairs)
}

// findPairs sets b.pairs to the entry for each unit and the one before, and last for
// the boundary after the batch. Short loops without a branch let the cache misses overlap.
func (m *Model) findPairs(b *Batch) {
	units := append(b.Units, boundary)
	b.pairs = resize(b.pairs, len(units))
	m.findSlots(b.pairs, units)
	m.fallBack(b.pairs, units)
}

func (m *Model) findSlots(slots []uint32, units []Unit) {
	before, slots := boundary, slots[:len(units)]
	for i, unit := range units {
		slots[i] = uint32(m.slot(pairKey(before, unit)))
		before = unit
	}
}

// fallBack gives the pairs that the model lacks the entry of their classes.
func (m *Model) fallBack(slots []uint32, units []Unit) {
	pairs, infos, slots := m.pairs, m.units, slots[:len(units)]
	before, classBefore := boundary, uint32(classBoundary)
	for i, unit := range units {
		slot, class := slots[i], infos[unit].class
		fallback := classBefore*classes + class
		if pairs[slot].key != pairKey(before, unit) {
			slot = fallback
		}
		slots[i] = slot
		before, classBefore = unit, class
	}
}
