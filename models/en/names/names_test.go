package names

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger"
)

func Example() {
	const text = "Maria Lopez joined Siemens in Lisbon on Monday."
	for s := range Tagger().TagText(text) {
		for _, span := range s.Spans {
			fmt.Println(span.Type, text[s.Tokens[span.Start].Start:s.Tokens[span.End-1].End])
		}
	}
	// Output:
	// PER Maria Lopez
	// ORG Siemens
	// LOC Lisbon
	// DATE Monday
}

func TestSpans(t *testing.T) {
	for text, want := range map[string]string{
		"She thanked the United Nations for Peter Novak's help.": "ORG United Nations; PER Peter Novak",
		"The shares rose $1.20, or 3 percent, by 4 p.m. today.":  "MONEY $1.20; PERCENT 3 percent; TIME 4 p.m.; DATE today",
		"It costs $2.69, said Sen. Ann Cole.":                    "MONEY $2.69; PER Ann Cole",
		"He speaks Italian.":                                     "MISC Italian",
		"I love #Berlin and #SundayFunday":                       "",
	} {
		var got []string
		for s := range Tagger().TagText(text) {
			for _, span := range s.Spans {
				got = append(got, span.Type+" "+text[s.Tokens[span.Start].Start:s.Tokens[span.End-1].End])
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestModelIsWholeAndSmall(t *testing.T) {
	if _, err := tagger.Load(strings.NewReader(data)); err != nil || len(data) > 15e6 {
		t.Errorf("%d bytes: %v", len(data), err)
	}
}
