package chars

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// A piece is a run of text that is segmented on its own. It ends at white space, after
// a full stop, and at so many units, which bounds the memory.
const longestPiece = 2048

// A Batch holds one or more pieces in a row. Between two, the gap is a boundary unit,
// even if it is empty. Decoding them together gives the same words as decoding each,
// but the loops are longer, and so more of their cache misses overlap.
type Batch struct {
	Units  []Unit
	Starts []int // where each unit starts in the text, and where the last ends
	Gaps   []int // the units that are boundaries, and last the one after all units

	// By unit, and then for the last boundary.
	pairs   []uint32
	spots   []spot
	windows []lattice.Window

	walks []walk
	found []entryAt
	hits  []hit
}

// Read makes b the first piece of text[from:]. It reports false if only white space is left.
func (m *Model) Read(b *Batch, text string, from int) bool {
	b.Units, b.Gaps = b.Units[:0], b.Gaps[:0]
	b.Starts = append(b.Starts[:0], from)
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
		at = m.readPlain(b, text, at, limit)
		if at == len(text) || len(b.Units) == limit {
			break
		}
		r, _ := utf8.DecodeRuneInString(text[at:])
		if tokenize.IsSpace(r) {
			break
		}
		size := tokenize.Whole(text[at:])
		b.Units = append(b.Units, m.unit(text[at:at+size]))
		b.Starts = append(b.Starts, at)
		at += size
		if isFullStop(r) {
			break
		}
	}
	n := len(b.Units)
	b.Units = append(b.Units, boundary)[:n] // scoring reads the boundary that lies past the end
	b.Starts = append(b.Starts, at)
	b.Gaps = append(b.Gaps, n)
	return true
}

// readPlain adds the plain characters that start text[at:], and returns where it stopped.
func (m *Model) readPlain(b *Batch, text string, at, limit int) int {
	first := len(b.Units)
	room := min(limit-first, len(text)-at)
	units := slices.Grow(b.Units, room)[:first+room]
	starts := slices.Grow(b.Starts, room)[:first+room]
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
		second, third := uint(bytes[1])^0x80, uint(bytes[2])^0x80
		if r>>4 == 0xe && second|third < 0x40 && r != 0xe0 { // UTF-8 of three bytes
			r, size = r<<12|second<<6|third, 3
		} else if r >= utf8.RuneSelf {
			break
		}
		unit := plain[uint16(r)]
		if unit == 0 {
			break
		}
		units[n], starts[n] = unit, at
		at += size
	}
	return n, at
}

// End returns where the batch ends in its text.
func (b *Batch) End() int { return b.Starts[len(b.Units)] }

// isFullStop reports whether r ends a sentence wherever it stands.
func isFullStop(r rune) bool { return r == '。' || r == '！' || r == '？' || r == '｡' }
