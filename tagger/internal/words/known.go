package words

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/flat"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// compileWords lists the candidates of each word, from
//
//	P(state | word) = (count + k·guess) / (total + k)
//
// Frequent words come first, so that they share cache lines.
func (c *compiler) compileWords(guesser *guess.Fitted) {
	c.model.Guesser = guesser.Guesser
	totals := make([]float64, len(c.words))
	for i, w := range c.words {
		totals[i] = counts.Total(w.States)
	}
	listed := make([][]counts.Event, len(c.words))
	for tags := range counts.ByItem(c.counts.Listed.Sorted()) {
		listed[tags[0].Item()] = tags
	}
	store := store{entries: make([]vocab.Entry, 0, len(c.words)), candidates: make([]Candidate, 0, 3*len(c.words))}
	list := func(some []int) (*listing, error) {
		l := &listing{compiler: c, guesser: guesser, words: some, mass: make([]float64, len(c.model.kinds))}
		l.found = make([]Candidate, 0, 3*len(some))
		for _, word := range some {
			l.weigh(word, listed[word])
			l.list(word)
		}
		return l, nil
	}
	keep := func(l *listing) error {
		start := 0
		for i, word := range l.words {
			store.add(c.words[word].Form, l.found[start:l.lists[i].end], l.lists[i].signature, word < c.counts.Words.Len())
			start = l.lists[i].end
		}
		return nil
	}
	chunks := parallel.Chunks(counts.Commonest(totals), 1024)
	_ = parallel.Ordered(context.Background(), c.options.Workers, chunks, list, keep) // nothing fails
	c.model.candidates = store.candidates
	c.model.index = vocab.NewIndex(store.entries)
}

// A store gathers the entries of the index.
type store struct {
	entries    []vocab.Entry
	candidates []Candidate
	places     flat.Map[uint64, int32] // by signature
	mixed      flat.Map[uint64, int32] // the hashes of the entries for mixed case
}

func (s *store) add(form string, candidates []Candidate, signature uint64, known bool) {
	shared := s.places.At(signature >> 1)
	if *shared == 0 {
		*shared = int32(place(len(s.candidates), len(candidates)))
		s.candidates = append(s.candidates, candidates...)
	}
	number := uint32(*shared)
	if !known {
		number |= unseen
	}
	s.entries = append(s.entries, vocab.Entry{Hash: vocab.Hash(exact, form), Number: number})
	if hasMixedCase(form) {
		hash := vocab.Hash(mixedCase, strings.ToLower(form))
		if taken := s.mixed.At(hash >> 1); *taken == 0 {
			*taken = 1
			s.entries = append(s.entries, vocab.Entry{Hash: hash, Number: number})
		}
	}
}

// hasMixedCase reports whether a word has small letters, and a capital after its first, as "iPod" does.
func hasMixedCase(form string) bool {
	_, size := utf8.DecodeRuneInString(form)
	return strings.ContainsFunc(form[size:], unicode.IsUpper) && strings.ContainsFunc(form, unicode.IsLower)
}

// A list is the candidates of a word.
type list struct {
	end       int    // in the listing
	signature uint64 // words with the same one share the candidates of the first
}

func exactSignature(candidates []Candidate) (hash uint64) {
	for _, c := range candidates {
		scores := uint64(c.State) | uint64(uint16(c.Note))<<16 | uint64(uint16(c.Enter))<<32 | uint64(uint16(c.Leave))<<48
		hash = vocab.Mix(vocab.Mix(hash, scores), uint64(c.Before)<<32|uint64(c.After))
	}
	return hash
}

// A listing holds the candidates of some of the words.
type listing struct {
	compiler *compiler
	guesser  *guess.Fitted
	words    []int
	found    []Candidate
	lists    []list // by word

	// For the word in hand.
	guess  []float32
	mass   []float64 // by shared state, in sightings
	scored []scored
}

// guessBesidePrior keeps a little of the guess, which has the tags that a prior rules out.
const guessBesidePrior = 0.1

