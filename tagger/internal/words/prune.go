package words

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// largeCorpus is the count of tokens from which tables are pruned. Most of a large corpus's
// words are rare, and what it says of them decides little. The counts stay whole.
const largeCorpus = 1_500_000

// A pruning says what is not worth its room.
type pruning struct {
	reach        lattice.Score // of candidates
	leastBonus   int16         // in a row
	leastContext float64       // the sightings of a word in a state that earn it terms of its own
	leastUsers   int           // the words that a feature of the guesser needs
	telling      int           // the candidates that tell one rare word from another; 0 if no word is rare
}

// Large reports whether there are enough counts to prune.
func Large(c *counts.Counts) bool {
	tokens := 0.0
	for _, n := range c.Emissions.All() {
		tokens += n
	}
	return tokens >= largeCorpus
}

func pruningFor(c *counts.Counts, spans bool) pruning {
	switch large := Large(c); {
	case large && spans: // each word has several times as many candidates
		return pruning{reach: spanReach, leastBonus: lattice.Nat / 2, leastContext: 30, leastUsers: 8, telling: 2}
	case large:
		return pruning{reach: tagReach - lattice.Nat/2, leastBonus: lattice.Nat / 3, leastContext: 10, leastUsers: 8, telling: 3}
	case spans:
		return pruning{reach: spanReach, leastBonus: lattice.Nat / 32, leastUsers: 1}
	}
	return pruning{reach: tagReach, leastBonus: lattice.Nat / 32, leastUsers: 1}
}

// roughSignature is the same for rare words whose first few candidates are equal to within
// a nat. Such a word has no terms of its own, so nothing else tells them apart.
func (p pruning) roughSignature(candidates []Candidate, shape vocab.Shape) uint64 {
	nats := func(score lattice.Score) uint64 { return uint64(int64(math.Round(float64(score) / lattice.Nat))) }
	best := lattice.Score(candidates[0].Note)
	hash := vocab.Mix(uint64(shape), nats(best/2))
	for _, c := range candidates[:min(len(candidates), p.telling)] {
		hash = vocab.Mix(hash, nats(best-lattice.Score(c.Note))<<16|uint64(c.State))
	}
	return hash
}
