package model

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// LongestSentence is how many tokens are decoded together. A longer sentence is
// decoded in pieces, so that memory is bounded.
const LongestSentence = 1000

// A Splitter finds the sentences and words of raw text. It gives s the words of the first
// sentence of text[from:], or if whole of all of it, and returns where the next starts.
type Splitter func(s *corpus.Sentence, text string, from int, whole bool) (next int)

// Splitter returns the model's segmenter if it has one, and otherwise its tokenizer. The
// lexicon may be nil. Its entries are one word each, except for names of the given gazetteers.
func (m *Model) Splitter(l *lexicon.Lexicon, gazetteers ...*lexicon.Gazetteer) Splitter {
	if m.Meta.Unit != "" {
		return m.Meta.Unit.split
	}
	segmenter, err := m.Segmenter(l)
	if err != nil && l == nil {
		return tokenSplitter{tokenizer: m.tokenizer}.split
	}
	if err != nil {
		tokenizer := sync.OnceValue(func() *tokenize.Tokenizer { return m.tokenizer().WithAbbreviations(l.Abbreviations()) })
		return tokenSplitter{tokenizer, l, gazetteers}.split
	}
	return func(s *corpus.Sentence, text string, from int, whole bool) (next int) {
		s.Tokens, next = segmenter.AppendSentence(s.Tokens, text, from, s.Offset, whole)
		return next
	}
}

// RuleSplitter returns a splitter that needs no model.
func RuleSplitter(rules string) Splitter {
	tokenizer := tokenize.New(rules)
	return tokenSplitter{tokenizer: func() *tokenize.Tokenizer { return tokenizer }}.split
}

// Sentences yields the sentences of s in its place. A raw line gives one, even if it is
// empty, and a sentence that has its words is yielded as it is.
func (split Splitter) Sentences(s *corpus.Sentence) iter.Seq[*corpus.Sentence] {
	return func(yield func(*corpus.Sentence) bool) { split.each(s, yield) } // small enough to inline, and so to allocate nothing
}

func (split Splitter) each(s *corpus.Sentence, yield func(*corpus.Sentence) bool) {
	raw, text, offset := s.Raw, s.Text, s.Offset
	s.Raw = corpus.Tokenised
	if raw == corpus.RawLine {
		dropTokens(s)
		split(s, text, 0, true)
	}
	if raw != corpus.RawParagraph {
		yield(s)
		return
	}
	for at, counted := 0, 0; ; {
		dropTokens(s)
		s.Offset = offset
		at = split(s, text, at, false)
		if len(s.Tokens) == 0 {
			return
		}
		start, end := s.Tokens[0].Start-offset, s.Tokens[len(s.Tokens)-1].End-offset
		s.CharOffset += utf8.RuneCountInString(text[counted:start])
		s.Line += strings.Count(text[counted:start], "\n")
		s.Text, s.Offset = text[start:end], offset+start
		counted = start
		if !yield(s) {
			return
		}
	}
}

// dropTokens also drops all that refers to them.
func dropTokens(s *corpus.Sentence) {
	s.Tokens, s.Multiwords, s.Layers = s.Tokens[:0], s.Multiwords[:0], s.Layers[:0]
	s.Spans, s.Confidence, s.Paths = nil, s.Confidence[:0], nil
}

// A tokenSplitter splits text that has spaces between its words.
type tokenSplitter struct {
	tokenizer  func() *tokenize.Tokenizer
	lexicon    *lexicon.Lexicon
	gazetteers []*lexicon.Gazetteer
}

var tokenBuffers = sync.Pool{New: func() any { return new([]tokenize.Token) }}

func (t tokenSplitter) split(s *corpus.Sentence, text string, from int, whole bool) (next int) {
	buffer := tokenBuffers.Get().(*[]tokenize.Token)
	defer tokenBuffers.Put(buffer)
	tokens := (*buffer)[:0]
	if whole {
		tokens = t.tokenizer().Append(tokens, text)
		next = len(text)
	} else {
		tokens, next = t.tokenizer().AppendSentence(tokens, text, from)
	}
	if t.lexicon != nil {
		tokens, next = t.joinEntries(tokens, text, next)
	}
	*buffer = tokens
	s.Tokens = slices.Grow(s.Tokens, len(tokens))[:len(tokens)]
	for i := range tokens {
		token, own := &tokens[i], &s.Tokens[i]
		own.Form, own.Tag, own.Lemma = token.Form, "", ""
		own.Start, own.End = s.Offset+token.Start, s.Offset+token.End
		if !token.Joined || i == 0 {
			continue
		}
		if last := len(s.Multiwords) - 1; last >= 0 && s.Multiwords[last].End == i {
			s.Multiwords[last].End++
		} else {
			s.Multiwords = append(s.Multiwords, corpus.Multiword{Start: i - 1, End: i + 1})
		}
	}
	return next
}

// joinEntries makes one token of each entry of the lexicon, leftmost and longest
// first. An entry such as "Yahoo! Inc" also joins the sentence that seemed to start
// inside it, as a name does, so joinEntries returns where the next sentence now starts.
func (t tokenSplitter) joinEntries(tokens []tokenize.Token, text string, next int) ([]tokenize.Token, int) {
	kept := 0
	for i := 0; i < len(tokens); kept++ {
		token, after := tokens[i], i+1
		for length, tags := range t.lexicon.EntriesAt(text[token.Start:]) {
			isName := slices.ContainsFunc(t.gazetteers, func(g *lexicon.Gazetteer) bool { return g.IsName(tags) })
			end := token.Start + length
			for end > next && len(tokens) < LongestSentence {
				tokens, next = t.tokenizer().AppendSentence(tokens, text, next)
			}
			for last := i; !isName && last < len(tokens) && tokens[last].End <= end; last++ {
				if tokens[last].End == end {
					token = tokenize.Token{Form: text[token.Start:end], Start: token.Start, End: end}
					after = last + 1
				}
			}
		}
		tokens[kept] = token
		i = after
	}
	return tokens[:kept], next
}
