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

	// A state is a candidate if it is within reach of the word's best.
	tagReach  = 5 * lattice.Nat
	spanReach = 8 * lattice.Nat // within a span, neighbours often force an unlikely state
	// A word of an open class always has a second tag, at most this far behind its best.
	secondTag = 7 * lattice.Nat
)

// A kind is what there is to know of a state besides its transitions.
type kind struct {
	shared lattice.State // the state itself, unless a word owns it
	prior  int16         // log P(state)
	tag    uint16        // numbers the values of its first column
	open   bool          // that tag takes new words
	opener bool          // a capital after it says nothing
}

// scored is log P(state | word), up to a constant.
type scored struct {
	state lattice.State
	score lattice.Score
}

func (m *Model) reach() lattice.Score { return m.weights[0].reach }

// choose keeps, in place and best first, the states within reach, and one that must be
// there however unlikely it is.
func (m *Model) choose(states []scored, reach lattice.Score, limit int) []scored {
	best := scored{score: -lattice.NoBeam}
	for _, s := range states {
		if s.score > best.score {
			best = s
		}
	}
	needed := m.reserve(states, best)
	kept := slices.DeleteFunc(states, func(s scored) bool { return s.score < best.score-reach })
	for i, s := range kept { // they are few, and a sort that calls a function is slower
		for ; i > 0 && kept[i-1].score < s.score; i-- {
			kept[i] = kept[i-1]
		}
		kept[i] = s
	}
	kept = kept[:min(len(kept), limit-1)]
	if !slices.ContainsFunc(kept, func(s scored) bool { return s.state == needed.state }) {
		kept = append(kept, needed)
	}
	return kept
}

// reserve returns the state that a word must have besides its best, or else the best. With
// spans that is one that needs no neighbour, so that every sentence has a legal path. With
// tags it is another tag for a word of an open class, so that context can overrule the counts.
func (m *Model) reserve(states []scored, best scored) scored {
	found := scored{score: lattice.Impossible}
	if m.bound != nil {
		for _, s := range states {
			if s.score > found.score && !m.bound[s.state] {
				found = s
			}
		}
		if found.state == 0 {
			return scored{lattice.State(1 + max(0, slices.Index(m.bound[1:], false))), best.score - 2*spanReach}
		}
		return found
	}
	own := m.kinds[best.state]
	if !own.open {
		return best
	}
	for _, s := range states {
		if s.score > found.score && m.kinds[s.state].tag != own.tag {
			found = s
		}
	}
	if found.state == 0 {
		return best
	}
	return scored{found.state, max(found.score, best.score-secondTag)}
}
