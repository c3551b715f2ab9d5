package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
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
}

// A layer is one value for each token, which follows from the states of a step. To add a
// kind of layer, add it to layersOf.
type layer struct {
	name   string
	column string // of the model, if the layer is one
	wanted bool   // the sentence gets it
	// values appends the value of each word.
	values func(dst, forms []string, path []tagset.State) []string
}

// layersOf lists what a model can give, under names that differ from those taken.
func layersOf(stage *decode.Stage, taken []string) (layers []layer) {
	set := stage.Model.Tagset
	for _, column := range stage.Model.Meta.Columns {
		name, view := column, set.View(corpus.Columns{column})
		if taken != nil {
			name = set.LayerName(column, taken)
			taken = append(taken, name)
		}
		layers = append(layers, layer{name: name, column: column, values: func(dst, _ []string, path []tagset.State) []string {
			return view.AppendTags(dst, path)
		}})
	}
	return layers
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
		p.steps = append(p.steps, step{stage, layers})
	}
	for _, name := range s.Layers {
		if !slices.Contains(names, name) {
			return p, &ColumnError{Column: name, Known: names}
		}
	}
	if p.steps == nil && s.Columns == nil {
		return p, nil
	} else if p.steps == nil {
		return p, ErrNoTags
	}
	if p.shown, p.columns, err = tagset.Match(p.steps[0].stage.Model.Meta.Columns, names, s.Columns); err != nil {
		return p, err
	}
	p.chooseLead()
	for _, step := range p.steps {
		for i := range step.layers {
			layer := &step.layers[i]
			asked := s.Layers == nil || slices.Contains(s.Layers, layer.name)
			layer.wanted = asked && !slices.Contains(p.shown, layer.name)
		}
	}
	return p, nil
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
