package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// docStart begins the row that separates documents in CoNLL-2003.
const docStart = "-DOCSTART-"

// A layout says how a file of columns is arranged.
type layout struct {
	separator byte // a tab or a space
	width     int
	word, tag int    // the indices of these columns
	vacant    bool   // the last column is blank, and waits for tags
	numbered  bool   // the first column holds numbers, where words should be
	header    string // the row that names the columns, if any

	// In a spreadsheet.
	delimiter  records.Delimiter
	headerLine int
	sentence   int // the column that numbers the sentences, or -1
}

func (f *file) surveyTabular(s *sample) error {
	f.layout, _ = findLayout(s.text)
	return f.chooseColumns()
}

// findLayout goes by the first sentence of text, and reports whether there is one.
func findLayout(text string) (l layout, found bool) {
	var rows []string
	for text != "" {
		var line string
		line, text = textio.CutLine(text)
		if isBlank(line) && len(rows) > 0 {
			break
		}
		if !isBlank(line) && !strings.HasPrefix(line, docStart) {
			rows = append(rows, line)
		}
	}
	for len(rows) > 1 && looksLikeComment(rows[0]) {
		rows = rows[1:]
	}
	if len(rows) == 0 || looksLikeComment(rows[0]) && len(strings.Fields(rows[0])) > 3 {
		return layout{separator: '\t'}, false
	}
	l.separator = '\t'
	if first := strings.TrimSpace(rows[0]); !strings.Contains(rows[0], "\t") && strings.Contains(first, " ") ||
		!strings.Contains(first, "\t") && strings.Contains(first, " ") && !strings.Contains(strings.Join(rows[1:], ""), "\t") {
		l.separator = ' '
	}
	for _, line := range rows[:min(2, len(rows))] { // a row may lack its tag
		if l.width == 0 || l.separator == '\t' && strings.HasSuffix(strings.TrimRight(rows[0], " "), "\t") {
			l.width = max(l.width, len(l.split(nil, trimRow(line))))
		}
	}
	l.tag = l.width - 1
	var cells [][]string
	for _, line := range rows[:min(5, len(rows))] {
		cells = append(cells, l.split(nil, trimRow(line)))
	}
	l.numbered = startWithNumbers(cells)
	if h, found := findHeader(cells[0], cells[min(1, len(cells)-1)]); found && l.separator == '\t' {
		l.header, l.word, rows = strings.Clone(trimRow(rows[0])), h.word, rows[1:]
		if h.tag >= 0 {
			l.tag = h.tag
		}
	}
	l.vacant = l.width > 1 && len(rows) > 0
	for _, line := range rows {
		l.vacant = l.vacant && (looksLikeComment(line) || strings.HasSuffix(trimRow(line), string(l.separator)+blank))
	}
	return l, true
}

// startWithNumbers reports whether the first of three or more columns numbers the
// rows or their sentence.
func startWithNumbers(rows [][]string) bool {
	for i := range 3 {
		if len(rows) < 3 || len(rows[i]) < 3 || number(rows[i][0]) < 0 || number(rows[i][0]) > 3 {
			return false
		}
	}
	return true
}

// unquote undoes the quotes that spreadsheets put around a tab-separated cell with a
// comma or a quote in it.
func unquote(cell string) string {
	if len(cell) < 3 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	inside := cell[1 : len(cell)-1]
	if !strings.ContainsAny(inside, `",;`) || strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`) {
		return cell
	}
	return strings.ReplaceAll(inside, `""`, `"`)
}

// looksLikeComment holds for "# text = ...", but not for "#" or "#go" before a tab.
func looksLikeComment(line string) bool {
	return strings.HasPrefix(line, "# ") && !strings.Contains(line, "\t")
}

func trimRow(line string) string {
	for line != "" && (line[len(line)-1] == ' ' || line[len(line)-1] == '\t') {
		line = line[:len(line)-1]
	}
	return line
}

// split appends the fields of a row. Runs of spaces count as one separator.
func (l *layout) split(fields []string, line string) []string {
	fields = eight.AppendSplit(fields, line, l.separator)
	if l.separator == ' ' {
		return slices.DeleteFunc(fields, func(field string) bool { return field == "" })
	}
	return fields
}

