package tokenize

import (
	"strings"
	"unicode"
)

// isStop reports whether r can end a sentence.
func isStop(r rune) bool {
	return r == '.' || r == '?' || r == '!' || r == '…' || r > 0x500 && unicode.Is(unicode.Sentence_Terminal, r)
}

// endsSentence reports whether the token just read ends the sentence. If it is
// a stop, the closing marks after it are read too.
func (s *scanner) endsSentence() bool {
	stop := s.tokens[len(s.tokens)-1]
	r := firstRune(stop.Form)
	if !isStop(r) || !isStop(lastRune(stop.Form)) {
		return s.endsWithoutStop(stop.Form)
	}
	if s.count() == 1 || s.endsListNumber() {
		return false
	}
	before := s.tokens[len(s.tokens)-2].Form
	if before == "(" || before == "[" {
		return false
	}
	s.closingMarks()
	at, _ := skipSpace(s.text, s.pos)
	rest := s.text[at:]
	next := firstRune(rest)
	isQuoted := strings.ContainsRune(`"'”’»`, lastRune(s.text[:s.pos]))
	switch {
	case strings.ContainsRune(",;:，、", next) || isStop(next) && technicalMark(rest, at > s.pos) == 0:
		return false
	case next == '|' && lineFrom(s.text, s.pos).content() == "|": // the end of a table's row
		return false
	case r > 0x500 && r != '…': // these stops have no other use, and may have no space after them
		return true
	case r == '…' || strings.HasPrefix(stop.Form, "..") || before == "." && r == '.':
		return unicode.IsUpper(next) && at > s.pos || s.rules.opens(rest) || at > s.pos && link(rest) > 0
	case at == s.pos:
		return unicode.IsUpper(next) || unicode.Is(unicode.Lo, next)
	case unicode.IsLower(next):
		// "What?" said he. Oh! dear.
		return !isQuoted && (s.pos == stop.End || r == '.') && stop.Form != "!"
	case isQuoted && r != '.':
		return !s.rules.namesSpeaker(rest)
	}
	return true
}

// endsListNumber reports whether the sentence so far is the number of an item
// or of a heading: "2." or "## 2.1.".
func (s *scanner) endsListNumber() bool {
	if s.count() > 3 {
		return false
	}
	text := strings.TrimLeft(s.text[s.tokens[s.first].Start:s.pos], "#*> ")
	return text != "" && itemNumber(text) == len(text)
}

// namesSpeaker reports whether rest, which follows a quotation, starts as in
// "Why?" Ann asked. That is a name, a word or two, and a mark.
func (t *Tokenizer) namesSpeaker(rest string) bool {
	if !isCapitalized(rest) || t.opens(rest) {
		return false
	}
	end := part(rest)
	for range 2 {
		at, _ := skipSpace(rest, end)
		if !unicode.IsLower(firstRune(rest[at:])) {
			return false
		}
		end = at + part(rest[at:])
		if strings.ContainsRune(".,;", firstRune(rest[end:])) {
			return true
		}
	}
	return false
}

// closingMarks reads the quotation marks, brackets, dashes, emoticons and
// footnote marks that follow a stop and still belong to its sentence.
func (s *scanner) closingMarks() {
	for s.count() < maxSentence {
		at, emptyLine := skipSpace(s.text, s.pos)
		rest := s.text[at:]
		startsLine := strings.ContainsAny(s.text[s.pos:at], "\r\n")
		digits := footnote(rest)
		switch {
		case emptyLine:
			return
		case digits > 0 && !startsLine && s.count()+3 <= maxSentence:
			s.pos = at
			s.emitEnclosed(digits)
		case closes(rest, at == s.pos) && !(startsLine && isFace(rest)):
			s.pos = at
			s.punctuation()
		default:
			return
		}
	}
}

// footnote returns the number of digits in the mark such as [12] at the start of s, or 0.
func footnote(s string) int {
	if !hasMark(s, "[") {
		return 0
	}
	digits := run(s[1:], unicode.IsDigit)
	if digits > 3 || !hasMark(s[1+digits:], "]") {
		return 0
	}
	return digits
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
	return isFace(rest)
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
