package tagger

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// Split finds the sentences and words of raw text, with the model's segmenter if
// it has one and otherwise with its tokenizer. A raw line gives one sentence, even
// if it is empty. A sentence that has its words is yielded as it is.
//
// The sentences take the place of s: each is valid until the next is asked for.
func (t *Tagger) Split(s *corpus.Sentence) iter.Seq[*corpus.Sentence] {
	return func(yield func(*corpus.Sentence) bool) { t.split(s, yield) } // small enough to inline, and so to allocate nothing
}

func (t *Tagger) split(s *corpus.Sentence, yield func(*corpus.Sentence) bool) {
	raw, text, offset := s.Raw, s.Text, s.Offset
	s.Raw = corpus.Tokenised
	if raw == corpus.RawLine {
		t.splitSentence(s, text, 0, true)
	}
	if raw != corpus.RawParagraph {
		yield(s)
		return
	}
	for at, counted := 0, 0; ; {
		s.Offset = offset
		if at = t.splitSentence(s, text, at, false); len(s.Tokens) == 0 {
			return
		}
		start, end := s.Tokens[0].Start-offset, s.Tokens[len(s.Tokens)-1].End-offset
		s.CharOffset += utf8.RuneCountInString(text[counted:start])
		s.Line += strings.Count(text[counted:start], "\n")
		if s.Text, s.Offset, counted = text[start:end], offset+start, start; !yield(s) {
			return
		}
	}
}

// splitSentence gives s the words of the first sentence of text[from:], or if
// whole of all of it, and returns where the next starts.
func (t *Tagger) splitSentence(s *corpus.Sentence, text string, from int, whole bool) (next int) {
	s.Tokens, s.Multiwords = s.Tokens[:0], s.Multiwords[:0]
	if t.chars != nil {
		segmenter := chars.Segmenter{Model: t.chars, Lexicon: t.settings.Lexicon}
		s.Tokens, next = segmenter.AppendSentence(s.Tokens, text, from, s.Offset, whole)
		return next
	}
	d := t.decoder()
	defer d.release()
	if whole {
		d.tokens, next = t.tokenizer().Append(d.tokens[:0], text), len(text)
	} else {
		d.tokens, next = t.tokenizer().AppendSentence(d.tokens[:0], text, from)
	}
	if t.settings.Lexicon != nil {
		next = d.joinEntries(text, next)
	}
	s.Tokens = resize(s.Tokens, len(d.tokens))
	for i := range d.tokens {
		token, own := &d.tokens[i], &s.Tokens[i]
		own.Form, own.Tag, own.Start, own.End = token.Form, "", s.Offset+token.Start, s.Offset+token.End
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
// inside it, so joinEntries returns where the next sentence now starts.
func (d *decoder) joinEntries(text string, next int) int {
	kept := 0
	for i := 0; i < len(d.tokens); kept++ {
		token, after := d.tokens[i], i+1
		for length := range d.settings.Lexicon.EntriesAt(text[token.Start:]) {
			end := token.Start + length
			for end > next && len(d.tokens) < longestSentence {
				d.tokens, next = d.tokenizer().AppendSentence(d.tokens, text, next)
			}
			for last := i; last < len(d.tokens) && d.tokens[last].End <= end; last++ {
				if d.tokens[last].End == end {
					token, after = tokenize.Token{Form: text[token.Start:end], Start: token.Start, End: end}, last+1
				}
			}
		}
		d.tokens[kept], i = token, after
	}
	d.tokens = d.tokens[:kept]
	return next
}
