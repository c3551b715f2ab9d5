// Package counts holds what training has seen. The counts are the lasting part
// of a model: every table is derived from them, and more can be added later.
package counts

import (
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Counts is everything that a model has learnt. To add a table, add it here and to the
// list in sections.go.
type Counts struct {
	Words  vocab.Vocabulary // as keys
	States *tagset.States
	Tags   vocab.Vocabulary // as word lists give them
	// Units numbers the segmenter's characters, and Entries the words of its list or a gazetteer.
	Units, Entries vocab.Vocabulary
	Inflections    vocab.Vocabulary // forms with their lemmas, as package lemma names them
	Observations   vocab.Vocabulary // of feature columns, as package feature names them
	Primed         vocab.Vocabulary // the words that have priors, as keys

	Events
	Listed      *Table // word, tag: a word list allows the tag
	Classes     *Table // word, class: the class induced from unlabelled text
	Frequencies *Table // entry: its frequency in the segmenter's word list
	Checked     *Table // word: its count in the corpus alone, if there is model-labelled text too
	Names       *Table // entry, tag: a gazetteer has the entry as a name of that type
	NameHits    *Table // entry without its spaces, tag, 1 or 0: the name was, or was not, a span of that type
	Lemmas      *Table // inflection, shared state
	Features    *Table // observation, shared state
	Priors      *Table // primed word, shared state: its probability by the word's vector, in parts of PriorScale
}

// PriorScale is a probability of 1 among the priors.
const PriorScale = 500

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
	c := &Counts{States: tagset.NewStates()}
	for _, section := range c.tables() {
		*section.table = new(Table)
	}
	return c
}

// NewEvents returns empty tables.
func NewEvents() (e Events) {
	for _, table := range e.fields() {
		*table = new(Table)
	}
	return e
}

func (e *Events) fields() []**Table {
	return []**Table{&e.Emissions, &e.Before, &e.After, &e.Trigrams, &e.Pairs, &e.Matches}
}

// Merge adds the counts of other.
func (e Events) Merge(other Events) {
	others := other.fields()
	for i, table := range e.fields() {
		(*table).Merge(*others[i])
	}
}

// Clone returns an independent copy.
func (e Events) Clone() Events {
	for _, table := range e.fields() {
		*table = &Table{(*table).Clone()}
	}
	return e
}

// AddSentence counts, n times, the events of a sentence that involve no hidden state.
func (e Events) AddSentence(words []int, states []tagset.State, n float64) {
	before := tagset.Boundary
	for i, state := range states {
		after := tagset.Boundary
		if i+1 < len(states) {
			after = states[i+1]
		}
		if state != tagset.Hidden {
			*e.Emissions.At(NewKey(words[i], state, 0)) += n
			if before != tagset.Hidden {
				*e.Before.At(NewKey(words[i], state, before)) += n
			}
			if after != tagset.Hidden {
				*e.After.At(NewKey(words[i], state, after)) += n
			}
			if before != tagset.Hidden && after != tagset.Hidden {
				*e.Trigrams.At(NewKey(int(before), state, after)) += n
			}
		}
		before = state
	}
}
