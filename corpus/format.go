package corpus

import (
	"fmt"
	"slices"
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
	CSV     Format = "csv"     // columns as a spreadsheet saves them
	CoNLLU  Format = "conllu"  // CoNLL-U and CoNLL-X
	JSONL   Format = "jsonl"   // a JSON object a sentence, with offsets
	Texts   Format = "texts"   // a spreadsheet with a text in each row; written with one more column
	Spans   Format = "spans"   // a row for each span; written only
)

// A format is all that the package knows of one [Format].
type format struct {
	name       Format
	extensions []string // that settle the format
	output     Format   // in which such input is best written once it is tagged
	byLine     bool     // each line or record is read by itself, even an empty one

	// recognise reports whether the start of a file is in this format.
	recognise func(*sample) bool
	// survey finds out how one file is laid out, and where it has its tags.
	survey func(*file, *sample) error
	// cut returns the end of the last whole sentence in text, or 0.
	cut func(f *file, text string) int
	// force divides a sentence that fills a block. Where it is nil, the block grows.
	force func(text string) int
	// parse reads one sentence, and write appends one. Either may be nil.
	parse func(*parser) error
	write func(*Writer, []byte, *Sentence) []byte
}

// formats are in the order in which a file is tested for them.
var formats []*format

func init() { // the functions refer to the table, so it cannot be a plain initialiser
	formats = []*format{{
		name: CoNLLU, extensions: []string{".conllu", ".conllup", ".cupt"}, output: CoNLLU,
		recognise: (*sample).isCoNLLU, survey: (*file).surveyCoNLLU, cut: lastBlankLine, force: lastLine,
		parse: (*parser).conllu, write: (*Writer).appendCoNLLU,
	}, {
		name: JSONL, extensions: []string{".jsonl", ".ndjson"}, output: JSONL, byLine: true,
		recognise: (*sample).isJSONL, survey: (*file).surveyJSONL, cut: wholeLines,
		parse: (*parser).jsonl, write: (*Writer).appendJSONL,
	}, {
		name: Texts, output: Texts, byLine: true,
		recognise: (*sample).isTexts, survey: (*file).surveyTexts, cut: wholeRows,
		parse: (*parser).textRow, write: (*Writer).appendTexts,
	}, {
		name: CSV, extensions: []string{".csv"}, output: Tabular,
		recognise: (*sample).isSpreadsheet, survey: (*file).surveyCSV, cut: wholeRows,
		parse: (*parser).tabular, write: (*Writer).appendCSV,
	}, {
		name: Tabular, output: Tabular,
		recognise: (*sample).isTabular, survey: (*file).surveyTabular, cut: lastSentenceOfRows, force: lastLine,
		parse: (*parser).tabular, write: (*Writer).appendTabular,
	}, {
		name: Slash, output: Slash, byLine: true,
		recognise: (*sample).isSlash, survey: (*file).surveySlash, cut: wholeLines, force: lastSpace,
		parse: (*parser).slash, write: (*Writer).appendSlash,
	}, {
		name: Text, output: Slash,
		recognise: (*sample).isText, cut: lastBlankLine, force: lastPause,
		parse: (*parser).paragraph,
	}, {
		name: Tokens, output: Slash, byLine: true,
		recognise: (*sample).isTokens, cut: wholeLines, force: lastSpace,
		parse: (*parser).tokens, write: (*Writer).appendTokens,
	}, {
		name: Lines, output: Slash, byLine: true,
		cut: wholeLines, force: lastPause,
		parse: (*parser).rawLine,
	}, {
		name: Spans, output: Spans,
		write: (*Writer).appendSpans,
	}}
}

// entry returns the format's entry in the table, or nil.
func (f Format) entry() *format {
	for _, entry := range formats {
		if entry.name == f {
			return entry
		}
	}
	return nil
}

// ParseFormat returns the format of the given name.
func ParseFormat(name string) (Format, error) {
	var names []string
	for _, entry := range formats {
		if strings.EqualFold(name, string(entry.name)) {
			return entry.name, nil
		}
		names = append(names, string(entry.name))
	}
	slices.Sort(names)
	return "", fmt.Errorf("unknown format %q; the formats are %s", name, strings.Join(names, ", "))
}

// Output returns the format in which input of format f is best written once it
// is tagged. That is mostly f itself, if it can be written with tags.
func (f Format) Output() Format {
	if entry := f.entry(); entry != nil {
		return entry.output
	}
	return f
}
