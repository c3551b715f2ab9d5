package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

const (
	lemmaLayer = "lemma"
	stemLayer  = "stem"
)

// A layer is one value for each token, which follows from the words and their states. To add
// a kind of layer, add it to layersOf; docs/architecture.md says what else it may need.
type layer struct {
	name string
	// values appends the value of each word.
	values func(dst, forms []string, path []tagset.State) []string

	// If the layer is a column of the model:
	column string
	view   *tagset.View

	wanted   bool // the sentence gets it
	evidence bool // a later model reads it
}

// layersOf lists what a model can give, under names that differ from those taken.
func layersOf(stage *decode.Stage, taken []string) (layers []layer) {
	m, first := stage.Model, taken == nil
	for _, column := range m.Meta.Columns {
		name, view := column, m.Tagset.View(corpus.Columns{column})
		if !first {
			name = m.Tagset.LayerName(column, taken)
		}
		taken = append(taken, name)
		layers = append(layers, layer{name: name, column: column, view: view, values: func(dst, _ []string, path []tagset.State) []string {
			return view.AppendTags(dst, path)
		}})
	}
	if m.Meta.Lemmas && !slices.Contains(taken, lemmaLayer) {
		layers = append(layers, layer{name: lemmaLayer, values: m.Lemmas().AppendLemmas})
	}
	if m.HasStems() && !slices.Contains(taken, stemLayer) {
		layers = append(layers, layer{name: stemLayer, values: m.AppendStems})
	}
	return layers
}

// shareKnown returns the share of a column's tags that a model knows as values of a feature.
func (l *layer) shareKnown(m *model.Model, feature int) float64 {
	if l.view == nil {
		return 0
	}
	tags, known := l.view.Tags(), 0
	for _, tag := range tags {
		if m.Features().Knows(feature, tag) {
			known++
		}
	}
	return float64(known) / float64(max(1, min(len(tags), m.Meta.Features[feature].Values)))
}
