package guess

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	rareCount   = 100   // words seen at most this often stand in for unknown ones
	closedShare = 0.003 // of the rare words may be in states that are never guessed
	leastWeight = 0.1   // that is worth storing
	epochs      = 3
	rate        = 0.35
	sharedRate  = 0.2 // for parts that several states share
	damping     = 0.2
	negligible  = 0.002 // a gradient that is not worth a step
	// A feature of this many words has a weight for every part. A rarer one has
	// weights for the parts that it was seen with, and those stay positive: the
	// parts left at zero are the least likely.
	commonFeature = 1000
	// A sample of so many rare words teaches as much as all of them.
	enoughExamples = 300_000
)

// A Word is a known word, with its count in each state.
type Word struct {
	Form   string
	Class  int // induced from unlabelled text; 0 for none
	States []counts.Event
}

// A Fitted guesser also knows the features of the words that it was fitted on.
type Fitted struct {
	Guesser
	words    []Word
	place    []int     // by state: its index in open, or -1
	partsOf  [][]int32 // by open state
	features []int32   // of every word, one after the other
	starts   []int32   // by word: where its features start
	rows     [][]parameter
	scores   []float32
	steep    []int32 // the parts whose gradient is worth a step
}

// A parameter is a weight while it is being learnt.
type parameter struct {
	part           int32
	value, squares float32 // squares sums the squared gradients
}

// Options say how to fit.
type Options struct {
	Stemmer    Stemmer
	AllStates  bool // guess even the rarest states
	LeastUsers int  // the rare words that a feature needs; above 1, a family needs two sightings too
}

// Fit learns from the rare words, of which at least one has a count. Each word's
// own counts are left out of its features, as they would be if it were unknown.
// The optimiser is AdaGrad (Duchi, Hazan and Singer 2011), stopped early in
// place of a penalty.
func Fit(words []Word, states *tagset.States, o Options) *Fitted {
	f := &Fitted{Guesser: Guesser{Stemmed: o.Stemmer != nil}, words: words}
	examples := f.withScarceShapes(f.rareWords())
	f.findParts(examples, states, o.AllStates)
	families, hashes := f.findFeatures(o)
	random := rand.New(rand.NewPCG(1, 1))
	shuffle := func() {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	}
	if len(examples) > enoughExamples {
		shuffle()
		examples = examples[:enoughExamples]
	}
	f.makeRows(examples, len(hashes), o.LeastUsers)
	for range epochs {
		shuffle()
		for _, word := range examples {
			f.learn(word)
		}
	}
	f.compile(families, hashes)
	return f
}

// findFeatures numbers the features of all words, and returns their hashes.
func (f *Fitted) findFeatures(o Options) (*families, []uint64) {
	families := newFamilies(f.words, o)
	var found numbering
	var features []feature
	found.ids.Grow(len(f.words))
	f.features = make([]int32, 0, 13*len(f.words))
	for i, w := range f.words {
		stem := ""
		if f.Stemmed {
			stem = families.stems[i]
		}
		f.starts = append(f.starts, int32(len(f.features)))
		features = families.appendFeatures(features[:0], w, stem)
		for _, feature := range features {
			f.features = append(f.features, int32(found.number(feature.hash())))
		}
	}
	f.starts = append(f.starts, int32(len(f.features)))
	return families, found.hashes
}

func (f *Fitted) featuresOf(word int) []int32 { return f.features[f.starts[word]:f.starts[word+1]] }

// makeRows gives each feature a weight for every part that it was seen with.
func (f *Fitted) makeRows(examples []int, features, leastUsers int) {
	users := f.usersOf(examples, features)
	f.rows = make([][]parameter, features)
	lastRow := slices.Repeat([]int{-1}, f.parts)
	var row []parameter
	for feature, words := range users {
		if len(words) < max(1, leastUsers) {
			continue
		}
		if cap(row) < f.parts { // rows share slabs, and so those of one word share cache lines
			row = make([]parameter, 0, max(4*f.parts, 1<<13))
		}
		if len(words) >= commonFeature {
			for part := range f.parts {
				row = append(row, parameter{part: int32(part), squares: damping})
			}
			words = nil
		}
		for _, word := range words {
			for _, e := range f.words[word].States {
				if f.place[e.State()] < 0 {
					continue
				}
				for _, part := range f.partsOf[f.place[e.State()]] {
					if lastRow[part] != feature {
						lastRow[part] = feature
						row = append(row, parameter{part: part, squares: damping})
					}
				}
			}
		}
		if len(row) == f.parts {
			slices.SortFunc(row, func(a, b parameter) int { return int(a.part - b.part) })
		}
		f.rows[feature] = slices.Clip(row)
		row = row[len(row):]
	}
}

