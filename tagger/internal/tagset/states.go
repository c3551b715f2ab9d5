// Package tagset knows what the hidden states stand for. States are finer than the tags
// that users see: they have every learnt column, BIOES roles for spans, and may belong to
// one word. A [View] turns states into tags and back, a [Router] matches the columns of a
// corpus with those of a model, and a [Labeller] turns a corpus's tags into labels.
package tagset

import (
	"iter"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A State numbers a hidden state.
type State = lattice.State

const (
	// Boundary is the state before and after each sentence.
	Boundary State = 0
	// Hidden stands for a state that the labels do not give.
	Hidden State = lattice.MaxState + 1
	// MaxStates is the limit on states, words' own included.
	MaxStates = 20000

	// blank is the value of a column that has none.
	blank = "_"
)

// A Meaning is what a state stands for.
type Meaning struct {
	Values []string // by learnt column
	// If the values are one span label, these are its parts, as [spans.Split] has them.
	Role byte
	Type string
	// A word's own state refines a shared one. Other states have no owner, and are their own Shared.
	Owner  string
	Shared State
}

// value returns the value of a column, or blank if there is none.
func (m *Meaning) value(column int) string {
	if column < 0 || column >= len(m.Values) {
		return blank
	}
	return m.Values[column]
}

// join returns the values of some columns.
func (m *Meaning) join(columns []int, separator string) string {
	if len(columns) == 1 {
		return m.value(columns[0])
	}
	values := make([]string, len(columns))
	for i, column := range columns {
		values[i] = m.value(column)
	}
	return strings.Join(values, separator)
}

// OpensSpan reports whether the state is of the first word of a span.
func (m *Meaning) OpensSpan() bool { return m.Role == 'B' || m.Role == 'S' }

// ClosesSpan reports whether the state is of the last word of a span.
func (m *Meaning) ClosesSpan() bool { return m.Role == 'E' || m.Role == 'S' }

// States numbers states in the order in which it first meets them.
//
// A label is the values of a state with tabs between them, as a corpus has it. In a model
// file a state's name is its label and, if it has an owner, a NUL and that word.
type States struct {
	meanings []Meaning
	names    vocab.Vocabulary
}

// NewStates returns the boundary alone.
func NewStates() *States {
	s := new(States)
	s.Add("")
	return s
}

// ParseStates undoes [States.Names], and reports whether the names are sound.
func ParseStates(names []string) (*States, bool) {
	if len(names) > MaxStates {
		return nil, false
	}
	s := &States{meanings: make([]Meaning, 0, len(names))}
	for i, name := range names {
		label, owner, owned := strings.Cut(name, "\x00")
		state := s.Add(label)
		if owned && state != Boundary {
			state = s.AddOwn(state, owner)
		}
		if int(state) != i || (name == "") != (i == 0) {
			return nil, false
		}
	}
	return s, len(names) > 0
}

// Names returns the states as a model file has them.
func (s *States) Names() []string { return s.names.Names }

// Clone returns a copy to which later additions do not apply.
func (s *States) Clone() *States {
	clone, _ := ParseStates(s.Names())
	return clone
}

// Add returns the shared state of a label, which is new if the label is.
func (s *States) Add(label string) State {
	state := s.names.Add(label)
	if state == len(s.meanings) {
		label = s.names.Names[state]
		role, typ := spans.Split(label)
		s.meanings = append(s.meanings, Meaning{Values: strings.Split(label, "\t"), Role: role, Type: typ, Shared: State(state)})
	}
	return State(state)
}

// AddSpanLabel is Add for a span model. A type gets all its roles at once, so that any
// word can be in it, and a span of any length is legal.
func (s *States) AddSpanLabel(label string) State {
	known := s.Len()
	state := s.Add(label)
	if typ := s.meanings[state].Type; int(state) == known && typ != "" {
		for _, prefix := range []string{"S-", "B-", "I-", "E-"} {
			s.Add(prefix + typ)
		}
	}
	return state
}

// AddOwn returns the state of a word, in lower case, that refines a shared state.
func (s *States) AddOwn(shared State, word string) State {
	state := s.names.Add(s.names.Names[shared] + "\x00" + word)
	if state == len(s.meanings) {
		meaning := s.meanings[shared]
		meaning.Owner = word
		s.meanings = append(s.meanings, meaning)
	}
	return State(state)
}

// Find returns the shared state of a label, or Boundary if there is none.
func (s *States) Find(label string) State {
	state, _ := s.names.Find(label)
	return State(state)
}

// Len returns how many states there are, with the boundary.
func (s *States) Len() int { return len(s.meanings) }

// At returns the meaning of a state, which must not be changed.
func (s *States) At(state State) *Meaning { return &s.meanings[state] }

// Shared yields, in order, the states that any word can have.
func (s *States) Shared() iter.Seq2[State, *Meaning] {
	return func(yield func(State, *Meaning) bool) {
		for state := Boundary + 1; int(state) < len(s.meanings); state++ {
			if m := s.At(state); m.Shared == state && !yield(state, m) {
				return
			}
		}
	}
}
