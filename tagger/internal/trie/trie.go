// Package trie finds the entries of a word list in text. All its edges are in
// one flat hash table, so it is quick to build and can be used from a file.
package trie

import "math/bits"

// A Trie is a table of nodes. Each packs, from the high bits down, its parent
// (25 bits), the symbol that leads to it (21), whether it has children (1), and
// its value (17). Zero is an empty slot.
type Trie []uint64

// A Node is a place in a trie.
type Node uint32

const (
	// Roots is the first of the 2²³ nodes at which entries can start.
	Roots Node = 3 << 23
	// MaxValue is the largest value of an entry.
	MaxValue = 1<<17 - 1
	// MaxNodes is the largest size of a trie.
	MaxNodes = 12 << 20

	hasChildren = 1 << 17
	keyShift    = 18
	firstNode   = 1
)

// New returns a trie with room for so many nodes, at most one for each symbol added.
func New(nodes int) Trie { return make(Trie, nodes*7/4+8) }

func edge(from Node, symbol rune) uint64 { return uint64(from)<<21 | uint64(symbol) }

func hash(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 }

func (t Trie) home(key uint64) int {
	home, _ := bits.Mul64(hash(key), uint64(len(t)))
	return int(home)
}

// slot returns where the edge is or would go, or -1 if a damaged table is full. It
// searches the cache line of the edge's home before any other.
func (t Trie) slot(key uint64) int {
	for home, n := t.home(key), 0; n < 2*len(t); n++ {
		if i := home ^ n; i < len(t) && (t[i] == 0 || t[i]>>keyShift == key) {
			return i
		}
	}
	return -1
}

// Step follows a symbol from a node. It returns the value of the entry that ends
// there, or 0, and the node from which longer entries go on, or 0.
func (t Trie) Step(from Node, symbol rune) (value int, next Node) {
	i := t.slot(edge(from, symbol))
	if i < 0 {
		return 0, 0
	}
	return int(t[i] & MaxValue), Node(i+firstNode) * Node(t[i]/hasChildren&1)
}

// Set gives an entry, which is not empty, a value from 1 to [MaxValue]. It returns
// the value before.
func (t Trie) Set(root Node, entry []rune, value int) (before int) {
	node, i := root, 0
	for n, symbol := range entry {
		key := edge(node, symbol)
		i = t.slot(key)
		if t[i] |= key << keyShift; n < len(entry)-1 {
			t[i] |= hasChildren
		}
		node = Node(i + firstNode)
	}
	before = int(t[i] & MaxValue)
	t[i] = t[i]&^MaxValue | uint64(value)
	return before
}
