package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// readCSV yields a spreadsheet as blocks of tab-separated rows, given its first chunk.
func readCSV(f file, first string, next func() (textio.Chunk, error, bool), yield func(Block, error) bool) {
	t := table{block: Block{file: f}}
	err := t.convert(&chunkReader{tidy(first), next}, yield)
	var syntax *csv.ParseError
	if errors.As(err, &syntax) {
		err = &ParseError{File: f.name, Line: syntax.StartLine, Err: fmt.Errorf(`%w; a cell that holds a quote is written as "a ""quote"""`, syntax.Err)}
	}
	if err != nil {
		yield(Block{}, err)
	}
}

// tidy drops what encoding/csv refuses beside a quote: spaces that end a line, and the
// byte-order marks that joining files leaves.
func tidy(text string) string {
	if !strings.Contains(text, " \n") && !strings.Contains(text, " \r") && !strings.Contains(text, "\uFEFF") {
		return text
	}
	var tidied strings.Builder
	for text != "" {
		var line string
		line, text = textio.CutLine(text)
		tidied.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return tidied.String()
}

// chunkReader hands decoded text to encoding/csv.
type chunkReader struct {
	text string
	next func() (textio.Chunk, error, bool)
}

func (r *chunkReader) Read(p []byte) (int, error) {
	if r.text == "" {
		chunk, err, more := r.next()
		if err != nil {
			return 0, err
		} else if !more {
			return 0, io.EOF
		}
		r.text = tidy(chunk.Text)
	}
	n := copy(p, r.text)
	r.text = r.text[n:]
	return n, nil
}

func newCSVReader(r io.Reader, delimiter rune) *csv.Reader {
	records := csv.NewReader(r)
	records.Comma, records.FieldsPerRecord, records.ReuseRecord = delimiter, -1, true
	records.TrimLeadingSpace = delimiter != '\t'
	return records
}

// A table turns the records of a spreadsheet into blocks.
type table struct {
	header
	delimiter rune
	skip      int // lines of title and header
	block     Block
	rows      []byte
	open      bool // rows ends inside a sentence
}

// survey finds the delimiter, the header and the width from the first lines.
func (t *table) survey(sample string) {
	f, best := &t.block.file, -1
	for _, delimiter := range ",;\t" {
		records := newCSVReader(strings.NewReader(sample), delimiter)
		records.LazyQuotes = true
		records.ReuseRecord = false
		var rows [][]string
		var lines []int
		score := 0
		for cells, err := records.Read(); err == nil && len(rows) < 50; cells, err = records.Read() {
			line, _ := records.FieldPos(0)
			rows, lines, score = append(rows, trimCells(cells)), append(lines, line), score+min(1, len(cells)-1)
		}
		if score > best {
			best, t.delimiter = score, delimiter
			t.arrange(rows, lines)
		}
	}
	l := &f.layout
	if l.word, l.tag = max(0, t.word), t.tag; t.tag < 0 {
		l.tag = l.width - 1
	}
	heading, breaks := "no header", "sentences end at empty rows"
	if t.skip > 0 {
		heading = fmt.Sprintf("header on line %d", t.skip)
	}
	if t.sentence >= 0 {
		breaks = fmt.Sprintf("sentences by column %d", t.sentence+1)
	}
	f.note = fmt.Sprintf(" (%q between cells, %s, words in column %d, %s)", t.delimiter, heading, l.word+1, breaks)
}

// arrange finds the header and the width among the first rows, which are on the given lines.
func (t *table) arrange(rows [][]string, lines []int) {
	l := &t.block.file.layout
	t.header, t.skip, *l = noHeader, 0, layout{separator: '\t', numbered: startWithNumbers(rows)}
	for n, cells := range rows {
		var below []string
		if n == 0 && len(rows) > 1 {
			below = rows[1]
		}
		h, found := findHeader(cells, below)
		if n == 0 && len(cells) == 1 && slices.Contains(wordNames, plainName(cells[0])) {
			h.word, found = 0, true
		}
		if found && n < 20 {
			t.header, t.skip = h, lines[n]
			l.width, l.header, l.numbered = len(cells), strings.Join(cells, "\t"), false
			return
		}
		l.width = max(l.width, len(cells))
	}
}

// trimCells drops the spaces around cells, and the empty cells that end a row.
func trimCells(cells []string) []string {
	width := 0
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
			width = i + 1
		}
	}
	return cells[:width]
}

func (t *table) convert(in *chunkReader, yield func(Block, error) bool) error {
	t.survey(in.text)
	f := &t.block.file
	if f.layout.width == 0 {
		return nil
	}
	if err := f.chooseColumns(); err != nil {
		return &ParseError{File: f.name, Line: max(1, t.skip), Err: err}
	}
	if len(f.fields) > 0 && f.fields[0] == t.sentence {
		f.fields = nil // there is no column of tags
	}
	records := newCSVReader(in, t.delimiter)
	sentence, lastLine, onlyHeader := "", 0, false
	for {
		cells, err := records.Read()
		if err == io.EOF {
			t.flush(false, yield)
			return nil
		} else if err != nil {
			return err
		}
		line, _ := records.FieldPos(0)
		ends := line > lastLine+1 // encoding/csv passes over empty lines
		lastLine, _ = records.FieldPos(len(cells) - 1)
		lastLine += strings.Count(cells[len(cells)-1], "\n")
		if cells = trimCells(cells); line < t.skip {
			continue
		} else if line == t.skip { // the header goes with the first sentence
			t.add(cells, line)
			onlyHeader = true
			continue
		}
		if len(cells) > f.layout.width {
			return &ParseError{File: f.name, Line: line, Err: fmt.Errorf("found %d cells, expected %d; a cell that holds %q needs quotes", len(cells), f.layout.width, t.delimiter)}
		}
		if ends = ends || len(cells) == 0; t.sentence >= 0 {
			// The number may stand on a sentence's first row only.
			if ends = t.sentence < len(cells) && cells[t.sentence] != "" && cells[t.sentence] != sentence; ends {
				sentence = cells[t.sentence]
			}
		}
		if ends && t.open && !onlyHeader {
			t.rows, t.open = append(t.rows, '\n'), false
		}
		if len(cells) == 0 {
			continue
		}
		if (len(t.rows) > blockSize/2 && !t.open || len(t.rows) > 2*blockSize) && !t.flush(t.open, yield) {
			return nil
		}
		t.add(cells, line)
		onlyHeader = false
	}
}

func (t *table) add(cells []string, line int) {
	if !t.open {
		t.block.starts, t.open = append(t.block.starts, line), true
	}
	for i := range t.block.file.layout.width {
		if i < len(cells) {
			t.rows = appendWord(t.rows, cells[i], ' ')
		}
		t.rows = append(t.rows, '\t')
	}
	t.rows[len(t.rows)-1] = '\n'
}

func (t *table) flush(continues bool, yield func(Block, error) bool) bool {
	b := t.block
	b.chunk.Text, b.continues = string(t.rows), continues
	t.block.starts, t.block.resumes, t.rows, t.open = nil, continues, t.rows[:0], false
	return yield(b, nil)
}
