package eval

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// baselineOf returns the most-frequent-tag baseline for a tagger's columns, or nil if they
// are not all of one model.
func baselineOf(t *tagger.Tagger) (func(word string) string, error) {
	var file bytes.Buffer
	if err := t.Save(&file); errors.Is(err, tagger.ErrChain) {
		return nil, nil
	}
	m, err := model.Open(file.Bytes())
	if err != nil {
		return nil, err
	}
	shown, _, err := tagset.Match(m.Meta.Columns, m.Meta.Columns, t.Columns())
	if err != nil {
		return nil, nil
	}
	return m.Baseline(m.Tagset.View(shown))
}

func (s *scorer) tagSet() (map[string]bool, error) {
	tags, err := s.model.Tags()
	set := map[string]bool{}
	for _, tag := range tags {
		set[tagset.Family(s.scored(tag.Tag))] = true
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
			own[tagset.Family(row.Name)] = own[tagset.Family(row.Name)] || row.Predicted > 0
		}
	} else {
		var err error
		own, err = t.tagSet()
		if err != nil {
			return err
		}
	}
	foreign, examples := 0, []string(nil)
	for _, row := range rows {
		if row.Gold > 0 && !own[tagset.Family(row.Name)] {
			foreign, examples = foreign+row.Gold, append(examples, shown(row.Name))
		}
	}
	if 2*foreign <= t.accuracy.all.tries {
		return nil
	}
	return fmt.Errorf("%w (%d of %d, such as %s)", cause, foreign, t.accuracy.all.tries, strings.Join(examples[:min(3, len(examples))], " "))
}
