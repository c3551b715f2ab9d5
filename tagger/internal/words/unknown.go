package words

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A kind is what there is to know of a state besides its transitions.
type kind struct {
	shared lattice.State // the state itself, unless a word owns it
	prior  int16         // log P(state)
}

// Scratch is the memory for looking up one word at a time.
type Scratch struct {
	guess   guess.Scratch
	scored  []scored
	guessed []Candidate
}

func (m *Model) unknown(word string, hash uint64, s *Scratch) []Candidate {
	candidates := m.cache.get(hash)
	if candidates == nil {
		key := m.Variants.Key(word)
		if key != word {
			candidates = m.find(anywhere, key)
		}
		if len(candidates) == 0 {
			candidates = m.guess(key, s)
		}
		candidates = m.cache.put(hash, candidates, m.cacheRoom())
	}
	return candidates
}

// cacheRoom returns how many candidates the cache holds.
func (m *Model) cacheRoom() int {
	if m.Chain.Free() {
		return mostCached / 4
	}
	return mostCached // a wider reach makes more of them
}

func (m *Model) guess(key string, s *Scratch) []Candidate {
	shape, scores := vocab.ShapeOf(key), m.Guesser.Scores(key, &s.guess)
	s.scored = s.scored[:0]
	reach := m.chooser.reach - lattice.Nat
	floor := slices.Max(scores) - reach
	for i, score := range scores {
		if score >= floor || !m.Chain.Free() { // where the best state that is not bound is needed too
			s.scored = append(s.scored, scored{m.Guesser.Open()[i], score})
		}
	}
	best := m.chooser.choose(s.scored, reach, maxGuesses)
	s.guessed = s.guessed[:0]
	for _, b := range best {
		s.guessed = m.appendRare(s.guessed, shape, b.state, b.score-best[0].score)
	}
	return s.guessed
}

// appendRare adds a state as the candidate of a rare word with the given shape and
// log P(state | word).
func (m *Model) appendRare(dst []Candidate, shape vocab.Shape, state lattice.State, score lattice.Score) []Candidate {
	dst = append(dst, m.shaped[int(shape)*len(m.kinds)+int(state)])
	c := &dst[len(dst)-1]
	c.Note = int16(max(score, -20*lattice.Nat))
	c.Enter = int16(max(lattice.Score(c.Enter)+lattice.Score(c.Note), math.MinInt16))
	return dst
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
	if len(own) > 0 && m.Chain.Free() {
		return dst
	}
	shape := vocab.ShapeOf(word)
	for _, state := range allowed {
		if !slices.ContainsFunc(own, func(c Candidate) bool { return m.Shared(c.State) == state }) {
			dst = m.appendRare(dst, shape, state, m.Prior(state)-m.chooser.reach)
		}
	}
	if len(dst)-first > MaxCandidates && m.Chain.Free() {
		slices.SortStableFunc(dst[first:], func(a, b Candidate) int { return int(b.Note) - int(a.Note) })
		dst = dst[:first+MaxCandidates]
	}
	return dst
}
