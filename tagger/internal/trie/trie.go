// Package trie finds the entries of a word list in text. All its edges are in
// one flat hash table, so it is quick to build.
package trie

import "math/bits"

// A Trie is a hash table of nodes, found by parent and symbol. A node is one word, so that
// a step reads one cache line. Zero is an empty slot.
//
//	| parent: 25 bits | symbol: 21 | has children: 1 | value: 17 |
type Trie []uint64

// A Node is a place in a trie: the root, or a number from 1 to the trie's length.
type Node uint32

const (
	// Root is the node at which entries start.
	Root Node = 3 << 23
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

func (t Trie) home(key uint64) int {
	home, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(len(t)))
	return int(home)
}

// slot returns where the edge is or would go, or -1 if the table has no room. It
// searches the cache line of the edge's home before any other.
func (t Trie) slot(key uint64) int {
	for home, n := t.home(key), 0; n < 2*len(t); n++ {
		if i := home ^ n; i < len(t) && (t[i] == 0 || t[i]>>keyShift == key) {
			return i
		}
	}
	return -1
}

// Step follows a symbol from a node. It returns the node that it comes to, the value of the
// entry that ends there or 0, and whether longer entries go on from there.
func (t Trie) Step(from Node, symbol rune) (to Node, value int, more bool) {
	i := t.slot(edge(from, symbol))
	if i < 0 {
		return 0, 0, false
	}
	return Node(i + firstNode), int(t[i] & MaxValue), t[i]&hasChildren != 0
}

// Set gives an entry, which is not empty, a value from 1 to [MaxValue]. It returns its node.
func (t Trie) Set(entry []rune, value int) Node {
	node, i := Root, 0
	for n, symbol := range entry {
		key := edge(node, symbol)
		i = t.slot(key)
		t[i] |= key << keyShift
		if n < len(entry)-1 {
			t[i] |= hasChildren
		}
		node = Node(i + firstNode)
	}
	t[i] = t[i]&^MaxValue | uint64(value)
	return node
}
