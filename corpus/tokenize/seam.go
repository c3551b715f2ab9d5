package tokenize

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/internal/eight"
)

// A span is the longest stretch of text that might be one word: parts, each
// all letters or all digits, with at most a connector between neighbours.
// Corpora differ in which of these seams they cut: well-known, 9pm, and/or.

// maxSpan is the length from which a span takes no further part. It keeps time
// linear, as what follows a cut is read again.
const maxSpan = 80

// part returns the length of the letters, or the digits, at the start of s.
func part(s string) int {
	if unicode.IsDigit(firstRune(s)) {
		return run(s, unicode.IsDigit)
	}
	n := letters(s, eight.Head(s))
	if n == len(s) || s[n] < utf8.RuneSelf {
		return n
	}
	n = max(n-1, 0) // an accent may belong to the last letter
	return n + run(s[n:], func(r rune) bool { return unicode.IsLetter(r) || r == softHyphen })
}

const softHyphen = '\u00AD'

// connector returns the length of the connector at the start of rest, which
// follows the part left, or 0.
func connector(left, rest string) int {
	r, size := grapheme(rest)
	if size != utf8.RuneLen(r) {
		return 0
	}
	switch r {
	case '.':
		if strings.HasPrefix(rest, ".-") && skipGraphemes(rest, 2) == 2 && isCapitalized(left) && len(left) <= 3 { // J.-C., Kft.-t
			return 2
		}
		return size
	case '-', '/', '&', '_', '·', '‐', '‑', '\'', '’', '`', '´':
		return size
	case ',', ':':
		if unicode.IsDigit(lastRune(left)) && unicode.IsDigit(firstRune(rest[size:])) {
			return size
		}
	}
	return 0
}

// A seam is where two parts of a span meet.
type seam struct {
	left, connector, right string
	at                     int // offset in the span of the end of left
}

// seams yields the seams of the span at the start of s.
func seams(s string) iter.Seq[seam] {
	return func(yield func(seam) bool) {
		for m, ok := firstSeam(s); ok && yield(m); {
			m, ok = seamAt(s, m.right, m.end())
		}
	}
}

func firstSeam(s string) (seam, bool) {
	n := part(s)
	return seamAt(s, s[:n], n)
}

// seamAt returns the seam after the part left, which ends at s[at].
func seamAt(s, left string, at int) (seam, bool) {
	start := at + connector(left, s[at:])
	if at == 0 || at >= maxSpan || !startsWord(s[start:]) {
		return seam{}, false
	}
	right := s[start : start+part(s[start:])]
	return seam{left: left, connector: s[at:start], right: right, at: at}, true
}

// end returns the offset in the span of the end of the right part.
func (m seam) end() int { return m.at + len(m.connector) + len(m.right) }

// span returns the length of the span at the start of s.
func span(s string) int {
	n := part(s)
	for m, ok := seamAt(s, s[:n], n); ok; m, ok = seamAt(s, m.right, n) {
		n = m.end()
	}
	return n
}

// A context is a way to describe a seam, by classes (L a letter, U a capital
// after the connector, N a number) or by the text on one side.
type context uint8

const (
	byShape context = iota // L-L
	byLeft                 // non-L
	byRight                // Nth
)

var contexts = [...]context{byShape, byLeft, byRight}

// key appends the description of the seam in a context.
func (m seam) key(key []byte, c context) []byte {
	switch {
	case c == byLeft:
		key = fold(key, m.left)
	case unicode.IsDigit(firstRune(m.left)):
		key = append(key, 'N')
	default:
		key = append(key, 'L')
	}
	key = fold(key, m.connector)
	switch {
	case c == byRight:
		return fold(key, m.right)
	case unicode.IsDigit(firstRune(m.right)):
		return append(key, 'N')
	case m.connector == "." && isCapitalized(m.right) && unicode.IsLower(lastRune(m.right)):
		return append(key, 'U')
	}
	return append(key, 'L')
}

// cutByDefault is the general rule: cut at a slash unless it is between
// numbers, and at a stop that lacks only a space to end a sentence.
func cutByDefault(shape []byte) bool {
	s := string(shape)
	return s == "L/L" || s == "L/N" || s == "N/L" || s == "L.U" || s == "N.U"
}

// cuts reports whether a token ends at a seam. The corpus can reverse the
// general rule for a shape, and the shape's rule for the text on either side.
func (t *Tokenizer) cuts(m seam) bool {
	var buf [keySize]byte
	shape := m.key(buf[:0], byShape)
	cut := cutByDefault(shape) != (t.traits[string(shape)]&reversed != 0)
	if len(m.left)+len(m.right) > maxSpan {
		return cut
	}
	exception := t.traits[string(m.key(buf[:0], byLeft))] | t.traits[string(m.key(buf[:0], byRight))]
	return cut != (exception&reversed != 0)
}
