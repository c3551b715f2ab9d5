package chars

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// longestSentence is how many words a sentence may have, which bounds the memory to tag it.
const longestSentence = 1000

// A Segmenter cuts text into words and sentences. It is safe for concurrent use.
type Segmenter struct {
	Model   *Model
	Lexicon *lexicon.Lexicon // the user's, or nil
}

// Segment returns the words of text.
func (s Segmenter) Segment(text string) []string {
	words := make([]string, 0, len(text)/4)
	for c := range s.batches(text, 0, fullBatch) {
		for start, ends := range c.pieces() {
			for _, end := range ends {
				words = append(words, text[start:end])
				start = end
			}
		}
	}
	return words
}

// AppendLines adds each line of text to dst as [corpus.Tokens] has it, with a space between
// words. A last line that has no line break gets none. This is the fastest way to segment.
func (s Segmenter) AppendLines(dst []byte, text string) []byte {
	if s.Lexicon != nil && s.Lexicon.Spaced() { // a word may hold spaces, but must stay within its line
		var sentence corpus.Sentence
		for line := range strings.Lines(text) {
			sentence.Tokens = s.AppendTokens(sentence.Tokens[:0], line)
			sentence.Continues = !strings.HasSuffix(line, "\n")
			dst = (&corpus.Writer{Format: corpus.Tokens}).Append(dst, &sentence)
		}
		return dst
	}
	dst = slices.Grow(dst, len(text)+len(text)/4)
	at := 0 // where the last word ended
	for c := range s.batches(text, 0, fullBatch) {
		for start, ends := range c.pieces() {
			before := len(dst)
			dst = appendLineBreaks(dst, text[at:start])
			if len(dst) == before && at > 0 {
				dst = append(dst, ' ')
			}
			dst = appendSpaced(dst, text, start, ends)
			at = ends[len(ends)-1]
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
		out[n-1] = ' '
		start = end
	}
	return out[:n-1]
}

// AppendTokens adds the words of text to dst, with their offsets.
func (s Segmenter) AppendTokens(dst []corpus.Token, text string) []corpus.Token {
	dst, _ = s.AppendSentence(dst, text, 0, 0, true)
	return dst
}

// AppendSentence adds the words of the first sentence of text[from:], or if whole
// of all of it, with offset added to their own. It returns where they end.
func (s Segmenter) AppendSentence(dst []corpus.Token, text string, from, offset int, whole bool) ([]corpus.Token, int) {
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
			ends, stopped = SentenceEnds(before.Form, text[before.End-offset:start], dst[i].Form, stopped)
			if ends || i-first == longestSentence {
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
		words[i] = corpus.Token{Form: text[start:end], Start: offset + start, End: offset + end}
		start = end
	}
	return dst[:len(dst)+len(ends)]
}

// SentenceEnds reports whether a sentence ends between two words, and whether it
// has reached its full stop but goes on with a closing mark.
func SentenceEnds(before, gap, word string, stopped bool) (ends, closing bool) {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(word)
	isStop := func(r rune) bool { return isFullStop(r) || r == '!' || r == '?' }
	stopped = stopped || isStop(last) || before == "." && (gap != "" && !unicode.IsLower(first) || unicode.Is(unicode.Han, first))
	closing = stopped && gap == "" && (isStop(first) || unicode.In(first, unicode.Pe, unicode.Pf))
	return stopped && !closing || strings.Count(gap, "\n") > 1, closing
}
