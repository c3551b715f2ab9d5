package spans_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus/spans"
)

func ExampleCompile() {
	nounPhrases, err := spans.Compile("NP", "ADJ* (NOUN|PROPN)+", []string{"ADJ", "DET", "NOUN", "PROPN", "VERB"})
	if err != nil {
		panic(err)
	}
	fmt.Println(nounPhrases.Append(nil, []string{"DET", "ADJ", "NOUN", "VERB", "PROPN", "PROPN"}))
	// Output: [{NP 1 3} {NP 4 6}]
}

func TestPatterns(t *testing.T) {
	tags := strings.Fields("PRP$ JJ NN NNS , PRP VBD -LRB- ( NNP .")
	for pattern, want := range map[string]string{
		"NN":            "[{X 2 3}]",
		"JJ* NN.*+":     "[{X 1 4} {X 9 10}]",
		"PRP$ JJ?":      "[{X 0 2}]",
		"PRP":           "[{X 5 6}]",
		"JJ|JJ NN":      "[{X 1 3}]",
		"JJ*":           "[{X 1 2}]",
		"NN.*{2}":       "[{X 2 4}]",
		". | ,":         "[{X 4 5} {X 10 11}]",
		`-LRB- \( .*`:   "[{X 7 10}]",
		"<PRP><VB[DN]>": "[{X 5 7}]",
		"NOUN+":         "there is no such tag as NOUN",
		"(NN":           `missing closing ) in "(NN"`,
		"NN++":          `invalid nested repetition operator in "NN++"`,
		"<[>":           `missing closing ] in "<[>"`,
		" ":             `the pattern " " has no tag`,
	} {
		p, err := spans.Compile("X", pattern, tags)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(p.Append(nil, append(tags, "other")))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}
