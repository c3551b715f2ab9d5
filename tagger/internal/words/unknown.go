package words

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Scratch is the memory for looking up one word at a time.
type Scratch struct {
	guess     guess.Scratch
	scored    []scored
	guessed   []Candidate
	mixture   []component
	sightings []float64 // of each candidate of one spelling
}

// computed returns the candidates of a word that has no entry for its reading.
func (m *Model) computed(reading uint64, word string, hash uint64, s *Scratch) []Candidate {
	if cached := m.cache.get(hash); cached != nil {
		return cached
	}
	var candidates []Candidate
	key := m.Variants.Key(word)
	if reading == folded {
		candidates = m.fold(word, s)
	} else if key != word {
		candidates = m.find(exact, key)
	}
	if len(candidates) == 0 {
		candidates = m.guess(key, s)
	}
	room := 3
	if m.bound != nil { // a wider reach makes more candidates
		room = 5
	}
	return m.cache.put(hash, candidates, room)
}

func (m *Model) guess(key string, s *Scratch) []Candidate {
	scores, open := m.Guesser.Scores(key, &s.guess), m.Guesser.Open()
	s.scored = s.scored[:0]
	floor := slices.Max(scores) - 2*m.reach()
	for i, score := range scores {
		if score >= floor || m.bound != nil { // with spans, choose also needs the best state that is not bound
			s.scored = append(s.scored, scored{open[i], score})
		}
	}
	chosen := m.choose(s.scored, m.reach()-lattice.Nat, maxGuesses)
	total := 0.0
	for _, c := range chosen {
		total += math.Exp(float64(c.score-chosen[0].score) / lattice.Nat)
	}
	logTotal := chosen[0].score + lattice.Score(lattice.ScoreOf(math.Log(total)))
	shape := vocab.ShapeOf(key)
	s.guessed = s.guessed[:0]
	for _, c := range chosen {
		s.guessed = m.appendRare(s.guessed, shape, c.state, c.score-logTotal, m.weights[0].guess)
	}
	return s.guessed
}

// appendRare adds a state as the candidate of a rare word, given its shape, log P(state | word),
// and the logarithm of how many sightings that is worth.
func (m *Model) appendRare(dst []Candidate, shape vocab.Shape, state lattice.State, score, worth lattice.Score) []Candidate {
	c := m.shaped[int(shape)*len(m.kinds)+int(state)]
	score = max(score, -20*lattice.Nat)
	c.Note = clamp(score + worth)
	c.Enter = clamp(lattice.Score(c.Enter) + m.weighed(float64(score)/lattice.Nat))
	return append(dst, c)
}

// weighed returns the score of a term of the emission.
func (m *Model) weighed(log float64) lattice.Score {
	return lattice.Score(lattice.ScoreOf(log * float64(m.weights[0].emission)))
}

func clamp(score lattice.Score) int16 { return int16(min(max(score, math.MinInt16), math.MaxInt16)) }

// Shared returns the state that a word's own state refines, or the state itself.
func (m *Model) Shared(state lattice.State) lattice.State { return m.kinds[state].shared }

// Prior returns log P(state).
func (m *Model) Prior(state lattice.State) lattice.Score { return lattice.Score(m.kinds[state].prior) }

// AppendAllowed adds to dst those of a word's candidates that have one of the given shared
// states, which are in order. States that the word would not have by itself are added if there
// is no other, or if neighbours may force them.
func (m *Model) AppendAllowed(dst []Candidate, word string, candidates []Candidate, allowed []lattice.State) []Candidate {
	first := len(dst)
	for _, c := range candidates {
		if _, ok := slices.BinarySearch(allowed, m.Shared(c.State)); ok {
			dst = append(dst, c)
		}
	}
	if len(dst) > first && m.bound == nil {
		return dst
	}
	dst = m.AppendMissing(dst, word, dst[first:], allowed, m.reach())
	if len(dst)-first > MaxCandidates && m.bound == nil {
		slices.SortStableFunc(dst[first:], func(a, b Candidate) int { return int(b.Note) - int(a.Note) })
		dst = dst[:first+MaxCandidates]
	}
	return dst
}

// AppendMissing adds to dst the shared states that a word lacks, as candidates whose emission has a given cost.
func (m *Model) AppendMissing(dst []Candidate, word string, has []Candidate, states []lattice.State, cost lattice.Score) []Candidate {
	shape := vocab.ShapeOf(word)
	for _, state := range states {
		if !slices.ContainsFunc(has, func(c Candidate) bool { return m.Shared(c.State) == state }) {
			dst = m.appendRare(dst, shape, state, m.Prior(state)-cost, 0)
		}
	}
	return dst
}
