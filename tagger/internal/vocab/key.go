// Package vocab decides which spellings count as one word, and finds words
// again: by number while training, and by hash in a compiled model.
package vocab

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Variants maps characters to the ones that they count as, such as traditional
// Chinese to simplified. It may be nil.
type Variants map[rune]rune

// Key returns the spelling under which a word is counted and looked up: composed
// (NFC), with straight quotes, plain spaces and no full-width forms.
func (v Variants) Key(word string) string {
	const firstMark = '\u0300' // all characters before it are composed
	for _, r := range word {
		if r >= utf8.RuneSelf && (r >= firstMark || v.Fold(r) != r) {
			return strings.Map(v.Fold, norm.NFC.String(word))
		}
	}
	return word
}

// Fold does for one character what Key does for a word.
func (v Variants) Fold(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '。':
		return '.'
	case r == '‘' || r == '’':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case r == '\u00A0' || r == '\u202F' || r == '\u3000':
		return ' '
	}
	if to, found := v[r]; found {
		return to
	}
	return r
}

// SharedStart returns the length of the whole characters that two strings start with.
func SharedStart(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}
