package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// The names that spreadsheets give their columns, in lower case and without punctuation.
var (
	wordNames     = strings.Fields("word words token tokens form wordform text term wort mot palabra parola palavra woord слово 词 詞 词语 単語")
	tagNames      = strings.Fields("tag tags label labels pos postag upos xpos partofspeech ner nertag entity chunk class category wortart étiquette etiquette etiqueta тег 词性 詞性 标签 品詞")
	sentenceNames = strings.Fields("sentence sent sentenceid sentid sentenceno sentno sentencenumber sentenceidx sentenceindex sid satz phrase frase 句子")
)

// header holds the indices of the named columns, or -1.
type header struct{ word, tag, sentence int }

func findHeader(cells []string) header {
	h := header{-1, -1, -1}
	for i, cell := range cells {
		name := strings.Map(func(r rune) rune {
			if strings.ContainsRune(" _-#.:", r) {
				return -1
			}
			return r
		}, strings.ToLower(cell))
		switch {
		case h.word < 0 && slices.Contains(wordNames, name):
			h.word = i
		case slices.Contains(tagNames, name):
			h.tag = i
		case h.sentence < 0 && slices.Contains(sentenceNames, name):
			h.sentence = i
		}
	}
	return h
}

// readCSV yields a spreadsheet as blocks of tab-separated rows.
func readCSV(f file, in io.Reader, yield func(Block, error) bool) {
	next, stop := iter.Pull2(textio.Chunks(f.name, in, f.Encoding, func(data []byte, atEOF bool) int {
		if !atEOF && len(data) < blockSize {
			return 0
		}
		return textio.WholeLines(data, atEOF)
	}))
	defer stop()
	first, err, _ := next()
	t := table{block: Block{file: f}}
	if err == nil {
		err = t.convert(first.Text, &chunkReader{first.Text, next}, yield)
	}
	var syntax *csv.ParseError
	if errors.As(err, &syntax) {
		err = &ParseError{File: f.name, Line: syntax.StartLine, Err: fmt.Errorf(`%w; a cell that holds a quote is written as "a ""quote"""`, syntax.Err)}
	}
	if err != nil {
		yield(Block{}, err)
	}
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
		r.text = chunk.Text
	}
	n := copy(p, r.text)
	r.text = r.text[n:]
	return n, nil
}

func newCSVReader(r io.Reader, delimiter rune) *csv.Reader {
	records := csv.NewReader(r)
	records.Comma, records.FieldsPerRecord, records.ReuseRecord = delimiter, -1, true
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
		found, l, score := table{header: header{-1, -1, -1}, delimiter: delimiter}, layout{separator: '\t'}, 0
		for n := range 50 {
			cells, err := records.Read()
			if err != nil {
				break
			}
			score += min(1, len(cells)-1)
			cells = trimCells(cells)
			line, _ := records.FieldPos(0)
			h := findHeader(cells)
			if found.skip == 0 && n < 20 && h.word >= 0 && (h.tag >= 0 || h.sentence >= 0 || n == 0 && len(cells) == 1) {
				found.header, found.skip, l.width = h, line, len(cells)
				l.header = strings.Join(cells, "\t")
			} else if found.skip == 0 {
				l.width = max(l.width, len(cells))
			}
		}
		if score > best {
			best, t.header, t.delimiter, t.skip, f.layout = score, found.header, delimiter, found.skip, l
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

// trimCells drops the spaces around cells, and the empty cells that end a row.
func trimCells(cells []string) []string {
	width := 0
	for i, cell := range cells {
		if cells[i] = strings.TrimPrefix(strings.TrimSpace(cell), "\uFEFF"); cells[i] != "" {
			width = i + 1
		}
	}
	return cells[:width]
}

func (t *table) convert(sample string, in io.Reader, yield func(Block, error) bool) error {
	t.survey(sample)
	f := &t.block.file
	if f.layout.width == 0 {
		return nil
	}
	if err := f.chooseColumns(); err != nil {
		return &ParseError{File: f.name, Line: max(1, t.skip), Err: err}
	}
	if len(f.fields) > 0 && (f.fields[0] == f.layout.word || f.fields[0] == t.sentence) {
		f.fields = nil // there is no column of tags
	}
	records := newCSVReader(in, t.delimiter)
	sentence, lastLine := "", 0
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
		if cells = trimCells(cells); line <= t.skip {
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
		if ends && t.open {
			t.rows, t.open = append(t.rows, '\n'), false
		}
		if len(cells) == 0 {
			continue
		}
		if (len(t.rows) > blockSize/2 && !t.open || len(t.rows) > 2*blockSize) && !t.flush(t.open, yield) {
			return nil
		}
		t.add(cells, line)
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
