package words

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/smooth"
)

// trigramWeight tempers the second-order term, which overlaps with the word terms.
const trigramWeight = 0.8

// A chain estimates P(neighbour | state), for the neighbour on one side. As in
// Kneser-Ney, it backs off to how many different states a neighbour was seen beside.
type chain struct {
	lower     []float64
	seen      [][]counts.Event // by state: its neighbours
	totals    []float64
	estimates []smooth.Estimate
	counts    counts.Table
}

// newChain takes sorted events of a state and its neighbour.
func newChain(pairs []counts.Event, unigram []float64, k float64) *chain {
	c := &chain{lower: slices.Clone(unigram), seen: make([][]counts.Event, len(unigram))}
	for run := range counts.ByState(pairs) {
		c.seen[run[0].State()] = run
	}
	for _, run := range c.seen {
		c.totals, c.estimates = append(c.totals, counts.Total(run)), append(c.estimates, smooth.WittenBell(run, k))
	}
	for _, e := range pairs {
		*c.counts.At(e.Key) = e.Count
		c.lower[e.Neighbour()] += min(1, e.Count)
	}
	normalise(c.lower)
	return c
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

func (c *chain) probability(state, neighbour uint16) float64 {
	return c.estimates[state].Probability(c.counts.Get(counts.NewKey(0, state, neighbour)), c.lower[neighbour])
}

// compileTransitions fills the tables of state pairs and triples. The backoff
// terms depend on one state each, so they are left to the candidates.
func (c *compiler) compileTransitions() {
	n := len(c.labels)
	ahead := map[counts.Key]terms{} // by pair
	if c.Order == 2 {
		for run := range counts.ByState(c.counts.Trigrams.Sorted()) {
			e, middle := smooth.WittenBell(run, c.Smoothing.Trigram), run[0].State()
			row := c.addBonuses(run, e, trigramWeight, func(next uint16) float64 { return c.forward.probability(middle, next) })
			ahead[counts.NewKey(0, uint16(run[0].Item()), middle)] = terms{leave: trigramWeight * math.Log(e.Backoff), after: row}
		}
	}

	pairs := make([][]lattice.Pair, n)
	for state := range uint16(n) {
		for _, e := range c.forward.seen[state] {
			next := e.Neighbour()
			context := ahead[counts.NewKey(0, state, next)]
			cell := lattice.Cell{State: next, Score: lattice.ScoreOf(c.forward.estimates[state].Bonus(e.Count, c.forward.lower[next]))}
			pairs[state] = append(pairs[state], lattice.Pair{Cell: cell, Ahead: context.after, Leave: lattice.Score(lattice.ScoreOf(context.leave))})
		}
	}
	c.Chain = lattice.NewChain(pairs, nil)
	for state, rule := range c.Rules {
		c.Chain.Rules[state].Needs, c.Chain.Rules[state].Offers = rule.Needs, rule.Offers
	}
	c.noteRules()
}

// addBonuses numbers the row of one context, whose outcomes are the neighbours in run.
func (c *compiler) addBonuses(run []counts.Event, e smooth.Estimate, weight float64, lower func(uint16) float64) lattice.Row {
	row := make([]lattice.Cell, len(run))
	for i, outcome := range run {
		row[i] = lattice.Cell{State: outcome.Neighbour(), Score: lattice.ScoreOf(weight * e.Bonus(outcome.Count, lower(outcome.Neighbour())))}
	}
	c.bonuses = append(c.bonuses, slices.DeleteFunc(row, func(cell lattice.Cell) bool { return cell.Score < lattice.Nat/32 }))
	return lattice.Row(len(c.bonuses) - 1)
}
