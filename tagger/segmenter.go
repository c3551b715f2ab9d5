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
	c := s.cutter()
	defer cutters.Put(c)
	for c.next(text) {
		for i, start := 0, 0; i < len(c.path); i++ {
			if c.path[i]&chars.Ends != 0 {
				words, start = append(words, c.word(text, start, i).Form), i+1
			}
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
	c := s.cutter()
	defer cutters.Put(c)
	c.end = from
	first, stopped := len(dst), false
	for c.next(text) {
		for i, start := 0, 0; i < len(c.path); i++ {
			if c.path[i]&chars.Ends == 0 {
				continue
			}
			word := c.word(text, start, i)
			if !whole && len(dst) > first {
				var ends bool
				if ends, stopped = sentenceEnds(dst[len(dst)-1].Form, text[from:word.Start], word.Form, stopped); ends || len(dst)-first == longestSentence {
					return dst, word.Start
				}
			}
			from, start = word.End, i+1
			word.Start, word.End = word.Start+offset, word.End+offset
			dst = append(dst, word)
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
	stopped = stopped || isStop(last) || before == "." && gap != "" && !unicode.IsLower(first)
	closing = stopped && gap == "" && (isStop(first) || unicode.In(first, unicode.Pe, unicode.Pf))
	return stopped && !closing || strings.Count(gap, "\n") > 1, closing
}

// A cutter holds the memory to segment one piece of text at a time.
type cutter struct {
	*Segmenter
	piece   chars.Piece
	lattice lattice.Lattice
	path    []int // by unit: its place in its word
	end     int
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

func (s *Segmenter) cutter() *cutter {
	c := cutters.Get().(*cutter)
	c.Segmenter, c.end = s, 0
	return c
}

// lay sets up the lattice of the next piece, and reports whether there is one.
func (c *cutter) lay(text string) bool {
	var entry func(string) int
	if c.lexicon != nil {
		entry = c.lexicon.longestAt
	}
	c.model.chars.Read(&c.piece, text, c.end, entry)
	if c.end = c.piece.End(); len(c.piece.Units) == 0 {
		return false
	}
	c.model.chars.Lay(&c.lattice, &c.piece)
	return true
}

// next decodes the next piece, and reports whether there is one.
func (c *cutter) next(text string) bool {
	if !c.lay(text) {
		return false
	}
	path, _ := c.lattice.Viterbi(lattice.NoBeam) // the rules of a piece never contradict each other
	c.path = path[:len(c.piece.Units)]
	return true
}

// word returns the word from one unit of the piece to another.
func (c *cutter) word(text string, first, last int) corpus.Token {
	start, end := c.piece.Starts[first], c.piece.Starts[last+1]
	return corpus.Token{Form: text[start:end], Start: start, End: end}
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
