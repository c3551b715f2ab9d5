package corpus

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"sync/atomic"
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
	// NoTags leaves tags and lemmas unread, which saves time when they will be replaced.
	NoTags bool
	// TextColumn is the heading, or the number from 1, of the texts in a spreadsheet. It
	// makes the file one of [Texts]. If it is empty, a heading such as "text" says so.
	TextColumn string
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
// A second pass yields [ErrReadOnce]; [Reader.Files] allows any number.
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
	var started atomic.Bool
	return func(yield func(Block, error) bool) {
		if started.Swap(true) {
			yield(Block{}, fmt.Errorf("%s: %w", cmp.Or(name, "input"), ErrReadOnce))
			return
		}
		f := &file{Reader: r, name: name, format: r.Format.entry()}
		if r.Format == "" {
			f.format = formatByName(name)
			if r.TextColumn != "" && (f.format == nil || f.format.name == CSV) {
				f.format = Texts.entry()
			}
		} else if f.format == nil || f.format.parse == nil {
			yield(Block{}, fmt.Errorf("%q is no format that can be read", r.Format))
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
			next.followsText = f.ranked && lastBlankLine(f, chunk.Text) < len(chunk.Text)
			if !yield(block, nil) {
				return
			}
		}
		sheet.flush(false)
	}
}

func hasText(s string) bool { return strings.TrimLeftFunc(s, tokenize.IsSpace) != "" }
