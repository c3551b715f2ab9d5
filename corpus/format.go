package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Format is a way to lay out sentences in a file.
type Format string

const (
	Text    Format = "text"    // running prose; an empty line ends a paragraph; read only
	Lines   Format = "lines"   // untokenised, a sentence a line; read only
	Tokens  Format = "tokens"  // a sentence a line, with white space between words
	Slash   Format = "slash"   // a sentence a line of word/TAG or word_TAG
	Tabular Format = "columns" // a token a line, word first and tag last
	CSV     Format = "csv"     // columns as a spreadsheet saves them; read only
	CoNLLU  Format = "conllu"  // CoNLL-U and CoNLL-X
	JSONL   Format = "jsonl"   // a JSON object a sentence, with offsets
)

// ParseFormat returns the format of the given name.
func ParseFormat(name string) (Format, error) {
	switch f := Format(strings.ToLower(name)); f {
	case Text, Lines, Tokens, Slash, Tabular, CSV, CoNLLU, JSONL:
		return f, nil
	}
	return "", fmt.Errorf("unknown format %q; the formats are text, lines, tokens, slash, columns, csv, conllu and jsonl", name)
}

// Output returns the format in which input of format f is best written once it
// is tagged. That is f itself for every format that can be written with tags.
func (f Format) Output() Format {
	switch f {
	case Text, Lines, Tokens:
		return Slash
	case CSV:
		return Tabular
	}
	return f
}

// Columns names the columns that make up a tag: CoNLL-U fields such as "upos",
// numbers that count from 1, or "tag" for the one tag of a plainer format.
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
		} else if name != "tag" && slices.Index(conlluFields, name) <= formField {
			return nil, fmt.Errorf("unknown column %q; expected upos, xpos, feats, a number from 1, or several joined by +", name)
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
	if column == "tag" {
		return xposField
	}
	if n := number(column); n > 0 {
		return n - 1
	}
	return slices.Index(conlluFields, column)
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
