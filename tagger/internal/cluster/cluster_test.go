package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// likelihood works out the package's objective from the text itself.
func likelihood(text []int32, class []int) float64 {
	singles, pairs := map[int]float64{}, map[[2]int]float64{}
	for i := 1; i < len(text); i++ {
		a, b := class[text[i-1]], class[text[i]]
		singles[a]++
		pairs[[2]int{a, b}]++
	}
	sum := 0.0
	for _, n := range pairs {
		sum += n * math.Log(n)
	}
	for _, n := range singles {
		sum -= 2 * n * math.Log(n)
	}
	return sum
}

func TestNoSingleMoveGains(t *testing.T) {
	const size, classes = 12, 4
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		text := []int32{0}
		for range 300 {
			word := random.Int32N(size)
			text = append(text, word)
			if random.IntN(5) == 0 {
				text = append(text, word)
			}
		}
		text = append(text, 0)
		class := Exchange(text, size, classes)
		if class[0] != 0 || slices.Min(class[1:]) < 1 || slices.Max(class) > classes {
			t.Fatalf("seed %d: classes %v", seed, class)
		}
		best := likelihood(text, class)
		for word := 1; word < size; word++ {
			moved := slices.Clone(class)
			for to := 1; to <= classes; to++ {
				moved[word] = to
				if gain := likelihood(text, moved) - best; gain > 0.01 {
					t.Errorf("seed %d: word %d gains %.2f in class %d", seed, word, gain, to)
				}
			}
		}
	}
}

func TestFindsTheSlotsOfAGrammar(t *testing.T) {
	// A sentence is one of the words 1 to 4, one of 5 to 8, and one of 9 to 12.
	random := rand.New(rand.NewPCG(3, 4))
	text := []int32{0}
	for range 200 {
		text = append(text, 1+random.Int32N(4), 5+random.Int32N(4), 9+random.Int32N(4), 0)
	}
	class := Exchange(text, 13, 3)
	for a := range 12 {
		for b := range a {
			if (class[a+1] == class[b+1]) != (a/4 == b/4) {
				t.Fatalf("got classes %v", class)
			}
		}
	}
}

func TestNoText(t *testing.T) {
	if got, want := Exchange(nil, 4, 2), []int{0, 1, 2, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
