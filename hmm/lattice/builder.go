package lattice

import (
	"encoding/binary"
	"slices"
)

// A Bonus is what a row adds for one state. It may be negative.
type Bonus struct {
	State State
	Score int16
}

// A Row names a list of bonuses, with 0 for every state that it leaves out. Row 0 is empty.
type Row uint32

// A Pair scores one state after another. A pair that is not given scores 0.
type Pair struct {
	From, To State
	Score    int16
	Ahead    Row   // the bonuses for a third state
	Leave    Score // charged on the step to that state
}

// A Rule makes steps illegal: a state can only follow one that offers what it needs.
type Rule struct{ Needs, Offers uint16 }

// Binds reports whether a state with this rule needs certain neighbours.
func (r Rule) Binds() bool { return r != Rule{} }

// A Builder gathers the scores of a [Chain].
type Builder struct {
	rules   []Rule
	pairs   [][]Pair // by their first state
	rows    [][]Bonus
	numbers map[string]Row // by the bytes of a row
	key     []byte
}

// NewBuilder starts a chain with a rule for each of its states. Zero rules allow every step.
func NewBuilder(rules []Rule) *Builder {
	return &Builder{rules: rules, pairs: make([][]Pair, len(rules)), rows: [][]Bonus{nil}, numbers: map[string]Row{"": 0}}
}

// AddRow copies a list of bonuses for different states. Equal lists get the same row.
func (b *Builder) AddRow(bonuses []Bonus) Row {
	b.key = b.key[:0]
	for _, bonus := range bonuses {
		b.key = binary.LittleEndian.AppendUint32(b.key, bonus.entry())
	}
	row, found := b.numbers[string(b.key)]
	if !found {
		row = Row(len(b.rows))
		b.numbers[string(b.key)] = row
		b.rows = append(b.rows, slices.Clone(bonuses))
	}
	return row
}

// AddPair adds a pair that is not there yet.
func (b *Builder) AddPair(p Pair) { b.pairs[p.From] = append(b.pairs[p.From], p) }

// Build returns the chain. Its rows have other names than the builder's, so Build takes all
// candidates that have rows, and renames those in place.
func (b *Builder) Build(candidates ...[]Candidate) Chain {
	bonuses, rows := pack(b.rows, len(b.rules))
	for _, list := range candidates {
		for i := range list {
			list[i].Before = rows[list[i].Before]
			list[i].After = rows[list[i].After]
		}
	}

	successors := make([][]Bonus, len(b.pairs))
	for from, pairs := range b.pairs {
		for _, p := range pairs {
			successors[from] = append(successors[from], Bonus{State: p.To})
		}
	}
	layout, starts := pack(successors, len(b.rules))
	t := Tables{Pairs: slices.Repeat([]pairEntry{{to: noState}}, len(layout)), Bonuses: bonuses}
	for from, pairs := range b.pairs {
		t.States = append(t.States, stateEntry{starts[from], b.rules[from]})
		for _, p := range pairs {
			t.Pairs[int(starts[from])+int(p.To)] = pairEntry{p.To, p.Score, rows[p.Ahead], p.Leave}
		}
	}
	return OpenChain(t)
}
