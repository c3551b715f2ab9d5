package tokenize

import (
	"strings"
	"unicode"
)

// isStop reports whether r can end a sentence.
func isStop(r rune) bool {
	return r == '.' || r == '?' || r == '!' || r == '…' || r > 0x500 && unicode.Is(unicode.Sentence_Terminal, r)
}

// endsSentence reports whether the punctuation just read ends the sentence. If
// it is a stop, the closing marks after it are read too.
func (s *scanner) endsSentence() bool {
	stop := s.tokens[len(s.tokens)-1]
	r := firstRune(stop.Form)
	if !isStop(r) || s.count() == 1 {
		return false
	}
	before := s.tokens[len(s.tokens)-2].Form
	isListNumber := s.count() == 2 && stop.Form == "." && len(before) <= 2 && isASCIIDigit(before[0])
	if isListNumber || before == "(" || before == "[" {
		return false
	}
	s.closingMarks()
	at, _ := skipSpace(s.text, s.pos)
	next := firstRune(s.text[at:])
	switch {
	case strings.ContainsRune(",;:，、", next) || isStop(next):
		return false
	case r > 0x500 && r != '…': // these stops have no other use, and may have no space after them
		return true
	case r == '…' || strings.HasPrefix(stop.Form, ".."):
		return unicode.IsUpper(next) && at > s.pos || s.opens(s.text[at:])
	case at == s.pos:
		return unicode.IsUpper(next) || unicode.Is(unicode.Lo, next)
	case unicode.IsLower(next):
		// "What?" said he. Oh! dear.
		return s.pos == stop.End && stop.Form != "!"
	}
	return true
}

// closingMarks reads the quotation marks, brackets, dashes and emoticons that
// follow a stop and still belong to its sentence.
func (s *scanner) closingMarks() {
	for s.count() < maxSentence {
		at, emptyLine := skipSpace(s.text, s.pos)
		if emptyLine || !closes(s.text[at:], at == s.pos) {
			return
		}
		s.pos = at
		s.punctuation()
	}
}

// closes reports whether rest starts with a closing mark, given whether it
// touches the token before.
func closes(rest string, touches bool) bool {
	r, size := grapheme(rest)
	switch {
	case size == 0 || isAlphanumeric(r):
		return false
	case r == '"' || r == '\'' || r == '_' || r == '*' || r == '“' || r == '‘' || r == '«':
		// These also open, and then they lean on the next word.
		return touches && !startsWord(rest[size:]) || strings.HasPrefix(rest, "'' ")
	case r == '-' || r == '—':
		return touches
	case unicode.In(r, unicode.Pe, unicode.Pf):
		return touches || !startsWord(rest[size:])
	}
	return emoticon(rest) > 0 || r >= 0x2600 && unicode.Is(unicode.So, r)
}

// opens reports whether rest starts with a word that is seldom capitalized
// except at the start of a sentence.
func (t *Tokenizer) opens(rest string) bool {
	if !isCapitalized(rest) {
		return false
	}
	n := part(rest)
	return t.traitsOf(rest[:n])&opener != 0 && !strings.HasPrefix(rest[n:], ".")
}

// keepsStop reports whether the full stop between word and rest belongs to the
// word. One that also ends the sentence is a token of its own.
func (s *scanner) keepsStop(word, rest string) bool {
	if strings.HasPrefix(rest, ".") && strings.HasPrefix(rest[1:], ".") || len(word) > maxSpan {
		return false // an ellipsis, or no abbreviation
	}
	var buf [keySize]byte
	key := stopKey(buf[:0], word)
	traits := s.traits[string(key)]
	if isCapitalized(word) {
		traits |= s.traits[string(key[len(capitalMark):])]
	}
	if traits&abbreviation == 0 && !looksAbbreviated(word) {
		if traits&numberAbbreviation == 0 {
			return false
		}
		at, emptyLine := skipSpace(rest, 0)
		return !emptyLine && unicode.IsDigit(firstRune(rest[at:]))
	}
	at, emptyLine := skipSpace(rest, 0)
	if at == len(rest) || emptyLine {
		return false
	}
	if unicode.IsDigit(lastRune(word)) || word == "I" {
		// A number ends many sentences. So does I, as a numeral or a word.
		return !isCapitalized(rest[at:]) && rest[at] != '"' || isInitial(rest[at:])
	}
	return !s.sentences || !s.opens(rest[at:])
}

// stopKey appends the key of word with a full stop. It records whether the
// word is capitalized, as Sat. is an abbreviation and sat. is not.
func stopKey(key []byte, word string) []byte {
	if isCapitalized(word) {
		key = append(key, capitalMark...)
	}
	return append(fold(key, word), '.')
}

func isInitial(s string) bool {
	r, size := grapheme(s)
	return unicode.IsUpper(r) && strings.HasPrefix(s[size:], ".")
}

// maxTitle is the length of the longest capitalized word that is an
// abbreviation by its looks alone.
const maxTitle = 4

// looksAbbreviated reports whether word is an initial (J), letters with stops
// between them (e.g, Ph.D) or a capitalized word without a vowel (Mrs, Ltd).
func looksAbbreviated(word string) bool {
	r, size := grapheme(word)
	if size == len(word) {
		return unicode.IsUpper(r)
	}
	if 'A' <= r && r <= 'Z' && !strings.ContainsRune("AEIOUY", r) && len(word) <= maxTitle &&
		strings.Trim(word[1:], "bcdfghjklmnpqrstvwxz") == "" {
		return true
	}
	if !strings.Contains(word, ".") {
		return false
	}
	for piece := range strings.SplitSeq(word, ".") {
		piece = strings.TrimPrefix(piece, "-") // J.-C
		if !unicode.IsLetter(firstRune(piece)) || skipGraphemes(piece, 2) < len(piece) {
			return false
		}
	}
	return true
}
