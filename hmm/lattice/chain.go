package lattice

import (
	"math"
	"slices"
)

// A Candidate is a state that a position can have. A step from one to the next scores
//
//	from.Leave + to.Enter + the Pair of the two states
//	  + the bonus of to.State in from.After, and in the Ahead of the pair before
//	  + the bonus of from.State in to.Before
//
// A constant that a bonus of the next step makes up for belongs in Leave. Charged
// any sooner, it would push good paths out of the beam.
type Candidate struct {
	State         State
	Note          int16 // for the caller's own use
	Enter, Leave  int16
	Before, After Row
}

// A Sequence is what there is to decode.
type Sequence struct {
	Start Candidate // before the first position
	// Candidates has at least one for each position, the likeliest first. The last
	// position, usually an end state alone, should charge no Leave.
	Candidates [][]Candidate
	// Scores may add to the Enter of each candidate of the first positions. That way
	// lists of candidates can be shared, while some evidence differs from place to place.
	Scores [][]Score
}

// A Chain scores the steps between states. A [Builder] makes one, and it never changes.
type Chain struct {
	tables Tables
	free   bool
}

// Tables is the memory of a chain. Its slices hold no pointers, so they can be stored as they are.
type Tables struct {
	States  []stateEntry
	Pairs   []pairEntry // laid out as a table
	Bonuses table
}

type stateEntry struct {
	pairs Row
	Rule
}

type pairEntry struct {
	to    State
	score int16
	ahead Row
	leave Score
}

// OpenChain returns the chain of stored tables. If they may be damaged, see [Chain.Valid].
func OpenChain(t Tables) Chain {
	return Chain{t, !slices.ContainsFunc(t.States, func(s stateEntry) bool { return s.Binds() })}
}

// Tables returns the chain's memory, which must not be changed.
func (c *Chain) Tables() Tables { return c.tables }

// Free reports whether every step is legal.
func (c *Chain) Free() bool { return c.free }

// Rule returns the rule of a state.
func (c *Chain) Rule(s State) Rule { return c.tables.States[s].Rule }

// Valid reports whether the chain has so many states, and is safe to use with the candidates.
func (c *Chain) Valid(states int, candidates []Candidate) bool {
	t := &c.tables
	return len(t.States) == states && t.Bonuses.holds(0, states) && len(t.Pairs) > 0 &&
		!slices.ContainsFunc(t.States, func(s stateEntry) bool { return int64(s.pairs)+int64(states) > int64(len(t.Pairs)) }) &&
		!slices.ContainsFunc(t.Pairs, func(p pairEntry) bool { return !t.Bonuses.holds(p.ahead, states) }) &&
		!slices.ContainsFunc(candidates, func(x Candidate) bool {
			return int(x.State) >= states || !t.Bonuses.holds(max(x.Before, x.After), states)
		})
}

// pair returns the pair of a state after the one with the given row. For a pair that the
// chain lacks it returns the first entry, which is all zeros.
func (t *Tables) pair(row Row, to State) *pairEntry {
	at := uint(row) + uint(to)
	found := (int64(t.Pairs[at].to^to) - 1) >> 63 // all ones or none; a branch here would often be mispredicted
	return &t.Pairs[at&uint(found)]
}

// rescore returns the candidates of a sequence, with its scores added in.
func (l *Lattice) rescore(s *Sequence) [][]Candidate {
	if len(s.Scores) == 0 {
		return s.Candidates
	}
	l.rescored = append(l.rescored[:0], s.Candidates...)
	l.copies = l.copies[:0]
	for i, scores := range s.Scores {
		first := len(l.copies)
		l.copies = append(l.copies, s.Candidates[i]...)
		l.rescored[i] = l.copies[first:]
		for k, score := range scores {
			enter := &l.rescored[i][k].Enter
			*enter = int16(min(max(Score(*enter)+score, math.MinInt16), math.MaxInt16))
		}
	}
	return l.rescored
}

// Lay sets out every step of a sequence.
func (l *Lattice) Lay(c *Chain, s *Sequence) {
	t := &c.tables
	l.reset(t.Bonuses)
	before := []Candidate{s.Start}
	for _, current := range l.rescore(s) {
		states, links := l.add(len(current))
		for k := range current {
			to := &current[k]
			states[k] = to.State
			for j := range before {
				from := &before[j]
				pair := t.pair(t.States[from.State].pairs, to.State)
				score := Score(from.Leave) + Score(to.Enter) + Score(pair.score) + pair.leave +
					t.Bonuses.at(from.After, to.State) + t.Bonuses.at(to.Before, from.State)
				if t.States[from.State].Offers != t.States[to.State].Needs {
					score = Impossible
				}
				links[k*len(before)+j] = link{score, pair.ahead}
			}
		}
		before = current
	}
}
