// Package records reads and writes the rows of a spreadsheet (RFC 4180). Unlike
// encoding/csv it works on text in place, keeps each row as it was written, reports
// blank lines, and finds where a stream can be cut between rows.
//
// A quote inside an unquoted cell is a character, as spreadsheets have it. Files with
// tabs are often written with no quoting at all, so there a cell counts as quoted
// only if it is well formed, and a lone quote is a character too. With [Spaces] and
// [WholeLine], a quoted cell ends on the line where it began.
package records

import (
	"errors"
	"regexp"
	"strings"

	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A Delimiter stands between the cells of a row: a comma, a semicolon, a tab, or one of these.
type Delimiter byte

const (
	Spaces    Delimiter = ' '  // any run of spaces and tabs
	WholeLine Delimiter = '\n' // a row is one cell
)

// ErrQuote is the error for a quoted cell that is never closed, or goes on after its last quote.
var ErrQuote = errors.New(`found a quote that opens a cell, and none that ends it; a cell that holds a quote is written as "a ""quote"""`)

// A Row is one record. A blank line is a row of one empty cell.
type Row struct {
	Text  string   // as written, without its line ending
	Cells []string // without their quotes, and otherwise as written
	Lines int      // how many it takes: more than 1 if a quoted cell holds line breaks
}

// Cut reads the first row of text into r, reusing r.Cells, and returns the text after it.
// With ErrQuote it has read the faulty cell as plain characters, so a caller can go on.
func (r *Row) Cut(text string, d Delimiter) (rest string, err error) {
	r.Lines = 1
	r.Text, rest = textio.CutLine(text)
	if d != Spaces && strings.IndexByte(r.Text, '"') < 0 {
		r.Cells = eight.AppendSplit(r.Cells[:0], r.Text, byte(d))
		return rest, nil
	}
	text = strings.TrimPrefix(text, "\uFEFF")
	end, _, err := r.cutCells(text, d)
	r.Text = strings.TrimSuffix(text[:end], "\r")
	r.Lines += strings.Count(r.Text, "\n")
	return text[min(end+1, len(text)):], err
}

// cutCells reads a row cell by cell, and returns where its line break is, or len(text).
// If unclosed is set, more text might have closed a quote.
func (r *Row) cutCells(text string, d Delimiter) (end int, unclosed bool, err error) {
	r.Cells = r.Cells[:0]
	oneLine := d == Spaces || d == WholeLine
	if oneLine {
		text = text[:min(WholeLine.cellEnd(text, 0)+1, len(text))]
	}
	for at := 0; ; at = end + 1 {
		start := d.skipPadding(text, at)
		if d == Spaces {
			at = start
			if len(r.Cells) > 0 && endsLine(text[at:]) {
				return d.cellEnd(text, at), unclosed, err
			}
		}
		if strings.HasPrefix(text[start:], `"`) && (d != '\t' || !d.endsCell(text[start+1:])) {
			closing := closingQuote(text, start+1)
			if closing >= 0 && d.endsCell(text[closing+1:]) {
				r.Cells = append(r.Cells, strings.ReplaceAll(text[start+1:closing], `""`, `"`))
				end = d.cellEnd(text, closing+1)
				if end == len(text) || text[end] == '\n' {
					return end, unclosed, err
				}
				continue
			}
			unclosed = unclosed || closing < 0 && !oneLine
			if d != '\t' {
				err = ErrQuote
			}
		}
		end = d.cellEnd(text, at)
		if end == len(text) || text[end] == '\n' {
			r.Cells = append(r.Cells, strings.TrimSuffix(text[at:end], "\r"))
			return end, unclosed, err
		}
		r.Cells = append(r.Cells, text[at:end])
	}
}

// closingQuote returns the place of the next quote that is not doubled, or -1.
func closingQuote(text string, from int) int {
	for {
		gap := strings.IndexByte(text[from:], '"')
		if gap < 0 {
			return -1
		}
		from += gap + 1
		if !strings.HasPrefix(text[from:], `"`) {
			return from - 1
		}
		from++
	}
}

func endsLine(rest string) bool {
	return rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, "\r\n")
}

func (d Delimiter) is(c byte) bool { return c == byte(d) || d == Spaces && c == '\t' }

