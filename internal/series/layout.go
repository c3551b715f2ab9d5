package series

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A file's layout is worked out from its head: its first rows with text, up to either of these sizes.
const headRows, headBytes = 40, 2 << 20

// A Layout says how a file is read. Its columns count from 0.
type Layout struct {
	File       string
	Characters bool // it has no rows or columns
	Delimiter  records.Delimiter
	Decimal    byte     // 0 if the head does not show it
	Width      int      // the most cells that a row may have
	Header     []string // nil if there is none
	Observed   []int
	Sequence   int      // the column that names the sequences, or -1
	Times      []int    // the columns that say when, such as a date and a time of day
	FirstTimes []string // what they hold in the first rows

	HeaderLine, FirstLine int  // the latter of the data
	Titles                bool // other text above the data was passed over
	MayNumberColumns      bool // the first row of data reads 0, 1, 2 above fractions, like a header from pandas
	EmptyRow              int  // the line of the first row of bare delimiters that was read as an observation

	label       int  // or -1
	stamped     bool // the first column is not read, and holds times or row numbers
	onlyNumbers bool // no column holds dates, names or labels
}

// Headings returns those of the given columns, which are empty if the file has no header.
func (l *Layout) Headings(columns []int) []string { return pick(l.Header, columns) }

func (l *Layout) timeOf(r *row) string { return strings.Join(pick(r.Cells, l.Times), " ") }

// isBlank tells a blank line from a missing observation, which pandas writes as a row of
// empty cells. In a table with dates or names, an observation would have those.
func (l *Layout) isBlank(r *row) bool {
	return r.width == 0 && (!l.onlyNumbers || len(r.Cells) != l.Width || l.Width == 1 && strings.TrimSpace(r.Text) == "")
}

// most reports whether something holds for more than half of the items.
func most[T any](items []T, holds func(T) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(items), holds)) < len(items)
}

// head returns the first rows that have text. Comments are among them, since one may be the header.
func (r *Reader) head(chunk textio.Chunk, d records.Delimiter) (rows []row) {
	for line, text := chunk.Line, chunk.Text; text != "" && len(rows) < headRows; {
		var next row
		first, _ := textio.CutLine(text)
		next.comment = r.Kind != Symbols && isComment(first) && (first != "#" || r.Kind == Numbers)
		if next.comment {
			text = text[strings.IndexByte(text, '#')+1:]
		}
		text = next.cut(text, line, d)
		line += next.Lines
		if !isNumeric(next.Cells) { // empty cells above text are spacing, and no missing values
			rows = slices.DeleteFunc(rows, func(above row) bool { return above.width == 0 })
		}
		if next.width > 0 || next.Text == `""` && r.Kind != Symbols {
			rows = append(rows, next)
		}
	}
	return rows
}

// delimiter settles what [records.Find] cannot, since it depends on what cells mean:
// whether rows are divided by spaces, or not at all.
func (r *Reader) delimiter(chunk textio.Chunk) records.Delimiter {
	head := r.head(chunk, records.WholeLine)
	var lines []string
	for _, h := range head {
		if h.Text != "," && h.Text != ";" { // a symbol, or two empty cells
			lines = append(lines, h.Text)
		}
	}
	lines = lines[len(lines)/2:] // the likelier to be data
	sample := strings.Join(lines, "\n")
	if !slices.ContainsFunc(head, func(h row) bool { return strings.Contains(h.Cells[0], "\t") }) {
		sample = strings.ReplaceAll(sample, "\t", "") // they are only padding
	}
	found, _ := records.Find(sample)
	switch commas := most(lines, records.Delimiter(',').Divides); {
	case r.Delimiter != 0:
		return r.Delimiter
	case most(lines, func(line string) bool { _, known := r.Symbols.find(strings.TrimSpace(line)); return known }):
		return records.WholeLine
	case found != ',' && most(lines, found.Divides):
		return found
	case most(lines, records.Spaces.Divides) && (!commas || most(lines, hasDecimalCommas)):
		return records.Spaces
	case !commas || r.Kind != Symbols && most(lines, hasDecimalCommas) && r.isOneColumn(head):
		return records.WholeLine
	}
	return ','
}

// isOneColumn settles whether rows like 21,5 hold one number or two: one, if the
// user says so, or if some row or the heading has no comma.
func (r *Reader) isOneColumn(head []row) bool {
	if c := r.Columns; r.Decimal != 0 || r.Dimensions > 1 || len(c.Observed) > 1 || c.Label+c.Sequence+c.Time != "" {
		return r.Decimal == ','
	}
	noComma := func(h row) bool { return !strings.Contains(h.Text, ",") }
	if first := slices.IndexFunc(head, func(h row) bool { return !h.comment && isNumeric(h.Cells) }); first > 0 {
		return noComma(head[first-1])
	}
	return r.Dimensions == 1 && slices.ContainsFunc(head, noComma)
}

