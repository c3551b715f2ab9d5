package tagger

import (
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// A Segmenter finds the words of text that is written without spaces. White space
// always separates words, unless an entry of the lexicon spans it. Numbers, Latin
// words, URLs and graphemes stay whole. It is safe for concurrent use.
type Segmenter struct{ inner chars.Segmenter }

// With returns a segmenter that uses another lexicon, or none for nil. An entry comes out
// whole wherever that does not cut through a likelier word.
func (s *Segmenter) With(lexicon *Lexicon) *Segmenter {
	with := *s
	with.inner.Lexicon = lexicon
	return &with
}

// Segment returns the words of text.
func (s *Segmenter) Segment(text string) []string { return s.inner.Segment(text) }

// AppendLines adds each line of text to dst as [corpus.Tokens] has it, with a space between
// words. A last line that has no line break gets none. This is the fastest way to segment.
func (s *Segmenter) AppendLines(dst []byte, text string) []byte {
	return s.inner.AppendLines(dst, text)
}

// AppendTokens adds the words of text to dst, with their offsets.
func (s *Segmenter) AppendTokens(dst []corpus.Token, text string) []corpus.Token {
	return s.inner.AppendTokens(dst, text)
}

// AppendSearchTokens is AppendTokens for a search index. It also adds the words of the
// model's list and of the lexicon that lie inside longer words, but no single characters.
// So tokens overlap; they are in order of start, and then of end.
func (s *Segmenter) AppendSearchTokens(dst []corpus.Token, text string) []corpus.Token {
	return s.inner.AppendSearchTokens(dst, text)
}
