package words

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/smooth"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// trigramWeight tempers the second-order term, which overlaps with the word terms.
const trigramWeight = 0.7

// bigrams estimates P(neighbour | state), for the neighbour on one side. As in
// Kneser-Ney, it backs off to how many different states a neighbour was seen beside.
type bigrams struct {
	lower     []float64
	seen      [][]counts.Event // by state: its neighbours
	totals    []float64
	estimates []smooth.Estimate
	counts    counts.Table
}

// newBigrams takes sorted events of a state and its neighbour.
func newBigrams(pairs []counts.Event, unigram []float64, k float64) *bigrams {
	b := &bigrams{lower: slices.Clone(unigram), seen: make([][]counts.Event, len(unigram))}
	for run := range counts.ByState(pairs) {
		b.seen[run[0].State()] = run
	}
	for _, run := range b.seen {
		b.totals = append(b.totals, counts.Total(run))
		b.estimates = append(b.estimates, smooth.WittenBell(run, k))
	}
	for _, e := range pairs {
		*b.counts.At(e.Key) = e.Count
		b.lower[e.Neighbour()] += min(1, e.Count)
	}
	normalise(b.lower)
	return b
}

func normalise(weights []float64) {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	for i := range weights {
		weights[i] /= total
	}
}

func (b *bigrams) probability(state, neighbour lattice.State) float64 {
	return b.estimates[state].Probability(b.counts.Get(counts.NewKey(0, state, neighbour)), b.lower[neighbour])
}

// estimateBigrams estimates the state after each state, and the state before.
func (c *compiler) estimateBigrams(before, after []counts.Event) {
	reverse := func(k counts.Key) (counts.Key, bool) { return counts.NewKey(0, k.Neighbour(), k.State()), true }
	ends := counts.Rekey(after, func(k counts.Key) (counts.Key, bool) {
		return counts.NewKey(0, k.State(), tagset.Boundary), k.Neighbour() == tagset.Boundary
	})
	pairs := counts.Sort(append(counts.Rekey(before, reverse), ends...))

	k := c.options.Smoothing.Bigram
	unigram := slices.Repeat([]float64{k / 30}, len(c.model.kinds)) // a state may have no count
	unigram[tagset.Boundary] += counts.Total(ends)
	for _, e := range c.emissions {
		unigram[e.State()] += e.Count
	}
	normalise(unigram)
	c.forward = newBigrams(pairs, unigram, k)
	c.backward = newBigrams(counts.Rekey(pairs, reverse), unigram, k)
	for state, p := range unigram {
		c.model.kinds[state].prior = lattice.ScoreOf(math.Log(p))
		c.priors = append(c.priors, math.Log(p))
		c.lifts = append(c.lifts, math.Log(c.forward.lower[state]))
		c.backoffs = append(c.backoffs, math.Log(c.forward.estimates[state].Backoff))
	}
}

// compileTransitions scores state pairs and triples. The backoff terms of pairs
// depend on one state each, so they are left to the candidates.
func (c *compiler) compileTransitions() {
	ahead := map[counts.Key]terms{} // by pair
	if c.options.Order == 2 {
		for run := range counts.ByState(c.counts.Trigrams.Sorted()) {
			var x terms
			x.leave, x.after = c.addBonuses(run, smooth.WittenBell(run, c.options.Smoothing.Trigram), trigramWeight, c.forward)
			ahead[counts.NewKey(0, lattice.State(run[0].Item()), run[0].State())] = x
		}
	}
	for _, successors := range c.forward.seen {
		for _, e := range successors {
			bonus := c.forward.estimates[e.State()].Bonus(e.Count, c.forward.lower[e.Neighbour()])
			c.builder.AddPair(lattice.Pair{
				From: e.State(), To: e.Neighbour(), Score: lattice.ScoreOf(bonus),
				Ahead: ahead[e.Key].after, Leave: lattice.Score(lattice.ScoreOf(ahead[e.Key].leave)),
			})
		}
	}
}

// addBonuses scores how the neighbours in run differ from those of its state in general:
// by a backoff for all, and a bonus for each that was seen.
func (c *compiler) addBonuses(run []counts.Event, e smooth.Estimate, weight float64, side *bigrams) (backoff float64, bonuses lattice.Row) {
	c.bonuses = c.bonuses[:0]
	for _, outcome := range run {
		score := lattice.ScoreOf(weight * e.Bonus(outcome.Count, side.probability(outcome.State(), outcome.Neighbour())))
		if score >= c.pruning.leastBonus {
			c.bonuses = append(c.bonuses, lattice.Bonus{State: outcome.Neighbour(), Score: score})
		}
	}
	return weight * math.Log(e.Backoff), c.builder.AddRow(c.bonuses)
}
