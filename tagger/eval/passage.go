package eval

import (
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

// A passage is one stretch of text, divided in two ways.
type passage struct{ gold, predicted division }

func (p *passage) reset() {
	p.gold.reset()
	p.predicted.reset()
}

// A division places sentences, tokens and words in a text. The text has no
// white space, so that offsets do not depend on where the words end.
type division struct {
	text      []byte
	sentences []*corpus.Sentence
	bounds    []extent // of the sentences, with the pieces of a long one joined
	tokens    []extent
	words     []word
}

// An extent is a range of bytes or of words. Only a span has a label, and a token
// that must match none.
type extent struct {
	start, end int
	label      string
}

// A place is a word of a sentence.
type place struct {
	sentence *corpus.Sentence
	index    int
}

func (p place) form() string  { return p.sentence.Tokens[p.index].Form }
func (p place) tag() string   { return p.sentence.Tokens[p.index].Tag }
func (p place) lemma() string { return p.sentence.Tokens[p.index].Lemma }

func (p place) line() int { return p.sentence.LineOf(p.index) }

// A word has the offsets of its token, which it may share.
type word struct {
	place
	start, end int
	shared     bool
	partner    int // the word of the other division that it is aligned with, or -1
}

func (d *division) reset() {
	*d = division{d.text[:0], d.sentences[:0], d.bounds[:0], d.tokens[:0], d.words[:0]}
}

func (d *division) add(s *corpus.Sentence) {
	if !s.Resumes || len(d.bounds) == 0 {
		d.bounds = append(d.bounds, extent{start: len(d.text)})
	}
	for words, form := range s.SurfaceTokens() {
		start := len(d.text)
		d.text = appendVisible(d.text, form)
		d.tokens = append(d.tokens, extent{start: start, end: len(d.text)})
		for i := words.Start; i < words.End; i++ {
			d.words = append(d.words, word{place{s, i}, start, len(d.text), words.End-words.Start > 1, -1})
		}
	}
	d.sentences, d.bounds[len(d.bounds)-1].end = append(d.sentences, s), len(d.text)
}

// indexAt finds the first word that covers an offset. There must be words.
func (d *division) indexAt(offset int) int {
	return sort.Search(len(d.words)-1, func(i int) bool { return d.words[i].end > offset })
}

func (d *division) wordAt(offset int) word { return d.words[d.indexAt(offset)] }

// locate returns the first and last words of an extent, as far as the sentence of the first goes.
func (d *division) locate(e extent) (first, last place) {
	first, last = d.wordAt(e.start).place, d.wordAt(e.end-1).place
	if last.sentence != first.sentence {
		last = place{first.sentence, len(first.sentence.Tokens) - 1}
	}
	return first, last
}

func appendVisible(dst []byte, form string) []byte {
	for _, r := range form {
		if !unicode.IsSpace(r) && !tokenize.IsSpace(r) {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}
