package hmmreport

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/series"
)

// An inputTable is the input as it is printed again, with results added to each row.
type inputTable struct {
	layout    *series.Layout // of the current file
	header    []string       // of the first file
	delimiter records.Delimiter
	decimal   byte
	states    []string // the cell for each state
	scratch   records.Row
	held      []heldRow // of named sequences, whose rows may be mixed in the file
}

type heldRow struct {
	line int
	text string
}

// Rows prints the rows that a sequence was read from, in the order of its file. It
// adds the state on a path and, unless gamma is empty, the probability of each state.
func (p *Printer) Rows(s *series.Sequence, path []int, gamma hmm.Table) error {
	t := &p.table
	if s.Layout != t.layout {
		p.printHeldRows()
		if err := p.startTable(s, gamma.Len() > 0); err != nil {
			return err
		}
	}
	p.sequences++
	if p.sequences > 1 && s.Name == "" {
		p.out.WriteByte('\n')
	}
	var line []byte
	for step, state := range path {
		line = p.appendInput(line[:0], s, step)
		line = append(append(line, byte(t.delimiter)), t.states[state]...)
		if gamma.Len() > 0 {
			for _, x := range gamma.Row(step) {
				line = appendProbability(append(line, byte(t.delimiter)), x, t.decimal)
			}
		}
		line = append(line, '\n')
		if s.Name != "" && !s.Layout.Characters {
			t.held = append(t.held, heldRow{s.Line(step), string(line)})
		} else {
			p.out.Write(line)
		}
	}
	return nil
}

func (p *Printer) printHeldRows() {
	slices.SortFunc(p.table.held, func(a, b heldRow) int { return cmp.Compare(a.line, b.line) })
	for _, row := range p.table.held {
		p.out.WriteString(row.text)
	}
	p.table.held = nil
}

// startTable prints the header for the first file, and checks that a later file fits under it.
func (p *Printer) startTable(s *series.Sequence, probabilities bool) error {
	t, l := &p.table, s.Layout
	header, delimiter := p.inputHeader(l), l.Delimiter
	switch {
	case l.Characters:
		delimiter = '\t'
	case delimiter == records.WholeLine && l.Decimal == ',':
		delimiter = ';'
	case delimiter == records.WholeLine:
		delimiter = ','
	}
	if t.layout != nil {
		if !slices.Equal(header, t.header) || delimiter != t.delimiter {
			return fmt.Errorf("%s: its columns or delimiter differ from those of %s, so their rows cannot make one table", l.File, t.layout.File)
		}
		t.layout = l
		return nil
	}
	*t = inputTable{layout: l, header: header, delimiter: delimiter, decimal: '.'}
	if l.Decimal == ',' && delimiter != ',' {
		t.decimal = ','
	}
	for _, name := range p.model.States {
		t.states = append(t.states, string(records.AppendText(nil, name, delimiter)))
	}
	state := "state"
	for slices.ContainsFunc(header, func(heading string) bool { return strings.EqualFold(heading, state) }) {
		state = "hmm_" + state
	}
	header = append(slices.Clone(header), state)
	if probabilities {
		header = append(header, headings("P("+state+"=%s)", p.model.States)...)
	}
	cells := make([][]byte, len(header))
	for i, heading := range header {
		switch {
		case heading == "" && delimiter == records.Spaces:
			cells[i] = []byte(`""`)
		case i < len(l.Header): // the file's own, like its rows
			cells[i] = records.AppendCell(nil, heading, delimiter)
		default:
			cells[i] = records.AppendText(nil, heading, delimiter)
		}
	}
	p.out.Write(append(bytes.Join(cells, []byte{byte(delimiter)}), '\n'))
	return nil
}

// inputHeader returns a heading for every column of a file, and makes up those that it lacks.
func (p *Printer) inputHeader(l *series.Layout) []string {
	if l.Characters {
		return []string{"sequence", "position", "symbol"}
	}
	header := slices.Clone(l.Header)
	for len(header) < l.Width {
		name := "column" + strconv.Itoa(len(header)+1)
		if r := slices.Index(l.Observed, len(header)); r >= 0 {
			name = columnNames(p.model)[r]
		}
		header = append(header, name)
	}
	return header
}

// appendInput appends a row as it was written, but with exactly as many cells as the header.
func (p *Printer) appendInput(line []byte, s *series.Sequence, step int) []byte {
	t, l := &p.table, s.Layout
	if l.Characters {
		line = records.AppendText(line, cmp.Or(s.Name, strconv.Itoa(p.sequences)), '\t')
		line = strconv.AppendInt(append(line, '\t'), int64(step+1), 10)
		return records.AppendText(append(line, '\t'), p.model.Symbols[s.Symbols[step]], '\t')
	}
	text := s.Rows[step]
	_, _ = t.scratch.Cut(text, l.Delimiter) // the reader took a stray quote for a character, and so does this
	cells := t.scratch.Cells
	switch l.Delimiter {
	case records.WholeLine:
		cell := strings.TrimSpace(cells[0])
		if strings.ContainsAny(cell, `"`+string(t.delimiter)) {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		return append(line, cell...)
	case records.Spaces:
		return append(append(line, strings.TrimSpace(text)...), strings.Repeat(` ""`, max(0, l.Width-len(cells)))...)
	}
	for range len(cells) - l.Width { // these are empty
		text = text[:strings.LastIndexByte(text, byte(l.Delimiter))]
	}
	line = append(line, text...)
	for range l.Width - len(cells) {
		line = append(line, byte(l.Delimiter))
	}
	return line
}
