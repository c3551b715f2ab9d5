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
	c := &chain{lower: slices.Clone(unigram), seen: make([][]counts.Event, len(unigram)), counts: make(counts.Table, len(pairs))}
	for run := range counts.ByState(pairs) {
		c.seen[run[0].State()] = run
	}
	for _, run := range c.seen {
		c.totals, c.estimates = append(c.totals, counts.Total(run)), append(c.estimates, smooth.WittenBell(run, k))
	}
	for _, e := range pairs {
		c.counts[e.Key] = e.Count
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
	return c.estimates[state].Probability(c.counts[counts.NewKey(0, state, neighbour)], c.lower[neighbour])
}

// compileTransitions fills the tables of state pairs and triples. The backoff
// terms depend on one state each, so they are left to the candidates.
func (c *compiler) compileTransitions() {
	n := len(c.labels)
	ahead := map[counts.Key]int{} // a pair's place in trigrams and backoffs
	trigrams, backoffs := [][]lattice.Cell{nil}, []float64{0}
	if c.Order == 2 {
		for run := range counts.ByState(c.counts.Trigrams.Sorted()) {
			e, middle := smooth.WittenBell(run, c.Smoothing.Trigram), run[0].State()
			ahead[counts.NewKey(0, uint16(run[0].Item()), middle)] = len(trigrams)
			trigrams = append(trigrams, bonuses(run, e, trigramWeight, func(next uint16) float64 { return c.forward.probability(middle, next) }))
			backoffs = append(backoffs, trigramWeight*math.Log(e.Backoff))
		}
	}
	var aheadRows []lattice.Row
	c.trigrams, aheadRows = lattice.Pack(trigrams, true)

	rows := make([][]lattice.Cell, n)
	for state := range uint16(n) {
		add := func(next uint16) {
			ratio := c.forward.probability(state, next) / c.forward.lower[next] / c.forward.estimates[state].Backoff
			rows[state] = append(rows[state], lattice.Cell{State: next, Score: lattice.ScoreOf(math.Log(ratio) + backoffs[ahead[counts.NewKey(0, state, next)]])})
		}
		if c.Legal == nil {
			for _, e := range c.forward.seen[state] {
				add(e.Neighbour())
			}
			continue
		}
		for next := range uint16(n) {
			if c.Legal(state, next) {
				add(next)
			}
		}
	}
	var table lattice.Table
	table, c.rows = lattice.Pack(rows, false)
	c.pairs = make([]pair, max(1, len(table)))
	for i := range c.pairs {
		c.pairs[i].state = math.MaxUint32
	}
	if c.Legal != nil {
		c.pairs[0].link.Score = lattice.Impossible
	}
	for state, row := range rows {
		for _, cell := range row {
			link := lattice.Link{Score: lattice.Score(cell.Score), Ahead: aheadRows[ahead[counts.NewKey(0, uint16(state), cell.State)]]}
			c.pairs[int(c.rows[state])+int(cell.State)] = pair{link, uint32(cell.State)}
		}
	}
}

// bonuses returns the row of one context, whose outcomes are the neighbours in run.
func bonuses(run []counts.Event, e smooth.Estimate, weight float64, lower func(uint16) float64) []lattice.Cell {
	row := make([]lattice.Cell, len(run))
	for i, outcome := range run {
		row[i] = lattice.Cell{State: outcome.Neighbour(), Score: lattice.ScoreOf(weight * e.Bonus(outcome.Count, lower(outcome.Neighbour())))}
	}
	return row
}
