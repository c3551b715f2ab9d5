package tokenize

import (
	"strings"
	"unicode"
)

// Mail and chat often end a sentence with no stop, and then lose their line breaks when
// they are pasted into a cell or a field. These are the ends that can still be seen.

// minRule is the length from which a run of marks is a line across the page.
const minRule = 8

// endsWithoutStop reports whether a sentence ends after a token that is no stop,
// as those of mail and chat often do.
func (s *scanner) endsWithoutStop(token string) bool {
	if isASCIIDigit(token[0]) && strings.Contains(token, ":") {
		return s.endsHeader()
	}
	at, _ := skipSpace(s.text, s.pos)
	rest := s.text[at:]
	if at == s.pos || unicode.IsLower(firstRune(rest)) && link(token) == 0 {
		return false
	}
	switch {
	case len(token) >= minRule && strings.Trim(token, "-=*_~") == "":
		return true
	case link(token) > 0:
		return link(rest) > 0 || s.rules.opens(rest) || startsLetterWord(rest)
	case s.count() == 1:
		return false
	case isFace(token):
		return s.rules.opens(rest) || startsLetterWord(rest)
	case token == ")" || token == "]" || token == ">" || token == ">>":
		isItem := len(s.tokens[len(s.tokens)-2].Form) <= 2 // 1) The
		return !isItem && s.rules.opens(rest)
	}
	return false
}

// isFace reports whether s starts with an emoticon or an emoji.
func isFace(s string) bool {
	r := firstRune(s)
	return emoticon(s) > 0 || r >= 0x2600 && unicode.Is(unicode.So, r)
}

// startsHeader reports whether the next token starts the date and time that follow
// a sender's name. Within a sentence, they would follow a small word.
func (s *scanner) startsHeader() bool {
	if !isASCIIDigit(s.text[s.pos]) {
		return false
	}
	last := s.tokens[len(s.tokens)-1]
	isSender := s.count() > 1 && isCapitalized(last.Form) || last.Form == ">"
	return isSender && last.End < s.pos && isTimestamp(s.text[s.pos:])
}

// isTimestamp reports whether s starts with a date and a time: 1/31/2020 9:05.
func isTimestamp(s string) bool {
	date := s[:span(s)]
	rest, spaced := strings.CutPrefix(s[len(date):], " ")
	return spaced && strings.Count(date, "/") == 2 && strings.Contains(rest[:span(rest)], ":")
}

// endsHeader reports whether the token just read ends a date and time that a message
// follows. It reads an AM or PM too.
func (s *scanner) endsHeader() bool {
	if s.count() < 2 || s.count() >= maxSentence || !isTimestamp(s.text[s.tokens[len(s.tokens)-2].Start:]) {
		return false
	}
	if rest := s.text[s.pos:]; strings.HasPrefix(rest, " AM ") || strings.HasPrefix(rest, " PM ") {
		s.pos++
		s.emit(2, false)
	}
	at, _ := skipSpace(s.text, s.pos)
	word := s.text[at:][:part(s.text[at:])]
	isZone := len(word) > 1 && isUpperCase(word)
	return isCapitalized(word) && !isZone
}
