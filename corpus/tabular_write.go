package corpus

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
)

// hasRowsOfColumns reports whether the sentence can be written as the rows that it was read from.
func (s *Sentence) hasRowsOfColumns() bool {
	format := s.origin.format()
	return (format == Tabular || format == CSV) && s.fitsRows() && (!s.origin.file.layout.marked() || len(s.Confidence) == 0)
}

// appendTabular writes a row for each token, or the sentence's own rows with
// the tags added.
func (w *Writer) appendTabular(dst []byte, s *Sentence) []byte {
	if !s.hasRowsOfColumns() {
		for i := range s.Tokens {
			dst = appendWord(dst, s.Tokens[i].Form, ' ')
			dst = appendCells(append(dst, '\t'), s.Tokens[i].Tag, '\t')
			dst = append(appendConfidenceCells(dst, s, i, '\t'), '\n')
		}
		return endRows(dst, s, len(s.Tokens))
	}
	l, replaced := &s.origin.file.layout, w.replacedCells(s.origin.file)
	separator := l.separator
	if w.Separator == '\t' {
		separator = '\t'
	}
	i := 0
	var scratch [16]string
	for _, r := range s.origin.rows {
		switch {
		case r.kind == passiveRow:
			dst = append(dst, r.text...)
		case r.kind == filledRow:
			fields := l.split(scratch[:0], r.text)
			if replaced == nil {
				fields = l.appendFillers(fields, r.text, s)
			}
			dst = appendJoined(dst, fields, separator)
		default:
			t := &s.Tokens[i]
			if replaced == nil && separator == l.separator && t.Form == r.form {
				dst = append(dst, r.text...)
			} else {
				fields := l.split(scratch[:0], r.text)
				if t.Form != r.form {
					fields[l.word] = oneLine(t.Form)
				}
				setFields(fields, replaced, t.Tag)
				dst = appendJoined(dst, fields, separator)
			}
			if replaced == nil {
				dst = appendCells(append(dst, separator), t.Tag, separator)
			}
			dst = appendConfidenceCells(dst, s, i, separator)
			i++
		}
		dst = append(dst, '\n')
	}
	if s.origin.closed && s.origin.rank == 0 {
		return dst
	}
	return endRows(dst, s, len(s.origin.rows))
}

// replacedCells returns the cells of a file's rows that tags overwrite, or nil if they get new ones.
func (w *Writer) replacedCells(f *file) (replaced []int) {
	switch {
	case w.Columns.Numbered():
		for _, name := range w.Columns {
			replaced = append(replaced, number(name)-1)
		}
	case w.Replace && len(f.fields) > 0:
		replaced = f.fields
	case f.layout.vacant:
		replaced = []int{f.layout.width - 1}
	}
	return replaced
}

// appendFillers adds what a row that is no token has in the columns that the tokens get.
func (l *layout) appendFillers(fields []string, row string, s *Sentence) []string {
	added := max(1, len(s.Columns))
	if len(s.Tokens) > 0 {
		added = 1 + strings.Count(s.Tokens[0].Tag, "\t")
	}
	for n := range added {
		filler := blank
		switch {
		case strings.HasPrefix(row, docStart):
			filler = fields[len(fields)-1]
		case row == l.header && n == 0:
			filler = "predicted"
		case row == l.header:
			filler = "predicted_" + strconv.Itoa(n+1)
		}
		fields = append(fields, filler)
	}
	if row == l.header && len(s.Confidence) > 0 {
		fields = append(fields, confidenceHeadings...)
	}
	return fields
}

// appendCSV writes what appendTabular does, as a spreadsheet. No cell that is new to
// one starts a formula.
func (w *Writer) appendCSV(dst []byte, s *Sentence) []byte {
	if s.origin.format() == Texts {
		return w.appendTexts(dst, s)
	}
	l, replaced := newLayout('\t'), []int(nil)
	if s.origin.format() == CSV && s.hasRowsOfColumns() {
		l, replaced = s.origin.file.layout, w.replacedCells(s.origin.file)
	}
	delimiter := cmp.Or(l.delimiter, ',')
	if delimiter == '\t' && w.Separator != 0 {
		delimiter = records.Delimiter(w.Separator)
	}
	tabbed := *w
	tabbed.Separator = '\t'
	start := len(dst)
	rows := string(tabbed.appendTabular(dst, s)[start:])
	var cells []string
	for row := range strings.Lines(rows) {
		cells = eight.AppendSplit(cells[:0], row[:len(row)-1], '\t')
		if len(cells) == 1 && (cells[0] != "" || l.sentence != none) {
			continue // a comment, or a break that the column of sentences already shows
		}
		for i, cell := range cells {
			if i < l.width && !slices.Contains(replaced, i) {
				dst = records.AppendCell(dst, cell, delimiter)
			} else {
				dst = records.AppendText(dst, cell, delimiter)
			}
			dst = append(dst, byte(delimiter))
		}
		dst[len(dst)-1] = '\n'
	}
	return dst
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

// appendJoined writes the fields of a row.
func appendJoined(dst []byte, fields []string, separator byte) []byte {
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
		value := tag
		if n < len(indices)-1 {
			value, tag, _ = strings.Cut(tag, "\t")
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
