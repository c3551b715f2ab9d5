package trie

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWord(r *rand.Rand, length int) []rune {
	word := make([]rune, length)
	for i := range word {
		word[i] = []rune{0, 'a', '中', 0xffff}[r.IntN(4)]
	}
	return word
}

func randomTrie(r *rand.Rand) (Trie, map[string]int) {
	const entries, longest = 200, 5
	t, values := New(entries*longest), map[string]int{}
	for range entries {
		word, value := randomWord(r, 1+r.IntN(longest)), MaxValue-r.IntN(MaxValue)
		t.Set(word, value)
		values[string(word)] = value
	}
	return t, values
}

func TestStepsFindWhatAMapDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	words, values := randomTrie(r)
	for range 2000 {
		word := randomWord(r, 6)
		node, more := Root, true
		for i, symbol := range word {
			value := 0
			if more {
				node, value, more = words.Step(node, symbol)
			}
			if want := values[string(word[:i+1])]; value != want {
				t.Fatalf("%q has the value %d, want %d", string(word[:i+1]), value, want)
			}
		}

	}
}

func TestEmptyOrFullTableEndsTheSearch(t *testing.T) {
	for _, table := range []Trie{nil, slices.Repeat(Trie{1<<64 - 1}, 11)} {
		if _, value, more := table.Step(Root, 'a'); value != 0 || more {
			t.Errorf("a table of %d slots has an entry", len(table))
		}
	}
}
