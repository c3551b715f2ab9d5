package corpus

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync/atomic"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// file is what is known about one input. Once it is settled, only its counts change.
type file struct {
	Reader
	name     string
	format   *format
	columns  Columns  // the names of the fields below
	fields   []int    // the indices of the tag in a row
	layout   layout   // for formats with rows
	mark     byte     // for slash: what stands between word and tag
	ranked   bool     // for slash: each line starts with a probability
	sources  []string // for JSONL: the member that has each column, or "" for the tokens' own tags
	headings []string // for texts: a name for each column that no other has
	notes    []string // what was not obvious in reading it
	omitted  omitted
}

// settle works out the file's format and layout from its start.
func (f *file) settle(text string) (err error) {
	s := newSample(text, f.Content)
	s.hinted = namesRows(f.name)
	if f.Format == "" && f.TextColumn == "" && s.isSpans() {
		return errors.New("found a list of spans, expected whole sentences; other formats hold those, such as jsonl")
	}
	if f.format == nil {
		f.format, err = s.recognise()
		if err != nil {
			return err
		}
	}
	return f.become(f.format.name, s)
}

// become surveys the file as one of a format. A survey may find that a related one fits better.
func (f *file) become(format Format, s *sample) error {
	f.format = format.entry()
	if f.format.survey == nil {
		return f.chooseOneTag()
	}
	return f.format.survey(f, s)
}

func (f *file) notef(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// An omission is a kind of thing that is left out of a file's sentences, and counted.
type omission int

const (
	wordlessRows omission = iota
	lowerRanks
	overlappingSpans
	rejectedExamples
)

var omissions = [...]struct{ one, many string }{
	wordlessRows:     {"row without a word", "rows without a word"},
	lowerRanks:       {"tagging of a lower rank", "taggings of a lower rank"},
	overlappingSpans: {"span that overlaps a longer one", "spans that overlap longer ones"},
	rejectedExamples: {"rejected example", "rejected examples"},
}

// A Block is a run of whole sentences, not yet parsed.
type Block struct {
	file               *file
	chunk              textio.Chunk
	offset, charOffset int
	continues, resumes bool  // the block is a piece of one long sentence
	starts             []int // for CSV: the line of each sentence
	followsText        bool  // the line before it is not blank
	counted            bool  // it has been parsed, and its omissions counted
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
func (b *Block) Description() string {
	if len(b.file.notes) == 0 {
		return string(b.Format())
	}
	return fmt.Sprintf("%s (%s)", b.Format(), strings.Join(b.file.notes, ", "))
}

// Omitted returns a running count for the block's file. It says what has been left out of
// the blocks that were parsed so far, such as "2 rows without a word", or else is empty.
func (b *Block) Omitted() fmt.Stringer { return &b.file.omitted }

type omitted [len(omissions)]atomic.Int64

func (o *omitted) String() string {
	var parts []string
	for kind, name := range omissions {
		if n := o[kind].Load(); n == 1 {
			parts = append(parts, "1 "+name.one)
		} else if n > 1 {
			parts = append(parts, fmt.Sprint(n, " ", name.many))
		}
	}
	return strings.Join(parts, " and ")
}

// Sentences parses the block. A sentence is valid until the next is asked for.
// Line formats yield an empty sentence for an empty line.
func (b *Block) Sentences() iter.Seq2[*Sentence, error] {
	return func(yield func(*Sentence, error) bool) {
		p := newParser(b)
		defer parsers.Put(p)
		for p.rest != "" || p.long != nil {
			if err := p.next(); errors.Is(err, errNoSentence) {
				continue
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
		b.counted = true
	}
}
