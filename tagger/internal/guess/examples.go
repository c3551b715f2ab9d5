package guess

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// rareWords widens what counts as rare until there are enough of them.
func (f *Fitted) rareWords() (rare []int) {
	for limit := float64(rareCount); ; limit *= 4 {
		rare = rare[:0]
		seen := 0
		for i, w := range f.words {
			if total := counts.Total(w.States); total > 0 {
				seen++
				if total <= limit {
					rare = append(rare, i)
				}
			}
		}
		if len(rare) >= min(seen, 50) {
			return rare
		}
	}
}

// withScarceShapes repeats the words of a shape that has too few to learn from. A
// corpus may have a dozen punctuation marks, all frequent, and text a dozen others.
func (f *Fitted) withScarceShapes(examples []int) []int {
	var all [vocab.Shapes][]int
	var rare [vocab.Shapes]int
	for i, w := range f.words {
		if shape := vocab.ShapeOf(w.Form); len(w.States) > 0 {
			all[shape] = append(all[shape], i)
		}
	}
	for _, word := range examples {
		rare[vocab.ShapeOf(f.words[word].Form)]++
	}
	enough := len(examples) / 50
	for shape, words := range all {
		for n := 0; len(words) > 0 && rare[shape]+n < enough; n++ {
			examples = append(examples, words[n%len(words)])
		}
	}
	return examples
}

// findParts finds the open states, and the parts that several of them share.
func (f *Fitted) findParts(examples []int, states *tagset.States, allStates bool) {
	// The rarest states together are hardly ever the right guess, and cost as much as any.
	var shares []counts.Event
	for _, word := range examples {
		total := counts.Total(f.words[word].States)
		for _, e := range f.words[word].States {
			shares = append(shares, counts.Event{Key: counts.NewKey(0, e.State(), 0), Count: e.Count / max(1, total)})
		}
	}
	shares = counts.Sort(shares)
	slices.SortStableFunc(shares, func(a, b counts.Event) int { return cmp.Compare(a.Count, b.Count) })
	spare := closedShare * counts.Total(shares)
	for _, e := range shares {
		spare -= e.Count
		if spare < 0 || allStates {
			f.open = append(f.open, e.State())
		}
	}
	slices.Sort(f.open)
	f.place = slices.Repeat([]int{-1}, states.Len())
	var names vocab.Vocabulary
	owners := map[int][]int{}
	for i, state := range f.open {
		f.place[state] = i
		f.partsOf = append(f.partsOf, []int32{int32(i)})
		for column, value := range states.At(state).Values {
			for name := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("|-+", r) }) {
				id := names.Add(string(rune(column)) + name)
				owners[id] = append(owners[id], i)
			}
		}
	}
	part := len(f.open)
	for id := range names.Len() {
		if shared := slices.Compact(owners[id]); len(shared) > 1 && part < math.MaxUint16 {
			for _, i := range shared {
				f.shares = append(f.shares, share{uint16(i), uint16(part)})
				f.partsOf[i] = append(f.partsOf[i], int32(part))
			}
			part++
		}
	}
	f.countParts()
	f.scores = make([]float32, f.parts)
}
