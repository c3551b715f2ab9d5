package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/script"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// isTexts recognises a spreadsheet of texts. Without a name that says so, it takes a header
// that names the texts, since prose has commas too.
func (s *sample) isTexts() bool {
	if s.hinted {
		return hasTab(s.text) && newSheet(s.text, '\t').holdsTexts()
	}
	for _, delimiter := range ",;\t" {
		if len(s.rows) < 2 || !strings.ContainsRune(s.rows[0], delimiter) || s.isProse(s.rows[0], string(delimiter)) {
			continue
		}
		sheet := newSheet(s.text, records.Delimiter(delimiter))
		headed := len(sheet.rows) > 0 && sheet.headerRow(namesTexts) == 0 && len(sheet.namedColumns()) > 0
		if headed && !slices.ContainsFunc(sheet.rows[0], isProse) && sheet.holdsTexts() {
			return true
		}
	}
	return false
}

// isProse reports whether a cell holds several words.
func isProse(cell string) bool {
	unspaced := count([]rune(cell), script.Unspaced)
	return strings.Count(cell, " ") > 1 || unspaced > 5 || (unspaced > 1 || strings.Contains(cell, " ")) && strings.TrimRight(cell, ".!?。！？") != cell
}

// headerRow returns the first row with a heading that passes a test, and other cells beside
// it. Failing that, it is a first row of such a heading alone, or else the first that is no title.
func (s *sheet) headerRow(wanted func(heading string) bool) int {
	for n, row := range s.rows[:min(len(s.rows), titleRows)] {
		if len(row) > 1 && slices.ContainsFunc(row, wanted) {
			return n
		}
	}
	if len(s.rows) == 0 || wanted(s.rows[0][0]) {
		return 0
	}
	return max(0, slices.IndexFunc(s.rows, func(row []string) bool { return len(row) > 1 }))
}

func namesTexts(heading string) bool { return slices.Contains(textNames, plainName(heading)) }

// namedColumns returns the columns whose headings say that they hold texts. "text" goes before any other.
func (s *sheet) namedColumns() (columns []int) {
	header := s.rows[s.headerRow(namesTexts)]
	plain := slices.ContainsFunc(header, func(heading string) bool { return plainName(heading) == "text" })
	for column, heading := range header {
		numbers := most(s.values(column), isNumber)
		if namesTexts(heading) && !numbers && (!plain || plainName(heading) == "text") {
			columns = append(columns, column)
		}
	}
	return columns
}

// values returns the cells of a column below the header, less the empty ones.
func (s *sheet) values(column int) []string {
	return slices.DeleteFunc(columnOf(s.rows[s.headerRow(namesTexts)+1:], column), isBlank)
}

// holdsTexts tells a text a row from a word a row.
func (s *sheet) holdsTexts() bool {
	if len(s.rows) == 0 {
		return false
	}
	for n := range min(len(s.rows), titleRows) {
		l := layout{delimiter: s.delimiter}
		if l.takeHeader(s.rows, n) && l.names[l.word] != "text" {
			return false
		}
	}
	header := s.rows[s.headerRow(namesTexts)]
	if len(s.rows) == 1 && slices.ContainsFunc(header, isProse) || s.startsWithProse() {
		return true
	}
	for column := range header {
		if values := s.values(column); 2*count(values, isProse) >= max(1, len(values)) {
			return true
		}
	}
	// Short texts are known by their heading, unless tags stand beside single words.
	named := s.namedColumns()
	if len(named) == 0 {
		return false
	}
	values := s.values(named[0])
	if 3*count(values, func(value string) bool { return strings.Contains(value, " ") }) >= max(1, len(values)) {
		return true
	}
	for column, heading := range header {
		if column != named[0] && (namesTags(heading) || most(s.values(column), looksLikeTag)) {
			return false
		}
	}
	return true
}

// startsWithProse knows a list of sentences without a header, in which a comma may seem to make one.
func (s *sheet) startsWithProse() bool {
	firsts := columnOf(s.rows, 0)
	return isProse(firsts[0]) && most(firsts, func(cell string) bool { return strings.Contains(cell, " ") })
}

