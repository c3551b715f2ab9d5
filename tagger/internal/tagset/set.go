package tagset

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Set is a model's states, with the names of their columns.
type Set struct {
	States *States
	Learnt corpus.Columns
	Scheme spans.Scheme // in which span labels are shown; empty unless the states mark spans
}

// Where returns, in order, the shared states that pass a test.
func (s Set) Where(test func(*Meaning) bool) (states []State) {
	for state, m := range s.States.Shared() {
		if test(m) {
			states = append(states, state)
		}
	}
	return states
}

// Columns returns the learnt columns that have anything to show. CoNLL-U is learnt with
// its XPOS, which many treebanks leave blank.
func (s Set) Columns() corpus.Columns {
	xpos := slices.Index(s.Learnt, "xpos")
	if xpos > 0 && s.Where(func(m *Meaning) bool { return m.value(xpos) != blank }) == nil {
		return slices.Delete(slices.Clone(s.Learnt), xpos, xpos+1)
	}
	return s.Learnt
}

// Fitting returns, in order, the shared states that a word list's tag fits: as all columns
// with "+" between them, as any one column, or as a span's type or label.
func (s Set) Fitting(tag string) []State {
	return s.Where(func(m *Meaning) bool {
		if s.Scheme != "" && m.Type != "" {
			return tag == m.Type || tag == s.spanLabel(m, false) || tag == s.spanLabel(m, true)
		}
		return slices.Contains(m.Values, tag) || len(m.Values) > 1 && strings.Join(m.Values, "+") == tag
	})
}

// spanLabel shows a state in the set's scheme, given whether its span touches one of its type.
func (s Set) spanLabel(m *Meaning, touches bool) string {
	return s.Scheme.Prefix(m.OpensSpan(), m.ClosesSpan(), touches) + m.Type
}

// Describe shows a state with "+" between its columns; for a span, with its BIOES role.
func (s Set) Describe(state State) string { return s.States.At(state).join(s.places(s.Columns()), "+") }

// places returns where some columns are among the learnt ones.
func (s Set) places(columns corpus.Columns) (places []int) {
	for _, name := range columns {
		places = append(places, slices.Index(s.Learnt, name))
	}
	return places
}

// Rules makes ill-formed spans illegal: a state that leaves a span open offers its type,
// and one that continues a span needs it.
func (s Set) Rules() []lattice.Rule {
	rules := make([]lattice.Rule, s.States.Len())
	var types vocab.Vocabulary
	for state := range rules {
		m := s.States.At(State(state))
		if s.Scheme == "" || m.Type == "" {
			continue
		}
		number := uint16(1 + types.Add(m.Type))
		if !m.ClosesSpan() {
			rules[state].Offers = number
		}
		if !m.OpensSpan() {
			rules[state].Needs = number
		}
	}
	return rules
}

// AppendSpans adds the spans that a path marks.
func (s Set) AppendSpans(dst []spans.Span, path []State) []spans.Span {
	open := "" // the type of the span that the last state left open
	for i, state := range path {
		m := s.States.At(state)
		switch {
		case m.Type == "":
		case m.Type == open && !m.OpensSpan():
			dst[len(dst)-1].End++
		default:
			dst = append(dst, spans.Span{Type: m.Type, Start: i, End: i + 1})
		}
		open = m.Type
		if m.ClosesSpan() {
			open = ""
		}
	}
	return dst
}
