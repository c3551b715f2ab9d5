package tagger

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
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
	for c := range s.batches(text, 0, fullBatch) {
		for start, ends := range c.pieces() {
			for _, end := range ends {
				words, start = append(words, text[start:end]), end
			}
		}
	}
	return words
}

// AppendLines adds each line of text to dst as [corpus.Tokens] has it, with a space between
// words. A last line that has no line break gets none. This is the fastest way to segment.
func (s *Segmenter) AppendLines(dst []byte, text string) []byte {
	if s.lexicon != nil && s.lexicon.spaced { // a word may hold spaces, but must stay within its line
		var sentence corpus.Sentence
		for line := range strings.Lines(text) {
			sentence.Tokens, sentence.Continues = s.AppendTokens(sentence.Tokens[:0], line), !strings.HasSuffix(line, "\n")
			dst = (&corpus.Writer{Format: corpus.Tokens}).Append(dst, &sentence)
		}
		return dst
	}
	dst = slices.Grow(dst, len(text)+len(text)/4)
	at := 0 // where the last word ended
	for c := range s.batches(text, 0, fullBatch) {
		for start, ends := range c.pieces() {
			before := len(dst)
			if dst = appendLineBreaks(dst, text[at:start]); len(dst) == before && at > 0 {
				dst = append(dst, ' ')
			}
			dst, at = appendSpaced(dst, text, start, ends), ends[len(ends)-1]
		}
	}
	return appendLineBreaks(dst, text[at:])
}

func appendLineBreaks(dst []byte, gap string) []byte {
	for i := range len(gap) {
		if gap[i] == '\n' {
			dst = append(dst, '\n')
		}
	}
	return dst
}

// appendSpaced adds the words of text that follow each other from start.
func appendSpaced(dst []byte, text string, start int, ends []int) []byte {
	const size = 16 // one move of a fixed size takes half the time of a word's own copy
	dst = slices.Grow(dst, ends[len(ends)-1]-start+len(ends)+size)
	out, n := dst[:cap(dst)], len(dst)
	for _, end := range ends {
		if end-start <= size && start+size <= len(text) {
			copy(out[n:n+size], text[start:start+size])
		} else {
			copy(out[n:], text[start:end])
		}
		n += end - start + 1
		out[n-1], start = ' ', end
	}
	return out[:n-1]
}

// AppendTokens adds the words of text to dst, with their offsets.
func (s *Segmenter) AppendTokens(dst []corpus.Token, text string) []corpus.Token {
	dst, _ = s.appendSentence(dst, text, 0, 0, true)
	return dst
}

// appendSentence adds the words of the first sentence of text[from:], or if whole
// of all of it, with offset added to their own. It returns where they end.
func (s *Segmenter) appendSentence(dst []corpus.Token, text string, from, offset int, whole bool) ([]corpus.Token, int) {
	first, stopped, units := len(dst), false, 0
	if whole {
		units = fullBatch
	}
	for c := range s.batches(text, from, units) {
		next := len(dst)
		for start, ends := range c.pieces() {
			dst = appendWords(dst, text, offset, start, ends)
		}
		for i := max(next, first+1); !whole && i < len(dst); i++ {
			var ends bool
			before, start := &dst[i-1], dst[i].Start-offset
			if ends, stopped = sentenceEnds(before.Form, text[before.End-offset:start], dst[i].Form, stopped); ends || i-first == longestSentence {
				return dst[:i], start
			}
		}
	}
	return dst, len(text)
}

// appendWords adds the words of text that follow each other from start.
func appendWords(dst []corpus.Token, text string, offset, start int, ends []int) []corpus.Token {
	dst = slices.Grow(dst, len(ends))
	words := dst[len(dst):][:len(ends)]
	for i, end := range ends {
		w := &words[i]
		w.Form, w.Tag, w.Start, w.End = text[start:end], "", offset+start, offset+end
		start = end
	}
	return dst[:len(dst)+len(ends)]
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
