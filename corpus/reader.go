package corpus

import (
	"errors"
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
				if more = yield(s, err) && err == nil; !more {
					break
				}
			}
			if f.Close(); !more {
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
		c := cutter{file: file{Reader: r, name: name}, guessed: r.Format == ""}
		if c.Format == "" {
			c.Format = formatByName(name, r.Content)
		}
		chunks, stop := iter.Pull2(textio.Chunks(name, in, r.Encoding, c.cut))
		defer stop()
		var next Block
		for chunk, err, more := chunks(); more; chunk, err, more = chunks() {
			if err == nil && c.Format == CSV {
				readCSV(c.file, chunk.Text, chunks, yield)
				return
			} else if err == nil {
				err = c.settle(chunk)
			}
			if err != nil {
				yield(Block{}, err)
				return
			}
			block := next
			block.file, block.chunk, block.continues = c.file, chunk, c.forced
			if c.forced || c.Format == Text {
				next.offset += len(chunk.Text)
				next.charOffset += utf8.RuneCountInString(chunk.Text)
			} else {
				next.offset, next.charOffset = 0, 0
			}
			if next.resumes = c.forced && (next.resumes || hasText(chunk.Text)); !yield(block, nil) {
				return
			}
		}
	}
}

func hasText(s string) bool { return strings.TrimLeftFunc(s, tokenize.IsSpace) != "" }

// file is what is known about one input once its first sentence has been seen.
type file struct {
	Reader
	name    string
	columns Columns // the names of the fields below
	fields  []int   // the indices of the tag in a row
	layout  layout  // for columns
	mark    byte    // for slash: what stands between word and tag
	note    string  // how a spreadsheet was read
}

// A Block is a run of whole sentences, not yet parsed.
type Block struct {
	file               file
	chunk              textio.Chunk
	offset, charOffset int
	continues, resumes bool  // the block is a piece of one long sentence
	starts             []int // for CSV: the line of each sentence
}

// Format returns the format of the block's file.
func (b *Block) Format() Format { return b.file.Format }

// Text returns the block unparsed, and whether it starts and ends inside a very long line
// or sentence. CSV comes as rows with tabs. The text is valid until [Block.Release].
func (b *Block) Text() (text string, resumes, continues bool) {
	return b.chunk.Text, b.resumes, b.continues
}

// Release gives the block's memory to a later one. It is optional and saves time, but
// afterwards no string from the block's sentences may be used, even from a clone.
func (b *Block) Release() { b.chunk.Release() }

// Description says in a few words how the block's file is being read.
func (b *Block) Description() string { return string(b.file.Format) + b.file.note }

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
