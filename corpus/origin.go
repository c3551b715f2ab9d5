package corpus

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/records"
)

// origin keeps what a writer needs to give back the input with new tags.
type origin struct {
	file *file // nil if the sentence was not read
	rank int   // among the best taggings, while one of those is written

	rows   []row // CoNLL-U and columns
	closed bool  // the last row ends the sentence, with no empty line after it

	// JSON: the members that are not ours, of the object and of its tokens.
	members, tokenMembers []member
	tokenCount            int // when they were read

	// The raw text that the sentence is part of, and where that starts.
	paragraph       string
	paragraphOffset int
	record          *record
}

func (o *origin) format() Format {
	if o.file == nil {
		return ""
	}
	return o.file.format.name
}

// A row is a line of CoNLL-U or columns.
type row struct {
	text string
	form string // of its token, as it was read
	kind rowKind
}

type rowKind uint8

const (
	passiveRow rowKind = iota // such as a comment
	filledRow                 // no token, but it gets a cell in an added column
	tokenRow
)

func (o *origin) addRow(text string, kind rowKind) *row {
	o.rows = append(o.rows, row{})
	r := &o.rows[len(o.rows)-1]
	r.text, r.kind = text, kind
	return r
}

// A member is one of a JSON object.
type member struct {
	key, value string // the value as it is written
	token      int    // the index of the token that has it, if one does
}

// A record is a text that is tagged in several sentences or pieces, and written as one row
// or object. Those share it, and must be written in order.
type record struct {
	text       string
	start, end int      // of the text without the white space around it
	members    []member // of its object
	row        records.Row
	gathered   []byte // output that has to wait for the last sentence
}

func newRecord(text string) *record {
	end := len(strings.TrimRightFunc(text, tokenize.IsSpace))
	return &record{text: text, start: end - len(strings.TrimLeftFunc(text[:end], tokenize.IsSpace)), end: end}
}

// edges reports whether the sentence is the first, and the last, of what is written as one.
func (s *Sentence) edges() (first, last bool) {
	if r := s.origin.record; r != nil {
		return s.Offset <= r.start, s.Offset+len(s.Text) >= r.end
	}
	return !s.Resumes, !s.Continues
}

// fitsRows reports whether the sentence has as many tokens as when its rows were read.
func (s *Sentence) fitsRows() bool {
	n := 0
	for i := range s.origin.rows {
		if s.origin.rows[i].kind == tokenRow {
			n++
		}
	}
	return n == len(s.Tokens)
}

// fitted returns s or, if its tokens were changed and no longer fit its text, a copy
// with the text that they make.
func (s *Sentence) fitted() *Sentence {
	if s.fitsText() {
		return s
	}
	c := s.Clone()
	c.Multiwords, c.origin = nil, origin{members: s.origin.members, rank: s.origin.rank}
	c.join(" ")
	return c
}

func (s *Sentence) fitsText() bool {
	next := 0
	for _, m := range s.Multiwords {
		if m.Start < next || m.End <= m.Start || m.End > len(s.Tokens) {
			return false
		}
		next = m.End
	}
	multiwords, earliest := s.Multiwords, 0
	for i := range s.Tokens {
		t := &s.Tokens[i]
		start, end := t.Start-s.Offset, t.End-s.Offset
		if start < earliest || end < start || end > len(s.Text) {
			return false
		}
		earliest = start
		if len(multiwords) > 0 && i >= multiwords[0].End {
			multiwords = multiwords[1:]
		}
		if s.Text[start:end] != t.Form && (len(multiwords) == 0 || i < multiwords[0].Start) {
			return false
		}
	}
	return true
}
