package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

func wholeRows(f *file, text string) int { return records.WholeRows(text, f.layout.delimiter, false) }

// A sheet is the start of a spreadsheet.
type sheet struct {
	delimiter records.Delimiter
	rows      [][]string // tidied, from the first that is not empty; an empty one is nil
	lines     []int      // of each row
}

// titleRows is how far down a header may stand.
const titleRows = 20

func newSheet(text string, delimiter records.Delimiter) *sheet {
	s := &sheet{delimiter: delimiter}
	for line := 1; text != "" && len(s.rows) < sampleRows; {
		var row records.Row
		text, _ = row.Cut(text, delimiter) // the reader reports a fault, with its line
		if cells := withoutConfidence(tidyCells(row.Cells)); len(cells) > 0 {
			s.rows, s.lines = append(s.rows, cells), append(s.lines, line)
		} else if len(s.rows) > 0 {
			s.rows, s.lines = append(s.rows, nil), append(s.lines, line)
		}
		line += row.Lines
	}
	return s
}

func (s *sample) sheet() *sheet {
	delimiter, found := records.Find(s.text)
	if !found && s.hinted {
		delimiter = '\t'
	}
	return newSheet(s.text, delimiter)
}

// tidyCells drops the spaces around cells and the empty cells that end a row, and makes
// spaces of tabs and line breaks.
func tidyCells(cells []string) []string {
	for i, cell := range cells {
		cells[i] = oneLine(strings.TrimFunc(cell, tokenize.IsSpace))
	}
	return records.Trim(cells)
}

func flatten(r rune) rune {
	if r < ' ' && separatesTokens(r) {
		return ' '
	}
	return r
}

// surveyCSV finds the delimiter, the header and the width.
func (f *file) surveyCSV(s *sample) error {
	sheet := s.sheet()
	if f.TextColumn != "" || sheet.holdsTexts() {
		return f.become(Texts, s)
	}
	l := &f.layout
	*l = newLayout('\t')
	l.delimiter = sheet.delimiter
	for n, cells := range sheet.rows {
		if n < titleRows && l.takeHeader(sheet.rows, n) {
			l.header, l.headerLine = strings.Join(cells, "\t"), sheet.lines[n]
			break
		}
		l.width = max(l.width, len(cells))
	}
	if l.header == "" {
		if err := l.guessColumns(sheet.rows); err != nil {
			return err
		}
	}
	rows := sheet.rows[slices.Index(sheet.lines, l.headerLine)+1:]
	if !f.NoTags && l.tag != l.word && most(columnOf(rows, l.word), isList) && most(columnOf(rows, l.tag), isList) {
		return errors.New("found lists of words and tags in the cells, expected a word a row; export such lists as JSONL")
	}
	l.takeSentencesFromIDs(rows)
	f.notef("%q between cells", l.delimiter)
	f.describeRows()
	return f.chooseCells()
}

// isList reports whether a cell has several items, as pandas writes a sentence's tokens.
func isList(cell string) bool { return strings.Contains(cell, " ") || strings.Contains(cell, `","`) }

// A sheetReader turns a spreadsheet of words into blocks of tab-separated rows, with an
// empty line between sentences. Where a sentence ends may depend on any row before it, so
// this cannot be left to the parser of a block.
type sheetReader struct {
	file  *file
	yield func(Block, error) bool

	row      records.Row
	rows     []byte // of the next block
	starts   []int  // the line of each of its sentences
	resumes  bool   // it starts inside a sentence
	open     bool   // rows ends inside a sentence
	words    bool   // which has a word, and not just the header
	sentence string // the last value of the column of sentences
	id       int    // and of the column of IDs
}

