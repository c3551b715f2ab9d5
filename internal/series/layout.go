package series

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A file's layout is worked out from its first lines with text, up to either of these sizes.
const headLines, headBytes = 40, 2 << 20

// A Layout says how a file is read.
type Layout struct {
	Headings   []string // of the columns that are read, if the file has a header
	HeaderLine int

	titles    int  // other lines of text above the data, which are passed over
	numbered  bool // the first row of data reads 0, 1, 2 above fractions, like a header from pandas
	separator byte
	columns   []int // from 0
	label     int   // or -1
	width     int   // the most cells that a row may have
	firstLine int   // of the data
	stamped   bool  // the first column is not read, and holds times or row numbers
}

func (l Layout) String() string {
	s := "1 column"
	if l.width > 1 {
		names := map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", ' ': "spaces"}
		s = fmt.Sprintf("%d of %d columns, separated by %s", len(l.columns), l.width, names[l.separator])
	}
	if l.Headings != nil {
		s += fmt.Sprintf(", with a header on line %d (%s)", l.HeaderLine, listed(l.Headings))
	}
	if l.titles > 0 {
		s += fmt.Sprintf("; the data begin on line %d", l.firstLine)
	}
	if l.numbered {
		s += fmt.Sprintf("; line %d is read as data, so give --header if it numbers the columns", l.firstLine)
	}
	return s
}

// Notable reports whether the layout rests on a choice that the user should hear of.
func (l Layout) Notable() bool { return l.titles > 0 || l.numbered }

// A row is a line of the head of a file, in cells.
type row struct {
	line    int
	cells   []string
	comment bool
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r row) numeric() bool { return !r.comment && slices.ContainsFunc(r.cells, looksNumeric) }

