package tagger

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
)

func english(t testing.TB) *Tagger {
	return mustTrain(t, file("train.conllu"), Options{Language: "English"})
}

func TestSmallestCorpus(t *testing.T) {
	tagger := mustTrain(t, text("", "a/X"), Options{})
	wantTags(t, tagger, "a b", "X X")
	if got := tagger.Tag(nil); len(got) != 0 {
		t.Errorf("no words gave %v", got)
	}
	if got := tagger.Tag([]string{"", "\xff"}); !slices.Equal(got, []string{"X", "X"}) {
		t.Errorf("odd words gave %v", got)
	}
}

func TestUnknownWordsLeaveKnownOnesRight(t *testing.T) {
	got := english(t).Tag(strings.Fields("the zorbly dog followed us ."))
	if got = slices.Delete(got, 1, 2); strings.Join(got, " ") != "DET NOUN VERB PRON PUNCT" {
		t.Errorf("got %v", got)
	}
}

func TestSpellingsOfOneWord(t *testing.T) {
	tagger := mustTrain(t, text(corpus.Tabular, "10 000\tNUM\ncafé\tNOUN\nn't\tPART\nA1\tSYM\n"), Options{})
	for _, word := range []string{"10 000", "10\u00a0000", "cafe\u0301", "n’t", "Ａ１"} {
		if !tagger.Knows(word) {
			t.Errorf("%q is unknown", word)
		}
	}
}

func TestColumns(t *testing.T) {
	tagger := english(t)
	wantTags(t, must(tagger.With(Settings{Columns: corpus.Columns{"xpos", "upos"}})), "the dog", "DT\tDET NN\tNOUN")
	if _, err := tagger.With(Settings{Columns: corpus.Columns{"feats"}}); err == nil {
		t.Error("a column that the model lacks was accepted")
	}
}

func TestTagTextOffsets(t *testing.T) {
	const text = "  Café cat\nsleeps. He doesn’t!\n\ngo\u2028now\u00a0ok"
	var sentences []string
	for _, s := range slices.Collect(english(t).TagText(text)) {
		sentences = append(sentences, strings.Join(formsOf(s), " "))
		for _, token := range s.Tokens {
			if text[token.Start:token.End] != token.Form || s.Slice(token.Start, token.End) != token.Form || token.Tag == "" {
				t.Errorf("token %+v", token)
			}
		}
		if s.CharOffset != len([]rune(text[:s.Offset])) {
			t.Errorf("%q starts at character %d", s.Text, s.CharOffset)
		}
	}
	if got := strings.Join(sentences, "|"); got != "Café cat sleeps .|He does n’t !|go now ok" {
		t.Errorf("got %s", got)
	}
}

func TestResultsNeverDependOnWhatWentBefore(t *testing.T) {
	sentences := language(2, 50)
	tagger := mustTrain(t, corpus.SourceOf(language(1, 30)...), Options{})
	var want [][]string
	for _, s := range sentences {
		want = append(want, must(Load(bytes.NewReader(saved(tagger)))).Tag(formsOf(s)))
	}
	var all sync.WaitGroup
	for worker := range 64 {
		all.Go(func() {
			for i, s := range sentences {
				for n := range 30 { // enough new words to overfill the cache
					tagger.Tag([]string{strconv.Itoa(worker<<20 | i<<10 | n)})
				}
				if got := tagger.Tag(formsOf(s)); !slices.Equal(got, want[i]) {
					t.Errorf("got %v, want %v", got, want[i])
				}
			}
		})
	}
	all.Wait()
}

func TestEndlessSentence(t *testing.T) {
	words := slices.Repeat([]string{"the", "zorb"}, 3*model.LongestSentence/2+1)
	tagger := must(english(t).With(Settings{Confidence: true, NBest: 3}))
	s := corpus.NewSentence(words, nil)
	if err := tagger.Annotate(s); err != nil || !slices.Equal(tagsOf(s), tagger.Tag(words)) || len(s.Confidence) != len(words) || len(s.Paths[2].Tags) != len(words) {
		t.Errorf("the pieces do not add up: %v", err)
	}
}

func TestConfidenceIsTheSumOverPaths(t *testing.T) {
	tagger := must(mustTrain(t, corpus.SourceOf(language(1, 15)...), Options{}).With(Settings{Exact: true, Confidence: true, NBest: MaxNBest}))
	for _, s := range language(2, 10) {
		s.Tokens = s.Tokens[:3]
		if err := tagger.Annotate(s); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(s.Paths[0].Tags, tagsOf(s)) {
			t.Errorf("the first path is %v, not %v", s.Paths[0].Tags, tagsOf(s))
		}
		for i, c := range s.Confidence {
			for _, a := range append(c.Alternatives, corpus.Alternative{Tag: s.Tokens[i].Tag, Probability: c.Probability}) {
				sum := 0.0
				for _, path := range s.Paths {
					if path.Tags[i] == a.Tag {
						sum += path.Probability
					}
				}
				if math.Abs(sum-a.Probability) > 3e-3 || c.Unknown == tagger.Knows(s.Tokens[i].Form) {
					t.Errorf("%+v, but the paths with %s add up to %v", c, a.Tag, sum)
				}
			}
		}
	}
}

func TestKeepTags(t *testing.T) {
	tagger := must(english(t).With(Settings{KeepTags: true, Columns: corpus.Columns{"upos", "xpos"}}))
	s := corpus.NewSentence(strings.Fields("the dog sleeps . ."), []string{"", "VERB\t_", "_\tNNS", "PUNCT\tZZ"})
	if err := tagger.Annotate(s); err != nil {
		t.Fatal(err)
	}
	if got := tagsOf(s); got[0] != "DET\tDT" || !strings.HasPrefix(got[1], "VERB\tVB") || got[2] != "NOUN\tNNS" || got[3] != "PUNCT\tZZ" {
		t.Errorf("got %q", got)
	}
	var fault *corpus.ParseError
	if err := tagger.Annotate(corpus.NewSentence([]string{"a"}, []string{"NOPE"})); !errors.As(err, &fault) {
		t.Errorf("an unknown tag gave %v", err)
	}
}

func TestExplanationFollowsTheBestPath(t *testing.T) {
	tagger, words := english(t), strings.Fields("They work in the zorbs .")
	tags := tagger.Tag(words)
	for i, choices := range tagger.Explain(words) {
		chosen := choices[slices.IndexFunc(choices, func(c Choice) bool { return c.Chosen })]
		if !strings.HasPrefix(chosen.State, tags[i]+"+") {
			t.Errorf("%s is %s, but explained as %+v", words[i], tags[i], chosen)
		}
	}
	if word := must(tagger.Word("zorbed")); word.Known || word.Tags[0].Tag != "VERB" || !slices.ContainsFunc(word.Clues, func(c Clue) bool { return c.Feature == `ends in "ed"` && c.Tag == "VERB" }) {
		t.Errorf("got %+v", word)
	}
}
