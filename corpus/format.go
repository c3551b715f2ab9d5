package corpus

import (
	"fmt"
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