// add takes in whole records, and reports whether to go on.
func (r *sheetReader) add(chunk textio.Chunk) bool {
	l := &r.file.layout
	for text, line := chunk.Text, chunk.Line; text != ""; line += r.row.Lines {
		var err error
		text, err = r.row.Cut(text, l.delimiter)
		if line < l.headerLine {
			continue
		}
		if err == nil {
			err = r.tidy()
		}
		if err != nil {
			r.yield(Block{}, &ParseError{File: r.file.name, Line: line, Err: err})
			return false
		}
		if line > l.headerLine && r.endsSentence() && r.words {
			r.rows = append(r.rows, '\n')
			r.open, r.words = false, false
		}
		if len(r.row.Cells) == 0 {
			continue
		}
		if (len(r.rows) > blockSize/2 && !r.open || len(r.rows) > 2*blockSize) && !r.flush(r.open) {
			return false
		}
		r.appendRow(line)
	}
	chunk.Release()
	return true
}

// isPlain reports whether the row is just its cells between delimiters, and needs no tidying.
func (r *sheetReader) isPlain() bool {
	text := r.row.Text
	return eight.SkipASCII(text, 0, '"'+1) == len(text) && text != "" && text[len(text)-1] != byte(r.file.layout.delimiter)
}

// tidy checks the row, and tidies its cells. It keeps the row's text only if that is plain.
func (r *sheetReader) tidy() error {
	l := &r.file.layout
	if !r.isPlain() {
		for _, column := range [...]int{l.word, l.tag} {
			value := strings.TrimSpace(records.Cell(r.row.Cells, column))
			if r.row.Lines > 1 && strings.Contains(value, "\n") && (l.width == 1 || strings.ContainsAny(value, "\t"+string(l.delimiter))) {
				return fmt.Errorf(`found a quote that runs over %d rows, expected one word; the word " is written as """"`, r.row.Lines)
			}
		}
		r.row.Text, r.row.Cells = "", tidyCells(r.row.Cells)
	}
	if own := withoutConfidence(r.row.Cells); len(own) < len(r.row.Cells) {
		r.row.Text, r.row.Cells = "", own
	}
	return l.checkWidth(r.row.Cells)
}

func (l *layout) checkWidth(cells []string) error {
	if len(cells) > l.width && !all(cells[l.width:], isBlank) {
		return fmt.Errorf("found %d cells, expected %d; a cell that holds %q needs quotes", len(cells), l.width, l.delimiter)
	}
	return nil
}

// endsSentence reports whether a sentence ends before the row.
func (r *sheetReader) endsSentence() bool {
	cells, column := r.row.Cells, r.file.layout.sentence
	if r.file.layout.restarts {
		before := r.id
		r.id = number(records.Cell(cells, r.file.layout.id))
		return r.id <= before
	}
	if column == none {
		return len(cells) == 0
	}
	// The number may stand on a sentence's first row only.
	value := strings.TrimSuffix(records.Cell(cells, column), ".0") // pandas adds that to a column with gaps
	if value == "" || value == r.sentence {
		return false
	}
	r.sentence = strings.Clone(value)
	return true
}

func (r *sheetReader) appendRow(line int) {
	if !r.open {
		r.starts = append(r.starts, line)
	}
	r.open, r.words = true, line > r.file.layout.headerLine
	rows, end := r.rows, len(r.rows)
	if r.row.Text == "" {
		rows = appendTabbed(rows, r.row.Cells)
	} else { // one copy is quicker than one for each cell
		rows = append(append(rows, r.row.Text...), '\t')
		for _, cell := range r.row.Cells {
			end += len(cell) + 1
			rows[end-1] = '\t'
		}
	}
	for range r.file.layout.width - len(r.row.Cells) {
		rows = append(rows, '\t')
	}
	rows[len(rows)-1] = '\n'
	r.rows = rows
}

// flush yields the rows so far, if there are any.
func (r *sheetReader) flush(continues bool) bool {
	if len(r.rows) == 0 {
		return true
	}
	b := Block{file: r.file, chunk: textio.NewChunk(r.rows, 0), starts: r.starts, resumes: r.resumes, continues: continues}
	r.rows, r.starts = r.rows[:0], nil
	r.resumes, r.open = continues, false
	return r.yield(b, nil)
}
