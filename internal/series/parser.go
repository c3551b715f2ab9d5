package series

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// pieceSteps is fixed, so that how a file arrives cannot change how sums over it are rounded.
const pieceSteps = 1024

// A parser reads one file.
type parser struct {
	reader   *Reader
	layout   *Layout // without Observed until the data begin
	yield    func(*Sequence, error) bool
	whole    bool // sequences are not cut into pieces
	notation notation
	targets  []int // each column's place in a point, or -1; nil if no row can be read quickly
	cache    symbolCache
	record   string // the name of the current FASTA record

	current   *Sequence
	open      []*Sequence // current, and the others since the last blank line
	byName    map[string]*Sequence
	lastLine  int   // of the last observation
	emptyRows []int // the lines of those since then
}

func (r *Reader) read(file string, in io.Reader, whole bool) iter.Seq2[*Sequence, error] {
	return func(yield func(*Sequence, error) bool) {
		p := &parser{reader: r, layout: &Layout{File: file}, yield: yield, whole: whole, byName: map[string]*Sequence{}}
		if err := p.readFile(in); err != nil && err != errStopped {
			yield(nil, err)
		}
	}
}

func (p *parser) readFile(in io.Reader) error {
	cut, read := p.cutRows, p.readRows
	if p.reader.Characters {
		cut, read = cutCharacters, p.readCharacters
	}
	for chunk, err := range textio.Chunks(p.layout.File, in, p.reader.Encoding, cut) {
		if err == nil {
			err = read(chunk)
		}
		if err != nil {
			return err
		}
	}
	if p.lastLine == 0 {
		return fmt.Errorf("%s: found no observations", p.layout.File)
	}
	return p.endSequences()
}

// cutRows makes the first chunk long enough to show the layout.
func (p *parser) cutRows(data []byte, atEOF bool) int {
	d, first := p.layout.Delimiter, p.layout.Observed == nil
	switch {
	case first && !atEOF && len(data) < headBytes && bytes.Count(data, []byte("\n")) < 4*headRows:
		return 0
	case bytes.IndexByte(data, '"') < 0:
		return textio.WholeLines(data, atEOF)
	case first:
		d = p.reader.delimiter(textio.Chunk{Text: string(data)})
	}
	return records.WholeRows(string(data), d, atEOF)
}

func (p *parser) readRows(chunk textio.Chunk) error {
	if p.layout.Observed == nil { // the layout keeps strings from this chunk
		if err := p.readHead(chunk); err != nil || p.layout.Observed == nil {
			return err
		}
	} else if !p.reader.KeepRows && !p.reader.KeepTimes {
		defer chunk.Release()
	}
	var r row
	for line, text := chunk.Line, chunk.Text; ; line += r.Lines {
		if p.targets != nil && p.current != nil && p.lastLine == line-1 {
			text = p.readQuickly(text)
			line = p.lastLine + 1
		}
		if text == "" {
			return nil
		}
		text = r.cut(text, line, p.layout.Delimiter)
		if err := p.readRow(&r); err != nil {
			return err
		}
	}
}

// readRow defines how a row is read. readQuickly only does the same faster.
func (p *parser) readRow(r *row) error {
	l := p.layout
	switch {
	case r.line < l.FirstLine || p.reader.Kind == Numbers && isComment(r.Text):
		return nil
	case l.isBlank(r):
		return p.endSequences()
	case r.width == 0 && l.Width > 1:
		p.emptyRows = append(p.emptyRows, r.line)
		return nil
	case p.current == nil: // spreadsheets pad their data with empty rows, so those count only between observations
		p.emptyRows = nil
	}
	for _, line := range p.emptyRows {
		l.EmptyRow = cmp.Or(l.EmptyRow, line)
		if err := p.addRow(&row{Row: records.Row{Cells: make([]string, l.Width)}, line: line}); err != nil {
			return err
		}
	}
	p.emptyRows = nil
	return p.fault(r.line, p.addRow(r))
}

