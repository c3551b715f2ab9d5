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
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Options says which model to compile.
type Options struct {
	Order   int  // 1 or 2
	Plain   bool // leave out the terms for neighbouring words
	Workers int
	// EmissionWeight balances the word against the other terms, which overlap. In textbooks it is 1.
	EmissionWeight float64
	Stemmer        guess.Stemmer
	Smoothing      Smoothing
	Rules          []lattice.Rule    // by state
	Listed         [][]lattice.State // by tag of the word list: the shared states that have it
}

// Smoothing holds the k of each Witten-Bell estimate, and how many sightings a
// guess and a prior are worth.
type Smoothing struct{ Bigram, Trigram, Word, Guess, Prior float64 }

// Tuned is the smoothing that does best on the development data of several corpora.
var Tuned = Smoothing{Bigram: 5, Trigram: 8, Word: 6, Guess: 0.7, Prior: 2.5}

// Words seen at most this often lend their neighbours to all words of their
// shape, at this weight.
const (
	rareCount   = 3
	shapeWeight = 0.5
)

// A compiler holds the estimates from which a model's tables are filled.
type compiler struct {
	options Options
	pruning pruning
	counts  *counts.Counts
	model   *Model
	builder *lattice.Builder
	bonuses []lattice.Bonus // scratch

	emissions []counts.Event
	words     []guess.Word      // with their counts in shared states
	lowers    vocab.Vocabulary  // the words in lower case, those that own states first
	lowerOf   []int             // by word
	added     vocab.Vocabulary  // the words that follow those of the counts
	priorsOf  [][]counts.Event  // by word
	owned     [][]lattice.State // by word in lower case

	forward, backward *bigrams
	// By state, as logarithms: P(state), its backoff probability, and the backoff of the step after it.
	priors, lifts, backoffs []float64

	// A context is a shape, or a word in lower case, in a state. In its key, the item of a
	// word comes after those of the shapes.
	contexts  []terms // the first is empty
	contextOf flat.Map[counts.Key, int32]
}

// terms are what a context adds to a candidate.
type terms struct {
	enter, leave  float64 // the logarithms of the backoffs
	before, after lattice.Row
}

// newCompiler gathers the words, as they are spelt inside a sentence.
func newCompiler(from *counts.Counts, o Options, before []counts.Event) *compiler {
	c := &compiler{options: o, counts: from, model: new(Model), emissions: from.Emissions.Sorted(), contexts: []terms{{}}}
	c.pruning = pruningFor(from, slices.ContainsFunc(o.Rules, lattice.Rule.Binds))
	c.findKinds()
	c.gatherWords()
	if !o.Plain {
		c.truecase(before)
	}
	return c
}

// Types returns the words that the guesser would learn from.
func Types(from *counts.Counts) []guess.Word {
	return newCompiler(from, Options{}, from.Before.Sorted()).words
}

// Compile derives a model from counts, which have at least one emission.
func Compile(from *counts.Counts, o Options) *Model {
	before, after := from.Before.Sorted(), from.After.Sorted()
	c := newCompiler(from, o, before)
	c.builder = lattice.NewBuilder(o.Rules)
	c.model.weights = []weights{{
		emission: float32(o.EmissionWeight),
		guess:    lattice.Score(lattice.ScoreOf(math.Log(o.Smoothing.Guess))),
		common:   lattice.Score(lattice.ScoreOf(math.Log(counts.Total(c.emissions) / 1000))),
		reach:    c.pruning.reach,
	}}
	c.model.noteRules(o.Rules)
	c.findOpenTags()
	// The guesser needs nothing of the transitions, so it is fitted meanwhile. With a word
	// list it also chooses among the listed tags of the commonest words.
	guessing := guess.Options{Stemmer: o.Stemmer, AllStates: len(o.Listed) > 0 || c.model.bound != nil, LeastUsers: c.pruning.leastUsers}
	known, fitted := c.words, make(chan *guess.Fitted)
	go func() { fitted <- guess.Fit(known, from.States, guessing) }()
	c.estimateBigrams(before, after)
	c.compileTransitions()
	if !o.Plain {
		c.compileContexts(before, after)
	}
	c.compileShapes()
	c.gatherPriors()
	c.compileWords(<-fitted)
	c.model.Chain = c.builder.Build(c.model.candidates, c.model.shaped)
	return c.model
}

func (c *compiler) findKinds() {
	var tags vocab.Vocabulary
	for state := range lattice.State(c.counts.States.Len()) {
		meaning := c.counts.States.At(state)
		c.model.kinds = append(c.model.kinds, kind{shared: meaning.Shared, tag: uint16(tags.Add(meaning.Values[0]))})
		if meaning.Owner == "" {
			continue
		}
		owner := c.lowers.Add(meaning.Owner)
		if owner == len(c.owned) {
			c.owned = append(c.owned, nil)
		}
		c.owned[owner] = append(c.owned[owner], state)
	}
}

