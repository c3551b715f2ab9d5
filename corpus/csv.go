package corpus

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// readCSV yields a spreadsheet as blocks of tab-separated rows, given its first chunk.
func readCSV(f file, first string, next func() (textio.Chunk, error, bool), yield func(Block, error) bool) {
	t := table{block: Block{file: f}}
	t.survey(first)
	if err := t.convert(newRecords(f.name, first, next, t.delimiter), yield); err != nil {
		yield(Block{}, err)
	}
}

// A table turns the records of a spreadsheet into blocks.
type table struct {
	header
	delimiter byte
	skip      int // lines of title and header
	block     Block
	rows      []byte
	open      bool // rows ends inside a sentence
}

// survey finds the delimiter, the header and the width from the first lines.
func (t *table) survey(sample string) {
	f, best := &t.block.file, -1
	noMore := func() (textio.Chunk, error, bool) { return textio.Chunk{}, nil, false }
	for _, delimiter := range []byte(",;\t") {
		records := newRecords(f.name, sample, noMore, delimiter)
		records.quoted.LazyQuotes = true
		var rows [][]string
		var lines []int
		score := 0
		for cells, line, err := records.next(); err == nil && len(rows) < 50; cells, line, err = records.next() {
			rows, lines, score = append(rows, slices.Clone(cells)), append(lines, line), score+min(1, len(records.cells)-1)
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

func (t *table) convert(records *records, yield func(Block, error) bool) error {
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
	sentence, lastLine, onlyHeader := "", 0, false
	for {
		cells, line, err := records.next()
		if err == io.EOF {
			t.flush(false, yield)
			return nil
		} else if err != nil {
			return err
		}
		ends := line > lastLine+1 // after an empty line
		lastLine = records.line
		if line < t.skip {
			continue
		} else if line == t.skip { // the header goes with the first sentence
			t.add(cells, records.plain, line)
			onlyHeader = true
			continue
		}
		if len(cells) > f.layout.width {
			return &ParseError{File: f.name, Line: line, Err: fmt.Errorf("found %d cells, expected %d; a cell that holds %q needs quotes", len(cells), f.layout.width, t.delimiter)}
		}
		if ends = ends || len(cells) == 0; t.sentence >= 0 {
			// The number may stand on a sentence's first row only.
			if ends = t.sentence < len(cells) && cells[t.sentence] != "" && cells[t.sentence] != sentence; ends {
				sentence = strings.Clone(cells[t.sentence])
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
		t.add(cells, records.plain, line)
		onlyHeader = false
	}
}

// add writes a row. Where its plain text is given, one copy of that is quicker than one
// for each cell.
func (t *table) add(cells []string, plain string, line int) {
	if !t.open {
		t.block.starts, t.open = append(t.block.starts, line), true
	}
	rows := t.rows
	if plain == "" {
		for _, cell := range cells {
			rows = append(append(rows, cell...), '\t')
		}
	} else {
		end := len(rows)
		rows = append(append(rows, plain...), t.delimiter)
		for _, cell := range cells {
			end += len(cell) + 1
			rows[end-1] = '\t'
		}
	}
	for range t.block.file.layout.width - len(cells) {
		rows = append(rows, '\t')
	}
	t.rows, rows[len(rows)-1] = rows, '\n'
}

func (t *table) flush(continues bool, yield func(Block, error) bool) bool {
	b := t.block
	b.chunk, b.continues = textio.NewChunk(t.rows, 0), continues
	t.block.starts, t.block.resumes, t.rows, t.open = nil, continues, t.rows[:0], false
	return yield(b, nil)
}
