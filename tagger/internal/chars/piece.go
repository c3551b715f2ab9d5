package chars

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// The classes of unit. Each is also the number of a unit, which stands for all
// members of the class that have no number of their own.
const (
	classBoundary = iota
	classNumber   // all numbers are one unit
	classCased    // and so are all words in Latin and like scripts
	classHan
	classNumeral
	classHiragana
	classKatakana
	classLetter
	classSymbol
	classes
)

func classOf(r rune) int {
	switch {
	case strings.ContainsRune("〇○零一二三四五六七八九十百千万萬亿億两兩", r):
		return classNumeral
	case unicode.Is(unicode.Han, r):
		return classHan
	case unicode.IsDigit(r):
		return classNumber
	case unicode.IsUpper(r) || unicode.IsLower(r):
		return classCased
	case unicode.Is(unicode.Hiragana, r):
		return classHiragana
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return classKatakana
	case unicode.IsLetter(r):
		return classLetter
	}
	return classSymbol
}

// A Unit is what the model knows of a character or of a run that is never split.
type Unit struct {
	number uint32 // the unit's number, then four bits for its class
	symbol rune   // what stands for it in the word list
}

var boundary Unit

func newUnit(id, class int, symbol rune) Unit { return Unit{uint32(id<<4 | class), symbol} }
func (u Unit) id() int                        { return int(u.number >> 4) }
func (u Unit) class() int                     { return int(u.number & 15) }

const planeSize = 1 << 16

// describe returns the unit that some text makes, numbered by its class, and the
// key under which it can have a number of its own, if it can.
func describe(text string, variants vocab.Variants) (u Unit, key string) {
	key = variants.Key(text)
	symbol, size := utf8.DecodeRuneInString(key)
	class := classOf(symbol)
	if size < len(key) {
		symbol = unicode.MaxRune + 1 + rune(vocab.Hash(0, key)>>45)
	}
	if class == classNumber || class == classCased {
		key = ""
	}
	return newUnit(class, class, symbol), key
}

func (m *Model) unit(text string) Unit {
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && r < planeSize {
		return m.plane[r]
	}
	u, key := describe(text, m.Variants)
	if id, found := m.index.Find(vocab.Hash(0, key)); found > 0 {
		return newUnit(int(id), u.class(), u.symbol)
	}
	return u
}

// longestPiece bounds the units that are decoded together, and so the memory.
const longestPiece = 2048

// A Piece is a run of text that is segmented on its own. It ends at white space
// and after a full stop.
type Piece struct {
	Units  []Unit
	Starts []int  // where each unit starts in the text, and where the last ends
	rules  []rule // by unit; empty if there is none

	matches []uint16
	spots   []spot
}

// A rule is what a user's word list demands of a unit.
type rule uint8

const (
	free rule = iota
	mustBegin
	mustContinue
)

// Read makes p the first piece of text[from:], which is empty if only white space
// is left. If entry is not nil, it returns the length of the user's entry that
// starts some text, or 0. An entry becomes one word, white space and all.
func (m *Model) Read(p *Piece, text string, from int, entry func(string) int) {
	at := len(text) - len(strings.TrimLeftFunc(text[from:], tokenize.IsSpace))
	p.Units, p.Starts, p.rules = p.Units[:0], p.Starts[:0], p.rules[:0]
	entryEnd := -1
	for stopped := false; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		space := tokenize.IsSpace(r)
		if at < entryEnd && space {
			at += size
			continue
		}
		if at >= entryEnd && (space || stopped || len(p.Units) >= longestPiece) {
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
			p.rules = append(p.rules, demand)
		}
		end := at + tokenize.Whole(text[at:])
		p.Units, p.Starts = append(p.Units, m.unit(text[at:end])), append(p.Starts, at)
		at, stopped = end, IsFullStop(r)
	}
	p.Starts = append(p.Starts, at)
}

// End returns where the piece ends in its text.
func (p *Piece) End() int { return p.Starts[len(p.Units)] }

// IsFullStop reports whether r ends a sentence wherever it stands.
func IsFullStop(r rune) bool { return r == '。' || r == '！' || r == '？' || r == '｡' }

// forbid removes the links into unit i that its rule rules out. The places that
// continue a word are the first half.
func (p *Piece) forbid(i int, links []lattice.Link) {
	if i >= len(p.rules) || p.rules[i] == free {
		return
	}
	if p.rules[i] == mustBegin {
		links = links[:len(links)/2]
	} else {
		links = links[len(links)/2:]
	}
	for x := range links {
		links[x].Score = lattice.Impossible
	}
}
