// Package cluster sorts words into classes by the company that they keep.
//
// It seeks the classes under which a class bigram model gives the text the
// highest likelihood (Brown et al. 1992), which is to maximise
//
//	Σ n(a, b) log n(a, b) − 2 Σ n(a) log n(a)
//
// over the counts of classes and their pairs. The exchange algorithm (Martin,
// Liermann and Ney 1998) moves one word at a time to the class that gains most.
// A round costs, for each word, the classes times those among its neighbours.
package cluster

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

const rounds = 10

// Exchange returns a class from 1 to n for each word below size. In text, word 0
// is the sentence boundary, which has class 0 to itself.
func Exchange(text []int32, size, n int) []int {
	x := newExchange(text, size, n+1)
	order := make([]int, size-1)
	for i := range order {
		order[i] = i + 1
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(x.words[b].count, x.words[a].count) })
	// The commonest words seed the classes, and the rest start out in the last.
	for rank, word := range order {
		x.class[word] = min(rank+1, n)
	}
	for word, w := range x.words {
		x.totals[x.class[word]] += w.count
		for _, next := range w.neighbours[after] {
			x.add(x.class[word], x.class[next.word], next.count)
		}
		x.add(x.class[word], x.class[word], w.repeats)
	}
	for range rounds {
		moved := 0
		for _, word := range order {
			if x.words[word].count > 0 && x.move(word) {
				moved++
			}
		}
		if moved <= size/200 {
			break
		}
	}
	return x.class
}

// The two sides of a word.
const before, after = 0, 1

type word struct {
	count, repeats int32 // repeats counts the word right after itself
	neighbours     [2][]neighbour
}

type neighbour struct{ word, count int32 }

type exchange struct {
	words   []word
	class   []int // by word
	classes int
	totals  []int32 // n(a), by class
	// pairs[before][a*classes+b] counts class a before b, and pairs[after] is its
	// transpose, so that both are read along rows.
	pairs [2][]int32
	nLogN []float32 // n log n, for every count that can occur

	near  [2][]int32 // how often each class is next to the word being moved, on each side
	gains []float32  // what the objective gains if that word joins each class
}

func newExchange(text []int32, size, classes int) *exchange {
	x := &exchange{
		words:   make([]word, size),
		class:   make([]int, size),
		classes: classes,
		totals:  make([]int32, classes),
		nLogN:   make([]float32, len(text)+1),
		gains:   make([]float32, classes),
	}
	for side := range x.pairs {
		x.pairs[side] = make([]int32, classes*classes)
		x.near[side] = make([]int32, classes)
	}
	for n := 1; n < len(x.nLogN); n++ {
		x.nLogN[n] = float32(float64(n) * math.Log(float64(n)))
	}
	bigrams := make([]counts.Event, 0, len(text))
	for i := 1; i < len(text); i++ {
		bigrams = append(bigrams, counts.Event{Key: counts.Key(text[i-1])<<32 | counts.Key(text[i]), Count: 1})
	}
	for _, e := range counts.Sort(bigrams) {
		first, second := int32(e.Key>>32), int32(e.Key)
		n := int32(e.Count)
		a, b := &x.words[first], &x.words[second]
		a.count += n
		if first == second {
			a.repeats = n
		} else {
			a.neighbours[after] = append(a.neighbours[after], neighbour{second, n})
			b.neighbours[before] = append(b.neighbours[before], neighbour{first, n})
		}
	}
	return x
}

func (x *exchange) add(a, b int, n int32) {
	x.pairs[before][a*x.classes+b] += n
	x.pairs[after][b*x.classes+a] += n
}

// shift puts the word being moved into a class, or with a sign of -1 takes it out.
func (x *exchange) shift(w *word, class int, sign int32) {
	for other := range x.classes {
		x.add(other, class, sign*x.near[before][other])
		x.add(class, other, sign*x.near[after][other])
	}
	x.add(class, class, sign*w.repeats)
	x.totals[class] += sign * w.count
}

// move puts a word in its best class, and reports whether that is another.
func (x *exchange) move(word int) bool {
	w, from := &x.words[word], x.class[word]
	f := x.nLogN
	for side, near := range x.near {
		clear(near)
		for _, n := range w.neighbours[side] {
			near[x.class[n.word]] += n.count
		}
	}
	x.shift(w, from, -1)
	for class, total := range x.totals {
		// A class's pairs with itself grow from both sides at once, which the
		// loop below counts as two separate gains.
		self := x.pairs[before][class*x.classes+class]
		a, b := x.near[before][class], x.near[after][class]
		x.gains[class] = 2*(f[total]-f[total+w.count]) + (f[self+a+b+w.repeats] - f[self+a]) - (f[self+b] - f[self])
	}
	for side, near := range x.near {
		for other, n := range near {
			if n > 0 {
				for class, pairs := range x.pairs[side][other*x.classes:][:x.classes] {
					x.gains[class] += f[pairs+n] - f[pairs]
				}
			}
		}
	}
	to := from
	for class := 1; class < x.classes; class++ {
		if x.gains[class] > x.gains[to] {
			to = class
		}
	}
	x.shift(w, to, 1)
	x.class[word] = to
	return to != from
}
