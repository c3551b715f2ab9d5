package words

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
)

const (
	// MaxCandidates bounds the states of one word, and so the work for a token.
	MaxCandidates = 64
	// maxGuesses bounds the states of an unknown word.
	maxGuesses = 20
)

// scored is log P(state | word), up to a constant.
type scored struct {
	state lattice.State
	score lattice.Score
}

// A chooser picks the states that are worth trying for a word.
type chooser struct {
	// reach is how far a state may be behind a word's best.
	reach lattice.Score
	// bound says, by state, whether it needs certain neighbours, as the inside of a span
	// does. It is nil if none does.
	bound []bool
}

func newChooser(rules []lattice.Rule) chooser {
	if !slices.ContainsFunc(rules, lattice.Rule.Binds) {
		return chooser{reach: 5 * lattice.Nat}
	}
	c := chooser{reach: 7 * lattice.Nat} // within a span, neighbours often force an unlikely state
	for _, rule := range rules {
		c.bound = append(c.bound, rule.Binds())
	}
	return c
}

// choose keeps, in place and best first, the states within reach. One of them is not bound,
// so that every sentence has a legal path.
func (c *chooser) choose(states []scored, reach lattice.Score, limit int) []scored {
	top, free := -lattice.NoBeam, scored{score: lattice.Impossible}
	for _, s := range states {
		top = max(top, s.score)
		if s.score > free.score && (c.bound == nil || !c.bound[s.state]) {
			free = s
		}
	}
	if free.state == 0 && c.bound != nil {
		free = scored{lattice.State(1 + max(0, slices.Index(c.bound[1:], false))), top - 2*reach}
	}
	kept := slices.DeleteFunc(states, func(s scored) bool { return s.score < top-reach })
	for i, s := range kept { // they are few, and a sort that calls a function is slower
		for ; i > 0 && kept[i-1].score < s.score; i-- {
			kept[i] = kept[i-1]
		}
		kept[i] = s
	}
	kept = kept[:min(len(kept), limit-1)]
	if !slices.Contains(kept, free) {
		kept = append(kept, free)
	}
	return kept
}