// tabular reads rows of columns up to a blank line.
func (p *parser) tabular() error {
	s, l := &p.sentence, &p.file.layout
	for p.rest != "" {
		untrimmed := p.nextLine()
		if isBlank(untrimmed) {
			break
		}
		line := trimRow(untrimmed)
		fields := l.split(p.fields[:0], line)
		for len(fields) < l.width && l.separator == '\t' && len(fields) <= strings.Count(untrimmed, "\t") {
			fields, line = append(fields, ""), line+"\t"+blank // empty cells end the row
		}
		p.fields = fields
		switch {
		case strings.HasPrefix(line, docStart):
			s.origin.addRow(line).filled = len(fields) > 1
		case line == l.header:
			s.origin.addRow(line).filled = true
		case looksLikeComment(line) && (len(fields) != l.width || l.width == 1 || fields[min(2, l.width-1)] == "="):
			s.origin.addRow(line)
		case len(fields) != l.width:
			return fmt.Errorf("found %d columns in %s, expected %d as in the first row", len(fields), excerpt(line), l.width)
		default:
			for i, field := range fields {
				if field != "" && (field[0] == ' ' || field[len(field)-1] == ' ') {
					fields[i] = strings.Trim(field, " ")
				}
			}
			if l.separator == '\t' && p.Format() == Tabular {
				fields[l.word], fields[l.tag] = unquote(fields[l.word]), unquote(fields[l.tag])
			}
			if fields[l.word] == "" {
				return errors.New("found an empty cell, expected a word")
			}
			s.origin.addRow(line).token = true
			s.add(fields[l.word], p.file.tagOf(fields), 0, 0)
		}
	}
	s.join(" ")
	return nil
}

// appendTabular writes a row for each token, or the sentence's own rows with
// the tags added.
func (w *Writer) appendTabular(dst []byte, s *Sentence) []byte {
	if s.origin.format() != Tabular && s.origin.format() != CSV {
		for i := range s.Tokens {
			dst = appendWord(dst, s.Tokens[i].Form, ' ')
			dst = appendCells(append(dst, '\t'), s.Tokens[i].Tag, '\t')
			dst = append(appendConfidenceCells(dst, s, i, '\t'), '\n')
		}
		return endRows(dst, s, len(s.Tokens))
	}
	l := &s.origin.file.layout
	var replaced []int
	if w.Columns.Numbered() {
		for _, name := range w.Columns {
			replaced = append(replaced, number(name)-1)
		}
	} else if w.Replace && len(s.origin.file.fields) > 0 {
		replaced = s.origin.file.fields
	} else if l.vacant {
		replaced = []int{l.width - 1}
	}
	i := 0
	var scratch [16]string
	for _, r := range s.origin.rows {
		switch {
		case r.token && replaced != nil:
			dst = appendReplaced(dst, l.split(scratch[:0], r.text), replaced, s.Tokens[i].Tag, l.separator)
		case r.token:
			dst = appendCells(append(append(dst, r.text...), l.separator), s.Tokens[i].Tag, l.separator)
		case r.filled && replaced == nil:
			dst = append(append(append(dst, r.text...), l.separator), l.filler(r.text)...)
		default:
			dst = append(dst, r.text...)
		}
		if r.token {
			dst = appendConfidenceCells(dst, s, i, l.separator)
			i++
		}
		dst = append(dst, '\n')
	}
	return endRows(dst, s, len(s.origin.rows))
}

// filler returns what the header, or a row that starts a document, gets in an added column.
func (l *layout) filler(row string) string {
	if fields := l.split(nil, row); strings.HasPrefix(row, docStart) {
		return fields[len(fields)-1]
	}
	return "predicted"
}

// appendCells writes each value of a tag in a cell of its own.
func appendCells(dst []byte, tag string, separator byte) []byte {
	switch {
	case tag == "":
		return append(dst, blank...)
	case separator == '\t':
		return append(dst, tag...)
	}
	for {
		value, rest, more := strings.Cut(tag, "\t")
		dst = appendWord(dst, value, noBreakSpace)
		if !more {
			return dst
		}
		dst, tag = append(dst, separator), rest
	}
}

// appendReplaced writes a row with the values of tag in the given fields.
func appendReplaced(dst []byte, fields []string, replaced []int, tag string, separator byte) []byte {
	setFields(fields, replaced, tag)
	for i, field := range fields {
		if i > 0 {
			dst = append(dst, separator)
		}
		if separator == ' ' {
			dst = appendWord(dst, field, noBreakSpace)
		} else {
			dst = append(dst, field...)
		}
	}
	return dst
}

// setFields puts the values of tag in the given fields, blank where it has none.
func setFields(fields []string, indices []int, tag string) {
	for n, i := range indices {
		var value string
		if n < len(indices)-1 {
			value, tag, _ = strings.Cut(tag, "\t")
		} else {
			value = tag
		}
		if i >= 0 && i < len(fields) {
			fields[i] = OneTag(value)
		}
	}
}

// endRows ends a sentence of rows, unless there is nothing to end.
func endRows(dst []byte, s *Sentence, rows int) []byte {
	if rows == 0 && !s.Resumes {
		return dst
	}
	return endSentence(dst, s)
}
