package vocab

import "math/bits"

// Hash returns 64 bits that stand for s. Models store hashes in place of
// strings, so the function is part of the table layout. Two given strings
// collide about once in 2⁶⁴. The seed keeps different kinds of key apart.
func Hash(seed uint64, s string) uint64 {
	h := seed + uint64(len(s))<<56
	for len(s) > 8 {
		h, s = Mix(h, load32(s)|load32(s[4:])<<32), s[8:]
	}
	var tail uint64
	if n := len(s); n >= 4 {
		tail = load32(s) | load32(s[n-4:])<<32
	} else if n > 0 {
		tail = uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return Mix(h, tail)
}

// Mix returns the hash of two numbers. It is never 0.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return (hi^lo)*0xbf58476d1ce4e5b9 | 1
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// An Index is a flat hash table that a model uses where it lies in the file.
type Index []Entry

// An Entry leads from a hash to a run of items in some other table.
type Entry struct {
	Hash         uint64
	First, Count uint32
}

// NewIndex places entries whose hashes differ. Earlier ones are found sooner.
func NewIndex(entries []Entry) Index {
retry:
	for size := len(entries)*7/4 + 8; ; size += size / 8 {
		x := make(Index, size)
		for _, e := range entries {
			i := x.home(e.Hash)
			for x[i].Hash != 0 {
				if i++; i == size {
					continue retry
				}
			}
			x[i] = e
		}
		return x
	}
}

// home leaves the end of the table for overflow, so that a search never wraps.
func (x Index) home(hash uint64) int {
	i, _ := bits.Mul64(hash, uint64(len(x)-len(x)/64))
	return int(i)
}

// Find returns the entry of a hash, or one with a Count of 0.
func (x Index) Find(hash uint64) (first, count uint32) {
	for i := x.home(hash); i < len(x) && x[i].Hash != 0; i++ {
		if x[i].Hash == hash {
			return x[i].First, x[i].Count
		}
	}
	return 0, 0
}

// Items returns the run of items that x has for a hash. It is empty if there is
// none, or if a damaged index points outside items.
func Items[T any](x Index, hash uint64, items []T) []T {
	first, count := x.Find(hash)
	if end := uint64(first) + uint64(count); end <= uint64(len(items)) {
		return items[first:end:end]
	}
	return nil
}