// usersOf returns the examples that have each feature.
func (f *Fitted) usersOf(examples []int, features int) [][]int32 {
	uses, total := make([]int32, features), 0
	for _, word := range examples {
		for _, feature := range f.featuresOf(word) {
			uses[feature]++
			total++
		}
	}
	users, room := make([][]int32, features), make([]int32, total)
	for feature, n := range uses {
		users[feature], room = room[:0:n], room[n:]
	}
	for _, word := range examples {
		for _, feature := range f.featuresOf(word) {
			users[feature] = append(users[feature], int32(word))
		}
	}
	return users
}

// Guess returns P(state | spelling) of a known word, for each open state. It reuses the
// memory of an earlier result.
func (f *Fitted) Guess(reused []float32, word int) []float32 {
	scores := slices.Grow(reused[:0], f.parts)[:f.parts]
	clear(scores)
	for _, feature := range f.featuresOf(word) {
		for _, p := range f.rows[feature] {
			scores[p.part] += p.value
		}
	}
	for _, s := range f.shares {
		scores[s.open] += scores[s.part]
	}
	Softmax(scores[:len(f.open)])
	return scores[:len(f.open)]
}

// learn takes one step towards the word's own distribution of states.
func (f *Fitted) learn(word int) {
	gradient, states := f.Guess(f.scores, word)[:f.parts], f.words[word].States
	total := 0.0
	for _, e := range states {
		if f.place[e.State()] >= 0 {
			total += e.Count
		}
	}
	for _, e := range states {
		if open := f.place[e.State()]; open >= 0 {
			gradient[open] -= float32(e.Count / total)
		}
	}
	clear(gradient[len(f.open):])
	for _, s := range f.shares {
		gradient[s.part] += gradient[s.open]
	}
	f.steep = f.steep[:0]
	for part, g := range gradient {
		g *= float32(min(1, total))
		if g*g > negligible*negligible {
			gradient[part] = g
			f.steep = append(f.steep, int32(part))
		} else {
			gradient[part] = 0
		}
	}
	for _, feature := range f.featuresOf(word) {
		row := f.rows[feature]
		if len(row) == f.parts {
			for _, part := range f.steep {
				row[part].step(gradient[part], f.rateOf(part))
			}
			continue
		}
		for i := range row {
			if p := &row[i]; gradient[p.part] != 0 {
				p.step(gradient[p.part], f.rateOf(p.part))
				p.value = max(p.value, 0)
			}
		}
	}
}

func (f *Fitted) rateOf(part int32) float32 {
	if int(part) < len(f.open) {
		return rate
	}
	return sharedRate
}

func (p *parameter) step(gradient, rate float32) {
	p.squares += gradient * gradient
	p.value -= rate * (gradient / float32(math.Sqrt(float64(p.squares))))
}

// compile stores the commonest features first, so that they share cache lines.
func (f *Fitted) compile(families *families, hashes []uint64) {
	uses := make([]int, len(hashes))
	for _, feature := range f.features {
		uses[feature]++
	}
	entries := make([]vocab.Entry, 0, len(hashes)+len(families.hashes))
	f.weights = []weight{{}} // the empty row
	var weights []weight
	for _, feature := range counts.Commonest(uses) {
		weights = weights[:0]
		for _, p := range f.rows[feature] {
			if p.value*p.value >= leastWeight*leastWeight {
				weights = append(weights, weight{uint16(p.part), lattice.ScoreOf(float64(p.value))})
			}
		}
		if len(weights) > 0 {
			entries = append(entries, vocab.Entry{Hash: hashes[feature], Number: f.store(weights)})
		}
	}
	f.index = vocab.NewIndex(families.appendEntries(entries))
}

// store adds a row to the table in which it is quicker to sum.
func (g *Guesser) store(weights []weight) row {
	if len(weights) <= 2*g.blocksInRow()+4 {
		g.weights = append(append(g.weights, weight{part: uint16(len(weights))}), weights...)
		return row(len(g.weights) - len(weights) - 1)
	}
	first, size := len(g.blocks), len(block{})
	g.blocks = append(g.blocks, make([]block, g.blocksInRow())...)
	for _, w := range weights {
		g.blocks[first+int(w.part)/size][int(w.part)%size] = lattice.Score(w.score)
	}
	return long | row(first)
}

// Softmax turns scores in nats into probabilities, in place.
func Softmax(scores []float32) {
	top, total := slices.Max(scores), float32(0)
	for i, score := range scores {
		scores[i] = 0
		if score > top-9 { // the rest would change nothing, and exp is slow
			scores[i] = float32(math.Exp(float64(score - top)))
			total += scores[i]
		}
	}
	for i := range scores {
		scores[i] /= total
	}
}
