package words

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// The commonest words get states of their own, so that transitions tell "of"
// from other prepositions (Pla and Molina 2004).
//
// A word qualifies from the moment that it has ownCount and a given share of all
// tokens so far, in each state that it does not have nearly to itself anyway.
// That needs one pass, and counting can resume from a saved model exactly as if
// it had never stopped.
const ownCount = 50

const (
	// Where a large text is foreseen, the share is of so many tokens at most.
	plentyTokens = 1_500_000
	// A state of its own would starve a rare use of a word, which needs one sighting in so many tokens.
	tokensPerUse = 200_000
)

// A Counter adds labelled sentences to counts.
type Counter struct {
	counts   *counts.Counts
	ownShare float64
	settled  bool // no more words qualify

	lowers  vocab.Vocabulary
	lowerOf []int     // by word
	tallies []tally   // by word in lower case
	byState []float64 // by shared state
	total   float64
	states  []lattice.State
}

// A tally follows one word.
type tally struct {
	count float64
	uses  []use
}

// A use is a word in one shared state.
type use struct {
	shared, own lattice.State // own is 0 until it qualifies
	count       float64
}

// NewCounter continues from c. Words own states from the given share of all tokens.
func NewCounter(c *counts.Counts, ownShare float64) *Counter {
	counter := &Counter{counts: c, ownShare: ownShare, byState: make([]float64, tagset.Hidden)}
	for _, e := range c.Emissions.Sorted() {
		meaning := c.States.At(e.State())
		_, u := counter.count(e.Item(), meaning.Shared, e.Count)
		if meaning.Owner != "" {
			u.own = e.State()
		}
	}
	return counter
}

func (c *Counter) count(word int, shared lattice.State, n float64) (*tally, *use) {
	for len(c.lowerOf) <= word {
		c.lowerOf = append(c.lowerOf, c.lowers.Add(strings.ToLower(c.counts.Words.Names[len(c.lowerOf)])))
		if c.lowers.Len() > len(c.tallies) {
			c.tallies = append(c.tallies, tally{})
		}
	}
	t := &c.tallies[c.lowerOf[word]]
	i := slices.IndexFunc(t.uses, func(u use) bool { return u.shared == shared })
	if i < 0 {
		i = len(t.uses)
		t.uses = append(t.uses, use{shared: shared})
	}
	t.uses[i].count += n
	t.count += n
	c.byState[shared] += n
	c.total += n
	return t, &t.uses[i]
}

// Add counts a sentence n times, given the shared state of each word or [tagset.Hidden].
func (c *Counter) Add(words []int, shared []lattice.State, n float64) {
	c.states = append(c.states[:0], shared...)
	for i, state := range shared {
		if state == tagset.Hidden {
			continue
		}
		t, u := c.count(words[i], state, n)
		if u.own == 0 && !c.settled && c.qualifies(t, u, c.total) {
			u.own = c.counts.States.AddOwn(state, c.lowers.Names[c.lowerOf[words[i]]])
		}
		if u.own != 0 {
			c.states[i] = u.own
		}
	}
	c.counts.AddSentence(words, c.states, n)
}

func (c *Counter) qualifies(t *tally, u *use, tokens float64) bool {
	common := t.count >= max(ownCount, c.ownShare*tokens) && u.count >= c.total/tokensPerUse
	return common && u.count < 0.8*c.byState[u.shared] && c.counts.States.Len() < tagset.MaxStates
}

// Foresee notes a sentence of a large text, before any of it is added.
func (c *Counter) Foresee(words []int, shared []lattice.State) {
	for i, state := range shared {
		if state != tagset.Hidden {
			c.count(words[i], state, 1)
		}
	}
}

// Settle chooses for good which words own states, by what was foreseen. A large text has enough
// counts for many, but those that qualified on the way would have only the counts of its end.
func (c *Counter) Settle() {
	for lower := range c.tallies {
		t := &c.tallies[lower]
		for i := range t.uses {
			if u := &t.uses[i]; u.own == 0 && c.qualifies(t, u, min(c.total, plentyTokens)) {
				u.own = c.counts.States.AddOwn(u.shared, c.lowers.Names[lower])
			}
		}
	}
	c.settled = true
}
