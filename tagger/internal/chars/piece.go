package chars

import (
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// longestPiece bounds the units that are decoded together, and so the memory.
const longestPiece = 2048

// A Piece is a run of text that is segmented on its own. It ends at white space
// and after a full stop.
type Piece struct {
	Units  []Unit
	Starts []int  // where each unit starts in the text, and where the last ends
	rules  []rule // by unit; empty if there is none

	// By unit, and then for the boundary.
	pairs   []uint32
	spots   []spot
	matches []uint16
	windows []lattice.Window

	ends []int
	sink uint32 // keeps reads that only warm the processor's caches
}

// A rule is what a user's word list demands of a unit: the first of the two places
// that it forbids.
type rule uint8

const (
	mustBegin    rule = 0
	mustContinue rule = Begins
	free         rule = places
)

// Read makes p the first piece of text[from:], which is empty if only white space
// is left. If entry is not nil, it returns the length of the user's entry that
// starts some text, or 0. An entry becomes one word, white space and all.
func (m *Model) Read(p *Piece, text string, from int, entry func(string) int) {
	at := len(text) - len(strings.TrimLeftFunc(text[from:], tokenize.IsSpace))
	units, starts, rules := p.Units[:0], p.Starts[:0], p.rules[:0]
	entryEnd := -1
	for stopped := false; at < len(text); {
		r, size := hanBeforeHan(text[at:]), 3
		if r == 0 {
			if r, size = utf8.DecodeRuneInString(text[at:]); !tokenize.IsSpace(r) {
				size = tokenize.Whole(text[at:])
			} else if at < entryEnd {
				at += size
				continue
			} else {
				break
			}
		}
		if (stopped || len(units) >= longestPiece) && at >= entryEnd {
			break
		}
		if entry != nil {
			demand := free
			if at < entryEnd {
				demand = mustContinue
			} else if length := entry(text[at:]); length > 0 {
				demand, entryEnd = mustBegin, at+length
			} else if at == entryEnd {
				demand = mustBegin
			}
			rules = append(rules, demand)
		}
		if size == 3 && r >= 0x800 && r != utf8.RuneError { // the unit is r alone
			units = append(units, m.plane[r])
		} else {
			units = append(units, m.unit(text[at:at+size]))
		}
		starts, at, stopped = append(starts, at), at+size, IsFullStop(r)
	}
	p.Units, p.Starts, p.rules = append(units, boundary)[:len(units)], append(starts, at), rules
}

// hanBeforeHan returns the first character of text if it and the next are common Han
// characters, U+4000 to U+9FFF, which makes it a whole unit. Otherwise it returns 0.
func hanBeforeHan(text string) rune {
	if len(text) < 4 || text[0]-0xe4 > 5 || text[3]-0xe4 > 5 || (text[1]^0x80)|(text[2]^0x80) > 0x3f {
		return 0
	}
	return rune(text[0]&0x0f)<<12 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f)
}

// End returns where the piece ends in its text.
func (p *Piece) End() int { return p.Starts[len(p.Units)] }

// IsFullStop reports whether r ends a sentence wherever it stands.
func IsFullStop(r rune) bool { return r == '。' || r == '！' || r == '？' || r == '｡' }
