package corpus

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
)

// A Writer formats sentences as UTF-8 with LF. It holds no state, so any number
// of goroutines can share one.
//
// CoNLL-U and JSONL have room for lemmas and layers, and keep a lemma that the input has
// unless the tags have a column of that name. The other formats write only the tags.
type Writer struct {
	Format Format // one that is not read only
	// Columns says where the values of a tag go in CoNLL-U; by default, each
	// sentence's own Columns do. In rows that were
	// read as columns, numbered Columns are overwritten; otherwise the tags get
	// a new column, unless the last one is blank, or Replace asks for the
	// columns that they were read from.
	Columns Columns
	Replace bool
	// Separator, a tab or a comma, is for a table whose own must give way, such as to suit
	// the name of a file. A comma replaces only a tab.
	Separator byte
}

// Append adds a sentence to dst. In lines, columns and CoNLL-U, a sentence with
// Paths is written once for each, with its probability.
func (w *Writer) Append(dst []byte, s *Sentence) []byte {
	if len(s.Paths) == 0 || len(s.Paths[0].Tags) != len(s.Tokens) || !slices.Contains([]Format{Slash, Tokens, Tabular, CoNLLU}, w.Format) {
		return w.appendOne(dst, s)
	}
	tagged := s.Clone()
	if w.Format == Slash || w.Format == Tokens {
		tagged.Continues, tagged.Resumes = false, false
	}
	for rank, path := range s.Paths {
		tagged.origin.rank = rank + 1
		for i, tag := range path.Tags[:min(len(path.Tags), len(s.Tokens))] {
			tagged.Tokens[i].Tag = tag
		}
		if w.Format == Slash || w.Format == Tokens {
			dst = append(appendPathProbability(dst, path), '\t')
		} else {
			dst = appendNumber(append(dst, rankComment...), rank+1)
			dst = append(appendPathProbability(append(dst, "\n"+probabilityComment...), path), '\n')
		}
		dst = w.appendOne(dst, tagged)
		tagged.Confidence = nil // it belongs to the best path
	}
	if w.Format == Slash || w.Format == Tokens {
		dst = append(dst, '\n')
	}
	return dst
}

func (w *Writer) appendOne(dst []byte, s *Sentence) []byte {
	if len(s.Tokens) == 0 && len(s.origin.rows) > 0 && w.Format != s.origin.format().Output() && w.Format != CSV {
		return dst // comments or a document break, for which the format has no room
	}
	if w.Format != s.origin.format() && (w.Format == CoNLLU || w.Format == JSONL || w.Format == Spans) {
		s = w.withInputLemmas(s)
	}
	if format := w.Format.entry(); format != nil && format.write != nil {
		return format.write(w, dst, s)
	}
	return w.appendSlash(dst, s)
}

// withInputLemmas returns s or, if its input had lemmas, a copy whose tokens have those.
func (w *Writer) withInputLemmas(s *Sentence) *Sentence {
	inRows := len(s.origin.rows) > 0 && s.origin.file.layout.lemma != none
	if !inRows && len(s.origin.tokenMembers) == 0 || slices.Contains(w.columnsOf(s), "lemma") {
		return s
	}
	c := *s
	c.Tokens = clone(s.Tokens)
	lemmas := s.inputLayer("lemma")
	for i, lemma := range lemmas[:min(len(lemmas), len(c.Tokens))] {
		if isLemma(lemma, c.Tokens[i].Form) {
			c.Tokens[i].Lemma = lemma
		}
	}
	return &c
}

// columnsOf returns the names of the values in a sentence's tags.
func (w *Writer) columnsOf(s *Sentence) Columns {
	switch {
	case len(w.Columns) > 0:
		return w.Columns
	case len(s.Columns) > 0:
		return s.Columns
	}
	return oneTag
}

var oneTag = Columns{"tag"}

func endSentence(dst []byte, s *Sentence) []byte {
	if s.Continues {
		return dst
	}
	return append(dst, '\n')
}

// OneTag returns a tag as one value, with "+" between its columns, or "_" for none.
func OneTag(tag string) string {
	if tag == "" {
		return blank
	}
	for i := range len(tag) {
		if tag[i] == '\t' {
			return strings.ReplaceAll(tag, "\t", "+")
		}
	}
	return tag
}

// appendSpans writes a row for each span: file, line, type, text, lemmas and four offsets.
func (w *Writer) appendSpans(dst []byte, s *Sentence) []byte {
	separator := cmp.Or(w.Separator, '\t')
	s = s.fitted()
	at := newPosition(s)
	for span := range s.validSpans() {
		tokens := s.Tokens[span.Start:span.End]
		start, end := tokens[0].Start, tokens[len(tokens)-1].End
		lemmas := make([]string, len(tokens))
		for i, t := range tokens {
			lemmas[i] = cmp.Or(t.Lemma, blank)
		}
		for _, cell := range [...]string{s.File, strconv.Itoa(s.LineOf(span.Start)), span.Type, s.Slice(start, end), strings.Join(lemmas, " ")} {
			if eight.SkipASCII(cell, 0, '!') < len(cell) { // a line may break inside a name
				cell = strings.Join(strings.FieldsFunc(cell, tokenize.IsSpace), " ")
			}
			dst = append(records.AppendText(dst, cell, records.Delimiter(separator)), separator)
		}
		for _, offset := range [...]int{start, end, at.charAt(start), at.charAt(end)} {
			dst = append(appendNumber(dst, offset), separator)
		}
		dst[len(dst)-1] = '\n'
	}
	return dst
}

// validSpans yields the spans that lie within the tokens, which a caller may have changed.
func (s *Sentence) validSpans() iter.Seq[spans.Span] {
	return func(yield func(spans.Span) bool) {
		for _, span := range s.Spans {
			if 0 <= span.Start && span.Start < span.End && span.End <= len(s.Tokens) && !yield(span) {
				return
			}
		}
	}
}
