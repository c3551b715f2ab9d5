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

// A Candidate is a state that a word can have. Its Note is the logarithm of how many
// sightings speak for it.
type Candidate = lattice.Candidate

// A Model is a set of read-only tables. Only its bounded cache of guesses
// changes, and that is safe for concurrent use.
type Model struct {
	Variants vocab.Variants
	Guesser  guess.Guesser
	Chain    lattice.Chain

	index      vocab.Index // a word leads to the place of its candidates, best first
	candidates []Candidate
	// shaped holds, by shape and then state, a candidate for any rare word. Its
	// score lacks only log P(state | word).
	shaped  []Candidate
	kinds   []kind    // by state
	weights []weights // just one; a slice, as every table is
	// bound says, by state, whether it needs certain neighbours, as the inside of a span
	// does. It is nil if none does.
	bound []bool
	cache cache
}

type weights struct {
	emission float32       // of the term log P(t | w) / P(t)
	guess    lattice.Score // the logarithm of the sightings that a guess is worth
	common   lattice.Score // and of those that the commonest words have
	reach    lattice.Score // of candidates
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
	modelfile.Bind(b, "words.weights", &m.weights)
	m.Guesser.Bind(b)
	m.Chain = lattice.OpenChain(chain)
	rules := make([]lattice.Rule, len(chain.States))
	for state := range rules {
		rules[state] = m.Chain.Rule(lattice.State(state))
	}
	m.noteRules(rules)
}

func (m *Model) noteRules(rules []lattice.Rule) {
	m.bound = nil
	if slices.ContainsFunc(rules, lattice.Rule.Binds) {
		for _, rule := range rules {
			m.bound = append(m.bound, rule.Binds())
		}
	}
}

// Valid reports whether opened tables are safe to use with so many states.
func (m *Model) Valid(states int) bool {
	return states > 1 && len(m.weights) == 1 && lattice.Nat <= m.reach() && m.reach() <= spanReach &&
		len(m.kinds) == states && len(m.shaped) == states*int(vocab.Shapes) &&
		!slices.ContainsFunc(m.kinds, func(k kind) bool { return int(k.shared) >= states }) &&
		m.Guesser.Valid(states) && m.Chain.Valid(states, m.candidates) && m.Chain.Valid(states, m.shaped)
}

// The ways to read a word, which seed its hash.
const (
	exact     = iota
	folded    // in any letter case; these are computed, and so only in the cache
	mixedCase // the lower-case form of a word such as "iPod"
)

// A place says where a word's candidates start, and how many they are.
//
//	   31    30      7 6     0
//	[unseen |  first  | count ]
const (
	countBits = 7
	unseen    = 1 << 31 // the word has an entry, though training never saw it so spelt
)

func place(first, count int) uint32 { return uint32(first<<countBits | count) }

// at undoes place. It returns none for 0, and for a place in a damaged index.
func at(candidates []Candidate, place uint32) []Candidate {
	first, count := uint(place&^unseen>>countBits), uint(place%(1<<countBits))
	if first+count > uint(len(candidates)) {
		return nil
	}
	return candidates[first : first+count]
}

// lookUp returns the candidates in an entry, and whether training saw its word.
func (m *Model) lookUp(reading uint64, key string) (candidates []Candidate, known bool) {
	place := m.index.Find(vocab.Hash(reading, key))
	return at(m.candidates, place), place != 0 && place&unseen == 0
}

func (m *Model) find(reading uint64, key string) []Candidate {
	candidates, _ := m.lookUp(reading, key)
	return candidates
}

// Knows reports whether training saw a word.
func (m *Model) Knows(word string) bool {
	_, known := m.lookUp(exact, word)
	if known { // most words are their own key
		return true
	}
	if key := m.Variants.Key(word); key != word {
		_, known = m.lookUp(exact, key)
	}
	return known
}

// Primed reports whether a word has an entry, and so needs no guess.
func (m *Model) Primed(word string) bool { return len(m.find(exact, m.Variants.Key(word))) > 0 }

// Candidates returns the likely states of any word, best first. There is at least one.
func (m *Model) Candidates(word string, s *Scratch) []Candidate {
	hash := vocab.Hash(exact, word)
	if known := at(m.candidates, m.index.Find(hash)); len(known) > 0 {
		return known
	}
	return m.computed(exact, word, hash, s)
}

// Boundary returns the one candidate before and after a sentence.
func (m *Model) Boundary() []Candidate { return m.shaped[:1] }

// AppendSentence adds the candidates of each word of a sentence to dst. With fold, it reads
// in any letter case those words whose case says nothing.
func (m *Model) AppendSentence(dst [][]Candidate, words []string, fold bool, s *Scratch) [][]Candidate {
	dst = slices.Grow(dst, len(words))
	sentence := dst[len(dst):][:len(words)]
	all := fold && m.caseless(words)
	for i, word := range words {
		if all || fold && mayBeCapital(word) && m.opens(words, sentence, i) && capitalised(word) {
			sentence[i] = m.computed(folded, word, vocab.Hash(folded, word), s)
		} else {
			sentence[i] = m.Candidates(word, s)
		}
	}
	return dst[:len(dst)+len(words)]
}

// mayBeCapital rules out most words by their first byte. In UTF-8, the capitals of
// living alphabets beyond ASCII start with 0xc3 to 0xe1.
func mayBeCapital(word string) bool {
	return word != "" && (word[0]-'A' < 26 || word[0] >= 0xc3 && word[0] <= 0xe1)
}
