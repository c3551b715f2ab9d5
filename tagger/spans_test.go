package tagger

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

func TestSchemesAreRecognisedAndKept(t *testing.T) {
	for _, c := range []struct {
		corpus, want string
		scheme       spans.Scheme
		repaired     int
	}{
		{"a/B-X b/I-X c/B-X d/O e/B-Y\nd/O e/I-Y d/O e/B-Y", "B-X I-X B-X O B-Y", spans.BIO, 1},
		{"a/I-X b/I-X c/B-X d/O e/I-Y", "I-X I-X B-X O I-Y", spans.IOB1, 0},
		{"a/B-X b/E-X c/S-X d/O e/S-Y", "B-X E-X S-X O S-Y", spans.BIOES, 0},
		{"a/B b/I c/VERB d/O e/B", "B I VERB O B", "", 0},
	} {
		tagger := mustTrain(t, text("", c.corpus), Options{})
		if wantTags(t, tagger, "a b c d e", c.want); tagger.Info().Scheme != c.scheme || tagger.Info().Repaired != c.repaired {
			t.Errorf("%s: got %+v", c.corpus, tagger.Info())
		}
	}
	if _, err := Train(t.Context(), text("", "a\tB-X\nb\tO\nc\tB-X\nd\tPER\n"), Options{}); err == nil || !strings.Contains(err.Error(), `corpus:4: found the label "PER"`) {
		t.Errorf("a stray label gave %v", err)
	}
}

func TestOnlyWellFormedSpansAreDecoded(t *testing.T) {
	// Every "in" is inside a span, and nothing is ever outside one in the second corpus.
	for _, labelled := range []string{strings.Repeat("out/O open/B-X in/I-X in/I-X out/O solo/B-Y\n", 200), "open/B-X in/I-X in/I-X"} {
		lexicon := must(NewLexicon([]Entry{{Word: "listed", Tags: []string{"I-X"}}, {Word: "solo", Tags: []string{"Y"}}}))
		tagger := must(mustTrain(t, text("", labelled), Options{}).With(Settings{Lexicon: lexicon, NBest: 3}))
		r, words := rand.New(rand.NewPCG(1, 1)), strings.Fields("out open in solo Zorb 12 listed")
		for range 300 {
			sentence := make([]string, 1+r.IntN(5))
			for i := range sentence {
				sentence[i] = words[r.IntN(len(words))]
			}
			s := corpus.NewSentence(sentence, nil)
			if err := tagger.Annotate(s); err != nil {
				t.Fatal(sentence, err)
			}
			for _, path := range append(s.Paths, corpus.Path{Tags: tagsOf(s)}) {
				if !slices.Equal(spans.BIO.AppendLabels(nil, spans.Append(nil, path.Tags), len(sentence)), path.Tags) {
					t.Fatalf("%v gave %v", sentence, path.Tags)
				}
			}
		}
	}
}

func TestKeptSpanLabelsForceTheirNeighbours(t *testing.T) {
	tagger := must(mustTrain(t, file("names.tsv"), Options{}).With(Settings{KeepTags: true}))
	s := corpus.NewSentence([]string{"in", "."}, []string{"", "I-PER"})
	if err := tagger.Annotate(s); err != nil || !slices.Equal(s.Spans, []spans.Span{{Type: "PER", End: 2}}) {
		t.Errorf("got %v, %v", s.Spans, err)
	}
	if err := tagger.Annotate(corpus.NewSentence([]string{"in", "."}, []string{"O", "I-PER"})); err == nil {
		t.Error("O before I-PER was kept")
	}
}
