package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger"
)

// TagOverlap returns the share of the tags at the start of a corpus that a model has,
// which tells whether a column is the one to score. It is 0 if there are no tags.
func TagOverlap(t *tagger.Tagger, gold corpus.Source) (float64, error) {
	const enough = 5000
	own, err := (&scorer{model: t}).tagSet()
	if err != nil {
		return 0, err
	}
	var fit share
	words := 0
	for s, err := range gold {
		if err != nil {
			return 0, err
		}
		for _, token := range s.Tokens {
			if token.Tag != "" {
				fit.count(own[family(token.Tag)])
			}
		}
		words += len(s.Tokens)
		if words >= enough {
			break
		}
	}
	return fit.value(), nil
}

// family makes the labels of a span type one, whatever their scheme.
func family(tag string) string {
	if _, typ := spans.Split(tag); typ != "" {
		return "B-" + typ
	}
	return tag
}

func (s *scorer) tagSet() (map[string]bool, error) {
	tags, err := s.model.Tags()
	set := map[string]bool{}
	for _, tag := range tags {
		set[family(s.scored(tag.Tag))] = true
	}
	return set, err
}

// checkTagSet says whether a low score comes of comparing two tag sets.
func (t *tally) checkTagSet() error {
	// Listing a model's tags takes a while, and a fair score already answers.
	if !t.predictsTags() || t.induced || 2*t.accuracy.all.hits >= t.accuracy.all.tries {
		return nil
	}
	rows, own, cause := t.table.rows(), map[string]bool{}, ErrForeignTags
	if t.model == nil {
		cause = errors.New("most gold tags are never predicted")
		for _, row := range rows {
			own[family(row.Name)] = own[family(row.Name)] || row.Predicted > 0
		}
	} else {
		var err error
		if own, err = t.tagSet(); err != nil {
			return err
		}
	}
	foreign, examples := 0, []string(nil)
	for _, row := range rows {
		if row.Gold > 0 && !own[family(row.Name)] {
			foreign, examples = foreign+row.Gold, append(examples, shown(row.Name))
		}
	}
	if 2*foreign <= t.accuracy.all.tries {
		return nil
	}
	return fmt.Errorf("%w (%d of %d, such as %s)", cause, foreign, t.accuracy.all.tries, strings.Join(examples[:min(3, len(examples))], " "))
}
