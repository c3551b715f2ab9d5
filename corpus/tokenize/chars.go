package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
)

// IsSpace reports whether r separates tokens: Unicode white space, and the
// byte-order mark that joining files leaves behind.
func IsSpace(r rune) bool {
	return r <= '\u3000' && unicode.IsSpace(r) || r == '\uFEFF'
}

// skipSpace returns the offset of the first character from i on that is not
// white space, and whether an empty line comes before it.
func skipSpace(text string, i int) (next int, emptyLine bool) {
	breaks := 0
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch r {
		case ' ':
		case '\n', '\u0085', '\u2028':
			breaks++
		case '\r':
			if !strings.HasPrefix(text[i+1:], "\n") {
				breaks++
			}
		case '\u2029':
			breaks += 2
		default:
			if '!' <= r && r <= '~' || !IsSpace(r) {
				return i, breaks > 1
			}
		}
		i += size
	}
	return i, breaks > 1
}

// firstRune and lastRune give utf8.RuneError for an empty string, which is in
// none of the classes that callers test for.
func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func isASCIILetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isASCIIDigit(c byte) bool  { return c-'0' < 10 }
func isApostrophe(r rune) bool  { return r == '\'' || r == '’' || r == '`' || r == '´' }
func isCommonHan(r rune) bool   { return 0x4E00 <= r && r <= 0x9FFF }
func isCapitalized(s string) bool {
	return unicode.IsUpper(firstRune(s))
}

// isUpperCase reports whether word starts with a capital and has no small letter.
func isUpperCase(word string) bool {
	return isCapitalized(word) && !strings.ContainsFunc(word, unicode.IsLower)
}

func isAlphanumeric(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(byte(r)) || isASCIIDigit(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// isEnclosing reports whether r is a bracket or a quotation mark that cannot
// be an apostrophe.
func isEnclosing(r rune) bool {
	return r == '"' || !isApostrophe(r) && unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf)
}

func startsWord(s string) bool { return isAlphanumeric(firstRune(s)) }

// endsWord reports whether s ends in a letter, a digit or an accent.
func endsWord(s string) bool {
	r := lastRune(s)
	return isAlphanumeric(r) || r >= 0x300 && unicode.IsMark(r)
}

// standsAlone reports whether r is among the common characters that never
// share a grapheme with each other.
func standsAlone(r rune) bool {
	return r < 0x300 || isCommonHan(r) || 0x370 <= r && r <= 0x482 ||
		0x2010 <= r && r <= 0x2027 || 0x3000 <= r && r <= 0x3029 || 0xFF01 <= r && r <= 0xFF9D
}

// grapheme returns the first character of s and the length of its grapheme.
func grapheme(s string) (r rune, size int) {
	if len(s) > 1 && s[0]|s[1] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	r, size = utf8.DecodeRuneInString(s)
	if size == len(s) || r == utf8.RuneError && size == 1 || standsAlone(r) && standsAlone(firstRune(s[size:])) {
		return r, size
	}
	cluster := graphemes.FromString(s).First()
	// A prepended mark takes in even a space, and a token must not.
	for size < len(cluster) {
		next, n := utf8.DecodeRuneInString(s[size:])
		if IsSpace(next) || next == utf8.RuneError && n == 1 {
			break
		}
		size += n
	}
	return r, size
}

// run returns the length of the graphemes at the start of s whose first
// characters are in a class.
func run(s string, in func(rune) bool) int {
	n := 0
	for n < len(s) && in(firstRune(s[n:])) {
		_, size := grapheme(s[n:])
		n += size
	}
	return n
}

// keySize is the room that callers of fold reserve on the stack.
const keySize = 128

// fold appends the look-up key of s to key: lower case, accents decomposed,
// apostrophes and spaces plain, and every digit a 9, so that one entry serves
// all numbers of a shape.
func fold(key []byte, s string) []byte {
	for i, r := range s {
		switch {
		case 'a' <= r && r <= 'z':
			key = append(key, byte(r))
		case isApostrophe(r):
			key = append(key, '\'')
		case r == '\u00A0' || r == '\u202F' || r == '\u2009':
			key = append(key, ' ')
		case unicode.IsDigit(r):
			key = append(key, '9')
		case r < utf8.RuneSelf:
			key = append(key, byte(unicode.ToLower(r)))
		default:
			parts := norm.NFD.PropertiesString(s[i:]).Decomposition()
			if parts == nil {
				key = utf8.AppendRune(key, unicode.ToLower(r))
			}
			for _, part := range string(parts) {
				key = utf8.AppendRune(key, unicode.ToLower(part))
			}
		}
	}
	return key
}

func folded(s string) string {
	var buf [keySize]byte
	return string(fold(buf[:0], s))
}

// skipGraphemes returns the length of the first n graphemes of s.
func skipGraphemes(s string, n int) int {
	end := 0
	for range n {
		_, size := grapheme(s[end:])
		end += size
	}
	return end
}

func countGraphemes(s string) int {
	n := 0
	for ; s != ""; n++ {
		s = s[skipGraphemes(s, 1):]
	}
	return n
}
