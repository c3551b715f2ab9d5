package main

import (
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
		e.settings.Columns = asked
		if asked.Numbered() && len(asked) == 1 { // a number does not say which of the model's columns it means
			if column, _ := e.bestColumn(model, asked); column != "" {
				e.settings.Columns = corpus.Columns{column}
			}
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

// bestColumn returns the model's column that fits some gold ones best. Columns that cannot
// be read fit nothing; scoring them says why.
func (e *evaluation) bestColumn(model *tagger.Tagger, gold corpus.Columns) (column string, share float64) {
	reader := e.reader
	reader.Columns = gold
	column, share, _ = model.BestColumn(corpus.Sentences(e.gold.blocks(reader, nil)))
	return column, share
}

// columnAdvice looks for a --column whose gold tags are the model's.
func (e *evaluation) columnAdvice(model *tagger.Tagger) string {
	if model.Info().Induced {
		return "choose a column that has tags with --column"
	}
	advice, most := "no --column fits this model, so choose another with -m", 0.5
	for _, name := range []string{"upos", "xpos", "feats", "2", "3", "4", "5", "6", "7", "8", "9", "10"} {
		asked := corpus.Columns{name}
		column, fit := e.bestColumn(model, asked)
		if _, err := model.With(tagger.Settings{Columns: asked}); fit > most && err == nil && (asked.Numbered() || column == name || len(model.Info().Columns) == 1) {
			advice, most = "--column "+name+" would fit", fit
		}
	}
	return advice
}
