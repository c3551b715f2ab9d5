package tagger

import (
	"io"

	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// An Entry is a word of a word list. Its fields are Word; Frequency, in 60 million words
// as jieba counts, or 0 if unknown; Tags, those that the word can have, or none for any; and
// Split, which says that it is never one word, as a frequency of 0 does in a file.
type Entry = lexicon.Entry

// A Lexicon is a word list, ready for tagging with any model. It never changes.
type Lexicon = lexicon.Lexicon

var (
	// ErrEntry is wrapped by the errors for an entry that cannot be used.
	ErrEntry = lexicon.ErrEntry
	// ErrLexiconSize is wrapped by the errors for a word list that is past a limit.
	ErrLexiconSize = lexicon.ErrTooLarge
)

// ReadEntries reads a word list in the named encoding, by default UTF-8. A line is
// "word [frequency] [tag]" as jieba has it, where a frequency is digits and a tag is
// small letters, or "word<TAB>tag...", where the tab settles any doubt.
func ReadEntries(name string, r io.Reader, encoding string) ([]Entry, error) {
	return lexicon.ReadEntries(name, r, encoding)
}

// NewLexicon compiles entries. A word that is listed twice has the tags of both, and the
// frequency of the later.
func NewLexicon(entries []Entry) (*Lexicon, error) { return lexicon.New(entries) }
