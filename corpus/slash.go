package corpus

import (
	"fmt"
	"strings"
)

// slash reads a line of word/TAG. The last mark in an item ends the word, so
// that 1/2/NUM and //SYM are the words 1/2 and /.
func (p *parser) slash() error {
	p.tokens()
	s := &p.sentence
	for i := range s.Tokens {
		t := &s.Tokens[i]
		at := tagStart(t.Form, p.file.mark)
		if at == 0 {
			return fmt.Errorf("found %s, expected word%cTAG", excerpt(t.Form), p.file.mark)
		}
		t.Form, t.Tag, t.End = t.Form[:at-1], t.Form[at:], t.Start+at-1
		if t.Tag == blank || p.file.NoTags {
			t.Tag = ""
		}
	}
	if p.file.Content != Untagged { // the tags are no part of a corpus's text
		s.join(" ")
	}
	return nil
}

// tagStart returns where the tag of an item starts, or 0 if it lacks a word or a tag.
func tagStart(item string, mark byte) int {
	if at := strings.LastIndexByte(item[:len(item)-1], mark); at > 0 {
		return at + 1
	}
	return 0
}

// tagMark returns the character that stands between word and tag in most items
// of text, or 0 if there is none.
func tagMark(text string) byte {
	items, slashes, underscores := 0, 0, 0
	for item := range strings.FieldsFuncSeq(text, separatesTokens) {
		items++
		slashes += min(1, tagStart(item, '/'))
		underscores += min(1, tagStart(item, '_'))
	}
	switch {
	case 2*max(slashes, underscores) <= items:
		return 0
	case underscores > slashes:
		return '_'
	}
	return '/'
}

// firstTagMark goes by the first line alone, which is all that a pipe may hold.
func firstTagMark(text string) byte {
	line, _, _ := strings.Cut(strings.TrimLeftFunc(text, separatesTokens), "\n")
	if tagMark(line) == '_' {
		return '_'
	}
	return '/'
}
