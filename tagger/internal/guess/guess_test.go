package guess

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// A vocabulary makes up words for two states, 1 and 2.
type vocabulary struct {
	random *rand.Rand
	states *tagset.States
	words  []Word
}

func newVocabulary() *vocabulary {
	v := &vocabulary{random: rand.New(rand.NewPCG(1, 1)), states: tagset.NewStates()}
	v.states.Add("A")
	v.states.Add("B")
	return v
}

// root returns six letters that say nothing.
func (v *vocabulary) root() string {
	var letters []byte
	for range 3 {
		letters = append(letters, "bdgkmprt"[v.random.IntN(8)], "aiou"[v.random.IntN(4)])
	}
	return string(letters)
}

func (v *vocabulary) add(form string, state lattice.State, class int) {
	v.words = append(v.words, Word{form, class, []counts.Event{{Key: counts.NewKey(0, state, 0), Count: 1}}})
}

func best(g *Guesser, word string) lattice.State {
	scores := g.Scores(word, new(Scratch))
	return g.Open()[slices.Index(scores, slices.Max(scores))]
}

// wantRight fails unless nearly all of 100 new words get their state.
func wantRight(t *testing.T, guess func(state lattice.State) lattice.State) {
	t.Helper()
	right := 0
	for i := range 100 {
		if state := lattice.State(1 + i%2); guess(state) == state {
			right++
		}
	}
	if right < 90 {
		t.Errorf("%d of 100 are right", right)
	}
}

func TestLongSuffixesTell(t *testing.T) {
	v, endings := newVocabulary(), []string{1: "xenso", 2: "yenso"}
	for i := range 400 {
		v.add(v.root()+endings[1+i%2], lattice.State(1+i%2), 0)
	}
	f := Fit(v.words, v.states, Options{})
	wantRight(t, func(state lattice.State) lattice.State { return best(&f.Guesser, v.root()+endings[state]) })
}

func TestStemsTell(t *testing.T) {
	// The endings are too long to be taken off, and all alike.
	v, roots := newVocabulary(), [3][]string{}
	for i := range 600 {
		root, state := v.root()+v.root(), lattice.State(1+i%2)
		v.add(root+"ations", state, 0)
		if i < 500 {
			v.add(root+"ating", state, 0)
		} else {
			roots[state] = append(roots[state], root)
		}
	}
	f := Fit(v.words, v.states, Options{Stemmer: StemmerFor("en")})
	wantRight(t, func(state lattice.State) lattice.State {
		root := roots[state][0]
		roots[state] = roots[state][1:]
		return best(&f.Guesser, root+"ating")
	})
}

func TestClassesTell(t *testing.T) {
	v := newVocabulary()
	for i := range 400 {
		v.add(v.root(), lattice.State(1+i%2), 5+i%2)
	}
	next := len(v.words)
	for i := range 100 {
		v.words = append(v.words, Word{Form: v.root(), Class: 5 + i%2})
	}
	f := Fit(v.words, v.states, Options{})
	wantRight(t, func(lattice.State) lattice.State {
		p := f.Guess(nil, next)
		next++
		return f.Open()[slices.Index(p, slices.Max(p))]
	})
}

func TestTablesGiveTheFittedGuess(t *testing.T) {
	v := newVocabulary()
	for range 2000 {
		form := v.root()
		v.add(form, lattice.State(1+(int(form[5])/4+v.random.IntN(5)/4)%2), 0)
	}
	first := len(v.words)
	for range 50 {
		v.words = append(v.words, Word{Form: v.root() + "a"})
	}
	f := Fit(v.words, v.states, Options{})
	for i := first; i < len(v.words); i++ {
		p, scores := f.Guess(nil, i), f.Scores(v.words[i].Form, new(Scratch))
		got, want := float64(scores[0]-scores[1])/lattice.Nat, math.Log(float64(p[0]/p[1]))
		if math.Abs(got-want) > 5*leastWeight { // the smallest weights are not stored
			t.Errorf("%s: the tables give odds of %.2f nats, want %.2f", v.words[i].Form, got, want)
		}
	}
}
