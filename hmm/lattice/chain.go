package lattice

import "slices"

// A Candidate is a state that a position can have. A step from one to the next scores
//
//	from.Leave + to.Enter + pair(from, to) + trigram(before, from, to)
//	  + Bonuses.At(from.After, to.State) + Bonuses.At(to.Before, from.State)
//
// A constant that a bonus of the next step makes up for belongs in Leave. Charged
// any sooner, it would push good paths out of the beam.
type Candidate struct {
	State         State
	Note          int16 // for the caller's own use
	Enter, Leave  int16
	Before, After Row
}

// A Chain holds the read-only tables that score steps. [NewChain] makes one, and its
// fields can be stored and set again.
type Chain struct {
	Rules   []Rule // by state
	Pairs   []Pair // laid out as a Table; a pair that is not there scores 0
	Bonuses Table
	// Free promises that the rules allow every step, which saves Viterbi time.
	Free bool
}

// A Rule says where a state's pairs are, and which steps are legal: those from a
// state that offers what the next one needs. Zeros throughout allow every step.
type Rule struct {
	Row           Row
	Needs, Offers uint16
}

// A Pair is the score of one state after another, which Cell.State names.
type Pair struct {
	Cell
	Ahead Row   // the bonuses for a third state
	Leave Score // charged on the step to that state
}

// NewChain takes, for every state, the pairs that it starts, in order of state. All
// steps are legal until the rules are changed.
func NewChain(pairs [][]Pair, bonuses Table) Chain {
	cells := make([][]Cell, len(pairs))
	for state, row := range pairs {
		for _, p := range row {
			cells[state] = append(cells[state], p.Cell)
		}
	}
	table, rows := pack(cells, len(pairs), false)
	c := Chain{Rules: make([]Rule, len(rows)), Pairs: slices.Repeat([]Pair{{Cell: Cell{State: MaxState + 1}}}, len(table)), Bonuses: bonuses}
	for state, row := range pairs {
		c.Rules[state].Row = rows[state]
		for _, p := range row {
			c.Pairs[int(rows[state])+int(p.State)] = p
		}
	}
	return c
}

// Valid reports whether tables that were stored are safe to use with the given candidates.
func (c *Chain) Valid(candidates []Candidate) bool {
	states := len(c.Rules)
	return c.Bonuses.holds(0, states) && len(c.Pairs) > 0 &&
		!slices.ContainsFunc(c.Rules, func(r Rule) bool { return int64(r.Row)+int64(states) > int64(len(c.Pairs)) }) &&
		!slices.ContainsFunc(c.Pairs, func(p Pair) bool { return !c.Bonuses.holds(p.Ahead, states) }) &&
		!slices.ContainsFunc(candidates, func(x Candidate) bool {
			return int(x.State) >= states || !c.Bonuses.holds(max(x.Before, x.After), states)
		})
}

// pair returns the score of a state after the one with the given row, and where that
// pair is. A missing one is at 0, where no row has an entry.
func (c *Chain) pair(row, state uint) (score int64, at uint) {
	cell := c.Pairs[row+state].Cell
	found := (int64(uint(cell.State)^state) - 1) >> 63 // all ones or none; a branch here would often be mispredicted
	return int64(cell.Score) & found, (row + state) & uint(found)
}

// Lay sets out every step of a sequence that follows start. Each position has at
// least one candidate, and every state is one of the chain's.
func (l *Lattice) Lay(c *Chain, start Candidate, sequence [][]Candidate) {
	l.reset(c.Bonuses)
	before := []Candidate{start}
	for _, current := range sequence {
		states, links := l.add(len(current))
		x := 0
		for k := range current {
			to := &current[k]
			states[k] = to.State
			for j := range before {
				from := &before[j]
				pair, at := c.pair(uint(c.Rules[from.State].Row), uint(to.State))
				score := Score(pair) + c.Pairs[at].Leave + Score(from.Leave) + Score(to.Enter) + c.Bonuses.At(from.After, to.State) + c.Bonuses.At(to.Before, from.State)
				if c.Rules[from.State].Offers != c.Rules[to.State].Needs {
					score = Impossible
				}
				links[x] = link{score, c.Pairs[at].Ahead}
				x++
			}
		}
		before = current
	}
}
