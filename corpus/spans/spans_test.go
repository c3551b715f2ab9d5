package spans_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus/spans"
)

func Example() {
	found := spans.Append(nil, []string{"I-PER", "I-PER", "O", "B-LOC"})
	fmt.Println(found, spans.BIOES.AppendLabels(nil, found, 4))
	// Output: [{PER 0 2} {LOC 3 4}] [B-PER E-PER O S-LOC]
}

func TestLenientRules(t *testing.T) {
	for labels, want := range map[string]string{
		"O I-X I-Y":       "[{X 1 2} {Y 2 3}]",
		"B-X B-X I-X":     "[{X 0 1} {X 1 3}]",
		"B-X E-X I-X":     "[{X 0 2} {X 2 3}]",
		"S-X E-X":         "[{X 0 1} {X 1 2}]",
		"B-X M-X L-X U-X": "[{X 0 3} {X 3 4}]",
		"B I VERB B-":     "[]",
		"B-A-B I-A-B O":   "[{A-B 0 2}]",
	} {
		if got := fmt.Sprint(spans.Append(nil, strings.Fields(labels))); got != want {
			t.Errorf("%s: got %s, want %s", labels, got, want)
		}
	}
}

func TestEverySchemeKeepsTheSpans(t *testing.T) {
	r, choices := rand.New(rand.NewPCG(1, 2)), strings.Fields("O B-X I-X E-X S-X B-Y I-Y")
	for range 500 {
		labels := make([]string, r.IntN(8))
		for i := range labels {
			labels[i] = choices[r.IntN(len(choices))]
		}
		want := spans.Append(nil, labels)
		for _, scheme := range spans.Schemes {
			if got := spans.Append(nil, scheme.AppendLabels(nil, want, len(labels))); !slices.Equal(got, want) {
				t.Fatalf("%v in %s: got %v, want %v", labels, scheme, got, want)
			}
		}
	}
}
