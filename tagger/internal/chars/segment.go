package chars

import (
	"iter"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// Segment yields where each piece of a batch starts, and where its words end.
func (m *Model) Segment(b *Batch, l *lattice.Lattice) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		var path []uint8
		if len(b.Rules) == 0 {
			path = l.Cuts(m.Score(b))
		} else {
			path = m.ruledPath(b, l)
		}
		b.ends = resize(b.ends, len(path))
		for first, end := range b.pieces() {
			if !yield(b.Starts[first], wordEnds(b.ends, path[first:end], b.Starts[first+1:])) {
				return
			}
		}
	}
}

// pieces yields the first unit of each piece, and the boundary after it. Those that an
// entry joins count as one.
func (b *Batch) pieces() iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		first := 0
		for _, gap := range b.Gaps {
			if gap < len(b.Rules) && b.Rules[gap] == MustContinue {
				continue
			}
			if !yield(first, gap) {
				return
			}
			first = gap + 1
		}
	}
}

// ruledPath says which units end a word. A large word list leaves most pieces no choice,
// so it decodes only the others, as a batch of their own.
func (m *Model) ruledPath(b *Batch, l *lattice.Lattice) []uint8 {
	if b.open == nil {
		b.open = new(Batch)
	}
	open := b.open
	open.Units, open.Rules, open.Gaps, b.places = open.Units[:0], open.Rules[:0], open.Gaps[:0], b.places[:0]
	for first, end := range b.pieces() {
		if slices.Contains(b.Rules[first+1:end], Free) {
			b.places = append(b.places, first)
			open.Units, open.Rules = append(append(open.Units, b.Units[first:end]...), boundary), append(append(open.Rules, b.Rules[first:end]...), Free)
			open.Gaps = append(open.Gaps, len(open.Units)-1)
		}
	}
	b.path = resize(b.path, len(b.Units))
	path := b.path
	for i, next := range b.Rules[1:] {
		path[i] = Ends &^ uint8(next/MustContinue)
	}
	if len(open.Units) > 0 {
		open.Units = open.Units[:len(open.Units)-1]
		decoded, from := l.Cuts(m.Score(open)), 0
		for i, gap := range open.Gaps {
			copy(path[b.places[i]:], decoded[from:gap])
			from = gap + 1
		}
	}
	return path
}

// wordEnds fills the start of ends, and returns that. The last unit ends a word, even
// with a damaged model.
//
//go:noinline // or its loop would lack registers
func wordEnds(ends []int, path []uint8, unitEnds []int) []int {
	n, unitEnds := 0, unitEnds[:len(path)]
	for i, place := range path[:len(path)-1] {
		ends[n] = unitEnds[i]
		n += int(place & Ends)
	}
	return append(ends[:n], unitEnds[len(path)-1])
}
