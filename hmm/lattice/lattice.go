// Package lattice finds the best paths and the posteriors of a hidden Markov
// model that has only a few candidate states at each position.
//
// The caller lays out one sequence: for each position its candidates, and the
// score of the link into each of them from each candidate before. A link may
// also name a [Row] of bonuses for the state that comes after it, which makes
// the model second order. With x the links of a path and s its states,
//
//	score = Σᵢ xᵢ.Score + bonus(xᵢ₋₁.Ahead, sᵢ)
//
// Scores need not be normalised. The package knows nothing of what states mean,
// so tags, spans and word boundaries all decode here.
package lattice

import (
	"math"
	"slices"
)

// A State is the caller's number for a hidden state, at most [MaxState].
type State = uint16

// MaxState is the largest state.
const MaxState = math.MaxUint16 - 1

// A Score is a logarithm in fixed point, so that sums are exact and ties fall
// the same way on every machine.
type Score = int32

const (
	// Nat is the score of a factor of e.
	Nat = 1024
	// Impossible is the score of a forbidden link. It stays forbidden when a few
	// ordinary scores, each within 400 nats of zero, are added to it.
	Impossible Score = -1 << 28
	// NoBeam is a beam so wide that it drops only forbidden paths.
	NoBeam Score = 1 << 26
)

// ScoreOf converts a natural logarithm, and limits it to what a [Table] holds.
func ScoreOf(log float64) int16 {
	return int16(math.Round(min(max(log*Nat, -math.MaxInt16), math.MaxInt16)))
}

// A Link is the step from one candidate to a candidate of the next position.
type Link struct {
	Score Score
	Ahead Row // bonuses by the state after the link's own
}

// A Lattice holds one sequence and the memory to decode it. The zero value is
// ready for Reset. It is not safe for concurrent use, and the slices that its
// methods return are valid until they are called again.
type Lattice struct {
	bonuses Table
	columns []column
	states  []State // by column, then candidate
	links   []Link  // by column, then candidate, then candidate before

	path  []int
	nodes []node
	sums
}

// A column is one position.
type column struct {
	state, link   int32 // where it starts in states and links
	width, before int32 // its candidates, and those of the column before
}

// Reset starts a sequence. The first position has a single candidate before
// it, the start. The model is first order if bonuses is empty.
func (l *Lattice) Reset(bonuses Table) {
	l.bonuses, l.columns, l.states, l.links = bonuses, l.columns[:0], l.states[:0], l.links[:0]
}

// Add appends a position with n > 0 candidates, and returns their states and
// links for the caller to fill. With m candidates before, links[k*m+j] leads
// from the j-th of those to the k-th of these.
func (l *Lattice) Add(n int) (states []State, links []Link) {
	state, link, before := len(l.states), len(l.links), 1
	if last := len(l.columns) - 1; last >= 0 {
		before = int(l.columns[last].width)
	}
	l.columns = append(l.columns, column{int32(state), int32(link), int32(n), int32(before)})
	l.states, l.links = resize(l.states, state+n), resize(l.links, link+n*before)
	return l.states[state:], l.links[link:]
}

// Len returns the number of positions.
func (l *Lattice) Len() int { return len(l.columns) }

// States returns the candidates of a position.
func (l *Lattice) States(position int) []State {
	c := l.columns[position]
	return l.states[c.state : c.state+c.width]
}

// Step returns the score of reaching candidate k of a position through
// candidates i and j of the two before. Before the first position both are 0.
func (l *Lattice) Step(position, i, j, k int) Score {
	c := l.columns[position]
	score := l.links[c.at(j, k)].Score
	if position > 0 {
		score += l.bonuses.At(l.links[l.columns[position-1].at(i, j)].Ahead, l.states[int(c.state)+k])
	}
	return score
}

// at returns the index of the link from candidate j to candidate k.
func (c column) at(j, k int) int { return int(c.link) + k*int(c.before) + j }

// resize keeps what s holds, and leaves stale values in the rest.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}
