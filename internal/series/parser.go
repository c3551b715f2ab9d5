package series

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// pieceSteps is the length of a full piece. It is fixed, so that how a file
// arrives cannot change how sums over it are rounded.
const pieceSteps = 1024

var errStopped = errors.New("the caller wants no more")

// A parser reads one file.
type parser struct {
	*Reader
	yield func(*Sequence, error) bool

	head     []textio.Line // the lines with text, until the layout is known
	headSize int
	laid     bool
	layout   Layout
	notation notation
	quick    quickRows

	piece    Sequence
	before   int       // steps of the sequence in earlier pieces
	lastLine int       // of the last observation
	values   []float64 // the memory of piece.Points
	found    bool
}

func (p *parser) read(chunks iter.Seq2[textio.Chunk, error]) error {
	for chunk, err := range chunks {
		if err != nil {
			return err
		}
		partOfHead := !p.laid // the layout keeps strings from such a chunk
		for number, rest := chunk.Line, chunk.Text; rest != ""; number++ {
			if p.laid && p.lastLine == number-1 {
				steps := p.piece.Len()
				rest = p.readQuickly(rest)
				number += p.piece.Len() - steps
				if p.lastLine = number - 1; rest == "" {
					break
				}
			}
			line := textio.Line{Number: number}
			line.Text, rest = textio.CutLine(rest)
			if err := p.take(line); err != nil {
				return err
			}
		}
		if !partOfHead {
			chunk.Release()
		}
	}
	if !p.laid && len(p.head) > 0 {
		if err := p.readHead(); err != nil {
			return err
		}
	}
	return p.flush(true)
}

func (p *parser) take(line textio.Line) error {
	if p.laid {
		return p.readLine(line)
	}
	if strings.TrimSpace(line.Text) != "" {
		p.head, p.headSize = append(p.head, line), p.headSize+len(line.Text)
	}
	if len(p.head) == headLines || p.headSize > headBytes {
		return p.readHead()
	}
	return nil
}

// readHead settles the layout, and then reads the lines that were held back.
func (p *parser) readHead() error {
	layout, data, err := p.lay(p.head)
	if err != nil {
		return p.fault(layout.firstLine, err)
	}
	if len(data) == 0 {
		p.head, p.headSize = nil, 0
		return nil
	}
	p.layout, p.laid, p.quick = layout, true, newQuickRows(layout)
	p.notation = notation{p.Decimal, p.Decimal != 0, layout.separator == ';'}
	if p.Kind == Numbers {
		for _, row := range data { // a later number may show which mark the first has
			for _, column := range layout.columns {
				_, _ = p.notation.parse(row.cell(column))
			}
		}
	}
	if p.OnLayout != nil {
		p.OnLayout(p.piece.file, layout)
	}
	for i, line := range p.head {
		if line.Number < layout.firstLine {
			continue
		}
		if i > 0 && line.Number > p.head[i-1].Number+1 {
			if err := p.flush(true); err != nil {
				return err
			}
		}
		if err := p.readLine(line); err != nil {
			return err
		}
	}
	return nil
}

// readLine defines how a line is read. readQuickly only does the same faster.
func (p *parser) readLine(line textio.Line) error {
	if p.Kind == Numbers && isComment(line.Text) {
		return nil
	}
	r := row{cells: split(line.Text, p.layout.separator)}
	if len(r.cells) == 0 {
		return p.flush(true)
	}
	if p.piece.Len() == pieceSteps {
		if err := p.flush(false); err != nil {
			return err
		}
	}
	if p.piece.Len() == 0 || line.Number != p.lastLine+1 {
		p.piece.runs = append(p.piece.runs, run{p.before + p.piece.Len(), line.Number})
	}
	p.lastLine, p.found = line.Number, true
	if err := p.readRow(r); err != nil {
		return p.fault(line.Number, err)
	}
	return nil
}

func (p *parser) readRow(r row) error {
	l := &p.layout
	if len(r.cells) > l.width {
		return fmt.Errorf("found %d columns, expected %d", len(r.cells), l.width)
	}
	if l.stamped && isSummary(r.cells[0]) {
		return fmt.Errorf("found the row %q, expected an observation; remove it", r.cells[0])
	}
	if l.label >= 0 {
		label, err := p.Labels.number("label", r.cell(l.label))
		if err != nil {
			return err
		}
		p.piece.Labels = append(p.piece.Labels, label)
	}
	if p.Kind == Symbols {
		symbol, err := p.Symbols.number("symbol", r.cell(l.columns[0]))
		p.piece.Symbols = append(p.piece.Symbols, symbol)
		return err
	}
	point := p.nextPoint()
	for i, column := range l.columns {
		var err error
		if point[i], err = p.notation.parse(r.cell(column)); err != nil {
			return p.describe(r, column, err)
		}
	}
	p.piece.Points = append(p.piece.Points, point)
	return nil
}

func (p *parser) describe(r row, column int, err error) error {
	switch {
	case column >= len(r.cells):
		return fmt.Errorf("found %d columns, expected %d", len(r.cells), p.layout.width)
	case p.layout.width == 1:
		return fmt.Errorf("found %.40q, %w", r.cells[column], err)
	case err == errNotANumber && p.before+p.piece.Len() == 0 && len(p.layout.columns) == p.layout.width:
		err = fmt.Errorf("%w; --columns picks the columns to read", err)
	}
	return fmt.Errorf("found %.40q in column %d, %w", r.cells[column], column+1, err)
}

// nextPoint returns room for the next point of the piece.
func (p *parser) nextPoint() []float64 {
	from := len(p.piece.Points) * p.Dimensions
	// Earlier points keep the old memory if this moves it.
	p.values = slices.Grow(p.values[:from], p.Dimensions)[:from+p.Dimensions]
	return p.values[from:]
}

func (p *parser) flush(ends bool) error {
	s := &p.piece
	if s.Len() == 0 {
		return nil
	}
	if s.Ends = ends; !p.yield(s, nil) {
		return errStopped
	}
	if p.before += s.Len(); ends {
		p.before = 0
	}
	s.Symbols, s.Points, s.Labels, s.runs = s.Symbols[:0], s.Points[:0], s.Labels[:0], s.runs[:0]
	return nil
}

func (p *parser) fault(line int, err error) error {
	return &textio.Error{File: p.piece.file, Line: line, Err: err}
}
