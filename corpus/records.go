package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// records reads the rows of a spreadsheet. Most have no quotes and only need splitting.
// The others go to encoding/csv, which copies each row and allocates.
type records struct {
	file      string
	chunk     textio.Chunk
	text      string // the rest of it
	more      func() (textio.Chunk, error, bool)
	line      int // the last that was taken
	delimiter byte
	cells     []string // of the last row, before tidying
	plain     string   // that row, if it is just its cells between delimiters
	quoted    *csv.Reader
	unread    string // of the line that quoted is reading
}

func newRecords(file, first string, more func() (textio.Chunk, error, bool), delimiter byte) *records {
	r := &records{file: file, text: first, more: more, delimiter: delimiter}
	r.quoted = csv.NewReader(r)
	r.quoted.Comma, r.quoted.FieldsPerRecord, r.quoted.ReuseRecord = rune(delimiter), -1, true
	r.quoted.TrimLeadingSpace = delimiter != '\t'
	return r
}

// next returns the tidied cells of a row, which are valid until the next, and its first
// line. It passes over empty lines.
func (r *records) next() (cells []string, line int, err error) {
	if r.plain = r.nextPlainLine(); r.plain != "" {
		r.cells = appendFields(r.cells[:0], r.plain, r.delimiter)
		return r.cells, r.line, nil
	}
	var text string
	for text == "" {
		if text, err = r.nextLine(); err != nil {
			return nil, 0, err
		}
	}
	if line = r.line; strings.IndexByte(text, '"') < 0 {
		r.cells = appendFields(r.cells[:0], text, r.delimiter)
		return tidyCells(r.cells), line, nil
	}
	r.unread = text + "\n"
	if cells, err = r.quoted.Read(); err == nil {
		r.cells = append(r.cells[:0], cells...)
		return tidyCells(r.cells), line, nil
	}
	if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
		err = &ParseError{File: r.file, Line: line, Err: fmt.Errorf(`%w; a cell that holds a quote is written as "a ""quote"""`, syntax.Err)}
	}
	return nil, 0, err
}

// tidyCells drops the spaces around cells and the empty cells that end a row, and makes
// spaces of tabs and line breaks.
func tidyCells(cells []string) []string {
	width := 0
	for i, cell := range cells {
		if cells[i] = strings.Map(flatten, strings.TrimFunc(cell, tokenize.IsSpace)); cells[i] != "" {
			width = i + 1
		}
	}
	return cells[:width]
}

func flatten(r rune) rune {
	if r < ' ' && separatesTokens(r) {
		return ' '
	}
	return r
}

// nextPlainLine takes the next line if it has no quote and needs no tidying.
func (r *records) nextPlainLine() string {
	end := skipASCIIFrom('"'+1, r.text, 0)
	line := r.text[:end]
	rest, ends := strings.CutPrefix(strings.TrimPrefix(r.text[end:], "\r"), "\n")
	if !ends || line == "" || line[end-1] == r.delimiter {
		return ""
	}
	r.text = rest
	r.line++
	return line
}

// nextLine drops the spaces that end a line, which encoding/csv refuses after a quote.
func (r *records) nextLine() (line string, err error) {
	for r.text == "" {
		r.chunk.Release()
		r.chunk = textio.Chunk{}
		chunk, err, more := r.more()
		if err != nil {
			return "", err
		} else if !more {
			return "", io.EOF
		}
		r.chunk, r.text = chunk, chunk.Text
	}
	line, r.text = textio.CutLine(r.text)
	r.line++
	for line != "" && line[len(line)-1] == ' ' {
		line = line[:len(line)-1]
	}
	return line, nil
}

// Read gives encoding/csv a line at a time, so that it takes no more than its row.
func (r *records) Read(p []byte) (int, error) {
	if r.unread == "" {
		line, err := r.nextLine()
		if err != nil {
			return 0, err
		}
		r.unread = line + "\n"
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
