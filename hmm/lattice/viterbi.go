package lattice

import "math"

// A node is the best path that ends in a given two candidates. It carries what the
// next step needs, so that the inner loop reads nothing else.
type node struct {
	score             int64 // with what is charged on leaving
	back              int32 // the node before
	row, after, ahead Row
	state             State
	candidate         uint16
	offers, last      uint16 // last is 1 for the last node of its candidate, else 0
}

// Viterbi returns the best path through a sequence as [Lattice.Lay] takes it: the
// index of a candidate for each position. It reports false if it finds no legal
// path. The last position, usually an end state alone, should charge no Leave.
//
//	δᵢ(j, k) = maxₕ δᵢ₋₁(h, j) + step(h, j, k)
//
// It drops a path that is more than beam behind one already found, so likely
// candidates should come first. Unless beam is [NoBeam] it can thereby miss the best
// path, or all legal ones. The cost is the candidates times the paths kept.
func (l *Lattice) Viterbi(c *Chain, start Candidate, sequence [][]Candidate, beam Score) (path []int, ok bool) {
	nodes := append(l.nodes[:0], node{score: int64(start.Leave), row: c.Rules[start.State].Row, offers: c.Rules[start.State].Offers, after: start.After, state: start.State, last: 1})
	s := search{chain: *c, beam: int64(beam), before: nodes, n: 1}
	for _, candidates := range sequence {
		first := s.n
		if most := first + len(s.before)*len(candidates); most > len(nodes) {
			nodes = resize(nodes, 2*most)
		}
		s.floor = s.before[0].score + int64(Impossible/2)
		for k := range candidates {
			s.extend(nodes, &candidates[k], k)
		}
		if s.before, s.first = nodes[first:s.n], first; s.n == first {
			break
		}
	}
	if l.nodes = nodes; len(s.before) == 0 {
		return nil, false
	}
	best := s.first
	for i := best; i < s.n; i++ {
		if nodes[i].score > nodes[best].score {
			best = i
		}
	}
	l.path = resize(l.path, len(sequence))
	for i := len(l.path) - 1; i >= 0; i-- {
		l.path[i], best = int(nodes[best].candidate), int(nodes[best].back)
	}
	return l.path, true
}

// A search is the state of Viterbi at one position.
type search struct {
	chain       Chain
	before      []node // those of the position before
	first, n    int    // where they start among all nodes, and how many there are in all
	floor, beam int64
}

// extend leads the nodes before to candidate k, and keeps the paths that stay above
// the floor. Which path wins is anyone's guess, the processor's too, so the loop
// selects values in place of branching.
func (s *search) extend(nodes []node, to *Candidate, k int) {
	c, state := &s.chain, uint(to.State)
	rule := &c.Rules[state]
	best := int64(math.MinInt64) // a score, and below it the index of its node
	for h := range s.before {
		from := &s.before[h]
		if from.offers != rule.Needs {
			continue
		}
		step, pair := c.pair(uint(from.row), state)
		step += c.Bonuses.at(uint(from.ahead), state) + c.Bonuses.at(uint(from.after), state) + c.Bonuses.at(uint(to.Before), uint(from.state))
		best = max(best, (from.score+step)<<24+int64(h))
		score, next := best>>24+int64(to.Enter), &nodes[s.n]
		next.score, next.back, next.ahead = score+int64(to.Leave)+int64(c.Pairs[pair].Leave), int32(s.first)+int32(best&(1<<24-1)), c.Pairs[pair].Ahead
		next.row, next.offers, next.after, next.state, next.candidate, next.last = rule.Row, rule.Offers, to.After, to.State, uint16(k), 0
		s.n += int(uint64(s.floor-score)>>63) & int(from.last)
		s.floor = max(s.floor, score-s.beam)
		best -= int64(from.last) << 56 // the next candidate's nodes start afresh
	}
	nodes[s.n-1].last = 1
}
