package chars

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
)

// A piece is a run of text that is segmented on its own. It ends at white space, after
// a full stop, and at so many units, which bounds the memory.
const longestPiece = 2048

// A Batch holds one or more pieces in a row. Between two, the gap is a boundary unit,
// even if it is empty. Decoding them together gives the same words as decoding each,
// but the loops are longer, and so more of their cache misses overlap.
type Batch struct {
	Units  []Unit
	Starts []int  // where each unit starts in the text, and where the last ends
	Rules  []Rule // by unit; empty if there is none
	Gaps   []int  // the units that are boundaries, and last the one after all units

	// By unit, and then for the last boundary.
	pairs   []uint32
	spots   []spot
	windows []lattice.Window

	walks trie.Walks
	hits  []hit
	ends  []int
	sink  uint32 // keeps reads that only warm the processor's caches

	// For a batch with rules.
	open   *Batch // the pieces that the rules leave a choice
	places []int  // where each of them starts
	path   []uint8
}

// A Rule is what a user's word list demands of a unit.
type Rule uint8

const (
	Free      Rule = iota
	MustBegin      // it starts an entry, or follows one
	MustContinue
)

// Read makes b the first piece of text[from:]. It reports false if only white space is left.
func (m *Model) Read(b *Batch, text string, from int) bool {
	b.Units, b.Starts, b.Rules, b.Gaps = b.Units[:0], append(b.Starts[:0], from), b.Rules[:0], b.Gaps[:0]
	return m.Extend(b, text)
}

// Extend adds the next piece, and reports whether there is one.
func (m *Model) Extend(b *Batch, text string) bool {
	at := len(text) - len(strings.TrimLeftFunc(text[b.End():], tokenize.IsSpace))
	if at == len(text) {
		return false
	}
	if len(b.Units) > 0 {
		b.Units = append(b.Units, boundary)
	}
	b.Starts = b.Starts[:len(b.Units)]
	for limit := len(b.Units) + longestPiece; ; {
		if at = m.readPlain(b, text, at, limit); at == len(text) || len(b.Units) == limit {
			break
		}
		r, _ := utf8.DecodeRuneInString(text[at:])
		if tokenize.IsSpace(r) {
			break
		}
		size := tokenize.Whole(text[at:])
		b.Units, b.Starts = append(b.Units, m.unit(text[at:at+size])), append(b.Starts, at)
		if at += size; IsFullStop(r) {
			break
		}
	}
	n := len(b.Units)
	b.Units, b.Starts, b.Gaps = append(b.Units, boundary)[:n], append(b.Starts, at), append(b.Gaps, n)
	return true
}

// Reach extends the batch to hold an entry that starts at unit i, after those that have their
// rules, and ends at an offset. The pieces that entries join also end at about longestPiece.
func (m *Model) Reach(b *Batch, text string, i, end int) {
	if b.End() >= end {
		return
	}
	first := 0
	for _, gap := range slices.Backward(b.Gaps) {
		if gap < i && b.Rules[gap] != MustContinue {
			first = gap + 1
			break
		}
	}
	for b.End() < end {
		if len(b.Units)-first >= longestPiece {
			text = text[:end]
		}
		if !m.Extend(b, text) {
			return
		}
	}
}

// readPlain adds the plain characters that start text[at:], and returns where it stopped.
func (m *Model) readPlain(b *Batch, text string, at, limit int) int {
	first := len(b.Units)
	room := min(limit-first, len(text)-at)
	units, starts := slices.Grow(b.Units, room)[:first+room], slices.Grow(b.Starts, room)[:first+room]
	n, at := decodePlain(units[first:], starts[first:], (*[planeSize]Unit)(m.plain), text, at)
	if n > 0 && at < len(text) && text[at] >= utf8.RuneSelf && !strings.HasPrefix(text[at:], "。") {
		n, at = n-1, starts[first+n-1] // what follows may be a mark that belongs to it
	}
	b.Units, b.Starts = units[:first+n], starts[:first+n]
	return at
}

// decodePlain is a function of its own so that its loop has all the registers.
func decodePlain(units []Unit, starts []int, plain *[planeSize]Unit, text string, at int) (n, end int) {
	starts = starts[:len(units)]
	for ; n < len(units) && at+3 <= len(text); n++ {
		bytes := text[at : at+3]
		r, size := uint(bytes[0]), 1
		if second, third := uint(bytes[1])^0x80, uint(bytes[2])^0x80; r>>4 == 0xe && second|third < 0x40 && r != 0xe0 {
			r, size = r<<12|second<<6|third, 3
		} else if r >= utf8.RuneSelf {
			break
		}
		unit := plain[uint16(r)]
		if unit == 0 {
			break
		}
		units[n], starts[n], at = unit, at, at+size
	}
	return n, at
}

// FillRules gives a rule to each unit that has none yet.
func (b *Batch) FillRules(rule Rule) {
	rules := slices.Grow(b.Rules, len(b.Units)-len(b.Rules))[:len(b.Units)]
	for i := len(b.Rules); i < len(rules); i++ {
		rules[i] = rule
	}
	b.Rules = rules
}

// End returns where the batch ends in its text.
func (b *Batch) End() int { return b.Starts[len(b.Units)] }

// IsFullStop reports whether r ends a sentence wherever it stands.
func IsFullStop(r rune) bool { return r == '。' || r == '！' || r == '？' || r == '｡' }
