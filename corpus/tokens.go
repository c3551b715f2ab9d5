package corpus

import (
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

// noBreakSpace stands for a space inside a word, where spaces separate words.
const noBreakSpace = '\u00A0'

func separatesTokens(r rune) bool { return r != noBreakSpace && tokenize.IsSpace(r) }

// tokens splits the next line at white space.
func (p *parser) tokens() error {
	p.wholeLine()
	s := &p.sentence
	text, tokens, start := s.Text, s.Tokens, 0
	for i := 0; ; {
		i = skipVisibleASCII(text, i)
		size := 1
		if i < len(text) && text[i] != ' ' {
			var r rune
			if r, size = utf8.DecodeRuneInString(text[i:]); !separatesTokens(r) {
				i += size
				continue
			}
		}
		if start < i {
			tokens = append(tokens, Token{Form: text[start:i], Start: s.Offset + start, End: s.Offset + i})
		}
		if i += size; i > len(text) {
			s.Tokens = tokens
			return nil
		}
		start = i
	}
}

func skipVisibleASCII(s string, i int) int {
	for i < len(s) && s[i]-'!' <= '~'-'!' {
		i++
	}
	return i
}

// appendWord appends a word or tag with stand in place of any white space that
// would break a line of tokens or a row of columns.
func appendWord(dst []byte, word string, stand rune) []byte {
	if skipVisibleASCII(word, 0) == len(word) {
		return append(dst, word...)
	}
	start := 0
	for i, r := range word {
		if separatesTokens(r) && (stand == noBreakSpace || r < ' ') {
			dst = utf8.AppendRune(append(dst, word[start:i]...), stand)
			start = i + utf8.RuneLen(r)
		}
	}
	return append(dst, word[start:]...)
}

// appendLine writes a sentence as tokens or, with tags, as slash.
func appendLine(dst []byte, s *Sentence, tags bool) []byte {
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if i > 0 || s.Resumes {
			dst = append(dst, ' ')
		}
		dst = appendWord(dst, t.Form, noBreakSpace)
		if tags {
			dst = appendWord(append(dst, '/'), oneTag(t.Tag), noBreakSpace)
		}
	}
	return endSentence(dst, s)
}
