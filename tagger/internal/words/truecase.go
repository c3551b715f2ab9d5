package words

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A capital at the start of a sentence says nothing, and one inside it says much. So words are
// counted as they would be spelt inside a sentence (truecasing; Lita et al. 2003): an opening
// "Stop/VERB" counts for "stop", and an opening "John/PROPN" for "John". Where case says nothing,
// folding.go adds the spellings up again.

// capitalised reports whether a word is as it would be at the start of a sentence.
func capitalised(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && (size == len(word) || vocab.ShapeOf(word) == vocab.Title)
}

// A caseTally counts words with and without a capital.
type caseTally struct{ small, capital float64 }

func (t *caseTally) add(capital bool, n float64) {
	if capital {
		t.capital += n
	} else {
		t.small += n
	}
}

func (t caseTally) mostlyCapital() bool { return t.capital > t.small }

// truecase moves the counts of capitalised words after an opener to their lower-case forms,
// unless they keep their capital elsewhere too.
func (c *compiler) truecase(before []counts.Event) {
	shapes := make([]vocab.Shape, len(c.words))
	for i, w := range c.words {
		shapes[i] = vocab.ShapeOf(w.Form)
		if capitalised(w.Form) {
			shapes[i] = vocab.Title
		}
	}
	before = slices.DeleteFunc(slices.Clone(before), func(e counts.Event) bool { return shapes[e.Item()] > vocab.Title })
	byState := c.findOpeners(before, shapes)
	opening := counts.Rekey(before, func(k counts.Key) (counts.Key, bool) {
		return counts.NewKey(k.Item(), c.model.Shared(k.State()), 0), shapes[k.Item()] == vocab.Title && c.model.kinds[k.Neighbour()].opener
	})
	for _, e := range opening {
		lower := c.lowers.Names[c.lowerOf[e.Item()]]
		small, known := c.wordNumber(lower)
		tally := caseTally{capital: countOf(c.words[e.Item()].States, e.State()) - e.Count}
		if known {
			tally.small = countOf(c.words[small].States, e.State())
		}
		if tally.mostlyCapital() || tally.small == 0 && byState[e.State()].mostlyCapital() {
			continue
		}
		if !known {
			small = c.addWord(lower)
		}
		addCount(&c.words[e.Item()], e.State(), -e.Count)
		addCount(&c.words[small], e.State(), e.Count)
	}
}

// findOpeners marks the states after which most words have a capital, though their own state
// seldom does: the boundary, and perhaps an opening quote. It returns the case of each shared
// state's words inside sentences.
func (c *compiler) findOpeners(before []counts.Event, shapes []vocab.Shape) (byState []caseTally) {
	kinds := c.model.kinds
	byState = make([]caseTally, len(kinds))
	for _, e := range before {
		if e.Neighbour() != tagset.Boundary {
			byState[c.model.Shared(e.State())].add(shapes[e.Item()] == vocab.Title, min(1, e.Count))
		}
	}
	following := slices.Repeat([]caseTally{{small: 5}}, len(kinds)) // a few sightings prove nothing
	for _, e := range before {
		if !byState[c.model.Shared(e.State())].mostlyCapital() {
			following[e.Neighbour()].add(shapes[e.Item()] == vocab.Title, e.Count)
		}
	}
	for state := range kinds {
		kinds[state].opener = following[state].mostlyCapital()
	}
	kinds[tagset.Boundary].opener = true
	return byState
}

func countOf(states []counts.Event, state lattice.State) float64 {
	if i := slices.IndexFunc(states, func(e counts.Event) bool { return e.State() == state }); i >= 0 {
		return states[i].Count
	}
	return 0
}

// addCount changes the count of a word in a state.
func addCount(w *guess.Word, state lattice.State, n float64) {
	i := slices.IndexFunc(w.States, func(e counts.Event) bool { return e.State() == state })
	if i < 0 {
		i = len(w.States)
		w.States = append(slices.Clip(w.States), counts.Event{Key: counts.NewKey(0, state, 0)})
	}
	w.States[i].Count += n
	if w.States[i].Count <= 0 {
		w.States = slices.Delete(w.States, i, i+1)
	}
}