// surveyTexts finds the header, and the column of texts.
func (f *file) surveyTexts(s *sample) error {
	sheet := s.sheet()
	if s.hinted && hasTab(s.text) {
		sheet = newSheet(s.text, '\t')
	}
	l := &f.layout
	*l = newLayout('\t')
	l.delimiter = sheet.delimiter
	if len(sheet.rows) == 0 {
		return nil
	}
	n := sheet.headerRow(namesTexts)
	if f.TextColumn != "" && !isNumber(f.TextColumn) {
		n = sheet.headerRow(func(heading string) bool { return sameName(heading, f.TextColumn) })
	}
	header := sheet.rows[n]
	l.names, l.width, l.headerLine = header, len(header), sheet.lines[n]
	l.word = l.column(f.TextColumn)
	if named := sheet.namedColumns(); f.TextColumn == "" && len(named) == 1 {
		l.word = named[0]
	}
	switch {
	case l.word == none && f.TextColumn != "":
		return textio.Mark(ErrTextColumn, "found no column %s among the headings %s", excerpt(f.TextColumn), listOf(header))
	case l.word == none:
		return textio.Mark(ErrTextColumn, "found a table of texts, but not which column has them; the first row has %s", listOf(header))
	case isNumber(f.TextColumn) && (isProse(header[l.word]) || slices.ContainsFunc(header, isNumber)):
		l.names, l.headerLine = nil, 0
		for _, row := range sheet.rows {
			l.width = max(l.width, len(row))
		}
		f.notef("%q between cells, no header, texts in column %d", l.delimiter, l.word+1)
	default:
		f.notef("%q between cells, texts under %s on line %d", l.delimiter, excerpt(header[l.word]), l.headerLine)
	}
	f.nameColumns()
	return nil
}

func listOf(headings []string) string {
	quoted := make([]string, len(headings))
	for i, heading := range headings {
		quoted[i] = excerpt(heading)
	}
	return strings.Join(quoted, ", ")
}

// nameColumns gives each column, and the one to be added, a name that neither another
// nor a member of our JSON has.
func (f *file) nameColumns() {
	l := &f.layout
	taken := map[string]bool{"text": true, "tokens": true, "spans": true, "nbest": true}
	for column := range l.width + 1 {
		base := cmp.Or(records.Cell(l.names, column), "column_"+strconv.Itoa(column+1))
		if column == l.width {
			base = "tagged"
		}
		name := base
		for n := 2; taken[name]; n++ {
			name = base + "_" + strconv.Itoa(n)
		}
		taken[name] = column != l.word
		f.headings = append(f.headings, name)
	}
}

// textRow reads a row of a spreadsheet of texts. One above the data, or an empty one, makes
// a sentence without tokens.
func (p *parser) textRow() error {
	s, l := &p.sentence, &p.file.layout
	var row records.Row
	var err error
	p.rest, err = row.Cut(p.rest, l.delimiter)
	p.line++
	if err == nil && s.Line > l.headerLine {
		err = l.checkWidth(row.Cells)
	}
	if err == nil && l.delimiter == '\t' && row.Lines > 1 && strings.Count(records.Cell(row.Cells, l.word), "\t") >= max(1, l.width-1)*(row.Lines-1) {
		err = fmt.Errorf(`found a quote that runs over %d rows, expected one text; a quote in a quoted cell is written as ""`, row.Lines)
	}
	if err != nil && s.Line >= l.headerLine {
		return err
	}
	p.line += row.Lines - 1
	r := &record{}
	switch {
	case s.Line == l.headerLine:
		s.origin.addRow(row.Text, filledRow)
	case s.Line < l.headerLine || all(row.Cells, isBlank):
		s.origin.addRow(row.Text, passiveRow)
	default:
		r = newRecord(records.Cell(row.Cells, l.word))
	}
	r.row = row
	p.startRecord(r)
	return nil
}

// appendTexts writes the row of a text once it has the last sentence, with one more cell of word/TAG.
func (w *Writer) appendTexts(dst []byte, s *Sentence) []byte {
	r := s.origin.record
	if s.origin.format() != Texts || r == nil {
		return w.appendSlash(dst, s)
	}
	first, last := s.edges()
	if first {
		r.gathered = r.gathered[:0]
	}
	if len(s.Tokens) > 0 {
		r.gathered = appendLine(r.gathered, s, true)
		r.gathered[len(r.gathered)-1] = ' '
	}
	if !last {
		return dst
	}
	f := s.origin.file
	delimiter := f.layout.delimiter
	if w.Separator == '\t' || w.Separator != 0 && delimiter == '\t' {
		delimiter = records.Delimiter(w.Separator)
	}
	passive := len(s.origin.rows) > 0 && s.origin.rows[0].kind == passiveRow
	width := f.layout.width
	if passive {
		width = len(r.row.Cells)
	}
	if delimiter == f.layout.delimiter && len(r.row.Cells) == width {
		dst = append(append(dst, r.row.Text...), byte(delimiter))
	} else {
		for column := range width {
			dst = append(records.AppendCell(dst, records.Cell(r.row.Cells, column), delimiter), byte(delimiter))
		}
	}
	switch {
	case passive:
		dst = dst[:len(dst)-1]
	case len(s.origin.rows) > 0:
		dst = append(dst, f.headings[width]...)
	default:
		dst = records.AppendText(dst, strings.TrimSuffix(string(r.gathered), " "), delimiter)
	}
	return append(dst, '\n')
}
