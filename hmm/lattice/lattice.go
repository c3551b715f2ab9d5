// Package lattice finds the best paths and the posteriors of a hidden Markov
// model that has only a few candidate states at each position. It sees numbers
// only, so tags, spans and word boundaries all decode here.
//
// The caller gives the scores of a sequence in one of two forms: a [Sequence]
// of candidates, whose steps a [Chain] scores, or a [Window] for each position,
// where all there is to choose is whether to cut. [Lattice.Viterbi] and
// [Lattice.Cuts] find the best path and look at no more steps than they must.
// [Lattice.Lay] and [Lattice.LayCuts] set out every step, for forward-backward
// and the n best paths. Scores need not be normalised.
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
	NoBeam Score = 1 << 25
)

// ScoreOf converts a natural logarithm, and limits it to 16 bits.
func ScoreOf(log float64) int16 {
	return int16(math.Round(min(max(log*Nat, -math.MaxInt16), math.MaxInt16)))
}

// A link is the step from one candidate to a candidate of the next position.
type link struct {
	score Score
	ahead Row // bonuses by the state after the link's own
}

// A Lattice is the memory to decode one sequence at a time. The zero value is
// ready. It is not safe for concurrent use, and the slices that its methods
// return are valid until they are called again.
type Lattice struct {
	bonuses table
	columns []column
	states  []State // by column, then candidate
	links   []link  // by column, then candidate, then candidate before
	sums

	delta  []float64 // by link
	search search

	rescored [][]Candidate
	copies   []Candidate // of the candidates that have a score added

	path []int
	cuts []uint8

	arrivals [][2]arrival // by item, for the two states with a cut after
}

// A column is one position.
type column struct {
	state, link   int32 // where it starts in states and links
	width, before int32 // its candidates, and those of the column before
}

func (l *Lattice) reset(bonuses table) {
	l.bonuses = bonuses
	l.columns, l.states, l.links = l.columns[:0], l.states[:0], l.links[:0]
}

// add appends a position with n candidates, and returns their states and links to
// be filled. With m candidates before, links[k*m+j] leads from the j-th of those
// to the k-th of these. Before the first position there is one, the start.
func (l *Lattice) add(n int) (states []State, links []link) {
	state, first, before := len(l.states), len(l.links), 1
	if last := len(l.columns) - 1; last >= 0 {
		before = int(l.columns[last].width)
	}
	l.columns = append(l.columns, column{int32(state), int32(first), int32(n), int32(before)})
	l.states = resize(l.states, state+n)
	l.links = resize(l.links, first+n*before)
	return l.states[state:], l.links[first:]
}

// Len returns the number of positions that were laid out.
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
	score := l.links[c.at(j, k)].score
	if position > 0 {
		score += l.bonuses.at(l.links[l.columns[position-1].at(i, j)].ahead, l.states[int(c.state)+k])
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
