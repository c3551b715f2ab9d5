package words

import "sync/atomic"

// A cache remembers guesses, for all goroutines and without locks. It only adds to
// a generation, and starts a new one when that is full. So its size is bounded, and it
// never changes a result.
type cache struct{ current atomic.Pointer[generation] }

const (
	mostSlots  = 1 << 16
	firstSlots = 1 << 8         // a short text should not wait for a large cache
	placeBits  = 19 + countBits // enough for the candidates of a generation
)

type generation struct {
	words, used atomic.Int32
	slots       []atomic.Uint64 // the high bits of a hash, then a place; a power of two of them
	candidates  []Candidate
}

func (g *generation) slot(i uint64) *atomic.Uint64 { return &g.slots[i&uint64(len(g.slots)-1)] }

func (c *cache) get(hash uint64) []Candidate {
	g := c.current.Load()
	for i := hash >> 8; g != nil; i++ {
		slot := g.slot(i).Load()
		if slot == 0 {
			break
		}
		if slot>>placeBits == hash>>placeBits {
			return at(g.candidates, uint32(slot%(1<<placeBits)))
		}
	}
	return nil
}

// put returns a copy of the candidates that stays valid. A new generation has room for so many
// candidates in each slot, at most 8.
func (c *cache) put(hash uint64, candidates []Candidate, room int) []Candidate {
	for {
		g, slots := c.current.Load(), firstSlots
		if g != nil {
			if kept := g.add(hash, candidates); kept != nil {
				return kept
			}
			slots = min(mostSlots, 64*len(g.slots))
		}
		c.current.CompareAndSwap(g, &generation{slots: make([]atomic.Uint64, slots), candidates: make([]Candidate, room*slots)})
	}
}

// add returns nil if the generation is full.
func (g *generation) add(hash uint64, candidates []Candidate) []Candidate {
	n := len(candidates)
	words, end := int(g.words.Add(1)), int(g.used.Add(int32(n)))
	if 3*words > 2*len(g.slots) || end > len(g.candidates) {
		return nil
	}
	kept := g.candidates[end-n : end : end]
	copy(kept, candidates)
	slot := hash>>placeBits<<placeBits | uint64(place(end-n, n))
	for i := hash >> 8; !g.slot(i).CompareAndSwap(0, slot); {
		i++
	}
	return kept
}
