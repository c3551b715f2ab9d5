package main

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// chooseColumns sets the reader to the gold columns, and returns the model set
// to show the same.
func (e *evaluation) chooseColumns(model *tagger.Tagger) (*tagger.Tagger, error) {
	info, asked := model.Info(), e.reader.Columns
	switch {
	case info.Task == tagger.Segment || info.Induced:
		e.reader.Preferred = corpus.Columns{"upos"}
	case asked != nil:
		choices := shownFor(info.Columns, asked)
		if e.settings.Columns = choices[0]; len(choices) > 1 {
			e.settings.Columns, _ = e.bestFit(model, asked, choices)
		}
	case (e.options.Input == eval.Text || e.options.Input == eval.Lines) && !e.settings.Confidence:
		// The alignment has a row for each column.
		e.settings.Columns, e.reader.Preferred, e.options.ByColumn = info.Columns, info.Columns, true
	default:
		e.reader.Preferred = info.Columns[:1]
	}
	t, err := model.With(e.settings)
	if err != nil {
		return nil, usagef("--column: %w", err)
	}
	return t, nil
}

// shownFor lists what the model might show to match columns of the gold corpus.
// A number does not say which of the model's columns it means.
func shownFor(learnt, asked corpus.Columns) []corpus.Columns {
	if asked.Numbered() && len(asked) == 1 && !slices.Contains(learnt, asked[0]) {
		return slices.Collect(slices.Chunk(learnt, 1))
	}
	shown, _ := chooseColumns(learnt, asked)
	return []corpus.Columns{shown}
}

// bestFit returns the best of the choices for showing the asked columns, and the
// share of their gold tags that it has. Columns that cannot be read or shown fit
// nothing; scoring them says why.
func (e *evaluation) bestFit(model *tagger.Tagger, asked corpus.Columns, choices []corpus.Columns) (best corpus.Columns, most float64) {
	reader := e.reader
	reader.Columns, best = asked, choices[0]
	for _, shown := range choices {
		if t, err := model.With(tagger.Settings{Columns: shown}); err == nil {
			if fit, _ := eval.TagOverlap(t, corpus.Sentences(e.gold.blocks(reader, nil))); fit > most {
				best, most = shown, fit
			}
		}
	}
	return best, most
}

// columnAdvice looks for a --column whose gold tags are the model's.
func (e *evaluation) columnAdvice(model *tagger.Tagger) string {
	if model.Info().Induced {
		return "choose a column that has tags with --column"
	}
	advice, most := "no --column fits this model, so choose another with -m", 0.5
	for _, name := range []string{"upos", "xpos", "feats", "2", "3", "4", "5", "6", "7", "8", "9", "10"} {
		asked := corpus.Columns{name}
		if _, fit := e.bestFit(model, asked, shownFor(model.Info().Columns, asked)); fit > most {
			advice, most = "--column "+name+" would fit", fit
		}
	}
	return advice
}
