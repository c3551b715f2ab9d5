package words

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/tune"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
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
	grid         lattice.Score // see roughSignature; 0 if no word is rare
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
		return pruning{leastBonus: lattice.Nat / 32, leastUsers: 1}
	}
	return pruning{leastBonus: int16(lattice.Nat * tune.F("LB", 0.25)), leastContext: tune.F("LC", 4), shorterReach: lattice.Score(lattice.Nat * tune.F("SR", 1.5)), leastUsers: int(tune.F("LU", 3)), grid: lattice.Score(lattice.Nat * tune.F("GR", 1))}
}

// roughSignature is the same for rare words whose first few candidates are about equal. Such
// a word has no terms of its own, so nothing else tells them apart.
func (p pruning) roughSignature(candidates []Candidate, shape vocab.Shape) uint64 {
	steps := func(score lattice.Score) uint64 { return uint64(int64(math.Round(float64(score) / float64(p.grid)))) }
	best := lattice.Score(candidates[0].Note)
	hash := vocab.Mix(uint64(shape), steps(best/2))
	for _, c := range candidates[:min(len(candidates), telling)] {
		hash = vocab.Mix(hash, steps(best-lattice.Score(c.Note))<<16|uint64(c.State))
	}
	return hash
}

var telling = int(tune.F("TK", 3))
