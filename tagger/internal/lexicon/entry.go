package lexicon

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// An Entry is a word of a word list.
type Entry struct {
	Word      string
	Frequency int      // in 60 million words, as jieba counts; 0 if unknown
	Tags      []string // the tags that the word can have; none for any
	Split     bool     // it is never one word, which a list says by a frequency of 0
}

// longestEntry is the limit on an entry, in bytes.
const longestEntry = 1000

var (
	// ErrEntry is wrapped by the errors for an entry that cannot be used.
	ErrEntry = errors.New("bad entry")
	// ErrTooLarge is wrapped by the errors for a list that is past a limit.
	ErrTooLarge = errors.New("the word list is too large")
)

// ReadEntries reads a word list in the named encoding, by default UTF-8. A line is
// "word [frequency] [tag]" as jieba has it, where a frequency is digits and a tag is
// small letters, or "word<TAB>tag...", where the tab settles any doubt.
func ReadEntries(name string, r io.Reader, encoding string) ([]Entry, error) {
	var entries []Entry
	for line, err := range textio.Lines(name, r, encoding) {
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(line.Text) == "" {
			continue
		}
		e := parseEntry(line.Text)
		if err := e.Check(); err != nil {
			return nil, &corpus.ParseError{File: name, Line: line.Number, Err: err}
		}
		if len(entries) == cap(entries) {
			entries = slices.Grow(entries, 3*len(entries)) // append would copy a long list too often
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func parseEntry(line string) Entry {
	var e Entry
	var frequency string
	if word, rest, tabbed := strings.Cut(line, "\t"); tabbed {
		e.Word = strings.TrimSpace(word)
		e.Tags = slices.DeleteFunc(strings.Fields(rest), func(tag string) bool { return tag == "_" })
		if len(e.Tags) > 0 && strings.Trim(e.Tags[0], "0123456789") == "" {
			frequency, e.Tags = e.Tags[0], e.Tags[1:]
		}
	} else {
		word, tag := cutLastField(strings.TrimSpace(line), 'a', 'z')
		e.Word, frequency = cutLastField(word, '0', '9')
		if tag != "" {
			e.Tags = []string{tag}
		}
	}
	if frequency != "" {
		e.Frequency, _ = strconv.Atoi(frequency) // too large a number gives the largest
		e.Split = e.Frequency == 0
	}
	return e
}

// cutLastField takes off what follows the last white space, if all its bytes are from low to high.
func cutLastField(line string, low, high byte) (rest, field string) {
	at := len(line)
	for at > 0 && low <= line[at-1] && line[at-1] <= high {
		at--
	}
	rest = strings.TrimRightFunc(line[:at], unicode.IsSpace)
	if len(rest) == at {
		return line, ""
	}
	return rest, line[at:]
}

// Check reports what is wrong with an entry, if anything.
func (e Entry) Check() error {
	badTag := func(tag string) bool { return tag == "" || strings.ContainsFunc(tag, unicode.IsControl) }
	switch {
	case strings.TrimFunc(e.Word, tokenize.IsSpace) == "":
		return fmt.Errorf("%w: found no word, expected word<TAB>tag or word [frequency] [tag]", ErrEntry)
	case slices.ContainsFunc(e.Tags, badTag):
		return fmt.Errorf("%w: found the tags %q for %q, expected none that is empty or has a control character", ErrEntry, e.Tags, e.Word)
	case len(e.Word) > longestEntry:
		return fmt.Errorf("%w: found %d bytes, expected one word a line; the limit is %d", ErrEntry, len(e.Word), longestEntry)
	}
	return nil
}
