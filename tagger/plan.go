package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// A plan says what each model of a chain contributes to a sentence.
type plan struct {
	steps   []step         // one for each model that has tags
	shown   []string       // the layers that a tag shows
	columns corpus.Columns // their names in a file

	// The lead is the step that has the first of those columns. Kept tags, confidences and
	// the n best paths are of its model, in the view of all its shown columns.
	lead   int
	view   *tagset.View
	places []int // of the view's columns among shown
}

// A step is the work of one model.
type step struct {
	stage  *decode.Stage
	layers []layer
	// features has, for each feature of the model, the earlier layer that gives it, or "" for the input.
	features []string
}

func newPlan(links []link, s Settings) (p plan, err error) {
	var names []string
	for _, l := range links {
		if !l.model.Meta.Task.Tags() {
			continue
		}
		stage, err := decode.NewStage(l.model, l.lexicon, l.exact)
		if err != nil {
			return p, err
		}
		layers := layersOf(stage, slices.Clip(names))
		for _, layer := range layers {
			names = append(names, layer.name)
		}
		p.steps = append(p.steps, step{stage, layers, p.findFeatures(l.model)})
	}
	for _, name := range s.Layers {
		if !slices.Contains(names, name) {
			return p, &ColumnError{Column: name, Known: names}
		}
	}
	if p.steps == nil && s.Columns == nil {
		return p, nil
	}
	if p.steps == nil {
		return p, ErrNoTags
	}
	p.shown, p.columns, err = tagset.Match(p.steps[0].stage.Model.Meta.Columns, names, s.Columns)
	if err != nil {
		return p, err
	}
	p.chooseLead()
	for _, own := range p.steps {
		for i := range own.layers {
			layer := &own.layers[i]
			asked := s.Layers == nil && layer.name != stemLayer || slices.Contains(s.Layers, layer.name)
			layer.wanted = asked && !slices.Contains(p.shown, layer.name)
			layer.evidence = slices.ContainsFunc(p.steps, func(later step) bool { return slices.Contains(later.features, layer.name) })
		}
	}
	return p, nil
}

// leastKnown is the share of a column's tags that a model must know, to take it for a feature.
const leastKnown = 0.6

// findFeatures looks for each feature of a model among the layers so far. It takes the column
// whose tags the model knows best, or else the layer of that name. A lemma or a stem goes by name.
func (p *plan) findFeatures(m *model.Model) (sources []string) {
	for n, feature := range m.Meta.Features {
		source, most := "", leastKnown
		for _, step := range p.steps {
			for _, layer := range step.layers {
				if share := layer.shareKnown(m, n); share > most {
					source, most = layer.name, share
				}
			}
		}
		if _, named := p.find(feature.Name); named != nil && (source == "" || named.column == "") {
			source = feature.Name
		}
		sources = append(sources, source)
	}
	return sources
}

// find returns the step that has a layer, and the layer.
func (p *plan) find(name string) (int, *layer) {
	for n, step := range p.steps {
		if i := slices.IndexFunc(step.layers, func(l layer) bool { return l.name == name }); i >= 0 {
			return n, &step.layers[i]
		}
	}
	return 0, nil
}

func (p *plan) chooseLead() {
	var columns corpus.Columns
	for place, name := range p.shown {
		if n, layer := p.find(name); layer.column != "" && (columns == nil || n == p.lead) {
			p.lead = n
			columns = append(columns, layer.column)
			p.places = append(p.places, place)
		}
	}
	m := p.steps[p.lead].stage.Model
	if columns == nil {
		columns = m.Meta.Columns[:1]
	}
	p.view = m.Tagset.View(columns)
}

// direct reports whether the lead's view is all that a tag shows.
func (p *plan) direct() bool { return len(p.places) == len(p.shown) }
