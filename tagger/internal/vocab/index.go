package vocab

import (
	"math/bits"

	"github.com/hmmtag/hmmtag/internal/eight"
)

// Hash returns 64 bits that stand for s. Models store hashes in place of
// strings, so the function is part of the table layout. The seed keeps different kinds of key apart.
func Hash(seed uint64, s string) uint64 {
	h := seed + uint64(len(s))<<56
	for len(s) > 8 {
		h = Mix(h, eight.Load(s))
		s = s[8:]
	}
	var tail uint64
	if n := len(s); n >= 4 {
		tail = eight.Load4(s) | eight.Load4(s[n-4:])<<32
	} else if n > 0 {
		tail = uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return Mix(h, tail)
}

// Mix returns the hash of two numbers.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	hi, lo = bits.Mul64(hi^lo, 0xbf58476d1ce4e5b9)
	return hi ^ lo
}

// An Index is a flat hash table from hashes to numbers, which a model uses where it
// lies in the file. A slot keeps the low half of a hash, and the high half chooses
// the slot, so a hash that is not there is taken for another about once in 2³¹.
type Index []uint64

// An Entry is a hash with its number, which is not 0.
type Entry struct {
	Hash   uint64
	Number uint32
}

// NewIndex places entries whose hashes differ. Earlier ones are found sooner.
func NewIndex(entries []Entry) Index {
retry:
	for size := 3*len(entries)/2 + 8; ; size += size / 8 {
		x := make(Index, size)
		for _, e := range entries {
			i := x.home(e.Hash)
			for x[i] != 0 {
				i++
				if i == uint(size) {
					continue retry
				}
			}
			x[i] = e.Hash<<32 | uint64(e.Number)
		}
		return x
	}
}

// home leaves the end of the table for overflow, so that a search never wraps.
func (x Index) home(hash uint64) uint { return uint(hash >> 32 * (uint64(len(x)) * 63 / 64) >> 32) }

// Find returns the number of a hash, or 0.
func (x Index) Find(hash uint64) uint32 {
	for i := x.home(hash); i < uint(len(x)) && x[i] != 0; i++ {
		if uint32(x[i]>>32) == uint32(hash) {
			return uint32(x[i])
		}
	}
	return 0
}
