package tokenize

import (
	"strings"
	"unicode"
)

// maxSentence is the number of tokens at which a sentence is cut.
const maxSentence = 1000

// A scanner reads one sentence.
type scanner struct {
	*Tokenizer
	text      string
	pos       int
	tokens    []Token
	first     int  // index in tokens of the sentence's first
	sentences bool // stop at the end of a sentence, not only at the end of text
}

func (s *scanner) scan() {
	for {
		s.plainTokens()
		next, emptyLine := skipSpace(s.text, s.pos)
		s.pos = next
		if next == len(s.text) || s.sentences && (emptyLine && s.count() > 0 || s.count() >= maxSentence) {
			return
		}
		if startsWord(s.text[next:]) {
			before := len(s.tokens)
			s.word()
			if s.sentences && s.count() > maxSentence { // a multiword token must not straddle the cut
				s.tokens, s.pos = s.tokens[:before], next
				return
			}
			continue
		}
		s.punctuation()
		if s.sentences && s.endsSentence() {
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

// touchesWord reports whether a word of this sentence ends where the scanner is.
func (s *scanner) touchesWord() bool {
	return s.count() > 0 && endsWord(s.text[:s.pos])
}

// punctuation reads a token that starts with neither a letter nor a digit.
func (s *scanner) punctuation() {
	rest := s.text[s.pos:]
	if len(rest) > 1 && roles[rest[1]]&blank != 0 {
		s.emit(1, false)
		return
	}
	r, size := grapheme(rest)
	touches := s.touchesWord()
	if startsWord(rest[size:]) && !isEnclosing(r) {
		// A host may be followed by more than its clitic: bull's-eye.
		for _, n := range [...]int{size + span(rest[size:]), size + part(rest[size:])} {
			traits := s.traitsOf(rest[:n])
			if traits&enclitic != 0 && (touches || isApostrophe(r)) || traits&unbroken != 0 && !touches {
				s.emit(n, touches && traits&joined != 0)
				return
			}
			if !touches {
				break
			}
		}
		// A user name or a hashtag.
		if !touches && (r == '@' || r == '#') && unicode.IsLetter(firstRune(rest[size:])) {
			s.emit(size+run(rest[size:], func(r rune) bool { return r == '_' || isAlphanumeric(r) }), false)
			return
		}
	}
	switch face := emoticon(rest); {
	case face > 0 && (!touches || r == ':' && rest[1] != '/'):
		size = face
	case isStop(r):
		size = run(rest, isStop)
	case r == '-' || r == '=':
		size = run(rest, func(r rune) bool { return r == '-' || r == '=' })
	case strings.ContainsRune("'`‘’*_<>+~^#$/\\,—", r):
		size = run(rest, func(next rune) bool { return next == r })
	}
	s.emit(size, false)
}

// isEnclosing reports whether r is a bracket or a quotation mark that cannot
// be an apostrophe.
func isEnclosing(r rune) bool {
	return r == '"' || !isApostrophe(r) && r != '-' && unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf)
}

// emoticon returns the length of the emoticon at the start of s, or 0.
func emoticon(s string) int {
	n := 0
	switch {
	case len(s) < 2:
	case s[0] == ':' || s[0] == ';' || s[0] == '=':
		mouth := 1
		if len(s) > 2 && (s[1] == '-' || s[1] == '\'') {
			mouth++
		}
		if strings.IndexByte(")(DPpO/", s[mouth]) >= 0 {
			n = mouth + run(s[mouth:], func(r rune) bool { return r == rune(s[mouth]) })
		}
	case strings.HasPrefix(s, "<3"):
		n = 1 + run(s[1:], func(r rune) bool { return r == '3' })
	case strings.HasPrefix(s, "^_^"), strings.HasPrefix(s, "-_-"):
		n = skipGraphemes(s, 3)
	}
	if n == 0 || startsWord(s[n:]) {
		return 0
	}
	return n
}
