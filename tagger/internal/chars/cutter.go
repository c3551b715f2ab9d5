package chars

import (
	"iter"
	"sync"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// fullBatch is how many units are best decoded together: their tables still fit the
// processor's first cache.
const fullBatch = 400

// A cutter holds the memory to segment a text one batch at a time.
type cutter struct {
	segmenter Segmenter
	text      string
	batch     Batch
	lattice   lattice.Lattice
	ends      []int

	// The entries of the user's lexicon in the batch, in order of start.
	mentions []mention
	runs     []lattice.Run
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

// batches reads text[from:] in batches of at least so many units, but for the last.
func (s Segmenter) batches(text string, from, units int) iter.Seq[*cutter] {
	return func(yield func(*cutter) bool) {
		c := cutters.Get().(*cutter)
		c.segmenter, c.text = s, text
		for c.read(from, units) && yield(c) {
			from = c.batch.End()
		}
		cutters.Put(c)
	}
}

func (c *cutter) read(from, units int) bool {
	m, b := c.segmenter.Model, &c.batch
	if !m.Read(b, c.text, from) {
		return false
	}
	for len(b.Units) < units {
		if !m.Extend(b, c.text) {
			break
		}
	}
	c.mentions = c.mentions[:0]
	if c.segmenter.Lexicon != nil {
		c.findMentions()
	}
	return true
}

// decode returns the place of each unit of the batch.
func (c *cutter) decode() []uint8 {
	windows := c.segmenter.Model.Score(&c.batch)
	if len(c.mentions) > 0 {
		return c.decodeWithMentions(windows)
	}
	return c.lattice.Cuts(windows)
}

// pieces decodes the batch, and yields where each piece starts and where its words end.
// Pieces that an entry joins count as one.
func (c *cutter) pieces() iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		b, path := &c.batch, c.decode()
		c.ends = resize(c.ends, len(path))
		first := 0
		for _, gap := range b.Gaps {
			if gap < len(b.Units) && path[gap] != single {
				continue
			}
			if !yield(b.Starts[first], wordEnds(c.ends, path[first:gap], b.Starts[first+1:])) {
				return
			}
			first = gap + 1
		}
	}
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
