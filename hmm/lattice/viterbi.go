package lattice

import "math"

// A node is the best path that ends in a given two candidates. It carries what the
// next step needs, so that the inner loop reads nothing else.
type node struct {
	score             int64 // with what is charged on leaving
	back              int32 // how far back the node before is
	row, after, ahead Row
	state             State
	candidate         uint16
	skip              int32 // how far on the position's next node is that offers the same, or 0
}

// The nodes of one position are in order of candidate, and end with one that has none.
const noCandidate = math.MaxUint16

// Two positions have fewer nodes than nodeBits can count.
const (
	nodeBits = 24
	farthest = 1<<nodeBits - 1
)

// Viterbi returns the best path through a sequence as [Lattice.Lay] takes it: the
// index of a candidate for each position. It reports false if it finds no legal
// path. The last position, usually an end state alone, should charge no Leave.
//
//	δᵢ(j, k) = maxₕ δᵢ₋₁(h, j) + step(h, j, k)
//
// It drops a path that is more than beam behind one already found, so likely
// candidates should come first. If rules bind anywhere in the sequence, it also drops one
// that is half as far behind another that offers the same. Unless beam is [NoBeam] it can
// thereby miss the best path, or all legal ones. The cost is the candidates times the
// paths kept.
func (l *Lattice) Viterbi(c *Chain, start Candidate, sequence [][]Candidate, beam Score) (path []int, ok bool) {
	s := &l.search
	s.chain, s.beam, s.n = *c, int64(beam), 1
	s.nodes = resize(s.nodes, max(2, len(s.nodes)))
	s.nodes[0] = node{score: int64(start.Leave), row: c.Rules[start.State].Row, after: start.After, state: start.State}
	if !c.Free {
		s.findOptions(sequence)
	}
	first := 0
	for _, candidates := range sequence {
		end := s.n
		if most := end + 2 + (end-first)*len(candidates); most > len(s.nodes) {
			s.nodes = resize(s.nodes, 2*most)
		}
		s.nodes[end-1].skip, s.nodes[end].candidate = 0, noCandidate
		s.n, s.floor = end+1, s.nodes[first].score+int64(Impossible/2)
		if c.Free {
			for k := range candidates {
				s.extend(first, &candidates[k], k)
			}
		} else {
			s.extendLegally(first, end, candidates, int64(beam))
		}
		if first = end + 1; first == s.n {
			return nil, false
		}
	}
	nodes, best := s.nodes, first
	for i := first; i < s.n; i++ {
		if nodes[i].score > nodes[best].score {
			best = i
		}
	}
	l.path = resize(l.path, len(sequence))
	for i := len(l.path) - 1; i >= 0; i-- {
		l.path[i], best = int(nodes[best].candidate), best-int(nodes[best].back)
	}
	return l.path, true
}

// A search is the state of Viterbi at one position.
type search struct {
	chain       Chain
	nodes       []node
	n           int // the nodes in use
	floor, beam int64
	legality
}

// extend leads node h, and the later ones that offer the same, to candidate k. It keeps
// the paths that stay above the floor. Which path wins is anyone's guess, the processor's
// too, so the loop selects values in place of branching.
func (s *search) extend(h int, to *Candidate, k int) {
	c, state := &s.chain, uint(to.State)
	best := int64(math.MinInt64) // a score, and below it how near its node is
	for {
		from := &s.nodes[h]
		step, pair := c.pair(uint(from.row), state)
		step += c.Bonuses.at(uint(from.ahead), state) + c.Bonuses.at(uint(from.after), state) + c.Bonuses.at(uint(to.Before), uint(from.state))
		best = max(best, (from.score+step)<<nodeBits+int64(farthest-(s.n-h)))
		score, next := best>>nodeBits+int64(to.Enter), &s.nodes[s.n]
		next.score, next.back, next.ahead = score+int64(to.Leave)+int64(c.Pairs[pair].Leave), int32(farthest-best&farthest), c.Pairs[pair].Ahead
		next.row, next.after, next.state, next.candidate, next.skip = c.Rules[state].Row, to.After, to.State, uint16(k), 1
		last := -uint64(from.candidate^s.nodes[h+1].candidate) >> 63 // of its candidate's nodes
		s.n += int(uint64(s.floor-score) >> 63 & last)
		s.floor = max(s.floor, score-s.beam)
		if from.skip == 0 {
			return
		}
		best -= int64(last) << 56 // the next candidate's nodes start afresh
		h += int(from.skip)
	}
}
