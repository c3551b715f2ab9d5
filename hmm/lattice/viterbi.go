package lattice

import "math"

// A node is the best path that ends in one link (second order) or in one
// candidate (first order).
type node struct {
	score     Score // relative to the best node of the position before
	back      int32 // the node before
	candidate int32
	ahead     Row
}

// Viterbi returns the best path as a candidate's index for each position, or
// false if every path is forbidden. Of equal paths it prefers earlier
// candidates, from the end backwards.
//
// In a second-order model it drops paths that fall more than beam behind the
// best, and so can miss the best path or all legal ones, unless beam is
// [NoBeam]. Its cost is the links of each position times the paths kept.
func (l *Lattice) Viterbi(beam Score) (path []int, ok bool) {
	var last int
	if len(l.bonuses) == 0 {
		last, ok = l.firstOrder()
	} else {
		last, ok = l.secondOrder(beam)
	}
	if !ok {
		return nil, false
	}
	best := last
	for i := last; i < len(l.nodes); i++ {
		if l.nodes[i].score > l.nodes[best].score {
			best = i
		}
	}
	l.path = resize(l.path, len(l.columns))
	for i := len(l.path) - 1; i >= 0; i-- {
		l.path[i], best = int(l.nodes[best].candidate), int(l.nodes[best].back)
	}
	return l.path, true
}

// rank packs a score with a node's index, so that one max finds both, without
// a branch that the processor would mispredict.
func rank(score Score, node int) int64 { return int64(score)<<32 - int64(node) }

func unrank(r int64) (score Score, node int32) {
	return Score((r + math.MaxUint32) >> 32), int32(-r)
}

// firstOrder fills the nodes, and returns where those of the last position start.
//
//	δᵢ(k) = maxⱼ δᵢ₋₁(j) + link(j, k)
func (l *Lattice) firstOrder() (last int, ok bool) {
	nodes := resize(l.nodes, 1+len(l.states))
	nodes[0], l.nodes = node{}, nodes
	lead := Score(0)
	for _, c := range l.columns {
		before := nodes[last : last+int(c.before)]
		current := nodes[1+c.state : 1+c.state+c.width]
		links := l.links[c.link:]
		top := Impossible
		for k := range current {
			best := int64(math.MinInt64)
			for j, link := range links[:len(before)] {
				best = max(best, rank(before[j].score+link.Score, last+j))
			}
			links = links[len(before):]
			score, back := unrank(best)
			score = max(score-lead, Impossible)
			current[k], top = node{score: score, back: back, candidate: int32(k)}, max(top, score)
		}
		if top < -NoBeam {
			return 0, false
		}
		last, lead = last+len(before), top
	}
	return last, true
}

// secondOrder does the same with a node for each link that the beam keeps.
//
//	δᵢ(j, k) = link(j, k) + maxₕ δᵢ₋₁(h, j) + bonus(link(h, j).Ahead, k)
func (l *Lattice) secondOrder(beam Score) (last int, ok bool) {
	nodes, bonuses := append(l.nodes[:0], node{}), l.bonuses
	for _, c := range l.columns {
		first := len(nodes)
		nodes = resize(nodes, first+int(c.width*c.before))
		before, links := nodes[last:first], l.links[c.link:] // before is in order of candidate
		n, top := first, Impossible
		for k, state := range l.states[c.state : c.state+c.width] {
			for h := 0; h < len(before); n++ {
				j, best := before[h].candidate, int64(math.MinInt64)
				for ; h < len(before) && before[h].candidate == j; h++ {
					best = max(best, rank(before[h].score+bonuses.At(before[h].ahead, state), last+h))
				}
				score, back := unrank(best)
				score += links[j].Score
				nodes[n], top = node{score, back, int32(k), links[j].Ahead}, max(top, score)
			}
			links = links[c.before:]
		}
		if top < -NoBeam {
			l.nodes = nodes
			return 0, false
		}
		kept := first
		for _, x := range nodes[first:n] {
			x.score -= top
			if nodes[kept] = x; x.score >= -beam {
				kept++
			}
		}
		nodes, last = nodes[:kept], first
	}
	l.nodes = nodes
	return last, true
}
