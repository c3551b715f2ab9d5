package tagger

import (
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A finder looks for the entries of a lexicon at every unit of a batch at once.
type finder struct {
	symbols []rune  // by unit
	longest []int32 // by unit
	walks   trie.Walks
}

const (
	opaqueSymbol  = 0  // of a gap, or a unit that is not one character of the basic plane
	unknownLength = -1 // of an entry that may reach such a unit
)

// lengths returns, for each unit, the units of the longest entry that starts there.
func (f *finder) lengths(l *Lexicon, b *chars.Batch, text string) []int32 {
	n := len(b.Units)
	f.symbols, f.longest, f.walks.Open = resize(f.symbols, n+1), resize(f.longest, n), resize(f.walks.Open, n)
	findSymbols(f.symbols[:n], b.Starts, text)
	for _, gap := range b.Gaps {
		f.symbols[gap] = opaqueSymbol
	}
	f.start(l.shortcuts())
	for _, gap := range b.Gaps[:len(b.Gaps)-1] {
		f.longest[gap] = 0
	}
	for depth := 1; len(f.walks.Open) > 0; depth++ {
		f.sift(l.shortcuts().filter, depth)
		trie.Advance(l.words, &f.walks, f.symbols, depth)
		for _, entry := range f.walks.Found {
			f.longest[entry.Start] = int32(depth + 1)
		}
	}
	return f.longest
}

// start takes the first step of every walk.
func (f *finder) start(s *shortcuts) {
	walks, n := f.walks.Open, 0
	longest := f.longest
	for i, symbol := range f.symbols[:len(longest)] {
		first := s.firsts[uint16(symbol)]
		longest[i], walks[n] = first.length, trie.Walk{Start: uint32(i), Node: first.node}
		n += int(min(first.node, 1))
	}
	f.walks.Open = walks[:n]
}

// sift closes the walks that surely end before the symbol at a depth, and those that
// have reached an opaque one.
func (f *finder) sift(filter trie.Filter, depth int) {
	walks, symbols, n := f.walks.Open, f.symbols[depth:], 0
	for _, walk := range walks {
		symbol := symbols[walk.Start]
		if symbol == opaqueSymbol {
			f.longest[walk.Start] = unknownLength
		}
		walks[n] = walk
		n += filter.Passes(walk.Node, symbol) & int(min(symbol, 1))
	}
	f.walks.Open = walks[:n]
}

func findSymbols(symbols []rune, starts []int, text string) {
	start, ends := starts[0], starts[1:][:len(symbols)]
	for i, end := range ends {
		unit := text[start:end]
		if start = end; len(unit) == 3 && unit[0]-0xe4 < 6 { // a Han character, which is its own symbol
			symbols[i] = rune(unit[0]&0xf)<<12 | rune(unit[1]&0x3f)<<6 | rune(unit[2]&0x3f)
		} else if r, size := utf8.DecodeRuneInString(unit); size == len(unit) && r < planeSize {
			symbols[i] = vocab.Variants(nil).Fold(r)
		} else {
			symbols[i] = opaqueSymbol
		}
	}
}

const planeSize = 1 << 16

// shortcuts spare a finder most searches of a trie too large for the processor's cache.
type shortcuts struct {
	filter trie.Filter
	firsts [planeSize]struct { // by symbol: the first step of a walk
		node   trie.Node
		length int32 // of the entry that ends there
	}
}

func newShortcuts(words trie.Trie) *shortcuts {
	s := &shortcuts{filter: words.Filter()}
	for symbol := range rune(planeSize) {
		if s.filter.Passes(trie.Roots, symbol) > 0 {
			value, node := words.Step(trie.Roots, symbol)
			s.firsts[symbol].node, s.firsts[symbol].length = node, int32(min(value, 1))
		}
	}
	s.firsts[opaqueSymbol].length = unknownLength
	return s
}
