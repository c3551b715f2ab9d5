package words

import (
	"context"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/parallel"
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
func (c *compiler) compileWords(guesser *guess.Fitted) {
	c.model.Guesser = guesser.Guesser
	totals := make([]float64, len(c.words))
	for i, w := range c.words {
		totals[i] = counts.Total(w.States)
	}
	listed := make([][]counts.Event, len(c.words))
	for tags := range counts.ByItem(c.counts.Listed.Sorted()) {
		listed[tags[0].Item()] = tags
	}

	entries := make([]vocab.Entry, 0, 5*len(c.words)/4)
	c.model.candidates = make([]Candidate, 0, 3*len(c.words))
	jobs := func(yield func([]int, error) bool) {
		for some := range slices.Chunk(counts.Commonest(totals), 1024) {
			if !yield(some, nil) {
				return
			}
		}
	}
	_ = parallel.Ordered(context.Background(), c.options.Workers, jobs, func(some []int) (*listing, error) { // nothing fails
		l := &listing{compiler: c, guesser: guesser, totals: totals, mass: make([]float64, len(c.model.kinds)), found: make([]Candidate, 0, 3*len(some))}
		for _, word := range some {
			l.add(word, listed[word])
		}
		return l, nil
	}, func(l *listing) error {
		for _, e := range l.entries {
			entries = append(entries, vocab.Entry{Hash: e.Hash, Number: e.Number + place(len(c.model.candidates), 0)})
		}
		c.model.candidates = append(c.model.candidates, l.found...)
		return nil
	})
	c.model.index = vocab.NewIndex(entries)
}

// A listing holds the candidates of some of the words.
type listing struct {
	*compiler
	guesser *guess.Fitted
	totals  []float64 // by word
	entries []vocab.Entry
	found   []Candidate

	// For the word in hand.
	guess  []float32
	mass   []float64 // by shared state
	scored []scored
}

// add lists a word, given its tags in the word list.
func (l *listing) add(word int, listed []counts.Event) {
	w, k := l.words[word], l.options.Smoothing.Guess
	lower := l.lowerOf[word]
	clear(l.mass)
	l.guess = l.guesser.Guess(l.guess, word)
	for open, p := range l.guess {
		l.mass[l.guesser.Open()[open]] = k * float64(p)
	}
	l.favour(l.mass, listed, k)
	for _, e := range w.States {
		l.mass[e.State()] += e.Count
	}
	l.addEntry(anywhere, w.Form, lower, l.totals[word]+k)
	lowerForm := l.lowers.Names[lower]
	if lowerForm == w.Form || l.options.Plain || listed != nil {
		return
	}
	if small, found := l.counts.Words.Find(lowerForm); found {
		for _, e := range l.words[small].States {
			l.mass[e.State()] += lowerCaseWeight * e.Count
		}
		l.addEntry(opening, w.Form, lower, l.totals[word]+k+lowerCaseWeight*l.totals[small])
	}
}

// addEntry adds the candidates of the word in hand.
func (l *listing) addEntry(seed uint64, form string, lower int, total float64) {
	var owned []lattice.State
	if lower < len(l.owned) {
		owned = l.owned[lower]
	}
	states := l.scored[:0]
	least := 0.0 // spares the logarithms of states that are far out of reach
	if l.model.chooser.bound == nil {
		least = slices.Max(l.mass) * math.Exp(-1.01*float64(l.model.chooser.reach)/lattice.Nat)
	}
	for i, m := range l.mass {
		if m <= least {
			continue
		}
		state := lattice.State(i)
		if at := slices.IndexFunc(owned, func(own lattice.State) bool { return l.model.Shared(own) == state }); at >= 0 {
			state = owned[at]
		}
		states = append(states, scored{state, lattice.Score(lattice.ScoreOf(math.Log(m / total)))})
	}
	l.scored = states
	first, shape := len(l.found), vocab.ShapeOf(form)
	for _, s := range l.model.chooser.choose(states, l.model.chooser.reach, MaxCandidates) {
		x := l.contextOf.Get(counts.NewKey(int(vocab.Shapes)+lower, s.state, 0))
		if x == 0 {
			x = l.contextOf.Get(counts.NewKey(int(shape), s.state, 0))
		}
		l.found = append(l.found, l.candidate(x, s.state, float64(s.score)/lattice.Nat))
	}
	l.entries = append(l.entries, vocab.Entry{Hash: vocab.Hash(seed, form), Number: place(first, len(l.found)-first)})
}

// favour moves a guess, whose mass is k, to the states that a word list allows.
func (c *compiler) favour(mass []float64, tags []counts.Event, k float64) {
	var allowed []lattice.State
	for _, tag := range tags {
		allowed = append(allowed, c.options.Listed[tag.State()]...)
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
