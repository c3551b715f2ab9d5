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
	if n := technicalWord(rest, word); n > 0 && !s.rules.isAbbreviation(word, rest) {
		s.emit(n, false)
		return
	}
	for {
		if s.multiword(word) {
			return
		}
		n := s.rules.shorten(word)
		if n == len(word) {
			break
		}
		word = word[:n]
	}
	n := len(word)
	n += s.rules.digitGroups(word, rest[n:])
	n += s.trailingMark(rest, n)
	s.emit(n, s.touchesWord() && s.rules.traitsOf(word)&joined != 0)
}

// isAbbreviation reports whether word, which starts rest, is an abbreviation with its
// stop. It may look like a file's name: sq.ft.
func (t *Tokenizer) isAbbreviation(word, rest string) bool {
	return strings.HasPrefix(rest[len(word):], ".") && t.stopTraits(word)&abbreviation != 0
}

// markedWord returns the length of the longest unbroken word at the start of s
// that has marks where a span has none (C++, Yahoo!, 'a), or 0. It goes by parts
// and marks for as long as some such word starts so.
func (t *Tokenizer) markedWord(s string) int {
	longest := 0
	n := step(s)
	if !t.listed.mayHave(s[:n]) {
		return 0
	}
	for n < len(s) && t.traitsOf(s[:n])&wordStart != 0 {
		n += step(s[n:])
		if t.traitsOf(s[:n])&marked != 0 && t.mayPart(s[:n], s[n:]) {
			longest = n
		}
	}
	return longest
}

// step returns the length of the part, or else the grapheme, at the start of s.
func step(s string) int {
	if startsWord(s) {
		return part(s)
	}
	return skipGraphemes(s, 1)
}

// mayPart reports whether word may end before rest, and is not the start of a longer one.
func (t *Tokenizer) mayPart(word, rest string) bool {
	last := lastRune(word)
	next, size := grapheme(rest)
	switch {
	case !endsWord(word):
		isConnector := isApostrophe(last) || last == '-' || last == '/' || last == '.'
		return next != last && !(isConnector && startsWord(rest))
	case (isApostrophe(next) || next == '.') && startsWord(rest[size:]):
		n, _ := t.enclitic(rest, true)
		return n > 0
	}
	return !startsWord(rest)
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
		if t.cuts(m) && !inCode(span, m) {
			return m.at
		}
	}
	return len(span)
}

// inCode reports whether a seam is one of several at which letters and digits
// alternate, as in i18n. A number and its unit have only one.
func inCode(span string, m seam) bool {
	return m.connector == "" && (endsWord(span[:m.at-len(m.left)]) || startsWord(span[m.end():]))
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
	case r == '/' && n == 1 && unicode.IsLower(rune(rest[0])) && strings.HasPrefix(rest[n+size:], " "):
		return size // a word cut down to its first letter, as the Spanish c/ for calle
	case mayTrail(r) && firstRune(rest[n+size:]) != r:
		if startsWord(rest[n+size:]) && !isApostrophe(r) {
			break // a seam that was cut
		}
		if s.rules.traitsOf(rest[:n+size])&(unbroken|proclitic) != 0 || s.rules.endsWords(r) {
			return size
		}
	}
	return 0
}

// endsWords reports whether the corpus keeps the mark r at the end of any word.
func (t *Tokenizer) endsWords(r rune) bool {
	return r == '-' && t.traits[hangingHyphen]&unbroken != 0 || isApostrophe(r) && t.traits[finalApostrophe]&unbroken != 0
}

// mayTrail reports whether r is a mark that a corpus could write as the end of
// a word.
func mayTrail(r rune) bool {
	return isApostrophe(r) || strings.ContainsRune(".-/!%+$#°", r)
}

// multiword reads token, which is next in the text, as several words if that
// is its likelier reading, and reports whether it did.
func (s *scanner) multiword(token string) bool {
	if len(token) > maxSpan || !s.rules.listed.mayHave(token) {
		return false
	}
	var buf [keySize]byte
	m, ok := s.rules.multiwords[string(fold(buf[:0], token))]
	if !ok {
		return false
	}
	if len(m.singleAfter) > 0 {
		before := append(buf[:0], sentenceStart...)
		if s.count() > 0 {
			before = fold(buf[:0], s.tokens[len(s.tokens)-1].Form)
		}
		if holds(m.singleAfter, before) {
			return false
		}
	}
	end := s.pos + len(token)
	if len(m.onlyBefore) > 0 {
		at, _ := skipSpace(s.text, end)
		next := s.text[at:][:part(s.text[at:])]
		if len(next) > maxSpan || !holds(m.onlyBefore, fold(buf[:0], next)) {
			return false
		}
	}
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

func holds(words []string, key []byte) bool {
	return slices.ContainsFunc(words, func(word string) bool { return word == string(key) })
}
