// Package perfect gives each of a fixed set of keys a slot of its own, so that a
// look-up never probes and takes no branch. The keys fall into small buckets, and each
// bucket has a seed that sends its keys to free slots (hash and displace; Belazzougui,
// Botelho and Dietzfelbinger 2009).
package perfect

import (
	"math"
	"slices"
)

// A Hash holds the seed of each bucket. It is not empty.
type Hash []uint16

const keysPerBucket = 3

// Slot returns the slot of a key. Any other key gets some slot too.
func (h Hash) Slot(key uint64, slots int) int { return slot(key, h[h.bucket(key)], slots) }

func (h Hash) bucket(key uint64) int { return scale(key*0x9e3779b97f4a7c15, len(h)) }

func slot(key uint64, seed uint16, slots int) int {
	return scale((key+1)*0xc2b2ae3d27d4eb4f*(2*uint64(seed)+1), slots) // no seed would move a 0
}

// scale maps the high bits of x to a number below n.
func scale(x uint64, n int) int { return int(x >> 32 * uint64(n) >> 32) }

// New returns the hash of keys that all differ, and its number of slots, which is
// about an eighth more than there are keys.
func New(keys []uint64) (h Hash, slots int) {
	h = make(Hash, len(keys)/keysPerBucket+1)
	buckets := make([][]uint64, len(h))
	for _, key := range keys {
		buckets[h.bucket(key)] = append(buckets[h.bucket(key)], key)
	}
	// Large buckets are hard to place, so they go while there is most room.
	slices.SortStableFunc(buckets, func(a, b []uint64) int { return len(b) - len(a) })
	for slots = len(keys); ; {
		slots += slots/8 + 1
		taken := make([]bool, slots)
		if !slices.ContainsFunc(buckets, func(keys []uint64) bool { return !h.place(keys, taken) }) {
			return h, slots
		}
	}
}

// place looks for the seed of one bucket, and takes its slots.
func (h Hash) place(keys []uint64, taken []bool) bool {
	for seed := range uint16(math.MaxUint16) {
		n := 0
		for ; n < len(keys) && !taken[slot(keys[n], seed, len(taken))]; n++ {
			taken[slot(keys[n], seed, len(taken))] = true
		}
		if n == len(keys) {
			if n > 0 {
				h[h.bucket(keys[0])] = seed
			}
			return true
		}
		for _, key := range keys[:n] {
			taken[slot(key, seed, len(taken))] = false
		}
	}
	return false
}