// readHead works out the layout, unless the chunk has no data.
func (p *parser) readHead(chunk textio.Chunk) error {
	r, l := p.reader, p.layout
	l.Delimiter = r.delimiter(chunk)
	head := r.head(chunk, l.Delimiter)
	if len(head) == 0 {
		return nil
	}
	exported := recogniseRowNames(head)
	columns := r.Columns
	if columns.Observed == nil && rowWith(head, r.Usual.Observed...) >= 0 {
		columns.Observed = r.Usual.Observed
	}
	if columns.Sequence == "" && rowWith(head, r.Usual.Sequence) >= 0 {
		columns.Sequence = r.Usual.Sequence
	}
	header, data, err := r.findHeader(head, columns, r.Header || exported)
	if err != nil || len(data) == 0 {
		return p.fault(head[0].line, err)
	}
	first := data[0]
	l.FirstLine, l.Width = first.line, max(header.width, first.width, 1)
	l.Titles = len(head)-len(data) > min(header.width, 1)
	if header.width > 0 {
		l.Header, l.HeaderLine = header.Cells[:header.width], header.line
	} else if slices.ContainsFunc(data, func(later row) bool { return later.width == len(first.Cells) }) {
		l.Width = max(l.Width, len(first.Cells)) // its last values are missing
	}
	if err := cmp.Or(l.assign(columns, header, data), r.settle(l, data)); err != nil {
		return p.fault(first.line, err)
	}
	p.prepare(data)
	return nil
}

// prepare learns from the first rows of data how to read them all.
func (p *parser) prepare(data []row) {
	r, l := p.reader, p.layout
	first := data[0]
	l.MayNumberColumns = l.Header == nil && slices.Equal(first.Cells[:first.width], hmmfile.Numbered(l.Width)) &&
		slices.ContainsFunc(data, func(later row) bool { return strings.ContainsAny(later.cell(0), ".,") })
	l.stamped = l.label != 0 && l.Sequence != 0 && !slices.Contains(l.Observed, 0) && looksNumeric(first.cell(0))
	l.onlyNumbers = r.Kind == Numbers && l.label < 0 && l.Sequence < 0 && l.Times == nil && !l.stamped &&
		!slices.ContainsFunc(first.Cells, func(cell string) bool { return cell != "" && !looksNumeric(cell) })
	p.notation = notation{r.Decimal, r.Decimal != 0, l.Delimiter == ';'}
	for _, later := range data {
		l.FirstTimes = append(l.FirstTimes, l.timeOf(&later))
		for _, cell := range pick(later.Cells, l.Observed) {
			_, _ = p.notation.parse(cell) // a later number may show which mark the first has
		}
	}
	l.Decimal = p.notation.decimal
	p.whole = p.whole || l.Sequence >= 0
	if l.label < 0 && l.Sequence < 0 && !r.KeepRows && !(r.KeepTimes && l.Times != nil) && (r.Kind == Numbers || l.Width == 1) {
		for column := range l.Width {
			p.targets = append(p.targets, slices.Index(l.Observed, column))
		}
	}
}

func isIndex(column string) bool { return strings.Trim(column, "0123456789") == "" }

// rowWith returns the first row that has all the headings, or -1.
func rowWith(head []row, headings ...string) int {
	return slices.IndexFunc(head, func(candidate row) bool {
		return !slices.ContainsFunc(headings, func(h string) bool { return isIndex(h) || candidate.find(h) < 0 })
	})
}

// findHeader returns the header, which is empty if there is none, and the rows of data.
func (r *Reader) findHeader(head []row, columns Columns, certain bool) (header row, data []row, err error) {
	headings := slices.DeleteFunc(append([]string{columns.Label, columns.Sequence, columns.Time}, columns.Observed...), isIndex)
	width := slices.MaxFunc(head[len(head)/2:], func(a, b row) int { return a.width - b.width }).width
	at := rowWith(head, headings...)
	if certain && len(headings) == 0 {
		at = slices.IndexFunc(head, func(candidate row) bool { return candidate.width >= width })
	}
	switch {
	case at < 0:
		return row{}, nil, fmt.Errorf("found no header with %s; the first row has %s", Listed(headings), Listed(head[0].Cells[:head[0].width]))
	case certain || len(headings) > 0:
		return head[at], head[at+1:], nil
	case r.Kind != Numbers && !(isNumeric(head[len(head)-1].Cells) && (r.Kind != Symbols || r.Symbols != nil || width > 1)):
		return row{}, head, nil
	}
	// Text above numbers is a title or a header.
	for data = head; len(data) > 1 && r.isText(data[0], width); data = data[1:] {
		if data[0].width >= width && (header.width == 0 || width <= 1 || header.comment) {
			header = data[0]
		}
	}
	return header, data, nil
}

