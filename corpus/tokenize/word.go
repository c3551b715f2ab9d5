package tokenize

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word reads a token that starts with a letter or a digit.
func (s *scanner) word() {
	rest := s.text[s.pos:]
	if n := link(rest); n > 0 {
		s.emit(n, false)
		return
	}
	word := rest[:span(rest)]
	for {
		if s.multiword(word) {
			return
		}
		n := s.shorten(word)
		if n == len(word) {
			break
		}
		word = word[:n]
	}
	n := len(word)
	n += s.digitGroups(word, rest[n:])
	n += s.trailingMark(rest, n)
	s.emit(n, s.touchesWord() && s.traitsOf(word)&joined != 0)
}

// shorten returns the length of a span without its enclitic or, if it has
// none, up to its first cut.
func (t *Tokenizer) shorten(span string) int {
	if part(span) == len(span) || t.traitsOf(span)&(unbroken|enclitic|proclitic) != 0 {
		return len(span)
	}
	for m := range seams(span) {
		if m.connector == "" {
			continue
		}
		if end := m.at + len(m.connector); t.isClitic(span[:end], proclitic) {
			return end
		}
		if t.isClitic(span[m.at:], enclitic) {
			return m.at
		}
		// An enclitic may take the last letter of its host: n't.
		if at := m.at - 1; at > 0 && isASCIILetter(span[at]) && t.isClitic(span[at:], enclitic) &&
			standsAlone(lastRune(span[:at])) {
			return at
		}
	}
	for m := range seams(span) {
		if t.cuts(m) {
			return m.at
		}
	}
	return len(span)
}

// maxClitic is the length of the longest clitic. It spares a long span a
// look-up at every seam.
const maxClitic = 16

func (t *Tokenizer) isClitic(form string, kind trait) bool {
	return len(form) <= maxClitic && t.traitsOf(form)&kind != 0
}

// digitGroups returns the length of the groups of three digits in rest that
// continue the number word, if the corpus writes numbers so: 10 000,5.
func (t *Tokenizer) digitGroups(word, rest string) int {
	if len(word) > 3 || run(word, unicode.IsDigit) < len(word) || t.traits[digitGroups]&unbroken == 0 {
		return 0
	}
	n := 0
	for {
		r, size := utf8.DecodeRuneInString(rest[n:])
		if !strings.ContainsRune(" \u00A0\u202F\u2009", r) || run(rest[n+size:], unicode.IsDigit) != 3 {
			break
		}
		n += size + 3
	}
	if n > 0 && strings.HasPrefix(rest[n:], ",") {
		if decimals := run(rest[n+1:], unicode.IsDigit); decimals > 0 {
			n += 1 + decimals
		}
	}
	return n
}

// trailingMark returns the length of the mark after the word rest[:n] if it
// belongs to the word (Mr., Yahoo!, l'), or 0.
func (s *scanner) trailingMark(rest string, n int) int {
	r, size := grapheme(rest[n:])
	switch {
	case r == '.':
		if size == 1 && s.keepsStop(rest[:n], rest[n+1:]) {
			return size
		}
	case mayTrail(r) && firstRune(rest[n+size:]) != r:
		if startsWord(rest[n+size:]) && !isApostrophe(r) {
			break // a seam that was cut
		}
		if s.traitsOf(rest[:n+size])&(unbroken|proclitic) != 0 || r == '-' && s.traits[hangingHyphen]&unbroken != 0 {
			return size
		}
	}
	return 0
}

// mayTrail reports whether r is a mark that a corpus could write as the end of
// a word.
func mayTrail(r rune) bool {
	return isApostrophe(r) || strings.ContainsRune(".-/!%+$#°", r)
}

// multiword reads token, which is next in the text, as several words if that
// is its likelier reading, and reports whether it did.
func (s *scanner) multiword(token string) bool {
	if head := headOf(token); len(token) > maxSpan || letters(token, head) == len(token) && !s.listed.has(head, len(token)) {
		return false
	}
	var buf [keySize]byte
	m, ok := s.multiwords[string(fold(buf[:0], token))]
	if !ok {
		return false
	}
	if len(m.singleAfter) > 0 {
		before := append(buf[:0], sentenceStart...)
		if s.count() > 0 {
			before = fold(buf[:0], s.tokens[len(s.tokens)-1].Form)
		}
		if slices.ContainsFunc(m.singleAfter, func(word string) bool { return word == string(before) }) {
			return false
		}
	}
	end := s.pos + len(token)
	if m.concatenated {
		for i, word := range m.words {
			n := end - s.pos
			if i < len(m.words)-1 {
				n = skipGraphemes(s.text[s.pos:end], countGraphemes(word))
			}
			if n > 0 {
				s.emit(n, i > 0)
			}
		}
		return true
	}
	for i, word := range m.words {
		if i == 0 && isCapitalized(token) {
			word = m.capitalized
		}
		s.tokens = append(s.tokens, Token{Form: word, Start: s.pos, End: end, Joined: i > 0})
	}
	s.pos = end
	return true
}
