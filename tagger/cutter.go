package tagger

import (
	"iter"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// fullBatch is how many units are best decoded together: their tables still fit the
// processor's first cache.
const fullBatch = 400

// A cutter holds the memory to segment a text one batch at a time.
type cutter struct {
	Segmenter
	text    string
	batch   chars.Batch
	lattice lattice.Lattice

	finder finder // of the lexicon's entries
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

// batches reads text[from:] in batches of at least so many units, but for the last.
func (s *Segmenter) batches(text string, from, units int) iter.Seq[*cutter] {
	return func(yield func(*cutter) bool) {
		c := cutters.Get().(*cutter)
		c.Segmenter, c.text = *s, text
		for c.read(from, units) && yield(c) {
			from = c.batch.End()
		}
		cutters.Put(c)
	}
}

func (c *cutter) read(from, units int) bool {
	if !c.model.chars.Read(&c.batch, c.text, from) {
		return false
	}
	for more := true; more && len(c.batch.Units) < units; {
		more = c.model.chars.Extend(&c.batch, c.text)
	}
	if c.lexicon != nil && c.lexicon.shortcuts != nil { // a zero Lexicon has no entries
		c.keepEntries(c.finder.lengths(c.lexicon, &c.batch, c.text))
	}
	return true
}

// pieces decodes the batch, and yields where each piece starts and where its words end.
func (c *cutter) pieces() iter.Seq2[int, []int] { return c.model.chars.Segment(&c.batch, &c.lattice) }

// keepEntries makes one word of each entry, leftmost and longest first.
func (c *cutter) keepEntries(lengths []int32) {
	b := &c.batch
	b.FillRules(chars.MustContinue)
	afterEntry := chars.Free
	for i := 0; i < len(b.Units); {
		length := unknownLength
		if i < len(lengths) {
			length = int(lengths[i])
		}
		if length == unknownLength {
			length = c.measureEntry(i)
			b.FillRules(chars.MustContinue)
		}
		atEntry := chars.MustBegin * chars.Rule(min(length, 1)) // a branch here would be a toss-up
		b.Rules[i], afterEntry, i = max(atEntry, afterEntry), atEntry, i+max(length, 1)
	}
}

// measureEntry returns the units of the longest entry at unit i, and extends the batch
// to hold them.
func (c *cutter) measureEntry(i int) int {
	b := &c.batch
	if _, isGap := slices.BinarySearch(b.Gaps, i); isGap {
		return 0
	}
	end, last := b.Starts[i]+c.lexicon.longestAt(c.text[b.Starts[i]:]), i
	c.model.chars.Reach(b, c.text, i, end)
	for last < len(b.Units) && b.Starts[last] < end {
		last++
	}
	return last - i
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
