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
	Frequency int      // 0 if unknown; it matters only in training a segmenter
	Tags      []string // the tags that the word can have; none for any
}

// longestEntry is the limit on an entry, in bytes.
const longestEntry = 1000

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

func parseEntry(line string) (e Entry) {
	if word, tags, tabbed := strings.Cut(line, "\t"); tabbed {
		e.Word, e.Tags = strings.TrimSpace(word), slices.DeleteFunc(strings.Fields(tags), func(tag string) bool { return tag == "_" })
		if len(e.Tags) > 0 && allBetween(e.Tags[0], '0', '9') {
			e.Frequency, _ = strconv.Atoi(e.Tags[0]) // too large a number gives the largest
			e.Tags = e.Tags[1:]
		}
		return e
	}
	e.Word = strings.TrimSpace(line)
	cutLast := func(low, high byte) string {
		at := len(e.Word)
		for at > 0 && low <= e.Word[at-1] && e.Word[at-1] <= high {
			at--
		}
		word, last := strings.TrimRightFunc(e.Word[:at], unicode.IsSpace), e.Word[at:]
		if len(word) == at {
			return ""
		}
		e.Word = word
		return last
	}
	if tag := cutLast('a', 'z'); tag != "" {
		e.Tags = []string{tag}
	}
	if digits := cutLast('0', '9'); digits != "" {
		e.Frequency, _ = strconv.Atoi(digits)
	}
	return e
}

func allBetween(s string, low, high byte) bool {
	for i := range len(s) {
		if s[i] < low || s[i] > high {
			return false
		}
	}
	return true
}

// Check reports what is wrong with an entry, if anything.
func (e Entry) Check() error {
	switch {
	case strings.TrimFunc(e.Word, tokenize.IsSpace) == "":
		return errors.New("found no word, expected word<TAB>tag or word [frequency] [tag]")
	case slices.ContainsFunc(e.Tags, func(tag string) bool { return tag == "" || strings.ContainsFunc(tag, unicode.IsControl) }):
		return fmt.Errorf("found the tags %q for %q, expected none that is empty or has a control character", e.Tags, e.Word)
	case len(e.Word) > longestEntry:
		return fmt.Errorf("found an entry of %d bytes, expected one word a line; the limit is %d", len(e.Word), longestEntry)
	}
	return nil
}
