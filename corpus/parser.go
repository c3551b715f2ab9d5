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
	progress
	sentence Sentence

	// Scratch memory.
	fields []string
	buffer []byte
	json   jsonScanner
	usual  usualMembers
}

// progress is how far a parser is in its block.
type progress struct {
	rest  string // the text not yet parsed
	line  int    // the line last taken
	count int    // sentences so far
	bytes int    // for text: how much of the block has been counted
	chars int    // and how many code points that was
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

var errOnlyBlankLines = errors.New("only blank lines are left")

func newParser(b *Block) *parser {
	p := parsers.Get().(*parser)
	p.Block = b
	p.progress = progress{rest: b.chunk.Text, line: b.chunk.Line - 1}
	return p
}

// next parses one sentence.
func (p *parser) next() error {
	s, format := &p.sentence, p.file.format
	s.Reset()
	if !format.byLine && !p.skipBlankLines() {
		return errOnlyBlankLines
	}
	if p.starts != nil {
		p.line = p.starts[p.count] - 1
	}
	p.count++
	s.File, s.Line = p.file.name, p.line+1
	s.Columns, s.origin.file = p.file.columns, p.file
	if format.name != Text {
		s.Resumes, s.Continues = p.resumes && p.count == 1, p.continues && p.count >= len(p.starts)
	}
	return format.parse(p)
}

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
	if p.resumes && p.count == 0 && p.Format() != Text {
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
func (p *parser) paragraph() error {
	start := len(p.chunk.Text) - len(p.rest)
	for p.rest != "" && !isBlank(p.nextLine()) {
	}
	p.chars += utf8.RuneCountInString(p.chunk.Text[p.bytes:start])
	p.bytes = start
	s := &p.sentence
	s.Text = strings.TrimRightFunc(p.chunk.Text[start:len(p.chunk.Text)-len(p.rest)], tokenize.IsSpace)
	s.Raw = RawParagraph
	s.Offset, s.CharOffset = p.offset+start, p.charOffset+p.chars
	return nil
}

func (p *parser) rawLine() error {
	p.wholeLine()
	p.sentence.Raw = RawLine
	return nil
}
