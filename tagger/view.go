package tagger

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// blank is the value of a column that has none.
const blank = "_"

// A view turns states into the tags that users see, and back. States are finer
// than tags: they have every column, BIOES roles for spans, and may belong to a word.
type view struct {
	columns corpus.Columns
	tags    []string // by state
	// In IOB1 a span's first tag changes after another span of its type. For that
	// scheme these hold, by state, the changed tag and the type.
	touching, types []string

	model  *model
	states sync.Map // from a tag to the shared states that have it, as they are asked for
}

func (m *model) newView(columns corpus.Columns) (*view, error) {
	if len(columns) == 0 {
		columns = m.meta.Columns[:min(1, len(m.meta.Columns))]
	}
	v := &view{columns: columns, model: m}
	for _, name := range columns {
		if !slices.Contains(m.meta.Columns, name) {
			return nil, fmt.Errorf("the model has no column %s; it learnt %s", name, m.meta.Columns)
		}
	}
	chosen := m.placesOf(columns)
	for _, name := range m.states {
		label, _ := words.SplitName(name)
		tag := project(label, chosen)
		if role, typ := spans.Split(label); m.meta.Scheme != "" {
			first, last := role == 'B' || role == 'S', role == 'E' || role == 'S'
			touching := tag
			if typ != "" {
				tag, touching = m.meta.Scheme.Prefix(first, last, false)+typ, m.meta.Scheme.Prefix(first, last, true)+typ
			}
			if m.meta.Scheme == spans.IOB1 {
				v.touching, v.types = append(v.touching, touching), append(v.types, typ)
			}
		}
		if label == "" {
			tag = ""
		}
		v.tags = append(v.tags, tag)
	}
	return v, nil
}

// placesOf returns where some columns are in a label.
func (m *model) placesOf(columns corpus.Columns) (places []int) {
	for _, name := range columns {
		places = append(places, slices.Index(m.meta.Learnt, name))
	}
	return places
}

// project returns the chosen values of a label.
func project(label string, chosen []int) string {
	values := strings.Split(label, "\t")
	picked := make([]string, len(chosen))
	for n, i := range chosen {
		if picked[n] = blank; 0 <= i && i < len(values) {
			picked[n] = values[i]
		}
	}
	return strings.Join(picked, "\t")
}

// tag returns the tag of a state that follows another.
func (v *view) tag(before, state lattice.State) string {
	if v.touching != nil && v.types[before] == v.types[state] {
		return v.touching[state]
	}
	return v.tags[state]
}

// constrains reports whether a tag has a value in any of the view's columns.
func (v *view) constrains(tag string) bool {
	for range v.columns {
		var value string
		if value, tag, _ = strings.Cut(tag, "\t"); value != "" && value != blank {
			return true
		}
	}
	return false
}

// statesOf returns, in order, the shared states that agree with a tag, or nil.
// The tag may lack values. If the model has no such combination of values, the
// first decides.
func (v *view) statesOf(tag string) []lattice.State {
	if states, found := v.states.Load(tag); found {
		return states.([]lattice.State)
	}
	given := strings.Split(tag, "\t")
	var states []lattice.State
	for n := min(len(given), len(v.columns)); n > 0 && states == nil && v.constrains(strings.Join(given[:n], "\t")); n-- {
		for _, state := range v.model.sharedStates() {
			if v.agrees(given[:n], v.tags[state]) || v.touching != nil && v.touching[state] == tag {
				states = append(states, state)
			}
		}
	}
	if states != nil {
		v.states.Store(strings.Clone(tag), states)
	}
	return states
}

// given reports whether a value of column i says anything. No features are a
// value, but no tag is a gap.
func (v *view) given(i int, value string) bool {
	return value != blank || i > 0 && v.columns[i] == "feats"
}

func (v *view) agrees(given []string, tag string) bool {
	for i, value := range given {
		var own string
		if own, tag, _ = strings.Cut(tag, "\t"); own != value && v.given(i, value) {
			return false
		}
	}
	return true
}

// keep returns a predicted tag with the given values in place of its own.
func (v *view) keep(given, predicted string) string {
	if given == "" || given == predicted || len(v.columns) == 1 {
		return predicted
	}
	values := strings.Split(predicted, "\t")
	for i, value := range strings.SplitN(given, "\t", len(values)) {
		if v.given(i, value) {
			values[i] = value
		}
	}
	return strings.Join(values, "\t")
}

// statesWith returns, in order, the shared states that a word list's tag fits.
func (m *model) statesWith(tag string) (states []lattice.State) {
	for state, name := range m.states {
		if label, owner := words.SplitName(name); state > 0 && owner == "" && hasTag(label, tag, m.meta.Scheme) {
			states = append(states, lattice.State(state))
		}
	}
	return states
}

// hasTag reports whether a word list's tag fits a label: as the whole label with "+"
// between its columns, as any one column, or as a span's type or label in its scheme.
func hasTag(label, tag string, scheme spans.Scheme) bool {
	if role, typ := spans.Split(label); scheme != "" && typ != "" {
		first, last := role == 'B' || role == 'S', role == 'E' || role == 'S'
		prefix, found := strings.CutSuffix(tag, typ)
		return found && (prefix == "" || prefix == scheme.Prefix(first, last, false) || prefix == scheme.Prefix(first, last, true))
	}
	return label == tag || strings.Contains(label, "\t") && (corpus.OneTag(label) == tag || slices.Contains(strings.Split(label, "\t"), tag))
}

// stateName shows a label with the columns that the model has values for.
func (m *model) stateName(label string) string {
	return corpus.OneTag(project(label, m.placesOf(m.meta.Columns)))
}
