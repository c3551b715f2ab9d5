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
	words  []tokenize.Token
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

	placed     bool    // in JSON: the tokens were found in the text
	lastID     int     // in numbered rows
	afterText  bool    // the line before was not blank
	long       *record // a long text whose pieces are being yielded; bytes and chars count in it
	recordLine int     // of its next piece
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// errNoSentence says that the parser has passed over some lines, and found no sentence to yield.
var errNoSentence = errors.New("no sentence")

func newParser(b *Block) *parser {
	p := parsers.Get().(*parser)
	p.Block = b
	p.progress = progress{rest: b.chunk.Text, line: b.chunk.Line - 1, afterText: b.followsText}
	return p
}

// next parses one sentence.
func (p *parser) next() error {
	s, format := &p.sentence, p.file.format
	s.Reset()
	if p.long != nil {
		p.nextPiece()
		return nil
	}
	if !format.byLine && !p.file.layout.keepsBlanks() && !p.skipBlankLines() {
		return errNoSentence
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
	s.origin.paragraph, s.origin.paragraphOffset = s.Text, s.Offset
	return nil
}

func (p *parser) rawLine() error {
	p.wholeLine()
	p.sentence.Raw = RawLine
	return nil
}

// startRecord makes the sentence the raw text of a record or, to bound the memory that
// tagging takes, its first piece.
func (p *parser) startRecord(r *record) {
	p.long, p.bytes = r, 0
	if len(r.text) > blockSize {
		p.bytes = r.start
	}
	p.chars, p.recordLine = utf8.RuneCountInString(r.text[:p.bytes]), p.sentence.Line
	p.nextPiece()
}

func (p *parser) nextPiece() {
	s, r := &p.sentence, p.long
	s.Text = r.text[p.bytes:]
	if r.end-p.bytes > blockSize {
		s.Text = s.Text[:lastPause(s.Text[:blockSize])]
	} else {
		p.long = nil
	}
	s.File, s.Line = p.file.name, p.recordLine
	s.Offset, s.CharOffset = p.bytes, p.chars
	s.origin.file, s.origin.record = p.file, r
	s.origin.members = append(s.origin.members[:0], r.members...)
	switch {
	case p.Format() == JSONL:
		s.Raw, s.Resumes, s.Continues = RawLine, p.bytes > r.start, p.long != nil
	case r.end > 0:
		s.Raw, s.origin.paragraph = RawParagraph, r.text
		p.recordLine += strings.Count(s.Text, "\n")
	}
	p.bytes += len(s.Text)
	p.chars += utf8.RuneCountInString(s.Text)
}

// omit counts something that is no part of any sentence.
func (p *parser) omit(kind omission) {
	if !p.counted {
		p.file.omitted[kind].Add(1)
	}
}

// leaveOut counts a whole sentence as omitted.
func (p *parser) leaveOut(kind omission) error {
	p.omit(kind)
	return errNoSentence
}
