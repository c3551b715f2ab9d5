package corpus

import (
	"fmt"
	"strings"
)

func (f *file) surveySlash(s *sample) error {
	f.mark = firstTagMark(s.text)
	return f.chooseOneTag()
}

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

// countMarks counts the items of a line that could be word/TAG, and word_TAG.
func countMarks(line string) (slashes, underscores, items int) {
	for item := range strings.FieldsFuncSeq(line, separatesTokens) {
		slashes, underscores, items = slashes+min(1, tagStart(item, '/')), underscores+min(1, tagStart(item, '_')), items+1
	}
	return slashes, underscores, items
}

// looksTagged reports whether most items of a line have a tag.
func looksTagged(line string) bool {
	slashes, underscores, items := countMarks(line)
	return 2*max(slashes, underscores) > items
}

// firstTagMark goes by the first line that is not a tie, as a pipe may hold no more.
func firstTagMark(text string) byte {
	for line := range strings.Lines(text) {
		if slashes, underscores, _ := countMarks(line); underscores > slashes {
			return '_'
		} else if slashes > underscores {
			break
		}
	}
	return '/'
}