func (p *parser) addRow(r *row) error {
	l, name := p.layout, r.cell(p.layout.Sequence)
	switch {
	case r.width > l.Width || len(r.Cells) <= slices.Max(l.Observed):
		return fmt.Errorf("found %d columns, expected %d", max(r.width, min(len(r.Cells), l.Width)), l.Width)
	case (l.stamped || l.Sequence == 0) && isSummary(r.Cells[0]) && (l.stamped || l.timeOf(r) == ""):
		return fmt.Errorf("found the row %q, expected an observation; remove it", r.Cells[0])
	case l.Sequence >= 0 && name == "":
		return fmt.Errorf("found nothing in column %d, expected the name of a sequence", l.Sequence+1)
	}
	s, err := p.nextStep(norm.NFC.String(name), r.line)
	if err != nil {
		return err
	}
	if p.reader.KeepRows {
		s.Rows = append(s.Rows, r.Text)
	}
	if p.reader.KeepTimes && l.Times != nil {
		s.Times = append(s.Times, l.timeOf(r))
	}
	if l.label >= 0 {
		s.Labels, err = p.reader.Labels.add(s.Labels, "label", r.cell(l.label))
		if err != nil {
			return err
		}
	}
	if p.reader.Kind == Symbols {
		s.Symbols, err = p.reader.Symbols.add(s.Symbols, "symbol", r.Cells[l.Observed[0]])
		return err
	}
	for _, column := range l.Observed {
		x, err := p.notation.parse(r.Cells[column])
		switch {
		case err == errNotNumber && r.line == l.FirstLine && l.Width > 1 && p.reader.Usual.Observed == nil:
			return fmt.Errorf("found %.40q in column %d, %w", r.Cells[column], column+1, ErrTextColumn)
		case err != nil && l.Width > 1:
			return fmt.Errorf("found %.40q in column %d, %w", r.Cells[column], column+1, err)
		case err != nil:
			return fmt.Errorf("found %.40q, %w", r.Cells[column], err)
		case math.IsNaN(x):
			s.Missing++
		}
		s.values = append(s.values, x)
	}
	return nil
}

// nextStep makes the named sequence current, and ready for an observation on the given line.
func (p *parser) nextStep(name string, line int) (*Sequence, error) {
	s, follows := p.current, line == p.lastLine+1 && !p.layout.Characters
	if s == nil || s.Name != name {
		s, follows = p.byName[name], false
	}
	if s == nil {
		s = &Sequence{Layout: p.layout, Name: strings.Clone(name)}
		p.open = append(p.open, s)
		p.byName[s.Name] = s
	}
	p.current, p.lastLine = s, line
	if s.Len() == pieceSteps && !p.whole {
		if err := p.emit(s); err != nil {
			return nil, err
		}
		*s = Sequence{Layout: s.Layout, Name: s.Name, before: s.before + pieceSteps, Symbols: s.Symbols[:0], Points: s.Points[:0], values: s.values[:0]}
	}
	if !follows || s.runs == nil {
		s.runs = append(s.runs, run{s.before + s.Len(), line})
	}
	return s, nil
}

func (p *parser) endSequences() error {
	for _, s := range p.open {
		s.Ends = true
		delete(p.byName, s.Name)
		if err := p.emit(s); err != nil {
			return err
		}
	}
	p.current, p.emptyRows = nil, nil
	p.open = p.open[:0]
	return nil
}

func (p *parser) emit(s *Sequence) error {
	d := len(p.layout.Observed)
	s.Points = slices.AppendSeq(slices.Grow(s.Points, len(s.values)/d), slices.Chunk(s.values, d))
	if !p.yield(s, nil) {
		return errStopped
	}
	return nil
}

// fault adds the line to an error, if there is one.
func (p *parser) fault(line int, err error) error {
	if err == nil || err == errStopped {
		return err
	}
	return &textio.Error{File: p.layout.File, Line: line, Err: err}
}
