package words

import (
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/flat"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/smooth"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Options says which model to compile.
type Options struct {
	Order     int  // 1 or 2
	Plain     bool // leave out the terms for neighbouring words
	Workers   int
	Stemmer   guess.Stemmer
	Smoothing Smoothing
	Rules     []lattice.Rule    // by state: what it needs and offers; nil if every step is legal
	Listed    [][]lattice.State // by tag of the word list: the shared states that have it
}

// Smoothing holds the k of each Witten-Bell estimate, and how many sightings a
// guess is worth.
type Smoothing struct{ Bigram, Trigram, Word, Guess float64 }

// Tuned is the smoothing that does best on the development data of several corpora.
var Tuned = Smoothing{Bigram: 5, Trigram: 8, Word: 6, Guess: 0.7}

// Words seen at most this often lend their neighbours to all words of their
// shape, at this weight.
const (
	rareCount   = 3
	shapeWeight = 0.7
)

type compiler struct {
	Options
	*Model
	counts            *counts.Counts
	labels            []string
	emissions         []counts.Event
	words             []guess.Word      // with their counts in shared states
	lowers            vocab.Vocabulary  // the words in lower case, those that own states first
	owned             [][]lattice.State // by the number of such a word
	lifts             []float64         // by state: log of its backoff probability over P(state), which the emission divides by
	backoffs          []float64         // by state: the log of that of the step after it
	forward, backward *chain

	// A context is a word in lower case, or a shape, in a state.
	contexts  []terms // the first is empty
	contextOf flat.Map[counts.Key, int32]
	bonuses   [][]lattice.Cell
}

// terms are what a context adds to a candidate.
type terms struct {
	enter, leave  float64     // the logarithms of the backoffs
	before, after lattice.Row // indices of bonuses, until those are packed
}

// Compile derives a model from counts, which have at least one emission.
func Compile(from *counts.Counts, o Options) *Model {
	c := &compiler{Options: o, Model: new(Model), counts: from, labels: from.States.Names, emissions: from.Emissions.Sorted(),
		contexts: []terms{{}}, bonuses: [][]lattice.Cell{nil}}
	c.findKinds()
	c.gatherWords()
	fitted := make(chan *guess.Fitted) // the guesser needs nothing of the transitions
	// With a word list it also chooses among the listed tags of the commonest words.
	go func() { fitted <- guess.Fit(c.words, c.labels, c.Stemmer, len(c.Listed) > 0) }()
	before, after := from.Before.Sorted(), from.After.Sorted()
	c.estimateChains(before, after)
	c.compileTransitions()
	lowers := c.compileContexts(before, after)
	c.compileShapes()
	var rows []lattice.Row
	c.Chain.Bonuses, rows = lattice.Pack(c.bonuses, len(c.labels))
	c.compileWords(lowers, <-fitted)

	for i, pair := range c.Chain.Pairs {
		c.Chain.Pairs[i].Ahead = rows[pair.Ahead]
	}
	for _, candidates := range [][]Candidate{c.candidates, c.shaped} {
		for i, candidate := range candidates {
			candidates[i].Before, candidates[i].After = rows[candidate.Before], rows[candidate.After]
		}
	}
	return c.Model
}

func (c *compiler) findKinds() {
	c.kinds = make([]kind, len(c.labels))
	for i, name := range c.labels {
		state := lattice.State(i)
		c.kinds[state].shared = state
		if label, owner := SplitName(name); owner != "" {
			if shared, found := c.counts.States.Find(label); found && shared != 0 {
				c.kinds[state].shared = lattice.State(shared)
				id := c.lowers.Add(owner)
				if id == len(c.owned) {
					c.owned = append(c.owned, nil)
				}
				c.owned[id] = append(c.owned[id], state)
			}
		}
	}
}

func (c *compiler) gatherWords() {
	c.words = make([]guess.Word, c.counts.Words.Len())
	for i, form := range c.counts.Words.Names {
		c.words[i].Form = form
	}
	for states := range counts.ByItem(counts.Rekey(c.emissions, func(k counts.Key) (counts.Key, bool) {
		return counts.NewKey(k.Item(), c.kinds[k.State()].shared, 0), true
	})) {
		c.words[states[0].Item()].States = states
	}
	for _, e := range c.counts.Classes.Sorted() {
		c.words[e.Item()].Class = int(e.State())
	}
}

// estimateChains estimates the state after each state, and the state before.
func (c *compiler) estimateChains(before, after []counts.Event) {
	pairs := counts.Rekey(before, func(k counts.Key) (counts.Key, bool) { return counts.NewKey(0, k.Neighbour(), k.State()), true })
	ends := counts.Rekey(after, func(k counts.Key) (counts.Key, bool) {
		return counts.NewKey(0, k.State(), counts.Boundary), k.Neighbour() == counts.Boundary
	})
	pairs = counts.Sort(append(pairs, ends...))

	unigram := slices.Repeat([]float64{c.Smoothing.Bigram / 30}, len(c.labels)) // a state may have no count
	unigram[counts.Boundary] += counts.Total(ends)
	for _, e := range c.emissions {
		unigram[e.State()] += e.Count
	}
	normalise(unigram)
	c.forward = newChain(pairs, unigram, c.Smoothing.Bigram)
	c.backward = newChain(counts.Rekey(pairs, func(k counts.Key) (counts.Key, bool) {
		return counts.NewKey(0, k.Neighbour(), k.State()), true
	}), unigram, c.Smoothing.Bigram)
	for state, p := range unigram {
		c.kinds[state].prior = lattice.ScoreOf(math.Log(p))
		c.lifts = append(c.lifts, math.Log(c.forward.lower[state]/p))
		c.backoffs = append(c.backoffs, math.Log(c.forward.estimates[state].Backoff))
	}
}

// compileContexts estimates the word terms. It returns each word's item in the
// keys of contexts, where the shapes come first.
func (c *compiler) compileContexts(before, after []counts.Event) (lowers []int) {
	lowers, shapes := make([]int, len(c.words)), make([]int, len(c.words))
	for i, w := range c.words {
		lowers[i], shapes[i] = int(vocab.Shapes)+c.lowers.Add(strings.ToLower(w.Form)), -1
		if counts.Total(w.States) <= rareCount {
			shapes[i] = int(vocab.ShapeOf(w.Form))
		}
	}
	if c.Plain {
		return lowers
	}
	c.contexts, c.bonuses = slices.Grow(c.contexts, len(c.emissions)), slices.Grow(c.bonuses, 2*len(c.emissions))
	c.contextOf.Grow(len(c.emissions))
	for _, side := range []struct {
		events []counts.Event
		chain  *chain
	}{{before, c.backward}, {after, c.forward}} {
		for n, items := range [][]int{lowers, shapes} {
			for run := range counts.ByState(counts.Rekey(side.events, func(k counts.Key) (counts.Key, bool) {
				return counts.NewKey(items[k.Item()], k.State(), k.Neighbour()), items[k.Item()] >= 0
			})) {
				key := counts.NewKey(run[0].Item(), run[0].State(), 0)
				// The more of a state's counts are the word's, the more the transitions
				// have already said what it would.
				weight := max(0, 1-counts.Total(run)/max(1, side.chain.totals[key.State()]))
				if n == 1 {
					weight = shapeWeight
				}
				at := c.contextOf.At(key)
				if *at == 0 {
					*at, c.contexts = int32(len(c.contexts)), append(c.contexts, terms{})
				}
				x := &c.contexts[*at]
				e := smooth.WittenBell(run, c.Smoothing.Word)
				row := c.addBonuses(run, e, weight, func(neighbour uint16) float64 { return side.chain.probability(key.State(), neighbour) })
				if side.chain == c.backward {
					x.enter, x.before = weight*math.Log(e.Backoff), row
				} else {
					x.leave, x.after = weight*math.Log(e.Backoff), row
				}
			}
		}
	}
	return lowers
}

// candidate gathers all that does not depend on the neighbouring states.
func (c *compiler) candidate(context int32, state lattice.State, logProbability float64) Candidate {
	x := &c.contexts[context]
	leave := x.leave + c.backoffs[state]
	enter := logProbability + x.enter + c.lifts[state]
	return Candidate{State: state, Note: lattice.ScoreOf(logProbability), Enter: lattice.ScoreOf(enter), Leave: lattice.ScoreOf(leave), Before: x.before, After: x.after}
}

func (c *compiler) compileShapes() {
	for shape := range int(vocab.Shapes) {
		for state := range lattice.State(len(c.labels)) {
			c.shaped = append(c.shaped, c.candidate(c.contextOf.Get(counts.NewKey(shape, state, 0)), state, 0))
		}
	}
	c.shaped[counts.Boundary] = c.candidate(0, counts.Boundary, float64(c.Prior(counts.Boundary))/lattice.Nat)
}
