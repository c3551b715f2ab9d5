package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// Content says what a reader should expect, which guides it to the format.
type Content uint8

const (
	Tagged    Content = iota // words with tags, to train on or score against
	Segmented                // words, perhaps with tags, to learn segmentation from
	Untagged                 // text to be tagged; running prose unless name or content say otherwise
)

// A Reader reads sentences. Its zero value recognises any tagged corpus in UTF-8.
// It holds no state, so it can read any number of files at once.
type Reader struct {
	Format   Format // empty to recognise it
	Content  Content
	Encoding string // such as "gbk"; a byte-order mark overrides it
	// Columns chooses the tags. If it is empty, Preferred does so wherever it
	// fits the format. Failing both they are UPOS with XPOS, or the last column.
	Columns, Preferred Columns
	// NoTags leaves tags unread, which saves time when they will be replaced.
	NoTags bool
}

// Files returns the corpus that the named files make up.
func (r Reader) Files(paths ...string) Source {
	return func(yield func(*Sentence, error) bool) {
		for _, path := range paths {
			f, err := os.Open(path)
			if err != nil {
				yield(nil, err)
				return
			}
			more := true
			for s, err := range r.Sentences(path, f) {
				more = yield(s, err) && err == nil
				if !more {
					break
				}
			}
			f.Close()
			if !more {
				return
			}
		}
	}
}

// Sentences reads in, once. The name serves in errors and as a hint to the format.
func (r Reader) Sentences(name string, in io.Reader) iter.Seq2[*Sentence, error] {
	return Sentences(r.Blocks(name, in))
}

// Sentences parses blocks and yields their sentences, less the empty ones.
// Each stays valid.
func Sentences(blocks iter.Seq2[Block, error]) iter.Seq2[*Sentence, error] {
	return func(yield func(*Sentence, error) bool) {
		for block, err := range blocks {
			if err != nil {
				yield(nil, err)
				return
			}
			for s, err := range block.Sentences() {
				if err != nil {
					yield(nil, err)
					return
				}
				if (len(s.Tokens) > 0 || s.Raw != Tokenised && hasText(s.Text)) && !yield(s.Clone(), nil) {
					return
				}
			}
		}
	}
}

// Blocks reads in, once, and yields it in runs of whole sentences. It yields
// what it has as soon as a pipe runs dry, but the sentences never depend on that.
func (r Reader) Blocks(name string, in io.Reader) iter.Seq2[Block, error] {
	return func(yield func(Block, error) bool) {
		f := &file{Reader: r, name: name, format: r.Format.entry()}
		if r.Format == "" {
			f.format = formatByName(name)
		} else if f.format == nil || f.format.parse == nil {
			yield(Block{}, fmt.Errorf("%w: %q cannot be read", ErrFormat, r.Format))
			return
		}
		c := cutter{file: f}
		next := Block{file: f}
		sheet := sheetReader{file: f, yield: yield}
		for chunk, err := range textio.Chunks(name, in, r.Encoding, c.cut) {
			if err == nil && c.err != nil {
				err = &ParseError{File: name, Line: max(chunk.Line, f.layout.headerLine), Err: c.err}
			}
			if err != nil {
				yield(Block{}, err)
				return
			}
			if f.format.name == CSV {
				if !sheet.add(chunk) {
					return
				}
				continue
			}
			block := next
			block.chunk, block.continues = chunk, c.forced
			if c.forced || f.format.name == Text {
				next.offset += len(chunk.Text)
				next.charOffset += utf8.RuneCountInString(chunk.Text)
			} else {
				next.offset, next.charOffset = 0, 0
			}
			next.resumes = c.forced && (next.resumes || hasText(chunk.Text))
			if !yield(block, nil) {
				return
			}
		}
		sheet.flush(false)
	}
}

func hasText(s string) bool { return strings.TrimLeftFunc(s, tokenize.IsSpace) != "" }

// file is what is known about one input. Once it is settled, it does not change.
type file struct {
	Reader
	name    string
	format  *format
	columns Columns // the names of the fields below
	fields  []int   // the indices of the tag in a row
	layout  layout  // for formats with rows
	mark    byte    // for slash: what stands between word and tag
	note    string  // what was not obvious in reading it
}

// settle works out the file's format and layout from its start.
func (f *file) settle(text string) (err error) {
	s := newSample(text, f.Content)
	s.hinted = namesRows(f.name)
	if f.format == nil {
		if f.format, err = s.recognise(); err != nil {
			return err
		}
	}
	if f.format.survey == nil {
		return f.chooseOneTag()
	}
	return f.format.survey(f, s)
}

// A Block is a run of whole sentences, not yet parsed.
type Block struct {
	file               *file
	chunk              textio.Chunk
	offset, charOffset int
	continues, resumes bool  // the block is a piece of one long sentence
	starts             []int // for CSV: the line of each sentence
}

// Format returns the format of the block's file.
func (b *Block) Format() Format { return b.file.format.name }

// Text returns the block unparsed, and whether it starts and ends inside a very long line
// or sentence. CSV comes as rows with tabs. The text is valid until [Block.Release].
func (b *Block) Text() (text string, resumes, continues bool) {
	return b.chunk.Text, b.resumes, b.continues
}

// Release gives the block's memory to a later one. It is optional and saves time, but
// afterwards no string from the block's sentences may be used, even from a clone.
func (b *Block) Release() { b.chunk.Release() }

// Description says in a few words how the block's file is being read.
func (b *Block) Description() string { return string(b.Format()) + b.file.note }

// Sentences parses the block. A sentence is valid until the next is asked for.
// Line formats yield an empty sentence for an empty line.
func (b *Block) Sentences() iter.Seq2[*Sentence, error] {
	return func(yield func(*Sentence, error) bool) {
		p := newParser(b)
		defer parsers.Put(p)
		for p.rest != "" {
			if err := p.next(); errors.Is(err, errOnlyBlankLines) {
				return
			} else if err != nil {
				yield(nil, &ParseError{File: b.file.name, Line: p.line, Err: err})
				return
			}
			if !b.file.NoTags {
				composeTags(p.sentence.Tokens)
			}
			if !yield(&p.sentence, nil) {
				return
			}
		}
	}
}
