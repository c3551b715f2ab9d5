package lattice

import "math"

// A node is the best path that ends in a given two candidates. It carries what the
// next step needs, so that the inner loop reads nothing else.
type node struct {
	score               int64 // with what is charged on leaving
	back                int32 // how far back the node before is
	pairs, after, ahead Row
	state               State
	candidate           uint16
	skip                int32 // how far on the position's next node is that offers the same, or 0
}

// The nodes of one position are in order of candidate, and end with one that has none.
const noCandidate = math.MaxUint16

// Two positions have fewer nodes than nodeBits can count.
const (
	nodeBits = 24
	farthest = 1<<nodeBits - 1
)

// Viterbi returns the best path through a sequence: the index of a candidate for each
// position. It reports false if it finds no legal path.
//
//	δᵢ(j, k) = maxₕ δᵢ₋₁(h, j) + step(h, j, k)
//
// It drops a path that is more than beam behind one already found. If rules bind anywhere
// in the sequence, it also drops one that is half as far behind another that offers the
// same. Unless beam is [NoBeam] it can thereby miss the best path, or all legal ones. The
// cost is the candidates times the paths kept.
func (l *Lattice) Viterbi(c *Chain, sequence *Sequence, beam Score) (path []int, ok bool) {
	positions, start := l.rescore(sequence), sequence.Start
	s := &l.search
	s.tables, s.beam, s.n = c.tables, int64(beam), 1
	s.nodes = resize(s.nodes, max(2, len(s.nodes)))
	s.nodes[0] = node{score: int64(start.Leave), pairs: s.tables.States[start.State].pairs, after: start.After, state: start.State}
	if !c.free {
		s.findOptions(positions)
	}
	first := 0 // of the nodes of the last position
	for _, candidates := range positions {
		end := s.n
		if most := end + 2 + (end-first)*len(candidates); most > len(s.nodes) {
			s.nodes = resize(s.nodes, 2*most)
		}
		s.nodes[end-1].skip = 0
		s.nodes[end].candidate = noCandidate
		s.n = end + 1
		s.floor = s.nodes[first].score + int64(Impossible/2)
		if c.free {
			for k := range candidates {
				s.extend(first, &candidates[k], k)
			}
		} else {
			s.extendLegally(first, end, candidates, int64(beam))
		}
		first = end + 1
		if first == s.n {
			return nil, false
		}
	}
	l.path = resize(l.path, len(positions))
	s.trace(l.path, first)
	return l.path, true
}

// A search is the state of Viterbi at one position.
type search struct {
	tables      Tables
	nodes       []node
	n           int // the nodes in use
	floor, beam int64
	legality
}

// trace follows the best of the nodes from first on back to the start.
func (s *search) trace(path []int, first int) {
	nodes, best := s.nodes, first
	for i := first; i < s.n; i++ {
		if nodes[i].score > nodes[best].score {
			best = i
		}
	}
	for i := len(path) - 1; i >= 0; i-- {
		path[i] = int(nodes[best].candidate)
		best -= int(nodes[best].back)
	}
}

// extend leads node h, and the later ones that offer the same, to candidate k. It keeps the
// paths that stay above the floor.
//
// The processor cannot predict which path wins, so the loop has no branch on that. It
// packs a path's score with its way back, so that one max chooses both, and among equals
// the later node:
//
//	 63          24 23                       0
//	[    score     | farthest - distance back ]
//
// And it always writes the next node, but counts it only if it is to be kept.
func (s *search) extend(h int, to *Candidate, k int) {
	t := &s.tables
	best := int64(math.MinInt64)
	for {
		from := &s.nodes[h]
		pair := t.pair(from.pairs, to.State)
		step := Score(pair.score) + t.Bonuses.at(from.ahead, to.State) + t.Bonuses.at(from.after, to.State) + t.Bonuses.at(to.Before, from.state)
		best = max(best, (from.score+int64(step))<<nodeBits+int64(farthest-(s.n-h)))
		score := best>>nodeBits + int64(to.Enter)

		next := &s.nodes[s.n]
		next.score = score + int64(to.Leave) + int64(pair.leave)
		next.back = int32(farthest - best&farthest)
		next.pairs, next.after, next.ahead = t.States[to.State].pairs, to.After, pair.ahead
		next.state, next.candidate, next.skip = to.State, uint16(k), 1

		lastOfCandidate := -uint64(from.candidate^s.nodes[h+1].candidate) >> 63 // 1 or 0
		aboveFloor := uint64(s.floor-score) >> 63
		s.n += int(aboveFloor & lastOfCandidate)
		s.floor = max(s.floor, score-s.beam)
		if from.skip == 0 {
			return
		}
		best -= int64(lastOfCandidate) << 56 // the next candidate's nodes start afresh
		h += int(from.skip)
	}
}
