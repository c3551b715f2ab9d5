package words

import "sync/atomic"

// A cache remembers guesses, for all goroutines and without locks. It only adds to
// a generation, and starts a new one when that is full. So its size is fixed, and it
// never changes a result.
type cache struct{ current atomic.Pointer[generation] }

const (
	cacheSlots = 1 << 16
	mostCached = 5 << 16        // candidates
	placeBits  = 19 + countBits // enough for that many
)

type generation struct {
	words, used atomic.Int32
	slots       [cacheSlots]atomic.Uint64 // the high bits of a hash, then a place
	candidates  []Candidate
}

func (c *cache) get(hash uint64) []Candidate {
	g := c.current.Load()
	for i := hash >> 8; g != nil; i++ {
		slot := g.slots[i%cacheSlots].Load()
		if slot == 0 {
			break
		}
		if slot>>placeBits == hash>>placeBits {
			return at(g.candidates, uint32(slot%(1<<placeBits)))
		}
	}
	return nil
}

// put returns a copy of the candidates that stays valid.
func (c *cache) put(hash uint64, candidates []Candidate, room int) []Candidate {
	for n := len(candidates); ; {
		g := c.current.Load()
		if g != nil && g.words.Add(1) <= cacheSlots*2/3 {
			if first := int(g.used.Add(int32(n))) - n; first+n <= len(g.candidates) {
				kept := append(g.candidates[first:first:first+n], candidates...)
				slot := hash>>placeBits<<placeBits | uint64(place(first, n))
				for i := hash >> 8; !g.slots[i%cacheSlots].CompareAndSwap(0, slot); {
					i++
				}
				return kept
			}
		}
		c.current.CompareAndSwap(g, &generation{candidates: make([]Candidate, room)})
	}
}
