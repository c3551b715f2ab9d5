package model

import (
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// A Unit is what the tokens of a corpus are, if they are not words.
type Unit string

const (
	Character Unit = "character"
	// Run is a character too, except that a number or a Latin word is one token.
	Run Unit = "character or run"
)

// length returns the bytes of the token that starts text.
func (u Unit) length(text string) int {
	if u == Run {
		return tokenize.Whole(text)
	}
	g := graphemes.FromString(text)
	g.Next()
	return g.End()
}

// UnitOf returns the unit of which a token is just one, or "".
func UnitOf(token string) Unit {
	for _, u := range []Unit{Character, Run} {
		if token != "" && u.length(token) == len(token) {
			return u
		}
	}
	return ""
}

func (u Unit) split(s *corpus.Sentence, text string, from int, whole bool) (next int) {
	closing := false
	for end := from; ; {
		start := len(text) - len(strings.TrimLeftFunc(text[end:], tokenize.IsSpace))
		if start == len(text) {
			return start
		}
		form := text[start:][:u.length(text[start:])]
		if n := len(s.Tokens); n > 0 && !whole {
			var ends bool
			ends, closing = chars.SentenceEnds(s.Tokens[n-1].Form, text[end:start], form, closing)
			if ends || n == LongestSentence {
				return start
			}
		}
		end = start + len(form)
		s.Tokens = append(s.Tokens, corpus.Token{Form: form, Start: s.Offset + start, End: s.Offset + end})
	}
}
