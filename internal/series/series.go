// Package series reads files of observations for hidden Markov models: one
// observation a row, a symbol or some numbers, and an empty row between sequences.
package series

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sort"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A Kind says what observations are.
type Kind int

const (
	Unknown Kind = iota // until the first file shows it
	Symbols
	Numbers
)

// A Reader reads any number of files that hold the same kind of observation. It
// fills in Kind, Dimensions and the alphabets from the first file, if they are unset.
type Reader struct {
	Kind       Kind
	Dimensions int
	Symbols    *Alphabet
	Labels     *Alphabet

	Encoding    string
	Columns     []string // headings or numbers from 1; by default all but the labels
	Usual       []string // headings that stand in for Columns in a file that has them all
	LabelColumn string
	Header      bool // the first full row is a header, whatever it holds
	Separator   byte // by default the file's commonest; a space stands for any run of white space
	Decimal     byte // by default the first decimal mark that the file shows

	// OnLayout, if set, is told how each file is being read.
	OnLayout func(file string, l Layout)
}

// A Sequence holds the observations of a sequence, or of a piece of one.
type Sequence struct {
	Symbols []int
	Points  [][]float64
	Labels  []int
	Ends    bool // no piece follows

	file string
	runs []run
}

// A run is a stretch of steps on consecutive lines.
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
func (s *Sequence) Len() int { return len(s.Symbols) + len(s.Points) }

// Locate turns the step of an [hmm.StepError] into a file and line.
func (s *Sequence) Locate(err error) error {
	at, ok := errors.AsType[*hmm.StepError](err)
	if !ok {
		return err
	}
	r := s.runs[sort.Search(len(s.runs), func(i int) bool { return s.runs[i].step > at.Step })-1]
	return &textio.Error{File: s.file, Line: r.line + at.Step - r.step, Err: at.Err}
}

// Pieces yields sequences in pieces of a fixed length, in constant memory. Each
// is valid until the next, and is located by steps from the start of its sequence.
func (r *Reader) Pieces(file string, in io.Reader) iter.Seq2[*Sequence, error] {
	return func(yield func(*Sequence, error) bool) {
		p := parser{Reader: r, piece: Sequence{file: file}, yield: yield}
		err := p.read(textio.Chunks(file, in, r.Encoding, textio.WholeLines))
		if err == nil && !p.found {
			err = fmt.Errorf("%s: found no observations", file)
		}
		if err != nil && err != errStopped {
			yield(nil, err)
		}
	}
}

// Sequences yields whole sequences, which the caller may keep.
func (r *Reader) Sequences(file string, in io.Reader) iter.Seq2[*Sequence, error] {
	return func(yield func(*Sequence, error) bool) {
		// Joining the pieces once, at the end, leaves far less garbage than appending.
		var symbols, labels [][]int
		var values [][]float64
		var runs []run
		steps := 0
		for piece, err := range r.Pieces(file, in) {
			if err != nil {
				yield(nil, err)
				return
			}
			symbols, labels = append(symbols, slices.Clone(piece.Symbols)), append(labels, slices.Clone(piece.Labels))
			values, runs = append(values, slices.Concat(piece.Points...)), append(runs, piece.runs...)
			if steps += piece.Len(); !piece.Ends {
				continue
			}
			s := &Sequence{Symbols: slices.Concat(symbols...), Labels: slices.Concat(labels...), Ends: true, file: file, runs: runs}
			if r.Kind == Numbers {
				s.Points = make([][]float64, 0, steps)
				for _, part := range values {
					s.Points = slices.AppendSeq(s.Points, slices.Chunk(part, r.Dimensions))
				}
			}
			symbols, labels, values, runs, steps = nil, nil, nil, nil, 0
			if !yield(s, nil) {
				return
			}
		}
	}
}

// Sort puts the alphabets that were gathered from the data into order, and
// renumbers the sequences to match, so that the order of files does not matter.
func (r *Reader) Sort(sequences []*Sequence) {
	symbols, labels := r.Symbols.sort(), r.Labels.sort()
	for _, s := range sequences {
		renumber(s.Symbols, symbols)
		renumber(s.Labels, labels)
	}
}

func renumber(values, newNumbers []int) {
	if newNumbers != nil {
		for i, old := range values {
			values[i] = newNumbers[old]
		}
	}
}

// StrayFirst returns the first symbol or label, if all others recur and it does
// not. That is the mark of a heading that was read as data.
func (r *Reader) StrayFirst(sequences []*Sequence) (string, bool) {
	stray := func(a *Alphabet, values func(*Sequence) []int) (string, bool) {
		if a == nil || len(a.Names) < 3 || len(values(sequences[0])) == 0 {
			return "", false
		}
		counts, first := make([]int, len(a.Names)), values(sequences[0])[0]
		for _, s := range sequences {
			for _, value := range values(s) {
				counts[value]++
			}
		}
		return a.Names[first], counts[first] == 1 && !slices.Contains(slices.Delete(counts, first, first+1), 1)
	}
	if name, ok := stray(r.Labels, func(s *Sequence) []int { return s.Labels }); ok {
		return name, true
	}
	return stray(r.Symbols, func(s *Sequence) []int { return s.Symbols })
}

// MayBeSymbols reports whether numbers look as much like symbols, such as the
// faces of a die: one column of a few different whole numbers.
func MayBeSymbols(sequences []*Sequence) bool {
	const few = 20
	seen := map[float64]bool{}
	for _, s := range sequences {
		for _, x := range s.Points {
			if seen[x[0]] = true; len(x) > 1 || !isWhole(x[0]) || len(seen) > few {
				return false
			}
		}
	}
	return len(seen) > 0
}
