// Package corpus reads and writes annotated and plain text as a stream of
// sentences, in the formats that [Format] lists.
//
// A [Reader] yields sentences one by one, or [Block]s that any number of
// goroutines can parse. A [Writer] formats sentences; where one came from
// CoNLL-U or columns, it keeps every field and comment but the tags.
package corpus

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A Source is a corpus that can be read more than once. Its sentences stay valid.
type Source = iter.Seq2[*Sentence, error]

// A Token is a word with its tag.
type Token struct {
	Form string
	// Tag is the headline tag, and empty for an unlabelled token. Where several columns
	// were asked for, it has tabs between their values; [Sentence.Layer] gives each alone.
	Tag string
	// Start and End are byte offsets into the input for running text, into the
	// line for formats with a sentence a line, and otherwise into Sentence.Text.
	Start, End int
	Lemma      string // empty if unknown
}

// A Multiword is a run of words, from index Start up to End, that the text
// writes as one token. If that token is not their concatenation, as French "du"
// is not "de" and "le", the words share its offsets.
type Multiword struct{ Start, End int }

// Raw says what untokenised text holds.
type Raw uint8

const (
	Tokenised    Raw = iota
	RawLine          // one sentence
	RawParagraph     // any number of sentences
)

// A Sentence is a run of tokens or, if Raw is set, text that awaits a tokenizer.
type Sentence struct {
	Text       string
	Offset     int // where Text starts, in the terms of Token.Start
	CharOffset int // the same in code points
	Raw        Raw
	Tokens     []Token
	Multiwords []Multiword
	Columns    Columns // what the tags hold

	File string
	Line int

	// A very long sentence comes in pieces: all but the last have Continues
	// set, and all but the first have Resumes.
	Continues, Resumes bool

	// A tagger fills these where they apply.
	Layers     []Layer      // see [Sentence.Layer]
	Spans      []spans.Span // not nil if a model marks spans; those of several models may overlap
	Confidence []Confidence // one for each token
	Paths      []Path       // the best taggings, best first

	origin     origin
	ownColumns Columns // the memory of SetColumns
}

// Confidence says how sure a tagger is of one token.
type Confidence struct {
	Probability  float64
	Alternatives []Alternative // the runners-up, best first
	Unknown      bool          // the word was not in the training data
}

// An Alternative is a tag with its probability.
type Alternative struct {
	Tag         string
	Probability float64
}

// A Path is one way to tag a whole sentence.
type Path struct {
	Tags        []string
	Probability float64
}

// add appends a token. Filling it where it lies spares the processor a slow read of what
// it has just written in pieces.
func (s *Sentence) add(form, tag string, start, end int) *Token {
	s.Tokens = append(s.Tokens, Token{})
	t := &s.Tokens[len(s.Tokens)-1]
	t.Form, t.Tag = form, tag
	t.Start, t.End = start, end
	return t
}

// Reset empties s and keeps its memory for the next sentence.
func (s *Sentence) Reset() {
	*s = Sentence{
		Tokens: s.Tokens[:0], Multiwords: s.Multiwords[:0], Layers: s.Layers[:0], Confidence: s.Confidence[:0], ownColumns: s.ownColumns,
		origin: origin{rows: s.origin.rows[:0], members: s.origin.members[:0], tokenMembers: s.origin.tokenMembers[:0]},
	}
}

// SetColumns sets Columns to a copy, in memory that the sentence reuses.
func (s *Sentence) SetColumns(columns Columns) {
	s.ownColumns = append(s.ownColumns[:0], columns...)
	s.Columns = s.ownColumns
}

// Clone returns a copy of s whose tokens can change without changing those of s.
func (s *Sentence) Clone() *Sentence {
	c := *s
	c.Tokens, c.Multiwords = clone(s.Tokens), clone(s.Multiwords)
	c.Spans = slices.Clip(slices.Clone(s.Spans))
	c.Layers = cloneLayers(s.Layers)
	c.Columns, c.ownColumns = clone(s.Columns), nil
	c.Confidence, c.Paths = clone(s.Confidence), clone(s.Paths)
	c.origin.rows = clone(s.origin.rows)
	c.origin.members, c.origin.tokenMembers = clone(s.origin.members), clone(s.origin.tokenMembers)
	return &c
}

// clone differs from slices.Clone in that an empty copy shares no spare capacity.
func clone[T any](s []T) []T {
	if len(s) == 0 {
		return nil
	}
	c := make([]T, len(s))
	copy(c, s)
	return c
}

// Slice returns the text between two token offsets.
func (s *Sentence) Slice(start, end int) string { return s.Text[start-s.Offset : end-s.Offset] }

// LineOf returns the line of the file that has the sentence's token i.
func (s *Sentence) LineOf(i int) int {
	if s.origin.paragraph != "" && 0 <= i && i < len(s.Tokens) {
		before := min(max(0, s.Tokens[i].Start-s.Offset), len(s.Text))
		return s.Line + strings.Count(s.Text[:before], "\n")
	}
	for n, r := range s.origin.rows {
		if r.kind == tokenRow {
			i--
			if i < 0 {
				return s.Line + n
			}
		}
	}
	return s.Line
}

// Errorf returns a [ParseError] at the line of the sentence's token i.
func (s *Sentence) Errorf(i int, format string, args ...any) error {
	return &ParseError{File: s.File, Line: s.LineOf(i), Err: fmt.Errorf(format, args...)}
}

// StartsParagraph reports whether a CoNLL-U comment starts a paragraph or a document here.
func (s *Sentence) StartsParagraph() bool {
	return slices.ContainsFunc(s.origin.rows, func(r row) bool {
		return r.kind == passiveRow && hasAnyPrefix(strings.TrimLeft(r.text, "# "), "newpar", "newdoc")
	})
}

// NewSentence returns the sentence of the given words, joined by spaces. There
// may be fewer tags than words, or none.
func NewSentence(words, tags []string) *Sentence {
	s := &Sentence{Tokens: make([]Token, len(words))}
	for i, word := range words {
		s.Tokens[i].Form = word
		if i < len(tags) {
			s.Tokens[i].Tag = tags[i]
		}
	}
	s.join(" ")
	return s
}

// SourceOf returns a source that yields the given sentences.
func SourceOf(sentences ...*Sentence) Source {
	return func(yield func(*Sentence, error) bool) {
		for _, s := range sentences {
			if !yield(s, nil) {
				return
			}
		}
	}
}

// SurfaceTokens yields the tokens as the text writes them, each with the words
// that it holds: one, except in a multiword token.
func (s *Sentence) SurfaceTokens() iter.Seq2[Multiword, string] {
	return func(yield func(Multiword, string) bool) {
		multiwords := s.Multiwords
		for i := 0; i < len(s.Tokens); {
			m, form := Multiword{i, i + 1}, s.Tokens[i].Form
			if len(multiwords) > 0 && multiwords[0].Start == i {
				m, multiwords = multiwords[0], multiwords[1:]
				form = s.Slice(s.Tokens[i].Start, s.Tokens[m.End-1].End)
			}
			i = m.End
			if !yield(m, form) {
				return
			}
		}
	}
}
