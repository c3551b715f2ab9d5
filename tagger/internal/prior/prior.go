// Package prior learns P(state | word) from word vectors, for words that a corpus has seldom
// or never. The result is a table that takes the place of the guess, so tagging needs no vectors.
//
// A small network sees a word's vector and the guesser's features of its spelling, and is fitted
// on the word types of the corpus. There is one for each of a few folds. A word of the corpus
// gets its prior from the network that has not seen it, as its counts speak for themselves.
// Any other word gets the mean of them all.
package prior

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	folds       = 4
	epochs      = 8
	enoughSteps = 1_200_000 // a large corpus gets fewer epochs, down to about so many steps in a fold
	leastUsers  = 3         // a feature of fewer words is left out
	grid        = 2         // a probability is rounded to one of so many in each nat
)

// ErrNoWords is the error for vectors that are of no use for a corpus.
var ErrNoWords = errors.New("the vectors have hardly a word of the corpus; are they of its language?")

// A share is the probability of the state that an output stands for.
type share struct {
	output      int
	probability float32
}

// An example is a word of the corpus that has a vector.
type example struct {
	input
	target []share
}

// A Task is what to learn priors from.
type Task struct {
	Vectors  *Vectors
	Words    []guess.Word // with their counts in shared states
	Workers  int
	Progress func(done, total int) // may be nil
}

type learner struct {
	task      Task
	describer *guess.Describer
	words     map[string]int   // by form: its index in the task
	features  map[uint64]int32 // by hash
	states    []tagset.State   // by output
	examples  []example
	foldOf    map[string]int
	networks  []*network // by fold

	progress    sync.Mutex
	done, total int
}

// Learn replaces the priors in some counts.
func Learn(ctx context.Context, c *counts.Counts, t Task) error {
	l := &learner{task: t, describer: guess.NewDescriber(t.Words), words: map[string]int{}, foldOf: map[string]int{}}
	l.gatherExamples()
	if len(l.examples) < max(folds, len(t.Words)/100) {
		return ErrNoWords
	}
	forms := l.formsToPrime()
	passes := min(max(enoughSteps/len(l.examples), 2), epochs)
	l.total = folds*passes*len(l.examples) + len(forms)
	eachFold := func(yield func(int, error) bool) {
		for fold := range folds {
			if !yield(fold, nil) {
				return
			}
		}
	}
	err := parallel.Ordered(ctx, t.Workers, eachFold,
		func(fold int) (*network, error) { return l.fit(ctx, fold, passes) },
		func(n *network) error {
			l.networks = append(l.networks, n)
			return nil
		})
	if err != nil {
		return err
	}
	c.Primed, c.Priors = vocab.Vocabulary{}, new(counts.Table)
	return parallel.Ordered(ctx, t.Workers, parallel.Chunks(forms, 2048), l.predict, func(priors []prior) error {
		for _, p := range priors {
			*c.Priors.At(counts.NewKey(c.Primed.Add(p.form), p.state, 0)) = p.parts
		}
		return nil
	})
}

func (l *learner) advance(steps int) {
	l.progress.Lock()
	defer l.progress.Unlock()
	l.done += steps
	if l.task.Progress != nil {
		l.task.Progress(l.done, l.total)
	}
}

// gatherExamples also numbers the features and the states.
func (l *learner) gatherExamples() {
	var chosen []guess.Word
	users := map[uint64]int{}
	l.features = map[uint64]int32{}
	for i, w := range l.task.Words {
		l.words[w.Form] = i
		if counts.Total(w.States) < 0.5 || l.task.Vectors.of(w.Form) == nil {
			continue
		}
		chosen = append(chosen, w)
		for _, hash := range l.describer.Features(w) {
			users[hash]++
			if users[hash] == leastUsers {
				l.features[hash] = int32(len(l.features))
			}
		}
	}
	outputs := map[tagset.State]int{}
	for i, w := range chosen {
		e := example{input: l.inputOf(w.Form)}
		for _, event := range w.States {
			if _, found := outputs[event.State()]; !found {
				outputs[event.State()] = len(l.states)
				l.states = append(l.states, event.State())
			}
			e.target = append(e.target, share{outputs[event.State()], float32(event.Count / counts.Total(w.States))})
		}
		l.examples = append(l.examples, e)
		l.foldOf[w.Form] = i % folds
	}
}

func (l *learner) inputOf(form string) input {
	in, word := input{vector: l.task.Vectors.of(form)}, guess.Word{Form: form}
	if i, found := l.words[form]; found {
		word = l.task.Words[i]
	}
	if form != strings.ToLower(form) {
		in.capital = 1
	}
	for _, hash := range l.describer.Features(word) {
		if feature, found := l.features[hash]; found {
			in.features = append(in.features, feature)
		}
	}
	return in
}

// formsToPrime lists, in alphabetical order, the words of the corpus that have a vector, and
// each word of the vectors with and without a first capital. A number is left to its spelling.
func (l *learner) formsToPrime() (forms []string) {
	for _, w := range l.task.Words {
		forms = append(forms, w.Form)
	}
	for _, word := range l.task.Vectors.words.Names {
		forms = append(forms, word, vocab.Capitalise(word))
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return l.task.Vectors.of(form) == nil || vocab.ShapeOf(form) == vocab.Number })
	slices.Sort(forms)
	return slices.Compact(forms)
}

// fit returns the network for the words of a fold, which learns from all the others.
func (l *learner) fit(ctx context.Context, fold, passes int) (*network, error) {
	random := rand.New(rand.NewPCG(uint64(fold), 1))
	n := newNetwork(l.task.Vectors.dimensions, len(l.features), len(l.states), random)
	a := n.newActivations()
	step, steps := 0, passes*len(l.examples)
	for range passes {
		for _, i := range random.Perm(len(l.examples)) {
			if e := &l.examples[i]; i%folds != fold {
				n.learn(&e.input, e.target, firstRate*float32(steps-step)/float32(steps), random, a)
			}
			step++
		}
		l.advance(len(l.examples))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// A prior is the probability of a state for a form, in parts of [counts.PriorScale].
type prior struct {
	form  string
	state tagset.State
	parts float64
}

func (l *learner) predict(forms []string) (priors []prior, _ error) {
	a := l.networks[0].newActivations()
	mean := make([]float64, len(l.states))
	for _, form := range forms {
		in, networks := l.inputOf(form), l.networks
		if fold, found := l.foldOf[form]; found {
			networks = networks[fold : fold+1]
		}
		clear(mean)
		for _, n := range networks {
			for output, p := range n.predict(&in, a) {
				mean[output] += float64(p) / float64(len(networks))
			}
		}
		for output, p := range mean {
			// Rounded to a grid, many words have the same priors, and share their candidates.
			if rounded := math.Exp(math.Round(grid*math.Log(p)) / grid); rounded*counts.PriorScale >= 1 {
				priors = append(priors, prior{form, l.states[output], math.Round(rounded * counts.PriorScale)})
			}
		}
	}
	l.advance(len(forms))
	return priors, nil
}
