package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// surveySlash finds the mark, and knows a file of one item a line, which is rows of columns.
func (f *file) surveySlash(s *sample) error {
	f.mark, f.ranked = firstTagMark(s.text), s.most(isRanked)
	if s.hasItemALine() {
		f.format = Tabular.entry()
		f.notef("word%cTAG, one a line", f.mark)
		return f.surveyRows(s, f.mark)
	}
	return f.chooseOneTag()
}

// hasItemALine tells sentences with a word a line from a list of one-word sentences, by
// their punctuation or the empty lines between them.
func (s *sample) hasItemALine() bool {
	if len(s.rows) < 2 || !all(s.rows, func(row string) bool { return len(itemsOf(row)) == 1 }) {
		return false
	}
	runs, inRun := 0, false
	for line := range s.lines() {
		if !inRun && !isBlank(line) {
			runs++
		}
		inRun = !isBlank(line)
	}
	return runs < len(s.rows) && (runs > 1 || slices.ContainsFunc(s.rows, isTaggedMark))
}

// isTaggedMark reports whether an item is punctuation with a tag, as ./PUNCT is.
func isTaggedMark(item string) bool {
	mark, size := utf8.DecodeRuneInString(item)
	return strings.ContainsRune(".,!?。，！？", mark) && len(item) > size+1 && (item[size] == '/' || item[size] == '_') &&
		!strings.ContainsAny(item[size+1:], "/_")
}

// isRanked reports whether a line is one of the best taggings, after its probability.
func isRanked(line string) bool {
	probability, rest, found := strings.Cut(line, "\t")
	if !found || strings.Contains(rest, "\t") || !looksTagged(rest) {
		return false
	}
	p, err := strconv.ParseFloat(probability, 64)
	return err == nil && 0 <= p && p <= 1
}

// slash reads a line of word/TAG. The last mark in an item ends the word, so
// that 1/2/NUM and //SYM are the words 1/2 and /.
func (p *parser) slash() error {
	s := &p.sentence
	p.wholeLine()
	if p.file.ranked {
		lower := p.afterText
		p.afterText = !isBlank(s.Text)
		if lower && p.afterText {
			return p.leaveOut(lowerRanks)
		}
		if isRanked(s.Text) {
			_, s.Text, _ = strings.Cut(s.Text, "\t")
		}
	}
	s.splitAtSpaces()
	if strings.IndexByte(s.Text, ']') >= 0 {
		dropBrackets(s.Tokens, p.file.mark)
	}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		at := tagStart(t.Form, p.file.mark)
		if at == 0 {
			return fmt.Errorf("found %s, expected word%cTAG", excerpt(t.Form), p.file.mark)
		}
		t.Form, t.Tag = t.Form[:at-1], t.Form[at:]
		t.End = t.Start + len(t.Form)
		if t.Tag == blank || p.file.NoTags {
			t.Tag = ""
		}
	}
	if p.file.Content != Untagged { // the tags are no part of a corpus's text
		s.join(" ")
	}
	return nil
}

// dropBrackets leaves the inner items of the compounds that People's Daily writes as
// [青山/ns 书店/n]nt, or with a slash before the last tag.
func dropBrackets(items []Token, mark byte) {
	var open []int
	for i := range items {
		item := &items[i]
		for n := 0; item.Form[n] == '[' && tagStart(item.Form[n+1:], mark) > 0; n++ {
			open = append(open, i)
		}
		for len(open) > 0 {
			end := strings.LastIndexByte(item.Form, ']')
			if end < 1 || tagStart(item.Form[:end], mark) == 0 {
				break
			}
			item.Form = item.Form[:end]
			first := &items[open[len(open)-1]]
			first.Form, first.Start = first.Form[1:], first.Start+1
			open = open[:len(open)-1]
		}
	}
}

// tagStart returns where the tag of an item starts, or 0 if it lacks a word or a tag.
func tagStart(item string, mark byte) int {
	if at := strings.LastIndexByte(item[:max(0, len(item)-1)], mark); at > 0 {
		return at + 1
	}
	return 0
}

// countMarks counts the items of a line that could be word/TAG, and word_TAG.
func countMarks(line string) (slashes, underscores, items int) {
	for item := range strings.FieldsFuncSeq(line, separatesTokens) {
		slashes += min(1, tagStart(item, '/'))
		underscores += min(1, tagStart(item, '_'))
		items++
	}
	return slashes, underscores, items
}

// looksTagged reports whether most items of a line have a tag.
func looksTagged(line string) bool {
	slashes, underscores, items := countMarks(line)
	return 2*max(slashes, underscores) > items
}

// firstTagMark goes by the first line that is not a tie, as a pipe may hold no more.
// If all are, as "and/or_CC" is, the last mark decides.
func firstTagMark(text string) byte {
	for line := range strings.Lines(text) {
		if slashes, underscores, _ := countMarks(line); underscores > slashes {
			return '_'
		} else if slashes > underscores {
			return '/'
		}
	}
	if at := strings.LastIndexAny(text, "/_"); at > 0 && strings.ContainsFunc(text[strings.LastIndexByte(text, '/')+1:at+1], unicode.IsLower) {
		return text[at]
	}
	return '/'
}
