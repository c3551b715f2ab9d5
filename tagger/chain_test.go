package tagger

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

func names(t testing.TB) *Tagger { return mustTrain(t, file("names.tsv"), Options{}) }

func firstSentence(t *Tagger, text string) *corpus.Sentence {
	return slices.Collect(t.TagText(text))[0]
}

func wantLayer(t *testing.T, s *corpus.Sentence, name, want string) {
	t.Helper()
	if got := strings.Join(s.Layer(name), " "); got != want {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
}

func TestEachModelOfAChainAddsItsLayers(t *testing.T) {
	chain := Chain(english(t), names(t), names(t))
	s := firstSentence(chain, "Maria flew to New York.")
	wantLayer(t, s, "upos", strings.Join(english(t).Tag(formsOf(s)), " "))
	wantLayer(t, s, "ner", "B-PER O O B-LOC I-LOC O")
	wantLayer(t, s, "ner2", "B-PER O O B-LOC I-LOC O")
	if s.Layer("xpos")[0] != "NNP" || s.Tokens[0].Tag != "PROPN" || len(s.Spans) != 4 || s.Spans[1].Type != "PER" || s.Layer("stem") != nil {
		t.Errorf("got %+v", s)
	}
	if err := chain.Save(io.Discard); !errors.Is(err, ErrChain) {
		t.Errorf("saving a chain: %v", err)
	}
}

func TestATagShowsAnyLayers(t *testing.T) {
	chain := must(Chain(english(t), names(t)).With(Settings{Columns: corpus.Columns{"stem", "ner", "upos"}, NBest: 2, Layers: []string{}}))
	wantTags(t, chain, "Maria sleeps", "maria\tB-PER\tPROPN sleep\tO\tVERB")
	if s := firstSentence(chain, "Maria sleeps"); !slices.Equal(s.Paths[0].Tags, tagsOf(s)) || len(s.Layers) > 0 {
		t.Errorf("got %+v", s)
	}
	if _, err := chain.With(Settings{Layers: []string{"nope"}}); !errors.As(err, new(*ColumnError)) {
		t.Errorf("an unknown layer: %v", err)
	}
}

func TestResultsShareNothingWithTheTagger(t *testing.T) {
	tagger := english(t)
	firstSentence(tagger, "The dog sleeps.").Columns[0] = "changed"
	s := corpus.NewSentence([]string{"dog"}, nil)
	must(0, tagger.Annotate(s))
	s.Columns[0] = "changed"
	if got := firstSentence(tagger, "The dog sleeps.").Columns[0]; got != "upos" || tagger.Info().Columns[0] != "upos" {
		t.Errorf("the column is now %s", got)
	}
}

func TestLemmasAreLearntAndKept(t *testing.T) {
	tagger := mustTrain(t, text("", "word\ttag\tlemma\nCats\tN\tcat\nwalked\tV\twalk\n\ndogs\tN\tdog\ntalked\tV\ttalk\n"), Options{})
	wantLayer(t, firstSentence(tagger, "Boats jumped"), "lemma", "boat jump")
	s := corpus.NewSentence([]string{"dogs", "walked"}, nil)
	s.Tokens[0].Lemma = "mine"
	must(0, tagger.Annotate(s))
	wantLayer(t, s, "lemma", "mine walk")
	if word := must(tagger.Word("dogs")); word.Tags[0].Lemma != "dog" {
		t.Errorf("got %+v", word)
	}
}

// chunks has the columns word, part of speech and label. Only the next part of speech tells the label.
func chunks(seed uint64, n int) string {
	r := rand.New(rand.NewPCG(seed, 0))
	var rows strings.Builder
	for range n {
		i := r.IntN(2)
		fmt.Fprintf(&rows, "it\tPRON\t%s\n%s\t%s\tO\n\n", []string{"B-X", "B-Y"}[i], nonsense(r, 3), []string{"VERB", "NOUN"}[i])
	}
	return rows.String()
}

func TestFeaturesComeFromTheInput(t *testing.T) {
	tagger := mustTrain(t, text("", chunks(1, 300)), Options{Features: corpus.Columns{"2"}})
	tagger = mustTrain(t, text("", chunks(2, 10)), Options{Update: tagger})
	for s, err := range text("", chunks(3, 30)) {
		want := tagsOf(must(s, err))
		if err := tagger.Annotate(s); err != nil || !slices.Equal(tagsOf(s), want) {
			t.Fatalf("got %v, %v; want %v", tagsOf(s), err, want)
		}
	}
	if err := tagger.Annotate(corpus.NewSentence([]string{"it"}, nil)); !errors.Is(err, ErrFeature) || !strings.Contains(err.Error(), "column 2") {
		t.Errorf("without the feature: %v", err)
	}
	for _, column := range []string{"3", "7"} {
		if _, err := Train(t.Context(), text("", chunks(1, 9)), Options{Features: corpus.Columns{column}}); err == nil {
			t.Errorf("column %s was taken as a feature", column)
		}
	}
}

func TestFeaturesComeFromAnEarlierModel(t *testing.T) {
	first := mustTrain(t, text("", "it/PRON runs/VERB\nit/PRON dog/NOUN"), Options{})
	chain := Chain(first, mustTrain(t, text("", chunks(1, 300)), Options{Features: corpus.Columns{"2"}}))
	wantLayer(t, firstSentence(chain, "it runs"), "ner", "B-X O")
	wantLayer(t, firstSentence(chain, "it dog"), "ner", "B-Y O")
}

func spansOf(s *corpus.Sentence) (found []string) {
	for _, span := range s.Spans {
		found = append(found, span.Type+" "+s.Slice(s.Tokens[span.Start].Start, s.Tokens[span.End-1].End))
	}
	return found
}

func TestGazetteers(t *testing.T) {
	entries := []Entry{{Word: "the old mill", Tags: []string{"LOC"}}, {Word: "Zorb's End", Tags: []string{"PER"}}, {Word: "York", Tags: []string{"PER"}}}
	listed := Settings{Lexicon: must(NewLexicon(entries))}
	repeated := corpus.SourceOf(slices.Repeat(collect(file("names.tsv")), 20)...)
	plain := mustTrain(t, repeated, Options{})
	for name, tagger := range map[string]*Tagger{
		"in tagging":  must(Chain(english(t), plain).With(listed)),
		"in training": Chain(english(t), mustTrain(t, repeated, Options{Lexicon: entries})),
	} {
		s := firstSentence(tagger, "Zorb's End flew to the old mill in New York.")
		if got := strings.Join(spansOf(s), ", "); got != "PER Zorb's End, LOC the old mill, LOC New York" || len(s.Tokens) < 11 {
			t.Errorf("%s: got %s in %q", name, got, formsOf(s))
		}
	}
}

func TestACorpusOverrulesItsGazetteer(t *testing.T) {
	tagger := mustTrain(t, text("", "Ann/B-PER flew/O to/O Rome/B-LOC"), Options{Lexicon: []Entry{{Word: "flew", Tags: []string{"LOC"}}}})
	wantTags(t, tagger, "Ann flew to Rome", "B-PER O O B-LOC")
}

func TestACharacterARow(t *testing.T) {
	tagger := mustTrain(t, text("", "王 B-N\n小 M-N\n明 E-N\n来 O\n了 O\n。 O\n"), Options{})
	sentences := slices.Collect(tagger.TagText("王小明来了。 王小明来了12"))
	if len(sentences) != 2 || len(sentences[1].Tokens) != 7 || tagger.Info().Scheme != spans.BMES {
		t.Fatalf("got %d sentences, %+v", len(sentences), tagger.Info())
	}
	wantLayer(t, sentences[0], "tag", "B-N M-N E-N O O O")
}

func TestAbbreviationsOfListsAndText(t *testing.T) {
	const sentence = "We met Zorb. Smith here."
	entries := []Entry{{Word: "Zorb."}}
	unlabelled := text(corpus.Text, strings.Repeat("They sell a qz. of milk and the bread to us in the morning. ", 40))
	for name, c := range map[string]struct {
		tagger    *Tagger
		text      string
		sentences int
	}{
		"none":       {english(t), sentence, 2},
		"tagging":    {must(english(t).With(Settings{Lexicon: must(NewLexicon(entries))})), sentence, 1},
		"training":   {mustTrain(t, file("train.conllu"), Options{Lexicon: entries}), sentence, 1},
		"no text":    {english(t), "We met the qz. Smith here.", 2},
		"plain text": {mustTrain(t, file("train.conllu"), Options{Unlabelled: unlabelled}), "We met the qz. Smith here.", 1},
	} {
		if got := len(slices.Collect(c.tagger.TagText(c.text))); got != c.sentences {
			t.Errorf("%s: %d sentences, want %d", name, got, c.sentences)
		}
	}
}
