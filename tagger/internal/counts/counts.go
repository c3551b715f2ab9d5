// Package counts holds what training has seen. The counts are the lasting part
// of a model: every table is derived from them, and more can be added later.
package counts

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	// Boundary is the state before and after each sentence.
	Boundary uint16 = 0
	// Hidden stands for a state that the labels do not give.
	Hidden uint16 = math.MaxUint16
)

// Counts is everything that a model has learnt.
type Counts struct {
	Words  vocab.Vocabulary // as keys
	States vocab.Vocabulary // their labels; the first is the boundary's
	Tags   vocab.Vocabulary // as word lists give them
	// Units numbers the segmenter's characters, and Entries the words of its list.
	Units, Entries vocab.Vocabulary

	Events
	Listed      *Table // word, tag: a word list allows the tag
	Classes     *Table // word, class: the class induced from unlabelled text
	Frequencies *Table // entry: its frequency in the segmenter's word list
}

// Events are the counts that Baum-Welch adds to.
type Events struct {
	Emissions *Table // word, state
	Before    *Table // word, state, the state before
	After     *Table // word, state, the state after
	Trigrams  *Table // three states in a row

	// For the segmenter. A step is a character's place in its word with that of
	// the character before.
	Pairs   *Table // the unit before, unit, step
	Matches *Table // what the word list shows at a character, step
}

// New returns empty counts.
func New() *Counts {
	c := &Counts{Events: NewEvents(), Listed: new(Table), Classes: new(Table), Frequencies: new(Table)}
	c.States.Add("")
	return c
}

// NewEvents returns empty tables.
func NewEvents() Events {
	return Events{new(Table), new(Table), new(Table), new(Table), new(Table), new(Table)}
}

// Tables lists the tables in the order of the model file.
func (e Events) Tables() []*Table {
	return []*Table{e.Emissions, e.Before, e.After, e.Trigrams, e.Pairs, e.Matches}
}

// Merge adds the counts of other.
func (e Events) Merge(other Events) {
	for i, t := range other.Tables() {
		e.Tables()[i].Merge(t)
	}
}

// Clone returns an independent copy.
func (e Events) Clone() Events {
	return Events{e.Emissions.clone(), e.Before.clone(), e.After.clone(), e.Trigrams.clone(), e.Pairs.clone(), e.Matches.clone()}
}

// AddSentence counts the events of a sentence that involve no hidden state.
func (e Events) AddSentence(words []int, states []uint16) {
	before := Boundary
	for i, state := range states {
		after := Boundary
		if i+1 < len(states) {
			after = states[i+1]
		}
		if state != Hidden {
			*e.Emissions.At(NewKey(words[i], state, 0))++
			if before != Hidden {
				*e.Before.At(NewKey(words[i], state, before))++
			}
			if after != Hidden {
				*e.After.At(NewKey(words[i], state, after))++
			}
			if before != Hidden && after != Hidden {
				*e.Trigrams.At(NewKey(int(before), state, after))++
			}
		}
		before = state
	}
}