// recogniseRowNames reports whether the first row is a header that would not pass for one, above
// rows that begin with their names. pandas numbers unnamed columns, as in ",0,1". R's write.table
// gives the names no heading at all, so this adds an empty one.
func recogniseRowNames(head []row) bool {
	if len(head) < 3 {
		return false
	}
	top, first, second := &head[0], head[1], head[2]
	n, err := strconv.Atoi(first.cell(0))
	next, _ := strconv.Atoi(second.cell(0))
	numbered := err == nil && next > n
	if top.width > 1 && slices.Equal(top.Cells, append([]string{""}, hmmfile.Numbered(top.width-1)...)) {
		return numbered || looksLikeTime.MatchString(first.cell(0))
	}
	oneShort := !top.comment && top.width == len(top.Cells) && first.width == top.width+1
	quoted := strings.HasPrefix(top.Text, `"`) && strings.HasPrefix(first.Text, `"`) && !strings.HasSuffix(first.Text, `"`)
	fromOne := n == 1 && next == 2 && !isNumeric(top.Cells) && (top.width > 1 || top.Text[0] == '"')
	if !oneShort || !quoted && !fromOne {
		return false
	}
	top.Cells = slices.Insert(top.Cells, 0, "")
	top.width++
	return true
}

// isText reports whether a row above numbers cannot be data.
func (r *Reader) isText(candidate row, width int) bool {
	_, known := r.Symbols.find(candidate.Cells[0])
	title := candidate.width != width && candidate.Cells[0] != "" && !looksNumeric(candidate.Cells[0]) && !looksNumeric(candidate.cell(1))
	return !known && (title || candidate.comment || !isNumeric(candidate.Cells))
}

// assign gives each column its role.
func (l *Layout) assign(columns Columns, header row, data []row) error {
	var taken []int
	for _, name := range append([]string{columns.Label, columns.Sequence, columns.Time}, columns.Observed...) {
		n, _ := strconv.Atoi(name)
		if !isIndex(name) {
			n = header.find(name) + 1
		}
		switch optional := len(taken) < 3 && name == ""; {
		case !optional && (n < 1 || n > l.Width):
			return fmt.Errorf("there is no column %q; the columns count from 1 to %d", name, l.Width)
		case !optional && slices.Contains(taken, n-1):
			return fmt.Errorf("column %s is picked twice", name)
		}
		taken = append(taken, n-1)
	}
	l.label, l.Sequence = taken[0], taken[1]
	l.Observed = taken[3:]
	for i := range l.Width {
		rowNumbers := i == 0 && l.Header != nil && l.Header[0] == "" // as pandas and R save them
		filled := max(0, slices.IndexFunc(data, func(d row) bool { return !isMissing(d.cell(i)) }))
		switch {
		case slices.Contains(taken, i):
		case l.Width > 1 && looksLikeTime.MatchString(data[filled].cell(i)), columns.Observed != nil && NamesTime(header.cell(i)):
			l.Times = append(l.Times, i)
		case columns.Observed == nil && !rowNumbers:
			l.Observed = append(l.Observed, i)
		}
	}
	if taken[2] >= 0 {
		l.Times = []int{taken[2]}
	}
	return nil
}

// settle fixes what the reader left open, and checks the layout against the rest.
func (r *Reader) settle(l *Layout, data []row) error {
	if r.Kind == Unknown && most(data, func(d row) bool { return isNumeric(pick(d.Cells, l.Observed)) }) {
		r.Kind = Numbers
	}
	if r.Kind != Numbers {
		r.Kind, r.Symbols = Symbols, cmp.Or(r.Symbols, growingAlphabet(MaxSymbols))
	}
	if l.label >= 0 {
		r.Labels = cmp.Or(r.Labels, growingAlphabet(hmm.MaxStates))
	}
	switch n := len(l.Observed); {
	case n == 0:
		return errors.New("found no column of observations")
	case r.Kind == Symbols && n > 1:
		return fmt.Errorf("found %d columns, %w", n, ErrManySymbols)
	case n > hmm.MaxDimensions:
		return fmt.Errorf("found %d columns, and the limit is %d; %w", n, hmm.MaxDimensions, ErrDimensions)
	case r.Dimensions == 1 && l.Width == 2 && n == 2 && l.Delimiter == ',':
		return ErrDecimalComma
	case r.Dimensions != 0 && n != r.Dimensions:
		return fmt.Errorf("found %d columns to read, expected %d; %w", n, r.Dimensions, ErrDimensions)
	}
	r.Dimensions = len(l.Observed)
	return nil
}