func (r row) countsFromZero() bool {
	for i, cell := range r.cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// find returns the column with a heading, or -1. Letter case matters only between rivals.
func (r row) find(heading string) int {
	heading = norm.NFC.String(heading)
	if i := slices.IndexFunc(r.cells, func(cell string) bool { return norm.NFC.String(cell) == heading }); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.cells, func(cell string) bool { return strings.EqualFold(norm.NFC.String(cell), heading) })
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

// isComment recognises a comment such as numpy writes. A spreadsheet's #N/A is none.
func isComment(line string) bool { return line == "#" || strings.HasPrefix(line, "# ") }

// separatorOf returns the first separator that most lines of the head have.
func (r *Reader) separatorOf(head []textio.Line) byte {
	if r.Separator != 0 {
		return r.Separator
	}
	// The later lines are the likelier to be data.
	data := head[len(head)/2:]
	most := func(holds func(line string) bool) bool {
		return 2*count(data, func(l textio.Line) bool { return holds(strings.TrimSpace(l.Text)) }) > len(data)
	}
	// divides is false for a separator inside quotes, and true for one before empty cells.
	divides := func(separator byte) bool {
		return most(func(line string) bool {
			return !slices.Equal(split(line, separator), split(line, wholeLine)) && line != string(separator)
		})
	}
	commaNumbers := func(line string) bool {
		return !slices.ContainsFunc(strings.Fields(line), func(cell string) bool {
			_, err := (&notation{decimal: ','}).parse(cell)
			return err != nil || cell[0] == ',' || cell[len(cell)-1] == ','
		})
	}
	switch {
	case most(func(line string) bool { _, known := r.Symbols.find(line); return known }):
		return wholeLine
	case divides('\t'):
		return '\t'
	case divides(';'):
		return ';'
	case divides(' ') && (!divides(',') || most(commaNumbers)):
		return ' '
	case !divides(',') || r.Kind != Symbols && most(commaNumbers) && r.oneColumn(head):
		return wholeLine
	}
	return ','
}

// oneColumn settles whether rows like 21,5 hold one number or two: one, if the
// user says so, or if some row or the heading has no comma.
func (r *Reader) oneColumn(head []textio.Line) bool {
	if r.Decimal != 0 || r.Dimensions > 1 || len(r.Columns) > 1 || r.LabelColumn != "" {
		return r.Decimal == ','
	}
	first := slices.IndexFunc(head, func(l textio.Line) bool { return looksNumeric(strings.TrimSpace(l.Text)) })
	if first > 0 {
		return !strings.Contains(head[first-1].Text, ",")
	}
	return r.Dimensions == 1 && slices.ContainsFunc(head, func(l textio.Line) bool { return !strings.Contains(l.Text, ",") })
}

// lay works out the layout from the head's lines with text, and returns the rows
// of data among them. With an error it returns the line at fault as firstLine.
func (r *Reader) lay(head []textio.Line) (l Layout, data []row, err error) {
	l = Layout{separator: r.separatorOf(head), label: -1, firstLine: head[0].Number}
	var rows []row
	for _, line := range head {
		comment := r.Kind != Symbols && isComment(line.Text) && (line.Text != "#" || r.Kind == Numbers)
		if comment {
			line.Text = line.Text[1:]
		}
		if cells := split(line.Text, l.separator); len(cells) > 0 {
			rows = append(rows, row{line.Number, cells, comment})
		}
	}
	columns, header, start, err := r.findHeader(rows)
	if data = rows[start:]; err != nil || len(data) == 0 {
		return l, nil, err
	}
	l.firstLine, l.titles, l.width = data[0].line, start, max(len(header.cells), len(data[0].cells))
	if err := l.pick(columns, r.LabelColumn, header); err != nil {
		return l, nil, err
	}
	l.numbered = header.cells == nil && len(data) > 1 && data[0].countsFromZero() && strings.ContainsAny(data[1].cell(0), ".,")
	l.stamped = l.label != 0 && !slices.Contains(l.columns, 0) && looksNumeric(data[0].cell(0))
	if header.cells != nil {
		l.HeaderLine, l.titles = header.line, start-1
		for _, column := range l.columns {
			l.Headings = append(l.Headings, header.cell(column))
		}
	}
	return l, data, r.settle(l, data)
}

// findHeader returns the columns to read, the header if any, and the first row of data.
func (r *Reader) findHeader(rows []row) (columns []string, header row, start int, err error) {
	if len(rows) == 0 {
		return nil, row{}, 0, nil
	}
	rowWith := func(headings []string) int {
		return slices.IndexFunc(rows, func(candidate row) bool {
			return !slices.ContainsFunc(headings, func(h string) bool { return candidate.find(h) < 0 })
		})
	}
	columns = r.Columns
	if len(columns) == 0 && len(r.Usual) > 0 && !slices.ContainsFunc(r.Usual, isIndex) && rowWith(r.Usual) >= 0 {
		columns = r.Usual
	}
	headings := slices.DeleteFunc(append(slices.Clone(columns), r.LabelColumn), func(c string) bool { return c == "" || isIndex(c) })
	at, width := -1, len(rows[len(rows)/2].cells)
	switch {
	case len(headings) > 0:
		if at = rowWith(headings); at < 0 {
			return nil, row{}, 0, fmt.Errorf("found no header with %s; the first row has %s", listed(headings), listed(rows[0].cells))
		}
	case r.Header:
		at = slices.IndexFunc(rows, func(candidate row) bool { return len(candidate.cells) >= width })
	case rows[len(rows)-1].numeric() && (r.Kind != Symbols || r.Symbols != nil || width > 1), r.Kind == Numbers:
		// Text above numbers is a title or a header.
		for ; start < len(rows)-1 && r.isText(rows[start], width); start++ {
			if len(rows[start].cells) >= width && (at < 0 || width == 1 || rows[at].comment) {
				at = start
			}
		}
		if at < 0 {
			return columns, row{}, start, nil
		}
		return columns, rows[at], start, nil
	default:
		return columns, row{}, 0, nil
	}
	return columns, rows[at], at + 1, nil
}

// isText reports whether a row above numbers cannot be data.
func (r *Reader) isText(candidate row, width int) bool {
	_, known := r.Symbols.find(candidate.cells[0])
	title := len(candidate.cells) != width && !looksNumeric(candidate.cells[0]) && !looksNumeric(candidate.cell(1))
	return !known && (title || !candidate.numeric())
}

func isIndex(column string) bool { return strings.Trim(column, "0123456789") == "" }

// pick finds the columns to read.
func (l *Layout) pick(columns []string, label string, header row) (err error) {
	find := func(column string) (int, error) {
		if !isIndex(column) {
			return header.find(column), nil
		}
		n, _ := strconv.Atoi(column)
		if n < 1 || n > l.width {
			return 0, fmt.Errorf("there is no column %q; the columns count from 1 to %d", column, l.width)
		}
		return n - 1, nil
	}
	if label != "" {
		if l.label, err = find(label); err != nil {
			return err
		}
	}
	for _, column := range columns {
		i, err := find(column)
		if err != nil {
			return err
		}
		if i == l.label || slices.Contains(l.columns, i) {
			return fmt.Errorf("column %s is picked twice", column)
		}
		l.columns = append(l.columns, i)
	}
	for i := range l.width {
		// pandas and R save row numbers in a first column without a heading.
		rowNumbers := i == 0 && header.cells != nil && header.cells[0] == ""
		if len(columns) == 0 && i != l.label && !rowNumbers {
			l.columns = append(l.columns, i)
		}
	}
	return nil
}

// settle fixes what the reader left open, and checks the layout against the rest.
func (r *Reader) settle(l Layout, data []row) error {
	n := len(l.columns)
	if n == 0 {
		return errors.New("found no column but the labels")
	}
	if r.Kind == Unknown {
		r.Kind = Symbols
		numeric := func(candidate row) bool {
			return slices.ContainsFunc(l.columns, func(c int) bool { return looksNumeric(candidate.cell(c)) })
		}
		if 2*count(data, numeric) > len(data) {
			r.Kind = Numbers
		}
	}
	if r.Kind == Symbols && r.Symbols == nil {
		r.Symbols = growingAlphabet(MaxSymbols)
	}
	if l.label >= 0 && r.Labels == nil {
		r.Labels = growingAlphabet(hmm.MaxStates)
	}
	switch {
	case r.Kind == Symbols && n > 1:
		return fmt.Errorf("found %d columns, expected one symbol a row; pick one with --columns, or give --separator tab if a row is one symbol", n)
	case n > hmm.MaxDimensions:
		return fmt.Errorf("found %d columns, and the limit is %d; each observation takes a row of its own", n, hmm.MaxDimensions)
	case r.Dimensions == 1 && n == 2 && l.separator == ',':
		return errors.New("found 2 columns, expected 1; pick one with --columns, or give --decimal comma if a row is one number")
	case r.Dimensions != 0 && n != r.Dimensions:
		return fmt.Errorf("found %d columns to read, expected %d; each observation takes a row, and --columns picks among its columns", n, r.Dimensions)
	}
	r.Dimensions = n
	return nil
}
