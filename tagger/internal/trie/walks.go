package trie

import "slices"

// Walks search for the entries at many places of a text at once, one symbol deeper at a
// time. Side by side, they wait for their cache misses together.
type Walks struct {
	Open  []Walk  // in order of start
	Found []Entry // by the last step
	sink  uint64  // keeps reads that only warm the processor's caches
}

// A Walk is a search that has come to a node.
type Walk struct {
	Start uint32
	Node  Node
}

// An Entry is one that the text has.
type Entry struct{ Start, Value uint32 }

// Advance takes each open walk a step further, by the symbol that is depth places after
// its start. Those that cannot go on are closed.
func Advance[Symbol ~uint16 | ~rune](t Trie, w *Walks, text []Symbol, depth int) {
	open := w.Open
	text = text[min(depth, len(text)):]
	for len(open) > 0 && int(open[len(open)-1].Start) >= len(text) {
		open = open[:len(open)-1]
	}
	sink := uint64(0)
	for _, walk := range open {
		sink += t[t.home(edge(walk.Node, rune(text[walk.Start])))]
	}
	found := slices.Grow(w.Found[:0], len(open))[:len(open)]
	opened, hits := 0, 0
	for _, walk := range open {
		value, next := t.Step(walk.Node, rune(text[walk.Start]))
		open[opened], found[hits] = Walk{walk.Start, next}, Entry{walk.Start, uint32(value)}
		opened, hits = opened+int(min(next, 1)), hits+min(value, 1)
	}
	w.Open, w.Found, w.sink = open[:opened], found[:hits], sink
}
