package words

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// MaxCandidates bounds the states of one word, and so the work for a token.
const MaxCandidates = 64

// maxGuesses bounds the states of an unknown word.
const maxGuesses = 20

// reach returns how far a state may be behind a word's best and still be a
// candidate. Within a span, neighbours often force an unlikely state.
func (m *Model) reach() lattice.Score {
	if m.Constrained() {
		return 7 * lattice.Nat
	}
	return 5 * lattice.Nat
}

// Constrained reports whether some steps between states are illegal.
func (m *Model) Constrained() bool { return m.pairs[0].link.Score == lattice.Impossible }

// A kind says what limits the use of a state.
type kind struct {
	shared lattice.State // the state itself, unless a word owns it
	// bound is 1 for a state that needs certain neighbours, as the inside of a
	// span does. Every word has a candidate that is not bound, so every sentence
	// has a legal path.
	bound uint16
	prior int16 // log P(state)
}

// Scratch is the memory for looking up one word at a time.
type Scratch struct {
	guess  guess.Scratch
	scored []scored
}

// scored is log P(state | word), up to a constant.
type scored struct {
	state lattice.State
	score lattice.Score
}

func (m *Model) unknown(word string, hash uint64, s *Scratch) []Candidate {
	candidates := m.cache.get(hash)
	if candidates == nil {
		key := m.Variants.Key(word)
		if key != word {
			candidates = m.find(key)
		}
		if len(candidates) == 0 {
			candidates = m.guess(key, s)
		}
		m.cache.put(hash, candidates)
	}
	return candidates
}

func (m *Model) guess(key string, s *Scratch) []Candidate {
	shape, scores := vocab.ShapeOf(key), m.Guesser.Scores(key, &s.guess)
	s.scored = s.scored[:0]
	for i, state := range m.Guesser.Open() {
		s.scored = append(s.scored, scored{state, scores[i]})
	}
	best := m.choose(s.scored, m.reach()-lattice.Nat, maxGuesses)
	candidates := make([]Candidate, len(best))
	for i, b := range best {
		candidates[i] = m.rare(shape, b.state, b.score-best[0].score)
	}
	return candidates
}

// rare returns a state as the candidate of a rare word with the given shape and
// log P(state | word).
func (m *Model) rare(shape vocab.Shape, state lattice.State, score lattice.Score) Candidate {
	c := m.shaped[int(shape)*len(m.rows)+int(state)]
	c.Likelihood = int16(max(score, -20*lattice.Nat))
	c.enter = int16(max(lattice.Score(c.enter)+lattice.Score(c.Likelihood), math.MinInt16))
	return c
}

// Shared returns the state that a word's own state refines, or the state itself.
func (m *Model) Shared(state lattice.State) lattice.State { return m.kinds[state].shared }

// Prior returns log P(state).
func (m *Model) Prior(state lattice.State) lattice.Score { return lattice.Score(m.kinds[state].prior) }

// AppendAllowed adds to dst the candidates of a word that must have one of the
// given shared states, which are in order. States that the word would not have by
// itself are added if there is no other, or if neighbours may force them.
func (m *Model) AppendAllowed(dst []Candidate, word string, allowed []lattice.State, s *Scratch) []Candidate {
	first := len(dst)
	for _, c := range m.Candidates(word, s) {
		if _, ok := slices.BinarySearch(allowed, m.Shared(c.State)); ok {
			dst = append(dst, c)
		}
	}
	own := dst[first:]
	if len(own) > 0 && !m.Constrained() {
		return dst
	}
	shape := vocab.ShapeOf(word)
	for _, state := range allowed {
		if !slices.ContainsFunc(own, func(c Candidate) bool { return m.Shared(c.State) == state }) {
			dst = append(dst, m.rare(shape, state, m.Prior(state)-m.reach()))
		}
	}
	if len(dst)-first > MaxCandidates && !m.Constrained() {
		slices.SortStableFunc(dst[first:], func(a, b Candidate) int { return int(b.Likelihood) - int(a.Likelihood) })
		dst = dst[:first+MaxCandidates]
	}
	return dst
}

// choose keeps, in place, the best states within reach, and one that is not bound.
func (m *Model) choose(states []scored, reach lattice.Score, limit int) []scored {
	top, free := -lattice.NoBeam, scored{score: lattice.Impossible}
	for _, s := range states {
		if top = max(top, s.score); s.score > free.score && m.kinds[s.state].bound == 0 {
			free = s
		}
	}
	if free.state == 0 {
		first := slices.IndexFunc(m.kinds[1:], func(k kind) bool { return k.bound == 0 })
		free = scored{lattice.State(1 + max(0, first)), top - 2*reach}
	}
	kept := slices.DeleteFunc(states, func(s scored) bool { return s.score < top-reach })
	slices.SortStableFunc(kept, func(a, b scored) int { return int(b.score - a.score) })
	if kept = kept[:min(len(kept), limit-1)]; !slices.Contains(kept, free) {
		kept = append(kept, free)
	}
	return kept
}

// A cache remembers guesses. A hash has two slots, and a third word takes the
// place of one, so the cache has a fixed size and never changes a result.
type cache struct {
	once  sync.Once
	slots *[1 << 16]atomic.Pointer[cached]
}

type cached struct {
	hash       uint64
	candidates []Candidate
}

func (c *cache) pair(hash uint64) []atomic.Pointer[cached] {
	c.once.Do(func() { c.slots = new([1 << 16]atomic.Pointer[cached]) })
	i := hash >> 48 &^ 1
	return c.slots[i : i+2]
}

func (c *cache) get(hash uint64) []Candidate {
	slots := c.pair(hash)
	for i := range slots {
		if entry := slots[i].Load(); entry != nil && entry.hash == hash {
			return entry.candidates
		}
	}
	return nil
}

func (c *cache) put(hash uint64, candidates []Candidate) {
	slots := c.pair(hash)
	slots[1].Store(slots[0].Swap(&cached{hash, candidates}))
}
