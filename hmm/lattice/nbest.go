package lattice

import (
	"container/heap"
	"iter"
	"math"
	"slices"
)

// Best yields the legal paths with their scores in nats, best first.
//
// It finds the best score up to every link, then searches backwards with that
// as an exact heuristic (Soong and Huang 1991). Each path costs one walk through
// the sequence, and leaves its unexplored branches in a queue.
func (l *Lattice) Best() iter.Seq2[[]int, float64] {
	return func(yield func([]int, float64) bool) {
		if len(l.columns) == 0 {
			return
		}
		l.bestUpTo()
		last := len(l.columns) - 1
		var queue branches
		for k := range int(l.columns[last].width) {
			for j := range int(l.columns[last].before) {
				queue.offer(branch{l.delta[l.columns[last].at(j, k)], nil, last, j, k})
			}
		}
		for queue.Len() > 0 {
			b := heap.Pop(&queue).(branch)
			path := make([]int, len(l.columns))
			l.follow(b, path, &queue)
			if !yield(slices.Clone(path), b.score/Nat) {
				return
			}
		}
	}
}

// follow fills path with the best way back from a branch, and queues each other way.
func (l *Lattice) follow(b branch, path []int, queue *branches) {
	copy(path, b.path)
	j, k := b.j, b.k
	for position := b.position; position > 0; position-- {
		path[position] = k
		here, taken := l.delta[l.columns[position].at(j, k)], -1
		for i := range int(l.columns[position-1].before) {
			if loss := here - l.extend(position, i, j, k); loss == 0 && taken < 0 {
				taken = i
			} else {
				queue.offer(branch{b.score - loss, path, position - 1, i, j})
			}
		}
		j, k = taken, j
	}
	path[0] = k
}

// bestUpTo sets delta to the score of the best path that ends in each link. Scores are
// whole numbers, which float64 adds exactly; forbidden ones are -Inf.
func (l *Lattice) bestUpTo() {
	l.delta = resize(l.delta[:0], len(l.links))
	for position, c := range l.columns {
		for k := range int(c.width) {
			for j := range int(c.before) {
				best := l.extend(position, 0, j, k)
				for i := 1; position > 0 && i < int(l.columns[position-1].before); i++ {
					best = max(best, l.extend(position, i, j, k))
				}
				l.delta[c.at(j, k)] = best
			}
		}
	}
}

// extend returns the score of the best path through candidates i and j to k.
func (l *Lattice) extend(position, i, j, k int) float64 {
	step := l.Step(position, i, j, k)
	switch {
	case step < -NoBeam:
		return math.Inf(-1)
	case position == 0:
		return float64(step)
	}
	return l.delta[l.columns[position-1].at(i, j)] + float64(step)
}

// A branch is the best path that follows path after a position, and there takes
// the link from j to k.
type branch struct {
	score          float64
	path           []int
	position, j, k int
}

type branches []branch

func (q *branches) offer(b branch) {
	if !math.IsInf(b.score, -1) {
		heap.Push(q, b)
	}
}

func (q branches) Len() int           { return len(q) }
func (q branches) Less(a, b int) bool { return q[a].score > q[b].score }
func (q branches) Swap(a, b int)      { q[a], q[b] = q[b], q[a] }
func (q *branches) Push(b any)        { *q = append(*q, b.(branch)) }

func (q *branches) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
