package corpus

import (
	"bytes"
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
	text, start := s.Text, 0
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
			s.add(text[start:i], "", s.Offset+start, s.Offset+i)
		}
		if i += size; i > len(text) {
			return nil
		}
		start = i
	}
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

// appendLine writes a sentence as tokens or, with tags, as slash. Words and tags
// seldom hold white space, so it copies them as they are and checks the whole line.
func appendLine(dst []byte, s *Sentence, tags bool) []byte {
	if len(s.Tokens) == 0 {
		return endSentence(dst, s)
	}
	if s.Resumes {
		dst = append(dst, ' ')
	}
	start := len(dst)
	dst = appendVerbatim(dst, s, tags)
	if line := dst[start:]; bytes.Count(line, []byte(" ")) != len(s.Tokens) || hasOtherSpace(line) {
		dst = dst[:start]
		for _, t := range s.Tokens {
			if dst = appendWord(dst, t.Form, noBreakSpace); tags {
				dst = appendWord(append(dst, '/'), OneTag(t.Tag), noBreakSpace)
			}
			dst = append(dst, ' ')
		}
	}
	return endSentence(dst[:len(dst)-1], s)
}

// hasOtherSpace reports whether text has white space other than the plain one.
func hasOtherSpace(text []byte) bool {
	i := 0
	for i+8 <= len(text) && belowOrWide(load(text[i:]), ' ') == 0 {
		i += 8
	}
	for ; i < len(text); i++ {
		if mayStartSpace[text[i]] {
			if r, _ := utf8.DecodeRune(text[i:]); separatesTokens(r) {
				return true
			}
		}
	}
	return false
}

// mayStartSpace has the first bytes of all white space but the plain one.
var mayStartSpace = [256]bool{'\t': true, '\n': true, '\v': true, '\f': true, '\r': true, 0xc2: true, 0xe1: true, 0xe2: true, 0xe3: true, 0xef: true}
