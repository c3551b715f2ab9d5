package words

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A capital says little at the start of a sentence, so there a word also has the
// counts of its lower-case form, at this weight.
const lowerCaseWeight = 0.5

// compileWords lists the candidates of each known word, from
//
//	P(state | word) = (count + k·guess) / (total + k)
//
// Frequent words come first, so that they share cache lines.
func (c *compiler) compileWords(lowers []int, guesser *guess.Fitted) {
	c.Guesser = guesser.Guesser
	totals := make([]float64, len(c.words))
	for i, w := range c.words {
		totals[i] = counts.Total(w.States)
	}
	listed := make([][]counts.Event, len(c.words))
	for tags := range counts.ByItem(c.counts.Listed.Sorted()) {
		listed[tags[0].Item()] = tags
	}

	entries := make([]vocab.Entry, 0, 5*len(c.words)/4)
	c.candidates = make([]Candidate, 0, 3*len(c.words))
	mass := make([]float64, len(c.labels))
	for _, i := range counts.Commonest(totals) {
		w, k := c.words[i], c.Smoothing.Guess
		clear(mass)
		for open, p := range guesser.Guess(i) {
			mass[guesser.Open()[open]] = k * float64(p)
		}
		c.favour(mass, listed[i], k)
		for _, e := range w.States {
			mass[e.State()] += e.Count
		}
		entries = append(entries, c.addWord(anywhere, w.Form, lowers[i], mass, totals[i]+k))
		lower := c.lowers.Names[lowers[i]-int(vocab.Shapes)]
		if lower == w.Form || c.Plain || listed[i] != nil {
			continue
		}
		if small, found := c.counts.Words.Find(lower); found {
			for _, e := range c.words[small].States {
				mass[e.State()] += lowerCaseWeight * e.Count
			}
			entries = append(entries, c.addWord(opening, w.Form, lowers[i], mass, totals[i]+k+lowerCaseWeight*totals[small]))
		}
	}
	c.index = vocab.NewIndex(entries)
}

// addWord adds the candidates of a word, given its mass in each shared state.
func (c *compiler) addWord(seed uint64, form string, lower int, mass []float64, total float64) vocab.Entry {
	var owned []lattice.State
	if id := lower - int(vocab.Shapes); id < len(c.owned) {
		owned = c.owned[id]
	}
	states := c.scored[:0]
	least := 0.0 // spares the logarithms of states that are far out of reach
	if c.Chain.Free {
		least = slices.Max(mass) * math.Exp(-1.01*float64(c.reach())/lattice.Nat)
	}
	for i, m := range mass {
		if m <= least {
			continue
		}
		state := lattice.State(i)
		if at := slices.IndexFunc(owned, func(own lattice.State) bool { return c.Shared(own) == state }); at >= 0 {
			state = owned[at]
		}
		states = append(states, scored{state, lattice.Score(lattice.ScoreOf(math.Log(m / total)))})
	}
	c.scored = states
	first, shape := len(c.candidates), vocab.ShapeOf(form)
	for _, s := range c.choose(states, c.reach(), MaxCandidates) {
		x := c.contextOf.Get(counts.NewKey(lower, s.state, 0))
		if x == 0 {
			x = c.contextOf.Get(counts.NewKey(int(shape), s.state, 0))
		}
		c.candidates = append(c.candidates, c.candidate(x, s.state, float64(s.score)/lattice.Nat))
	}
	return vocab.Entry{Hash: vocab.Hash(seed, form), Number: place(first, len(c.candidates)-first)}
}

// favour moves a guess, whose mass is k, to the states that a word list allows.
func (c *compiler) favour(mass []float64, tags []counts.Event, k float64) {
	var allowed []lattice.State
	for _, tag := range tags {
		allowed = append(allowed, c.Listed[tag.State()]...)
	}
	if len(allowed) == 0 {
		return
	}
	slices.Sort(allowed)
	allowed = slices.Compact(allowed)
	shares, total := make([]float64, len(allowed)), 0.0
	for i, state := range allowed {
		shares[i] = mass[state] + k/5/float64(len(allowed)) // the list knows better than the guess
		total += shares[i]
	}
	clear(mass)
	for i, state := range allowed {
		mass[state] = k * shares[i] / total
	}
}
