package chars

import (
	"iter"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// fullBatch is how many units are best decoded together: their tables still fit the
// processor's first cache.
const fullBatch = 400

// A cutter holds the memory to segment a text one batch at a time.
type cutter struct {
	Segmenter
	text    string
	batch   Batch
	lattice lattice.Lattice
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

// batches reads text[from:] in batches of at least so many units, but for the last.
func (s Segmenter) batches(text string, from, units int) iter.Seq[*cutter] {
	return func(yield func(*cutter) bool) {
		c := cutters.Get().(*cutter)
		c.Segmenter, c.text = s, text
		for c.read(from, units) && yield(c) {
			from = c.batch.End()
		}
		cutters.Put(c)
	}
}

func (c *cutter) read(from, units int) bool {
	if !c.Model.Read(&c.batch, c.text, from) {
		return false
	}
	for more := true; more && len(c.batch.Units) < units; {
		more = c.Model.Extend(&c.batch, c.text)
	}
	if c.Lexicon != nil {
		c.keepEntries()
	}
	return true
}

// pieces decodes the batch, and yields where each piece starts and where its words end.
func (c *cutter) pieces() iter.Seq2[int, []int] { return c.Model.Segment(&c.batch, &c.lattice) }

// keepEntries makes one word of each entry, leftmost and longest first.
func (c *cutter) keepEntries() {
	b := &c.batch
	b.FillRules(MustContinue)
	afterEntry := Free
	for i := 0; i < len(b.Units); {
		length := c.measureEntry(i)
		b.FillRules(MustContinue)
		atEntry := MustBegin * Rule(min(length, 1)) // a branch here would be a toss-up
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
	end, last := b.Starts[i]+c.Lexicon.LongestAt(c.text[b.Starts[i]:]), i
	c.Model.Reach(b, c.text, i, end)
	for last < len(b.Units) && b.Starts[last] < end {
		last++
	}
	return last - i
}
