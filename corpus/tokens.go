package corpus

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/eight"
)

// noBreakSpace stands for a space inside a word, where spaces separate words.
const noBreakSpace = '\u00A0'

func separatesTokens(r rune) bool { return r != noBreakSpace && tokenize.IsSpace(r) }

// tokens splits the next line at white space.
func (p *parser) tokens() error {
	p.wholeLine()
	p.sentence.splitAtSpaces()
	return nil
}

func (s *Sentence) splitAtSpaces() {
	text, start := s.Text, 0
	for i := 0; ; {
		i = eight.SkipASCII(text, i, '!')
		size := 1
		if i < len(text) && text[i] != ' ' {
			var r rune
			r, size = utf8.DecodeRuneInString(text[i:])
			if !separatesTokens(r) {
				i += size
				continue
			}
		}
		if start < i {
			s.add(text[start:i], "", s.Offset+start, s.Offset+i)
		}
		i += size
		if i > len(text) {
			return
		}
		start = i
	}
}

// appendWord appends a word or tag with stand in place of any white space that
// would break a line of tokens or a row of columns.
func appendWord(dst []byte, word string, stand rune) []byte {
	if eight.SkipASCII(word, 0, '!') == len(word) {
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

// oneLine returns a value with spaces for its tabs and line breaks.
func oneLine(value string) string {
	if eight.SkipASCII(value, 0, ' ') == len(value) {
		return value
	}
	return strings.Map(flatten, value)
}

func (*Writer) appendTokens(dst []byte, s *Sentence) []byte { return appendLine(dst, s, false) }
func (*Writer) appendSlash(dst []byte, s *Sentence) []byte  { return appendLine(dst, s, true) }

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
			dst = appendWord(dst, t.Form, noBreakSpace)
			if tags {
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
	for i+8 <= len(text) && eight.BelowOrWide(eight.Load(text[i:]), ' ') == 0 {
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

// appendVerbatim appends each form, with a slash and its tag if wanted, and a space.
func appendVerbatim(dst []byte, s *Sentence, tags bool) []byte {
	const size = 16
	out, n := dst[:cap(dst)], len(dst)
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if room := len(t.Form) + len(t.Tag) + 2*size; n+room > len(out) {
			out = slices.Grow(out[:n], room)
			out = out[:cap(out)]
		}
		// Where a form is part of the text, one move of a fixed size takes half the time
		// of a copy that must first tell its length.
		at := uint(t.Start - s.Offset)
		if len(t.Form) <= size && at < uint(len(s.Text)) && at+size <= uint(len(s.Text)) &&
			unsafe.StringData(s.Text[at:at+size]) == unsafe.StringData(t.Form) {
			copy(out[n:n+size], s.Text[at:at+size])
		} else {
			copy(out[n:], t.Form)
		}
		n += len(t.Form)
		if tags {
			room, tag := (*[size]byte)(out[n:n+size]), t.Tag
			if last := uint(len(tag) - 2); last <= 4 { // most tags, in three overlapping moves
				room[1], room[2] = tag[0], tag[1]
				room[1+last/2], room[2+last/2] = tag[last/2], tag[last/2+1]
				room[1+last], room[2+last] = tag[last], tag[last+1]
			} else {
				tag = cmp.Or(tag, blank)
				copy(out[n+1:], tag)
			}
			room[0] = '/'
			if len(s.Columns) > 1 {
				replaceByte(out[n+1:][:len(tag)], '\t', '+')
			}
			n += 1 + len(tag)
		}
		out[n] = ' '
		n++
	}
	return out[:n]
}

func replaceByte(text []byte, old, new byte) {
	for i, c := range text {
		if c == old {
			c = new
		}
		text[i] = c
	}
}
