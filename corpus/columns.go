package corpus

import (
	"cmp"
	"errors"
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

// The fields of CoNLL-U, in order.
var conlluFields = Columns{"id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"}

const (
	formField = 1
	xposField = 4
	miscField = 9
)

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

// conlluField returns the index of a column in a row of CoNLL-U. The tags of a
// plainer format belong in XPOS, which takes any tag set.
func conlluField(column string) int {
	if n := number(column); n > 0 {
		return n - 1
	}
	if field := slices.Index(conlluFields, column); field > formField {
		return field
	}
	return xposField
}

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

// tagOf joins the chosen fields of a row into a tag. In a corpus, a blank first
// value leaves the token unlabelled, and a later one is an ordinary value. Text
// to be tagged keeps whatever values it has.
func (f *file) tagOf(fields []string) (tag string) {
	labelled := false
	for n, i := range f.fields {
		value := cmp.Or(fields[i], blank)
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

// chooseColumns finds the wanted columns in the file's rows.
func (f *file) chooseColumns() (err error) {
	if f.layout.numbered {
		return errors.New("found numbers in the first column, expected words; name the columns in a first row, such as id, word and tag")
	}
	wanted, tabular := f.Columns, f.format.name == Tabular || f.format.name == CSV
	if len(wanted) == 0 {
		wanted = f.preferred(tabular)
	}
	switch {
	case f.NoTags && !wanted.Numbered():
	case f.format.name == CoNLLU:
		err = f.chooseCoNLLUFields(wanted)
	case tabular && len(wanted) > 0 && (wanted.Numbered() || f.layout.column(wanted[0]) >= 0):
		err = f.chooseCells(wanted)
	case wanted.Numbered() || len(wanted) > 1:
		err = textio.Mark(ErrColumn, "the column %s does not fit the format %s", wanted, f.format.name)
	case len(f.Columns) > 0 && wanted[0] != "tag" && f.layout.tagColumns() > 1:
		err = textio.Mark(ErrColumn, "the column %s is not in the header %q; give one of its names, or a number", wanted, strings.ReplaceAll(f.layout.header, "\t", ", "))
	default: // the format's one tag, under the wanted name
		f.columns = wanted
		if len(wanted) == 0 {
			f.columns = Columns{"tag"}
		}
		if f.layout.width > 1 && f.layout.tag != f.layout.word {
			f.fields = []int{f.layout.tag}
		}
	}
	if f.NoTags {
		f.fields = nil
	}
	return err
}

// preferred returns as much of the reader's preferred columns as fits the file.
func (f *file) preferred(tabular bool) Columns {
	switch wanted := f.Preferred; {
	case wanted.Numbered() && !(tabular && number(wanted[0]) <= f.layout.width):
		return Columns{"tag"}
	case len(wanted) > 1 && !wanted.Numbered() && f.format.name != CoNLLU && (f.layout.column(wanted[0]) < 0 || f.layout.column(wanted[1]) < 0):
		return wanted[:1]
	}
	return f.Preferred
}

func (f *file) chooseCoNLLUFields(wanted Columns) error {
	if len(wanted) == 0 {
		wanted = Columns{"upos", "xpos"}
	}
	for _, name := range wanted {
		field := conlluField(name)
		if field <= formField || field > miscField || len(f.Columns) > 0 && name != "tag" && number(name) < 0 && name != conlluFields[field] {
			return textio.Mark(ErrColumn, "the column %s holds no tags in CoNLL-U; expected upos, xpos, feats or 3 to 10", name)
		}
		if number(name) > 0 {
			name = conlluFields[field]
		}
		f.columns, f.fields = append(f.columns, name), append(f.fields, field)
	}
	return nil
}

// chooseCells takes columns by number, or by their names in the header.
func (f *file) chooseCells(wanted Columns) error {
	l := &f.layout
	for _, name := range wanted {
		field := number(name) - 1
		if field < 0 {
			field = l.column(name)
		}
		if field < 0 || field == l.word || field >= l.width {
			return textio.Mark(ErrColumn, "the column %s holds no tags: the file has %d columns, with words in column %d", name, l.width, l.word+1)
		}
		f.columns, f.fields = wanted, append(f.fields, field)
	}
	return nil
}

// composeTags puts tags in NFC, so that a tag is one tag however its accents were saved.
func composeTags(tokens []Token) {
	for i := range tokens {
		tag := tokens[i].Tag
		for j := range len(tag) {
			if tag[j] >= utf8.RuneSelf {
				tokens[i].Tag = norm.NFC.String(tag)
				break
			}
		}
	}
}

func (f *file) chooseOneTag() error        { return f.chooseColumns() }
func (f *file) surveyJSONL(*sample) error  { return f.chooseColumns() }
func (f *file) surveyCoNLLU(*sample) error { return f.chooseColumns() }
