package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger"
)

// A matcher adds the spans of --match to tagged sentences.
type matcher struct {
	pattern *spans.Pattern
	column  int // of the tags
}

// newMatcher compiles a pattern for the first of the shown columns that has all its tags. If
// the user chose none, any column of any model may serve, and is returned as the one to show.
func newMatcher(pattern string, model *tagger.Tagger, shown corpus.Columns) (*matcher, corpus.Columns, error) {
	columns := shown
	if shown == nil {
		columns = slices.DeleteFunc(slices.Concat(model.Layers()...), func(name string) bool { return name == "lemma" || name == "stem" })
	}
	var firstErr error
	for n, column := range columns {
		tags, err := tagsOf(model, column)
		if err != nil {
			return nil, nil, usagef("--column: %w", err)
		}
		compiled, err := spans.Compile("match", pattern, tags)
		switch {
		case errors.Is(err, spans.ErrUnknownTag):
			firstErr = cmp.Or(firstErr, fmt.Errorf("%w in the model's column %s; hmmtag inspect lists its tags", err, column))
		case err != nil:
			return nil, nil, usagef("--match: %w", err)
		case shown == nil && n > 0:
			return &matcher{pattern: compiled}, corpus.Columns{column}, nil
		default:
			return &matcher{compiled, n}, shown, nil
		}
	}
	return nil, nil, usagef("--match: %w", firstErr)
}

func tagsOf(model *tagger.Tagger, column string) (tags []string, err error) {
	t, err := model.With(tagger.Settings{Columns: corpus.Columns{column}})
	if err != nil {
		return nil, err
	}
	counts, err := t.Tags()
	for _, count := range counts {
		tags = append(tags, count.Tag)
	}
	return tags, err
}

func (m *matcher) add(s *corpus.Sentence) {
	if s.Spans == nil {
		s.Spans = []spans.Span{}
	}
	if len(s.Tokens) > 0 {
		s.Spans = m.pattern.Append(s.Spans, s.Layer(s.Columns[m.column]))
	}
}
