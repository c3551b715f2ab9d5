package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A tally counts the tags of some tokens.
type tally map[string]int

// tallies returns the tally of the tokens that have each key.
func tallies(treebank []*corpus.Sentence, keyOf func(corpus.Token) string) map[string]tally {
	byKey := map[string]tally{}
	for _, s := range treebank {
		for _, token := range s.Tokens {
			key := keyOf(token)
			if byKey[key] == nil {
				byKey[key] = tally{}
			}
			byKey[key][token.Tag]++
		}
	}
	return byKey
}

// count returns how many of the tokens have a universal tag.
func (t tally) count(universal string) (sum int) {
	for tag, n := range t {
		if strings.HasPrefix(tag, universal+"\t") {
			sum += n
		}
	}
	return sum
}

// rulesOut reports whether the tokens are many, and hardly ever have a universal tag.
func (t tally) rulesOut(universal string) bool {
	all := 0
	for _, n := range t {
		all += n
	}
	return all >= 20 && 20*t.count(universal) < all
}

func (t tally) commonest() string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(t)), func(a, b string) int { return t[a] - t[b] })
}
