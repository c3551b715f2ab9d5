package eval

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

func labelled(labels string) corpus.Source {
	tags := strings.Fields(labels)
	return corpus.SourceOf(corpus.NewSentence(slices.Repeat([]string{"w"}, len(tags)), tags))
}

func TestSpanRules(t *testing.T) {
	for _, c := range []struct {
		gold, predicted string
		strict          bool
		rules           string
		f1              float64
	}{
		{"B-X I-X", "I-X I-X", false, "conlleval", 1},
		{"B-X I-X", "I-X I-X", true, "strict BIO", 0},
		{"B-X I-X O B-Y", "B-X I-Y O B-Y", false, "conlleval", 0.4},
		{"B-X I-X O B-Y", "B-X I-Y O B-Y", true, "strict BIO", 0.5},
		{"B-X E-X S-Y", "B-X I-X S-Y", false, "conlleval", 1},
		{"B-X E-X S-Y", "B-X I-X S-Y", true, "strict BIOES", 2.0 / 3},
		{"I-X B-X O I-Y", "I-X B-X O B-Y", true, "strict IOB1", 0.8},
		{"O O", "B-X O", false, "conlleval", 0},
		{"VERB B", "VERB B", false, "", 0},
		{"B I O", "B I O", false, "", 0},
		{"B-X VERB", "B-X VERB", false, "", 0},
	} {
		r := must(Compare(t.Context(), labelled(c.gold), labelled(c.predicted), Options{Strict: c.strict}))
		if f1, ok := r.Score(F1); r.SpanRules != c.rules || ok != (c.rules != "") || f1.Value != c.f1 {
			t.Errorf("%+v: got %v by the rules %q", c, f1, r.SpanRules)
		}
	}
}

// A strict span is any range whose labels are just what the scheme would write.
func TestStrictAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scheme, alphabet := spans.BIO, strings.Fields("O B-X I-X B-Y I-Y")
		if rapid.Bool().Draw(t, "BIOES") {
			scheme, alphabet = spans.BIOES, append(alphabet, "E-X", "S-X", "E-Y", "S-Y")
		}
		labels := rapid.SliceOfN(rapid.SampledFrom(alphabet), 1, 10).Draw(t, "labels")
		var want []extent
		for start, label := range labels {
			_, typ := spans.Split(label)
			for end := start + 1; typ != "" && end <= len(labels); end++ {
				written := scheme.AppendLabels(nil, []spans.Span{{Type: typ, End: end - start}}, end-start)
				if goesOn := scheme == spans.BIO && end < len(labels) && labels[end] == "I-"+typ; !goesOn && slices.Equal(written, labels[start:end]) {
					want = append(want, extent{start, end, typ})
				}
			}
		}
		if got := (&reading{scheme: scheme}).read(nil, labels, nil); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSpansOverOtherWords(t *testing.T) {
	r := must(Compare(t.Context(), read("New/B-L York/I-L is/O big/B-Q"), read("NewYork/B-L\nisbig/B-Q"), Options{}))
	wantScores(t, r, map[Metric]float64{Precision: 0.5, Recall: 0.5})
}