func (c *compiler) gatherWords() {
	c.words = make([]guess.Word, c.counts.Words.Len())
	c.lowerOf = make([]int, c.counts.Words.Len())
	for i, form := range c.counts.Words.Names {
		c.words[i].Form = form
		c.lowerOf[i] = c.lowers.Add(strings.ToLower(form))
	}
	for states := range counts.ByItem(counts.Rekey(c.emissions, func(k counts.Key) (counts.Key, bool) {
		return counts.NewKey(k.Item(), c.model.Shared(k.State()), 0), true
	})) {
		c.words[states[0].Item()].States = states
	}
	for _, e := range c.counts.Classes.Sorted() {
		c.words[e.Item()].Class = int(e.State())
	}
}

// wordNumber returns the index of a form in words.
func (c *compiler) wordNumber(form string) (word int, found bool) {
	if word, found := c.counts.Words.Find(form); found {
		return word, true
	}
	word, found = c.added.Find(form)
	return c.counts.Words.Len() + word, found
}

// addWord adds a form that the counts lack.
func (c *compiler) addWord(form string) (word int) {
	c.added.Add(form)
	c.words = append(c.words, guess.Word{Form: form})
	c.lowerOf = append(c.lowerOf, c.lowers.Add(strings.ToLower(form)))
	return len(c.words) - 1
}

// gatherPriors adds the words that have only a prior.
func (c *compiler) gatherPriors() {
	c.priorsOf = make([][]counts.Event, len(c.words), len(c.words)+c.counts.Primed.Len())
	for priors := range counts.ByItem(c.counts.Priors.Sorted()) {
		form := c.counts.Primed.Names[priors[0].Item()]
		if word, found := c.wordNumber(form); found {
			c.priorsOf[word] = priors
		} else {
			c.addWord(form)
			c.priorsOf = append(c.priorsOf, priors)
		}
	}
}

// findOpenTags marks the tags that at least one in fifty of the rarest words has.
func (c *compiler) findOpenTags() {
	kinds := c.model.kinds
	rare, all := make([]float64, len(kinds)), 0.0 // by tag
	for _, w := range c.words {
		if len(w.States) == 1 && w.States[0].Count <= 1 && vocab.ShapeOf(w.Form) <= vocab.Upper {
			rare[kinds[w.States[0].State()].tag]++
			all++
		}
	}
	for state := range kinds {
		kinds[state].open = !c.options.Plain && 50*rare[kinds[state].tag] > all
	}
}

// compileContexts estimates the terms for neighbouring states.
func (c *compiler) compileContexts(before, after []counts.Event) {
	lowers, shapes := make([]int, len(c.words)), make([]int, len(c.words))
	for i, w := range c.words {
		lowers[i] = int(vocab.Shapes) + c.lowerOf[i]
		shapes[i] = -1
		if counts.Total(w.States) <= rareCount {
			shapes[i] = int(vocab.ShapeOf(w.Form))
		}
	}
	for _, items := range [][]int{lowers, shapes} {
		byContext := func(k counts.Key) (counts.Key, bool) {
			return counts.NewKey(items[k.Item()], k.State(), k.Neighbour()), items[k.Item()] >= 0
		}
		for run := range counts.ByState(counts.Rekey(before, byContext)) {
			if counts.Total(run) >= c.pruning.leastContext {
				x := c.context(run[0])
				x.enter, x.before = c.estimateNeighbours(run, c.backward)
			}
		}
		for run := range counts.ByState(counts.Rekey(after, byContext)) {
			if counts.Total(run) >= c.pruning.leastContext {
				x := c.context(run[0])
				x.leave, x.after = c.estimateNeighbours(run, c.forward)
			}
		}
	}
}

// context returns the terms of an event's context, which may be new.
func (c *compiler) context(e counts.Event) *terms {
	at := c.contextOf.At(counts.NewKey(e.Item(), e.State(), 0))
	if *at == 0 {
		*at = int32(len(c.contexts))
		c.contexts = append(c.contexts, terms{})
	}
	return &c.contexts[*at]
}

// estimateNeighbours compares the neighbours of a context on one side with those of its state.
func (c *compiler) estimateNeighbours(run []counts.Event, side *bigrams) (backoff float64, bonuses lattice.Row) {
	state := run[0].State()
	// The more of a state's counts are the word's, the more the transitions
	// have already said what it would.
	weight := max(0, 1-counts.Total(run)/max(1, side.totals[state]))
	if run[0].Item() < int(vocab.Shapes) {
		weight = shapeWeight
	}
	return c.addBonuses(run, smooth.WittenBell(run, c.options.Smoothing.Word), weight, side)
}

// candidate gathers all that does not depend on the neighbouring states.
func (c *compiler) candidate(context int32, state lattice.State, logProbability float64) Candidate {
	x := &c.contexts[context]
	emission := c.options.EmissionWeight * (logProbability - c.priors[state])
	return Candidate{
		State: state, Before: x.before, After: x.after,
		Enter: lattice.ScoreOf(emission + x.enter + c.lifts[state]),
		Leave: lattice.ScoreOf(x.leave + c.backoffs[state]),
	}
}

func (c *compiler) compileShapes() {
	m := c.model
	for shape := range int(vocab.Shapes) {
		for state := range lattice.State(len(m.kinds)) {
			m.shaped = append(m.shaped, c.candidate(c.contextOf.Get(counts.NewKey(shape, state, 0)), state, 0))
		}
	}
	m.shaped[tagset.Boundary] = c.candidate(0, tagset.Boundary, c.priors[tagset.Boundary])
}