// skipPadding passes over the spaces that may stand around a quoted cell.
func (d Delimiter) skipPadding(text string, at int) int {
	for at < len(text) && (text[at] == ' ' || d == Spaces && text[at] == '\t') {
		at++
	}
	return at
}

// endsCell reports whether rest has nothing but padding before the next cell or row.
func (d Delimiter) endsCell(rest string) bool {
	at := d.skipPadding(rest, 0)
	return endsLine(rest[at:]) || d.is(rest[at]) || d.is(rest[0])
}

// cellEnd returns the place of the next delimiter or line break, or len(text).
func (d Delimiter) cellEnd(text string, at int) int {
	for at < len(text) && text[at] != '\n' && !d.is(text[at]) {
		at++
	}
	return at
}

// WholeRows returns how many bytes at the start of text make complete rows. It serves
// a [textio.Cut], and gives up on an open quote at the limit of a line.
func WholeRows(text string, d Delimiter, atEOF bool) int {
	if atEOF {
		return len(text)
	}
	full := len(text) >= textio.MaxLine
	text = text[:strings.LastIndexByte(text, '\n')+1]
	var row Row
	for at := 0; ; {
		gap := strings.IndexByte(text[at:], '"')
		if gap < 0 {
			return len(text)
		}
		at += strings.LastIndexByte(text[at:at+gap], '\n') + 1
		rest := strings.TrimPrefix(text[at:], "\uFEFF")
		end, unclosed, _ := row.cutCells(rest, d)
		if unclosed && (!full || at > 0) {
			return at
		}
		at = len(text) - len(rest) + end + 1
	}
}

// Find returns the comma, semicolon or tab that divides the first rows of sample most
// evenly, and whether any divides them at all. A tab wins a tie, and then a semicolon,
// since cells of text and of numbers hold commas. In 1,5;2,5 the commas divide nothing.
func Find(sample string) (best Delimiter, found bool) {
	const rows = 50
	best = ','
	bestScore := 0
	for _, d := range []Delimiter{'\t', ';', ','} {
		var row Row
		widths := map[int]int{}
		for rest, n := sample, 0; rest != "" && n < rows; n++ {
			var err error
			rest, err = row.Cut(rest, d)
			if err != nil || d == ',' && hasOnlyDecimalCommas(row.Text) {
				continue
			}
			width := len(row.Cells)
			widths[width]++
			if width > 1 && widths[width] > bestScore {
				best, bestScore = d, widths[width]
			}
		}
	}
	return best, bestScore > 0
}

var bareComma = regexp.MustCompile(`(^|\D),|,(\D|$)`)

// hasOnlyDecimalCommas reports whether a row has another delimiter, and commas only between digits.
func hasOnlyDecimalCommas(row string) bool {
	return strings.ContainsAny(strings.TrimSpace(row), ";\t") && !bareComma.MatchString(row)
}

// Divides reports whether a line has several cells.
func (d Delimiter) Divides(line string) bool {
	var row Row
	_, _ = row.Cut(line, d) // a stray quote is a character
	return len(row.Cells) > 1
}

// Cell returns "" for a column that is not there.
func Cell(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// Trim drops the white space around cells, and the empty cells that end a row.
func Trim(cells []string) []string {
	width := 0
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if cells[i] != "" {
			width = i + 1
		}
	}
	return cells[:width]
}

// AppendCell appends a cell, with quotes if it needs them. Between tabs, that is seldom.
func AppendCell(dst []byte, cell string, d Delimiter) []byte {
	for i := range len(cell) {
		if c := cell[i]; c == byte(d) || c == '\n' || c == '\r' || c == '"' && (d != '\t' || strings.Trim(cell[:i], " ") == "") {
			dst = append(append(dst, '"'), strings.ReplaceAll(cell, `"`, `""`)...)
			return append(dst, '"')
		}
	}
	return append(dst, cell...)
}

// AppendText appends a cell that a spreadsheet will show as text: with an apostrophe
// before a first character that would start a formula.
func AppendText(dst []byte, cell string, d Delimiter) []byte {
	if StartsFormula(cell) {
		cell = "'" + cell
	}
	return AppendCell(dst, cell, d)
}

// StartsFormula reports whether a spreadsheet might run a cell. A sign alone is harmless.
func StartsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, " \t\r\n")
	return len(cell) > 1 && strings.IndexByte("=+-@", cell[0]) >= 0
}
