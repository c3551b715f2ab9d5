package trie

import "math/bits"

// A Filter rules out most edges that a trie lacks. It is a Bloom filter of about a
// sixteenth of the trie's size, and so stays in the processor's cache.
type Filter []uint64

// Filter returns the filter of the edges that t has now.
func (t Trie) Filter() Filter {
	f := make(Filter, len(t)/16+1)
	for _, node := range t {
		word, mask := f.place(node >> keyShift)
		f[word] |= mask
	}
	return f
}

func (f Filter) place(key uint64) (word int, mask uint64) {
	high, low := bits.Mul64(hash(key), uint64(len(f)))
	return int(high), 1<<(low>>58) | 1<<(low>>52%64)
}

// Passes returns 1 if the trie may have an edge, and otherwise 0.
func (f Filter) Passes(from Node, symbol rune) int {
	word, mask := f.place(edge(from, symbol))
	lacking := mask &^ f[word]
	return int(^(lacking | -lacking) >> 63)
}