// numberGuess multiplies the guess for a number in a span model. Any number can be in a date
// or a sum, whatever it was in when training saw it.
const numberGuess = 5

// weigh sets the mass of a word's states, given its tags in the word list.
func (l *listing) weigh(word int, listed []counts.Event) {
	c := l.compiler
	k := c.options.Smoothing.Guess // the sightings that all but the counts are worth
	guessed := k
	if c.model.bound != nil && vocab.ShapeOf(c.words[word].Form) == vocab.Number {
		guessed *= numberGuess
	}
	clear(l.mass)
	if priors := c.priorsOf[word]; priors != nil {
		k = c.options.Smoothing.Prior
		guessed *= guessBesidePrior
		for _, e := range priors {
			l.mass[e.State()] = k * e.Count / counts.PriorScale
		}
	}
	if c.priorsOf[word] == nil || len(c.words[word].States) > 0 {
		l.guess = l.guesser.Guess(l.guess, word)
		for open, p := range l.guess {
			l.mass[l.guesser.Open()[open]] += guessed * float64(p)
		}
	}
	c.favour(l.mass, listed, k)
	for _, e := range c.words[word].States {
		l.mass[e.State()] += e.Count
	}
}

// list adds the candidates of the word in hand.
func (l *listing) list(word int) {
	c, m := l.compiler, l.compiler.model
	lower := c.lowerOf[word]
	states := l.scored[:0]
	for state, mass := range l.mass {
		if mass > 0 {
			states = append(states, scored{c.stateOf(lower, lattice.State(state)), lattice.Score(lattice.ScoreOf(math.Log(mass)))})
		}
	}
	l.scored = states
	chosen := m.choose(states, m.reach(), MaxCandidates)
	ownTerms := func(s scored) int32 { return c.contextOf.Get(counts.NewKey(int(vocab.Shapes)+lower, s.state, 0)) }
	rare := c.pruning.telling > 0 && !slices.ContainsFunc(chosen, func(s scored) bool { return ownTerms(s) != 0 })
	if rare && m.bound == nil {
		chosen = m.choose(chosen, m.reach()-3*lattice.Nat/2, MaxCandidates)
	}
	first := len(l.found)
	total := 0.0
	for _, s := range chosen {
		total += math.Exp(float64(s.score) / lattice.Nat)
	}
	shape, logTotal := vocab.ShapeOf(c.words[word].Form), math.Log(total)
	for _, s := range chosen {
		context := ownTerms(s)
		if context == 0 {
			context = c.contextOf.Get(counts.NewKey(int(shape), s.state, 0))
		}
		candidate := c.candidate(context, s.state, float64(s.score)/lattice.Nat-logTotal)
		candidate.Note = clamp(s.score)
		l.found = append(l.found, candidate)
	}
	list := list{end: len(l.found), signature: exactSignature(l.found[first:])}
	if rare {
		list.signature = c.pruning.roughSignature(l.found[first:], shape)
	}
	l.lists = append(l.lists, list)
}

// stateOf returns the state of its own that a word in lower case has in place of a shared one, or else that.
func (c *compiler) stateOf(lower int, shared lattice.State) lattice.State {
	if lower < len(c.owned) {
		for _, own := range c.owned[lower] {
			if c.model.Shared(own) == shared {
				return own
			}
		}
	}
	return shared
}

// favour moves a guess, whose mass is k, to the states that a word list allows.
func (c *compiler) favour(mass []float64, tags []counts.Event, k float64) {
	var allowed []lattice.State
	for _, tag := range tags {
		allowed = append(allowed, c.options.Listed[tag.State()]...)
	}
	if len(allowed) == 0 {
		return
	}
	slices.Sort(allowed)
	allowed = slices.Compact(allowed)
	shares, total := make([]float64, len(allowed)), 0.0
	for i, state := range allowed {
		shares[i] = mass[state] + k/5/float64(len(allowed)) // the list knows better than the guess
		total += shares[i]
	}
	clear(mass)
	for i, state := range allowed {
		mass[state] = k * shares[i] / total
	}
}
