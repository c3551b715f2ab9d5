package tagset

import (
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A View shows some columns of the states as tags, with tabs between their values.
// It is safe for concurrent use.
type View struct {
	set     Set
	columns corpus.Columns
	tags    []string // by state
	// touching holds, in IOB1 alone, the tag of each state after another of its type.
	touching []string
	states   sync.Map // from a tag to the result of StatesOf, as they are asked for
}

// View returns the view of some learnt columns.
func (s Set) View(columns corpus.Columns) *View {
	v := &View{set: s, columns: columns, tags: make([]string, s.States.Len())}
	if s.Scheme == spans.IOB1 {
		v.touching = make([]string, len(v.tags))
	}
	places := s.places(columns)
	for state := 1; state < len(v.tags); state++ {
		m := s.States.At(State(state))
		tag := m.join(places, "\t")
		touching := tag
		if s.Scheme != "" && m.Type != "" {
			tag, touching = s.spanLabel(m, false), s.spanLabel(m, true)
		}
		v.tags[state] = tag
		if v.touching != nil {
			v.touching[state] = touching
		}
	}
	return v
}

// Tag returns the tag of a state out of context.
func (v *View) Tag(state State) string { return v.tags[state] }

// Contextual reports whether a tag can depend on the state before.
func (v *View) Contextual() bool { return v.touching != nil }

// TagAfter returns the tag of a state that follows another.
func (v *View) TagAfter(before, state State) string {
	if v.Contextual() && v.set.States.At(before).Type == v.set.States.At(state).Type {
		return v.touching[state]
	}
	return v.tags[state]
}

// AppendTags adds the tags of a path to dst.
func (v *View) AppendTags(dst []string, path []State) []string {
	dst = slices.Grow(dst, len(path))
	tags := dst[len(dst):][:len(path)]
	for i, state := range path {
		tags[i] = v.tags[state]
	}
	for i := 1; v.Contextual() && i < len(path); i++ {
		tags[i] = v.TagAfter(path[i-1], path[i])
	}
	return dst[:len(dst)+len(path)]
}

// Tags returns the different tags, in alphabetical order.
func (v *View) Tags() []string {
	tags := slices.Concat(v.tags, v.touching)
	slices.Sort(tags)
	return slices.Compact(tags)[1:] // less the boundary's
}

// Constrains reports whether a tag has a value in any of the view's columns.
func (v *View) Constrains(tag string) bool {
	for range v.columns {
		var value string
		value, tag, _ = strings.Cut(tag, "\t")
		if value != "" && value != blank {
			return true
		}
	}
	return false
}

// StatesOf returns, in order, the shared states that agree with a tag, or nil.
// The tag may lack values. If the model has no such combination of values, the
// first decides.
func (v *View) StatesOf(tag string) []State {
	if states, found := v.states.Load(tag); found {
		return states.([]State)
	}
	given := strings.Split(tag, "\t")
	for n := min(len(given), len(v.columns)); n > 0 && v.Constrains(strings.Join(given[:n], "\t")); n-- {
		states := v.set.Where(func(m *Meaning) bool {
			return v.agrees(given[:n], v.tags[m.Shared]) || v.Contextual() && v.touching[m.Shared] == tag
		})
		if states != nil {
			v.states.Store(strings.Clone(tag), states)
			return states
		}
	}
	return nil
}

// informative reports whether a value of column i says anything. No features are a
// value, but no tag is a gap.
func (v *View) informative(i int, value string) bool {
	return value != blank || i > 0 && v.columns[i] == "feats"
}

func (v *View) agrees(given []string, tag string) bool {
	for i, value := range given {
		var own string
		own, tag, _ = strings.Cut(tag, "\t")
		if own != value && v.informative(i, value) {
			return false
		}
	}
	return true
}

// Keep returns a predicted tag with the given values in place of its own.
func (v *View) Keep(given, predicted string) string {
	if given == "" || given == predicted || len(v.columns) == 1 {
		return predicted
	}
	values := strings.Split(predicted, "\t")
	for i, value := range strings.SplitN(given, "\t", len(values)) {
		if v.informative(i, value) {
			values[i] = value
		}
	}
	return strings.Join(values, "\t")
}

// Project returns the chosen values of a tag, with a blank for any that it lacks.
func Project(tag string, chosen []int) string {
	m := Meaning{Values: strings.Split(tag, "\t")}
	return m.join(chosen, "\t")
}
