package counts

import (
	"iter"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/flat"
)

// A Key names an event: something observed, in a state, next to another state.
// Keys sort in that order.
type Key uint64

// NewKey packs the three. The item is below 2³².
func NewKey(item int, state, neighbour uint16) Key {
	return Key(item)<<32 | Key(state)<<16 | Key(neighbour)
}

func (k Key) Item() int         { return int(k >> 32) }
func (k Key) State() uint16     { return uint16(k >> 16) }
func (k Key) Neighbour() uint16 { return uint16(k) }

// A Table counts events. Every count is a multiple of 1/grain, so that sums of
// fractions are exact and come out the same in any order.
type Table struct{ flat.Map[Key, float64] }

const grain = 1 << 20

// Add counts an event n times.
func (t *Table) Add(k Key, n float64) { *t.At(k) += math.Round(n*grain) / grain }

// Merge adds the counts of other.
func (t *Table) Merge(other *Table) {
	for k, n := range other.All() {
		*t.At(k) += n
	}
}

// An Event is a key with its count.
type Event struct {
	Key
	Count float64
}

// Sorted returns the events that have a count, in order of key.
func (t *Table) Sorted() []Event {
	events := make([]Event, 0, t.Len())
	for k, n := range t.All() {
		if n > 0 {
			events = append(events, Event{k, n})
		}
	}
	return Sort(events)
}

// Sort orders events by key and adds up those with equal keys. It is a radix
// sort that passes over the bytes in which the keys agree.
func Sort(events []Event) []Event {
	var varying Key
	for _, e := range events {
		varying |= e.Key ^ events[0].Key
	}
	spare := make([]Event, len(events))
	for shift := 0; shift < 64; shift += 8 {
		if byte(varying>>shift) == 0 {
			continue
		}
		var next [256]int
		for _, e := range events {
			next[byte(e.Key>>shift)]++
		}
		at := 0
		for digit, n := range next {
			next[digit] = at
			at += n
		}
		for _, e := range events {
			digit := byte(e.Key >> shift)
			spare[next[digit]] = e
			next[digit]++
		}
		events, spare = spare, events
	}
	merged := events[:0]
	for _, e := range events {
		if last := len(merged) - 1; last >= 0 && merged[last].Key == e.Key {
			merged[last].Count += e.Count
		} else {
			merged = append(merged, e)
		}
	}
	return slices.Clip(merged)
}

// Rekey returns the events under other keys, sorted and added up. It drops those
// for which rekey reports false.
func Rekey(events []Event, rekey func(Key) (Key, bool)) []Event {
	out := make([]Event, 0, len(events))
	for _, e := range events {
		if k, keep := rekey(e.Key); keep {
			out = append(out, Event{k, e.Count})
		}
	}
	return Sort(out)
}

// ByItem yields the runs of sorted events that share an item.
func ByItem(events []Event) iter.Seq[[]Event] { return runs(events, 32) }

// ByState yields the runs of sorted events that share an item and a state.
func ByState(events []Event) iter.Seq[[]Event] { return runs(events, 16) }

func runs(events []Event, shift int) iter.Seq[[]Event] {
	return func(yield func([]Event) bool) {
		for start, end := 0, 0; start < len(events); start = end {
			for end < len(events) && events[end].Key>>shift == events[start].Key>>shift {
				end++
			}
			if !yield(events[start:end]) {
				return
			}
		}
	}
}

// Total adds up the counts of events.
func Total(events []Event) (total float64) {
	for _, e := range events {
		total += e.Count
	}
	return total
}

// Commonest returns the indices of some counts, from that of the largest down. Fractions
// of a count are ignored, and equals stay in order.
func Commonest[N int | float64](counts []N) []int {
	events := make([]Event, len(counts))
	for i, n := range counts {
		events[i].Key = Key(^uint32(min(uint64(n), math.MaxUint32)))<<32 | Key(i) // the count inverted, then the index
	}
	order := make([]int, len(counts))
	for i, e := range Sort(events) {
		order[i] = int(uint32(e.Key))
	}
	return order
}
