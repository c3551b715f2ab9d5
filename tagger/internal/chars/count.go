package chars

import (
	"iter"
	"strconv"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Counter adds segmented text to counts.
type Counter struct {
	counts *counts.Counts
	model  *Model // as it was before counting; the word list is all that matters
	piece  Batch
}

// NewCounter continues from c, whose word list is complete.
func NewCounter(c *counts.Counts, variants vocab.Variants) *Counter {
	for class := c.Units.Len(); class < classes; class++ {
		c.Units.Add("\x00" + strconv.Itoa(class))
	}
	return &Counter{counts: c, model: Compile(c, variants)}
}

func (c *Counter) pieces(text string) iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		b := &c.piece
		for from := 0; c.model.Read(b, text, from); from = b.End() {
			c.model.match(b)
			c.model.number(b, text, c.counts)
			if !yield(b) {
				return
			}
		}
	}
}

// AddUnits gives a number to each unit of a text, and counts nothing.
func (c *Counter) AddUnits(text string) {
	for range c.pieces(text) {
	}
}

// Add counts a text, in which a word begins at each of the given offsets.
func (c *Counter) Add(text string, wordStarts []int) {
	for b := range c.pieces(text) {
		step := uint16(single)
		for i := range len(b.Units) + 1 {
			for i < len(b.Units) && len(wordStarts) > 0 && wordStarts[0] < b.Starts[i+1] {
				wordStarts = wordStarts[1:]
			}
			step = step << 1 & 7
			if i+1 >= len(b.Units) || len(wordStarts) > 0 && wordStarts[0] == b.Starts[i+1] {
				step |= Ends
			}
			b.count(c.counts.Events, i, step, 1)
		}
	}
}

// count adds a step into unit i, or into the boundary after the last.
func (b *Batch) count(e counts.Events, i int, step uint16, n float64) {
	before, unit := boundary, boundary
	if i > 0 {
		before = b.Units[i-1]
	}
	if i < len(b.Units) {
		unit = b.Units[i]
		e.Matches.Add(counts.NewKey(int(b.spots[i].match), step, 0), n)
	}
	e.Pairs.Add(counts.NewKey(int(before), uint16(unit), step), n)
}

// Expect adds to events the expected counts of unsegmented text, times weight. Steps less
// likely than floor are dropped. It returns the text's log score and its number of units.
func (m *Model) Expect(text string, events counts.Events, weight, floor float64) (logSum float64, units int) {
	for c := range (Segmenter{Model: m}).batches(text, 0, 0) {
		c.lattice.LayCuts(m.Score(&c.batch))
		if sum, ok := c.lattice.ForwardBackward(1); ok {
			logSum += sum
			units += len(c.batch.Units)
			c.batch.expect(events, &c.lattice, weight, floor)
		}
	}
	return logSum, units
}

// expect adds the expected counts of a batch of one piece, times weight, once its lattice has
// been through forward-backward. Steps less likely than floor are dropped.
func (b *Batch) expect(e counts.Events, l *lattice.Lattice, weight, floor float64) {
	for i := range l.Len() {
		l.Pairs(i, floor, func(j, k int, probability float64) {
			if i == 0 {
				j = single
			}
			b.count(e, i, uint16(j&Begins<<1|k), weight*probability)
		})
	}
}
