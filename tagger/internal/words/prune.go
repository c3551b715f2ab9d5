package words

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/tune"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

// largeCorpus is the count of tokens from which tables are pruned. Most of a large corpus's
// words are rare, and what it says of them decides little. The counts stay whole.
const largeCorpus = 1_500_000

// A pruning says what is not worth its room.
type pruning struct {
	leastBonus   int16         // in a row
	leastContext float64       // sightings of a word in a state, for terms of its own
	leastUsers   int           // words that a feature of the guesser needs
	shorterReach lattice.Score // for such a word
	grid         lattice.Score // to which the scores of a word without terms are rounded, so that many share them
}

// Large reports whether there are enough counts to prune.
func Large(c *counts.Counts) bool {
	tokens := 0.0
	for _, n := range c.Emissions.All() {
		tokens += n
	}
	return tokens >= largeCorpus
}

func pruningFor(c *counts.Counts) pruning {
	if !Large(c) {
		return pruning{leastBonus: lattice.Nat / 32, leastUsers: 1, grid: 1}
	}
	return pruning{leastBonus: int16(lattice.Nat * tune.F("LB", 0.25)), leastContext: tune.F("LC", 4), shorterReach: lattice.Score(lattice.Nat * tune.F("SR", 1.5)), leastUsers: int(tune.F("LU", 3)), grid: lattice.Score(lattice.Nat * tune.F("GR", 1))}
}

// round puts scores, which are in order from the best, on the grid.
func (p pruning) round(states []scored) {
	onGrid := func(score lattice.Score) lattice.Score {
		return p.grid * lattice.Score(math.Round(float64(score)/float64(p.grid)))
	}
	best := states[0].score
	for i, s := range states {
		states[i].score = onGrid(best) + onGrid(s.score-best)
	}
	slices.SortFunc(states[1:], func(a, b scored) int { return cmp.Or(int(b.score-a.score), int(a.state)-int(b.state)) })
}
