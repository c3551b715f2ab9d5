// Package series reads files of observations for hidden Markov models: one
// observation a row, a symbol or some numbers, and a blank line between sequences.
package series

import (
	"errors"
	"io"
	"iter"
	"sort"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// Errors that another setting of the [Reader] may cure.
var (
	ErrDecimalMark  = errors.New("whose mark may be for decimals or thousands")
	ErrTextColumn   = errors.New("expected a number")
	ErrManySymbols  = errors.New("expected one symbol a row")
	ErrDecimalComma = errors.New("found 2 columns, expected 1")
	ErrDimensions   = errors.New("each observation takes a row")
	ErrCharacters   = errors.New("it looks like a line of symbols")
)

var errNotNumber = errors.New("expected a number")
var errStopped = errors.New("the caller wants no more")

// A Kind says what observations are.
type Kind int

const (
	Unknown Kind = iota // until the first file shows it
	Symbols
	Numbers
)

// Columns gives columns their roles. Each is a heading, or a number from 1.
type Columns struct {
	Observed              []string // by default, all that have no other role and hold no dates or times
	Label, Sequence, Time string
}

// A Reader reads any number of files that hold the same kind of observation. It
// fills in Kind, Dimensions and the alphabets from the first file, if they are unset.
type Reader struct {
	Kind            Kind
	Dimensions      int
	Symbols, Labels *Alphabet

	Encoding   string
	Columns    Columns
	Usual      Columns           // headings that stand in for an unset Observed or Sequence, in a file that has them
	Header     bool              // the first full row is a header, whatever it holds
	Delimiter  records.Delimiter // by default the file's own
	Decimal    byte              // by default the first decimal mark that the file shows
	Characters bool              // each character is a symbol, and each line or FASTA record a sequence

	KeepRows, KeepTimes bool
}

// A Sequence holds the observations of a sequence, or of a piece of one.
type Sequence struct {
	Layout  *Layout // of its file
	Name    string  // if the file gives one
	Symbols []int
	Points  [][]float64 // with NaN for a missing value
	Labels  []int
	Rows    []string // as written, if they are kept
	Times   []string // likewise, and if the file has any
	Missing int      // values in Points
	Ends    bool     // no piece follows

	before int       // steps in earlier pieces
	values []float64 // the memory of Points
	runs   []run
}

// A run is a stretch of steps on consecutive lines or, if they are characters, on one.
type run struct{ step, line int }

// An Observation is a symbol or a point.
type Observation interface{ int | []float64 }

// Observations returns the symbols or the points of s.
func Observations[O Observation](s *Sequence) []O {
	if symbols, ok := any(s.Symbols).([]O); ok {
		return symbols
	}
	return any(s.Points).([]O)
}

// Len returns the number of observations.
func (s *Sequence) Len() int { return len(s.Symbols) + len(s.values)/len(s.Layout.Observed) }

// Line returns the line of a step, which counts from the start of the whole sequence.
func (s *Sequence) Line(step int) int {
	r := s.runs[sort.Search(len(s.runs), func(i int) bool { return s.runs[i].step > step })-1]
	if s.Layout.Characters {
		return r.line
	}
	return r.line + step - r.step
}

// Locate turns the step of an [hmm.StepError] into a file and line.
func (s *Sequence) Locate(err error) error {
	var at *hmm.StepError
	if errors.As(err, &at) {
		return &textio.Error{File: s.Layout.File, Line: s.Line(at.Step), Err: at.Err}
	}
	return err
}

// Pieces yields sequences in pieces, each valid until the next. That takes constant
// memory, unless a column names the sequences: their rows may be mixed, so they come whole.
func (r *Reader) Pieces(file string, in io.Reader) iter.Seq2[*Sequence, error] {
	return r.read(file, in, false)
}

// Sequences yields whole sequences, which the caller may keep.
func (r *Reader) Sequences(file string, in io.Reader) iter.Seq2[*Sequence, error] {
	return r.read(file, in, true)
}
