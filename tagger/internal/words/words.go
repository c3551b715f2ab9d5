// Package words scores the states of words: a second-order hidden Markov model
// after TnT (Brants 2000), in which words also bear on the neighbouring states.
// With t the state, w the word, and t₁, t₂, w₁ the ones before, a step scores
//
//	  log P(t | t₂, t₁)                  transition
//	+ log P(t | w) / P(t)                emission
//	+ log P(t₁ | t, w) / P(t₁ | t)       the word also bears on the state before
//	+ log P(t | t₁, w₁) / P(t | t₁)      and on the state after
//
// Smoothing makes each term a constant for whatever training did not see, plus
// a bonus for what it saw. All constants go into the score of a [Candidate],
// and the bonuses into sparse rows, so a link costs three reads.
package words

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Candidate is a state that a word can have.
type Candidate struct {
	State      lattice.State
	Likelihood int16 // log P(state | word), for an unknown word less that of its best state
	// What a link into the candidate scores, and a link out of it. Each constant
	// is charged beside the bonuses that make up for it; charged sooner, it would
	// push good paths out of the beam.
	enter, leave  int16
	before, after lattice.Row // bonuses by the neighbouring states
}

// A Model is a set of read-only tables. Only its bounded cache of guesses
// changes, and that is safe for concurrent use.
type Model struct {
	Variants vocab.Variants
	Guesser  guess.Guesser

	index      vocab.Index // a known word leads to its candidates, best first
	candidates []Candidate
	neighbours lattice.Table
	// shaped holds, by shape and then state, a candidate for any rare word. Its
	// score lacks only log P(state | word).
	shaped []Candidate
	kinds  []kind
	transitions
	cache cache
}

// transitions scores pairs of states, and leads to the bonuses for a third.
type transitions struct {
	rows     []lattice.Row // by first state
	pairs    []pair        // laid out as a lattice.Table; the first stands for all that are missing
	trigrams lattice.Table
}

type pair struct {
	link  lattice.Link
	state uint32
}

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "words.index", &m.index)
	modelfile.Bind(b, "words.candidates", &m.candidates)
	modelfile.Bind(b, "words.neighbours", &m.neighbours)
	modelfile.Bind(b, "words.shaped", &m.shaped)
	modelfile.Bind(b, "states.kinds", &m.kinds)
	modelfile.Bind(b, "states.rows", &m.rows)
	modelfile.Bind(b, "states.pairs", &m.pairs)
	modelfile.Bind(b, "states.trigrams", &m.trigrams)
	m.Guesser.Bind(b)
}

// Valid reports whether opened tables are safe to use with so many states.
func (m *Model) Valid(states int) bool {
	outside := func(c Candidate) bool { return int(c.State) >= states }
	return states > 1 && len(m.rows) == states && len(m.kinds) == states && len(m.shaped) == states*int(vocab.Shapes) &&
		len(m.pairs) > 0 && !slices.ContainsFunc(m.kinds, func(k kind) bool { return int(k.shared) >= states }) &&
		m.Guesser.Valid(states) &&
		!slices.ContainsFunc(m.index, func(e vocab.Entry) bool { return e.Count > MaxCandidates }) &&
		!slices.ContainsFunc(m.candidates, outside) && !slices.ContainsFunc(m.shaped, outside)
}

// Known returns the candidates of a word that training saw, and otherwise none.
func (m *Model) Known(word string) []Candidate {
	if known := m.find(word); len(known) > 0 {
		return known
	}
	return m.find(m.Variants.Key(word))
}

// The seeds of the two kinds of entry in the index.
const (
	anywhere = iota
	opening
)

// Opening is Candidates for the first word of a sentence.
func (m *Model) Opening(word string, s *Scratch) []Candidate {
	if known := vocab.Items(m.index, vocab.Hash(opening, m.Variants.Key(word)), m.candidates); len(known) > 0 {
		return known
	}
	return m.Candidates(word, s)
}

func (m *Model) find(key string) []Candidate {
	return vocab.Items(m.index, vocab.Hash(anywhere, key), m.candidates)
}

// Candidates returns the likely states of any word, best first. There is at least one.
func (m *Model) Candidates(word string, s *Scratch) []Candidate {
	hash := vocab.Hash(anywhere, word)
	if known := vocab.Items(m.index, hash, m.candidates); len(known) > 0 {
		return known
	}
	return m.unknown(word, hash, s)
}

// Lay sets up the lattice of a sentence from the candidates of its words. The
// last position is the boundary.
func (m *Model) Lay(l *lattice.Lattice, sentence [][]Candidate) {
	l.Reset(m.trigrams)
	neighbours, pairs := m.neighbours, m.pairs
	boundary := m.shaped[:1]
	before := boundary
	for i := 0; i <= len(sentence); i++ {
		current := boundary
		if i < len(sentence) {
			current = sentence[i]
		}
		states, links := l.Add(len(current))
		for k, to := range current {
			states[k] = to.State
			for j, from := range before {
				at := uint(m.rows[from.State]) + uint(to.State)
				if at >= uint(len(pairs)) || pairs[at].state != uint32(to.State) {
					at = 0
				}
				link := pairs[at].link
				link.Score += lattice.Score(to.enter) + lattice.Score(from.leave) + neighbours.At(to.before, from.State) + neighbours.At(from.after, to.State)
				links[j] = link
			}
			links = links[len(before):]
		}
		before = current
	}
}
