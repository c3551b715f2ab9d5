package tagger

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A glimpse is what the start of the labelled corpus shows.
type glimpse struct {
	first              *corpus.Sentence
	tokens, characters int
	tags               map[string]int // by their first column
}

func (t *trainer) glimpse() (glimpse, error) {
	const enough = 2000
	g := glimpse{tags: map[string]int{}}
	for s, err := range t.labelled {
		if err != nil {
			return g, err
		}
		if s = t.prepare(s); g.first == nil {
			g.first = s
		}
		for _, token := range s.Tokens {
			g.tokens, g.characters = g.tokens+1, g.characters+utf8.RuneCountInString(token.Form)
			if token.Tag != "" {
				g.tags[firstValue(token.Tag)]++
			}
		}
		// A run of gaps, or of words outside any span, says nothing.
		if telling := len(g.tags) > 1 || t.meta.Task == Segment; telling && g.tokens > enough || g.tokens > 100*enough {
			break
		}
	}
	if g.first == nil {
		return g, errors.New("the corpus has no sentences")
	}
	return g, nil
}

// count returns how many of the tags pass a test.
func (g glimpse) count(test func(tag string) bool) (total int) {
	for tag, n := range g.tags {
		if test(tag) {
			total += n
		}
	}
	return total
}

// survey refuses a corpus that does not suit the task, and settles its columns and
// whether its labels mark spans. They do if nearly all look that way, so that a stray
// label is an error and not a new tag.
func (t *trainer) survey() error {
	const longestMeanWord = 9
	g, err := t.glimpse()
	if err != nil {
		return err
	}
	all := g.count(func(string) bool { return true })
	switch {
	case t.meta.Task != Tag && g.characters > longestMeanWord*g.tokens:
		return g.first.Errorf(0, "found words of %d characters on average, expected text with spaces between its words; give raw text to --unlabeled", g.characters/g.tokens)
	case t.meta.Task == Segment:
	case t.Update == nil:
		if t.meta.Learnt = slices.Clone(g.first.Columns); len(t.meta.Learnt) == 0 {
			t.meta.Learnt = corpus.Columns{"tag"}
		}
		other := g.count(func(tag string) bool { role, _ := spans.Split(tag); return role == 0 })
		if inside := all - other - g.tags[spans.Outside]; len(t.meta.Learnt) == 1 && inside > other && all >= 4*other {
			t.meta.Scheme = spans.BIO // until counting shows which
		}
	default:
		return t.fitColumn(g, all)
	}
	return nil
}

// fitColumn finds the column of the model to update that has most of the corpus's tags.
func (t *trainer) fitColumn(g glimpse, all int) error {
	most := 0
	for _, column := range t.meta.Columns {
		v, _ := t.Update.newView(corpus.Columns{column}) // it is the model's own
		if own := g.count(func(tag string) bool { return v.statesOf(tag) != nil }); own > most {
			most, t.column = own, column
		}
	}
	if 4*most < all { // any two tag sets may share their punctuation
		return g.first.Errorf(0, "found tags that the model to update hardly has, expected its own; check --column, or train a new model")
	}
	return nil
}
