package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// Columns names the columns that make up a tag: CoNLL-U fields such as "upos",
// headings, numbers that count from 1, or "tag" for the one tag of a plainer format.
type Columns []string

// ParseColumns reads names joined by "+", such as "upos+feats" or "3".
func ParseColumns(names string) (Columns, error) {
	columns := Columns(strings.Split(strings.ToLower(names), "+"))
	for i, name := range columns {
		if number(name) > 0 {
			columns[i] = strconv.Itoa(number(name))
		} else if !strings.ContainsFunc(name, unicode.IsLetter) {
			return nil, fmt.Errorf("unknown column %q; expected upos, xpos, feats, a heading, a number from 1, or several joined by +", name)
		}
		if slices.Contains(columns[:i], columns[i]) {
			return nil, fmt.Errorf("column %s is given twice", name)
		}
	}
	return columns, nil
}

func (c Columns) String() string { return strings.Join(c, "+") }

// Numbered reports whether the columns are given by number.
func (c Columns) Numbered() bool { return len(c) > 0 && number(c[0]) > 0 }

// number returns the value of a short run of decimal digits, and -1 for anything else.
func number(s string) int {
	if s == "" || len(s) > 9 {
		return -1
	}
	n := 0
	for i := range len(s) {
		digit := s[i] - '0'
		if digit > 9 {
			return -1
		}
		n = 10*n + int(digit)
	}
	return n
}

// blank stands for a missing value, in every format.
const blank = "_"

// composeTags puts tags in NFC, so that a tag is one tag however its accents were saved, and
// restores the spaces that some formats must write as U+00A0.
func composeTags(tokens []Token) {
	for i := range tokens {
		tag := tokens[i].Tag
		for j := range len(tag) {
			if tag[j] >= utf8.RuneSelf {
				tokens[i].Tag = norm.NFC.String(strings.ReplaceAll(tag, "\u00a0", " "))
				break
			}
		}
	}
}

// tagOf joins the chosen fields of a row into a tag. In a corpus, a blank first
// value leaves the token unlabelled, and a later one is an ordinary value. Text
// to be tagged keeps whatever values it has.
func (f *file) tagOf(fields []string) (tag string) {
	labelled := false
	for n, i := range f.fields {
		value := cmp.Or(fields[i], blank)
		if i == f.layout.misc && f.columns[n] != "misc" {
			value = miscTag(value, f.columns[n])
		}
		if n == 0 {
			tag = value
		} else {
			tag += "\t" + value
		}
		labelled = labelled || value != blank && (n == 0 || f.Content == Untagged)
	}
	if !labelled {
		return ""
	}
	return tag
}

func columnErrorf(format string, args ...any) error { return textio.Mark(ErrColumn, format, args...) }

// chooseOneTag serves a format with one tag a word, which takes whatever name is asked for.
func (f *file) chooseOneTag() error {
	switch {
	case f.Columns.Numbered() || len(f.Columns) > 1 && !f.NoTags:
		return columnErrorf("the column %s does not fit the format %s, which has one tag a word", f.Columns, f.format.name)
	case f.NoTags:
	case len(f.Columns) > 0:
		f.columns = f.Columns
	case len(f.Preferred) > 0 && !f.Preferred.Numbered():
		f.columns = f.Preferred[:1:1]
	default:
		f.columns = Columns{"tag"}
	}
	return nil
}

// chooseCells finds the tags in rows of columns: by number, by heading, or else in the
// one column of tags.
func (f *file) chooseCells() error {
	l := &f.layout
	if l.width == 0 {
		return nil
	}
	wanted := f.Columns
	if len(wanted) == 0 {
		wanted = leading(f.Preferred, func(name string) bool { return l.column(name) > none && l.column(name) != l.word })
	}
	switch {
	case f.NoTags && !wanted.Numbered():
		return nil
	case len(wanted) > 0 && (wanted.Numbered() || l.column(wanted[0]) != none):
		return f.takeCells(wanted)
	case len(wanted) > 0 && wanted[0] != "tag" && l.header != "" && (len(wanted) > 1 || count(l.names, namesTags) > 1):
		return columnErrorf("the column %s is not in the header %q; give one of its names, or a number", wanted, strings.Join(l.names, ", "))
	}
	if l.width > 1 && l.tag != l.word && l.tag != l.sentence && !f.NoTags {
		f.fields = []int{l.tag}
	}
	return f.chooseOneTag()
}

// leading returns the columns before the first that a file lacks.
func leading(columns Columns, has func(name string) bool) Columns {
	for i, name := range columns {
		if !has(name) {
			return columns[:i:i]
		}
	}
	return columns
}

func (f *file) takeCells(wanted Columns) error {
	l := &f.layout
	for _, name := range wanted {
		field := l.column(name)
		if field == none || field == l.word {
			return columnErrorf("the column %s holds no tags: the file has %d columns, with words in column %d", name, l.width, l.word+1)
		}
		if !f.NoTags {
			f.columns, f.fields = wanted, append(f.fields, field)
		}
	}
	return nil
}
