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

// A Candidate is a state that a word can have. Its Note is log P(state | word), for
// an unknown word less that of its best state.
type Candidate = lattice.Candidate

// A Model is a set of read-only tables. Only its bounded cache of guesses
// changes, and that is safe for concurrent use.
type Model struct {
	Variants vocab.Variants
	Guesser  guess.Guesser
	Chain    lattice.Chain

	index      vocab.Index // a known word leads to its candidates, best first
	candidates []Candidate
	// shaped holds, by shape and then state, a candidate for any rare word. Its
	// score lacks only log P(state | word).
	shaped  []Candidate
	kinds   []kind // by state
	chooser chooser
	cache   cache
}

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	chain := m.Chain.Tables()
	modelfile.Bind(b, "words.index", &m.index)
	modelfile.Bind(b, "words.candidates", &m.candidates)
	modelfile.Bind(b, "words.bonuses", &chain.Bonuses)
	modelfile.Bind(b, "words.shaped", &m.shaped)
	modelfile.Bind(b, "states.kinds", &m.kinds)
	modelfile.Bind(b, "states.rules", &chain.States)
	modelfile.Bind(b, "states.pairs", &chain.Pairs)
	m.Guesser.Bind(b)
	m.Chain = lattice.OpenChain(chain)
	rules := make([]lattice.Rule, len(chain.States))
	for state := range rules {
		rules[state] = m.Chain.Rule(lattice.State(state))
	}
	m.chooser = newChooser(rules)
}

// Valid reports whether opened tables are safe to use with so many states.
func (m *Model) Valid(states int) bool {
	return states > 1 && len(m.kinds) == states && len(m.shaped) == states*int(vocab.Shapes) &&
		!slices.ContainsFunc(m.kinds, func(k kind) bool { return int(k.shared) >= states }) &&
		m.Guesser.Valid(states) && m.Chain.Valid(states, m.candidates) && m.Chain.Valid(states, m.shaped)
}

// Knows reports whether training saw a word.
func (m *Model) Knows(word string) bool {
	return len(m.find(anywhere, word)) > 0 || len(m.find(anywhere, m.Variants.Key(word))) > 0
}

// The seeds of the two kinds of entry in the index.
const (
	anywhere = iota
	opening
)

// place packs where a word's candidates start, and how many they are.
func place(first, count int) uint32 { return uint32(first<<countBits | count) }

const countBits = 7

// at undoes place. It returns none for 0, and for a place in a damaged index.
func at(candidates []Candidate, place uint32) []Candidate {
	first, count := uint(place>>countBits), uint(place%(1<<countBits))
	if first+count > uint(len(candidates)) {
		return nil
	}
	return candidates[first : first+count]
}

func (m *Model) find(seed uint64, key string) []Candidate {
	return at(m.candidates, m.index.Find(vocab.Hash(seed, key)))
}

// Candidates returns the likely states of any word, best first. There is at least one.
func (m *Model) Candidates(word string, s *Scratch) []Candidate {
	hash := vocab.Hash(anywhere, word)
	if known := at(m.candidates, m.index.Find(hash)); len(known) > 0 {
		return known
	}
	return m.unknown(word, hash, s)
}

// Boundary returns the one candidate before and after a sentence.
func (m *Model) Boundary() []Candidate { return m.shaped[:1] }

// AppendSentence adds the candidates of each word of a sentence to dst.
func (m *Model) AppendSentence(dst [][]Candidate, words []string, s *Scratch) [][]Candidate {
	first := len(dst)
	for _, word := range words {
		dst = append(dst, m.Candidates(word, s))
	}
	if len(words) > 0 {
		if known := m.find(opening, m.Variants.Key(words[0])); len(known) > 0 {
			dst[first] = known
		}
	}
	return dst
}
