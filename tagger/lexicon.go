package tagger

import (
	"io"

	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// An Entry is a word of a word list. It has the fields Word, Frequency (0 if unknown)
// and Tags (those that the word can have; none for any).
type Entry = lexicon.Entry

// A Lexicon is a word list, ready for tagging with any model. It never changes.
type Lexicon = lexicon.Lexicon

// ReadEntries reads a word list in the named encoding, by default UTF-8. A line is
// "word [frequency] [tag]" as jieba has it, where a frequency is digits and a tag is
// small letters, or "word<TAB>tag...", where the tab settles any doubt.
func ReadEntries(name string, r io.Reader, encoding string) ([]Entry, error) {
	return lexicon.ReadEntries(name, r, encoding)
}

// NewLexicon compiles entries. A word that is listed twice has the tags of both.
func NewLexicon(entries []Entry) (*Lexicon, error) { return lexicon.New(entries) }
