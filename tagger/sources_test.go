package tagger

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func collect(source corpus.Source) (all []*corpus.Sentence) {
	for s, err := range source {
		all = append(all, must(s, err))
	}
	return all
}

func named(name, content string) []*corpus.Sentence {
	return collect(corpus.Reader{}.Sentences(name, strings.NewReader(content)))
}

func TestASourceThatCannotStartAgainIsRefused(t *testing.T) {
	rest := language(1, 2000)
	draining := func(yield func(*corpus.Sentence, error) bool) {
		for len(rest) > 0 {
			s := rest[0]
			rest = rest[1:]
			if !yield(s, nil) {
				return
			}
		}
	}
	if _, err := Train(t.Context(), draining, Options{}); !errors.Is(err, ErrOneShot) {
		t.Errorf("got %v", err)
	}
	if _, err := Train(t.Context(), corpus.Reader{}.Sentences("once", strings.NewReader("a/X b/Y")), Options{}); err == nil {
		t.Error("a reader was read twice")
	}
}

func TestEachFileGoesToTheColumnOfItsTags(t *testing.T) {
	treebank, penn := collect(file("train.conllu")), named("penn.tsv", strings.Repeat("They\tPRP\nzorb\tVBP\nthe\tDT\nwug\tNN\n.\t.\n\n", 3))
	both := mustTrain(t, corpus.SourceOf(slices.Concat(treebank, penn)...), Options{})
	wantTags(t, both, "They zorb the wug .", "PRON VERB DET NOUN PUNCT")
	if got, want := both.Info().TagCounts, english(t).Info().TagCounts; !slices.Equal(got, want) {
		t.Errorf("%v tags, want %v", got, want)
	}
	wantTags(t, mustTrain(t, corpus.SourceOf(slices.Concat(penn, treebank)...), Options{}), "the children", "DT NNS")

	chunks := named("four.txt", "They x PRP B-NP\nzorb x VBP B-VP\n")
	if _, err := Train(t.Context(), corpus.SourceOf(slices.Concat(penn, chunks)...), Options{}); !errors.Is(err, ErrOtherTags) || !strings.HasPrefix(err.Error(), "four.txt:1:") {
		t.Errorf("got %v", err)
	}
}

func TestAColumnThatIsNoTagsIsRefused(t *testing.T) {
	for _, content := range []string{"Dogs\tNNS\t2\nbark\tVBP\t0\n", "Dogs\tNNS\t0.91\nbark\tVBP\t0.5\n", "Dogs\tNNS\t120000\nbark\tVBP\t120005\n"} {
		_, err := Train(t.Context(), text("", content), Options{})
		var column *NotTagsError
		if !errors.As(err, &column) || column.Better != "2" {
			t.Errorf("%q: got %v", content, err)
		}
	}
	wantTags(t, mustTrain(t, text("", "Dogs\tNNS\t1\nbark\tVBP\t0\nloud\tRB\t0\n"), Options{}), "Dogs bark", "1 0")
}

func TestTheLimitOnTagsIsExact(t *testing.T) {
	var sentences []*corpus.Sentence
	for n := range MaxTags + 1 {
		sentences = append(sentences, corpus.NewSentence([]string{fmt.Sprint("w", n%50)}, []string{fmt.Sprint("T", n)}))
	}
	if _, err := Train(t.Context(), corpus.SourceOf(sentences...), Options{}); !errors.Is(err, ErrManyTags) {
		t.Errorf("past the limit: %v", err)
	}
	if got := mustTrain(t, corpus.SourceOf(sentences[1:]...), Options{}).Info().TagCounts[0]; got != MaxTags {
		t.Errorf("%d tags", got)
	}
}

func TestMisuseIsAnErrorOrHarmless(t *testing.T) {
	tagger := english(t)
	if err := tagger.Annotate(&corpus.Sentence{Text: "raw text", Raw: corpus.RawLine}); !errors.Is(err, ErrRawText) {
		t.Errorf("raw text: %v", err)
	}
	if _, err := Train(t.Context(), nil, Options{}); !errors.Is(err, ErrOptions) || tagger.MissingTags(nil) != nil {
		t.Errorf("no source: %v", err)
	}
}

func TestAnUnderscoreIsNoLemma(t *testing.T) {
	sentences := named("a.conllu", "1\tDogs\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\t_\t_\tSYM\t_\t_\t_\t_\t_\t_\n\n")
	if mustTrain(t, corpus.SourceOf(sentences...), Options{}).Info().Lemmas {
		t.Error("the model lemmatises")
	}
}
