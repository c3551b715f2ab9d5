package corpus

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A parser walks through one block. The file of each format adds a method to it.
type parser struct {
	*Block
	rest     string // the text not yet parsed
	line     int    // the line last taken
	count    int    // sentences so far
	bytes    int    // for text: how much of the block has been counted
	chars    int    // and how many code points that was
	sentence Sentence

	// Scratch memory.
	fields []string
	buffer []byte
	json   jsonScanner
	usual  usualMembers
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

var errOnlyBlankLines = errors.New("only blank lines are left")

func newParser(b *Block) *parser {
	p := parsers.Get().(*parser)
	p.Block, p.rest, p.line, p.count, p.bytes, p.chars = b, b.chunk.Text, b.chunk.Line-1, 0, 0, 0
	return p
}

// next parses one sentence.
func (p *parser) next() error {
	s, format := &p.sentence, p.file.Format
	s.Reset()
	if !format.byLine() && !p.skipBlankLines() {
		return errOnlyBlankLines
	}
	if p.starts != nil {
		p.line = p.starts[p.count] - 1
	}
	p.count++
	s.File, s.Line, s.Columns, s.origin.format = p.file.name, p.line+1, p.file.columns, format
	if format != Text {
		s.Resumes, s.Continues = p.resumes && p.count == 1, p.continues && p.count >= len(p.starts)
	}
	switch format {
	case Text:
		p.paragraph()
	case Lines:
		p.wholeLine()
		s.Raw = RawLine
	case Tokens:
		return p.tokens()
	case Slash:
		return p.slash()
	case Tabular, CSV:
		return p.tabular()
	case CoNLLU:
		return p.conllu()
	case JSONL:
		return p.jsonl()
	}
	return nil
}

// byLine reports whether the format has a sentence a line.
func (f Format) byLine() bool { return f == Lines || f == Tokens || f == Slash || f == JSONL }

func (p *parser) nextLine() (line string) {
	line, p.rest = textio.CutLine(p.rest)
	p.line++
	return line
}

// wholeLine makes the next line the text of the sentence.
func (p *parser) wholeLine() {
	s := &p.sentence
	if p.count == 1 {
		s.Offset, s.CharOffset = p.offset, p.charOffset
	}
	s.Text = p.nextLine()
}

// skipBlankLines reports whether anything follows them. Blank lines that end a
// sentence in pieces are left, to make its last piece.
func (p *parser) skipBlankLines() bool {
	if p.resumes && p.count == 0 && p.file.Format != Text {
		return true
	}
	for p.rest != "" {
		if line, _ := textio.CutLine(p.rest); !isBlank(line) {
			return true
		}
		p.nextLine()
	}
	return false
}

func isBlank(line string) bool {
	return line == "" || (line[0] <= ' ' || line[0] >= utf8.RuneSelf) && !hasText(line)
}

// paragraph takes running text up to the next blank line.
func (p *parser) paragraph() {
	start := len(p.chunk.Text) - len(p.rest)
	for p.rest != "" && !isBlank(p.nextLine()) {
	}
	p.chars += utf8.RuneCountInString(p.chunk.Text[p.bytes:start])
	p.bytes = start
	s := &p.sentence
	s.Text = strings.TrimRightFunc(p.chunk.Text[start:len(p.chunk.Text)-len(p.rest)], tokenize.IsSpace)
	s.Raw, s.Offset, s.CharOffset = RawParagraph, p.offset+start, p.charOffset+p.chars
}
