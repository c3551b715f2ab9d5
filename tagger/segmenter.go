package tagger

import (
	"errors"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// A Segmenter finds the words of text that is written without spaces. White space
// always separates words, unless an entry of the lexicon spans it. Numbers, Latin
// words, URLs and graphemes stay whole. It is safe for concurrent use.
type Segmenter struct {
	model   *model
	lexicon *Lexicon
}

// ErrNoSegmenter is the error for asking a segmenter of a model that only tags.
var ErrNoSegmenter = errors.New("the model has no segmenter; use -m zh, or train one with --task segment")

// Segmenter returns the model's segmenter, with the tagger's lexicon.
func (t *Tagger) Segmenter() (*Segmenter, error) {
	if t.chars == nil {
		return nil, ErrNoSegmenter
	}
	return &Segmenter{t.model, t.settings.Lexicon}, nil
}

// With returns a segmenter that uses another lexicon, or none for nil.
func (s *Segmenter) With(lexicon *Lexicon) *Segmenter { return &Segmenter{s.model, lexicon} }

// Segment returns the words of text.
func (s *Segmenter) Segment(text string) []string {
	words := make([]string, 0, len(text)/4)
	c := s.cutter(text, 0)
	defer cutters.Put(c)
	for c.read() {
		start := c.piece.Starts[0]
		for _, end := range s.model.chars.Segment(&c.piece, &c.lattice) {
			words, start = append(words, text[start:end]), end
		}
	}
	return words
}

// AppendTokens adds the words of text to dst, with their offsets.
func (s *Segmenter) AppendTokens(dst []corpus.Token, text string) []corpus.Token {
	dst, _ = s.appendSentence(dst, text, 0, 0, true)
	return dst
}

// appendSentence adds the words of the first sentence of text[from:], or if whole
// of all of it, with offset added to their own. It returns where they end.
func (s *Segmenter) appendSentence(dst []corpus.Token, text string, from, offset int, whole bool) ([]corpus.Token, int) {
	c := s.cutter(text, from)
	defer cutters.Put(c)
	first, stopped := len(dst), false
	for c.read() {
		start := c.piece.Starts[0]
		for _, end := range s.model.chars.Segment(&c.piece, &c.lattice) {
			if !whole && len(dst) > first {
				var ends bool
				if ends, stopped = sentenceEnds(dst[len(dst)-1].Form, text[from:start], text[start:end], stopped); ends || len(dst)-first == longestSentence {
					return dst, start
				}
			}
			dst = append(dst, corpus.Token{Form: text[start:end], Start: offset + start, End: offset + end})
			from, start = end, end
		}
	}
	return dst, len(text)
}

// sentenceEnds reports whether a sentence ends between two words, and whether it
// has reached its full stop but goes on with a closing mark.
func sentenceEnds(before, gap, word string, stopped bool) (ends, closing bool) {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(word)
	isStop := func(r rune) bool { return chars.IsFullStop(r) || r == '!' || r == '?' }
	stopped = stopped || isStop(last) || before == "." && (gap != "" && !unicode.IsLower(first) || unicode.Is(unicode.Han, first))
	closing = stopped && gap == "" && (isStop(first) || unicode.In(first, unicode.Pe, unicode.Pf))
	return stopped && !closing || strings.Count(gap, "\n") > 1, closing
}

// A cutter holds the memory to segment a text one piece at a time.
type cutter struct {
	Segmenter
	text    string
	at      int
	piece   chars.Piece
	lattice lattice.Lattice
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

func (s *Segmenter) cutter(text string, from int) *cutter {
	c := cutters.Get().(*cutter)
	c.Segmenter, c.text, c.at = *s, text, from
	return c
}

// read reads the next piece, and reports whether there is one.
func (c *cutter) read() bool {
	var entry func(string) int
	if c.lexicon != nil {
		entry = c.lexicon.longestAt
	}
	c.model.chars.Read(&c.piece, c.text, c.at, entry)
	c.at = c.piece.End()
	return len(c.piece.Units) > 0
}

// Characters returns a sentence with a token for each unit that a segmenter keeps
// whole, tagged with its place in its word: B, M, E or S.
func Characters(s *corpus.Sentence) *corpus.Sentence {
	out := &corpus.Sentence{Text: s.Text, Offset: s.Offset, CharOffset: s.CharOffset, Continues: s.Continues, Resumes: s.Resumes}
	for _, word := range s.Tokens {
		for rest := word.Form; rest != ""; {
			size, place := tokenize.Whole(rest), 0
			if len(rest) == len(word.Form) {
				place |= chars.Begins
			}
			if size == len(rest) {
				place |= chars.Ends
			}
			start := word.End - len(rest)
			out.Tokens = append(out.Tokens, corpus.Token{Form: rest[:size], Tag: "MEBS"[place : place+1], Start: start, End: start + size})
			rest = strings.TrimLeftFunc(rest[size:], tokenize.IsSpace)
		}
	}
	return out
}
