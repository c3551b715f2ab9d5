package tokenize

import (
	"strings"
	"unicode"
)

// maxSentence is the number of tokens at which a sentence is cut.
const maxSentence = 1000

// A scanner reads one sentence.
type scanner struct {
	rules     *Tokenizer
	text      string
	pos       int
	tokens    []Token
	first     int  // index in tokens of the sentence's first
	line      line // the last that was measured
	sentences bool // stop at the end of a sentence, not only at the end of text
}

func (s *scanner) scan() {
	for {
		s.plainTokens()
		end := s.pos
		next, emptyLine := skipSpace(s.text, end)
		s.pos = next
		if next == len(s.text) {
			return
		}
		if s.sentences && s.count() > 0 {
			if emptyLine || s.count() >= maxSentence || s.endsAtLineBreak(end, next) || s.startsHeader() {
				return
			}
		}
		if next > end && s.text[end:next] != " " {
			continue // the fast path stopped only for the white space
		}
		before := len(s.tokens)
		s.token()
		if !s.sentences {
			continue
		}
		if s.count() > maxSentence { // a multiword token must not straddle the cut
			s.tokens, s.pos = s.tokens[:before], next
			return
		}
		if s.endsSentence() {
			return
		}
	}
}

// count returns the number of tokens in the sentence so far.
func (s *scanner) count() int { return len(s.tokens) - s.first }

// emit makes a token of the next n bytes.
func (s *scanner) emit(n int, joined bool) {
	s.tokens = append(s.tokens, Token{Form: s.text[s.pos : s.pos+n], Start: s.pos, End: s.pos + n, Joined: joined})
	s.pos += n
}

// emitEnclosed makes three tokens: an ASCII mark, the n bytes after it, and another such mark.
func (s *scanner) emitEnclosed(n int) {
	s.emit(1, false)
	s.emit(n, false)
	s.emit(1, false)
}

// touchesWord reports whether a word of this sentence ends where the scanner is.
func (s *scanner) touchesWord() bool {
	return s.count() > 0 && endsWord(s.text[:s.pos])
}

// token reads the next token, or the few that are found together.
func (s *scanner) token() {
	rest := s.text[s.pos:]
	touches := s.touchesWord()
	if n := s.rules.markedWord(rest); n > 0 && !touches {
		s.emit(n, false)
		return
	}
	if startsWord(rest) {
		s.word()
		return
	}
	if rest[0] == '`' && !touches && !strings.HasSuffix(s.text[:s.pos], "`") {
		if n := inlineCode(rest); n > 0 {
			s.emitEnclosed(n)
			return
		}
	}
	s.punctuation()
}

// punctuation reads a token that starts with neither a letter nor a digit.
func (s *scanner) punctuation() {
	rest := s.text[s.pos:]
	if len(rest) > 1 && roles[rest[1]]&blank != 0 {
		s.emit(1, false)
		return
	}
	touches := s.touchesWord()
	if n, traits := s.rules.enclitic(rest, touches); n > 0 {
		s.emit(n, touches && traits&joined != 0)
		return
	}
	n := 0
	if !touches {
		before := lastRune(s.text[:s.pos])
		afterSpace := s.pos == 0 || IsSpace(before) || before == '(' || before == '['
		n = max(technicalMark(rest, afterSpace), shortYear(rest))
	}
	if n == 0 {
		n = marks(rest, touches)
	}
	s.emit(n, false)
}

// enclitic returns the length and traits of the enclitic that starts with the mark at the
// start of rest, or 0. One with an apostrophe need not touch its host.
func (t *Tokenizer) enclitic(rest string, touches bool) (int, trait) {
	r, size := grapheme(rest)
	if !startsWord(rest[size:]) || !isApostrophe(r) && (!touches || r != '-') {
		return 0, 0
	}
	n := size + span(rest[size:])
	if touches && !t.isClitic(rest[:n], enclitic) {
		n = size + part(rest[size:]) // more may follow the clitic: bull's-eye
	}
	if !t.isClitic(rest[:n], enclitic) {
		return 0, 0
	}
	return n, t.traitsOf(rest[:n])
}

// shortYear returns the length of the year or decade such as ’98 or '70s at the
// start of s, or 0. A straight mark before a mere number may open a quotation.
func shortYear(s string) int {
	r, size := grapheme(s)
	if r != '\'' && r != '’' || run(s[size:], unicode.IsDigit) != 2 {
		return 0
	}
	year := s[size:][:span(s[size:])]
	if year[2:] == "s" || year[2:] == "" && r == '’' {
		return size + len(year)
	}
	return 0
}

// marks returns the length of the token of marks at the start of s, given
// whether it touches a word.
func marks(s string, touches bool) int {
	r, size := grapheme(s)
	if n := emoticon(s); n > 0 && (!touches || r == ':' && s[1] != '/') {
		return n
	}
	if n := symbol(s); n > 0 {
		return n
	}
	switch {
	case r == '.' && strings.HasPrefix(s, "..."):
		return run(s, func(r rune) bool { return r == '.' })
	case isStop(r):
		return run(s, isStop)
	case r == '-' || r == '=':
		return run(s, func(r rune) bool { return r == '-' || r == '=' })
	case strings.ContainsRune("'`‘’*_<>+~^#$/\\,—", r):
		return run(s, func(next rune) bool { return next == r })
	}
	return size
}
