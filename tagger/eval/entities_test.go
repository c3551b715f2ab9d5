package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

func corpusOf(name, text string) corpus.Source {
	return func(yield func(*corpus.Sentence, error) bool) {
		corpus.Reader{}.Sentences(name, strings.NewReader(text))(yield)
	}
}

func TestMistakesAreWholeEntities(t *testing.T) {
	gold := "Ada/B-PER King/I-PER met/O Bo/B-PER in/O New/B-LOC York/I-LOC and/O Rome/B-LOC Oslo/B-LOC on/O Monday/O ./O Al/B-PER\n"
	predicted := "Ada/B-PER King/O met/O Bo/O in/O New/B-ORG York/I-ORG and/O Rome/B-LOC Oslo/I-LOC on/O Monday/B-PER ./O Al/B-PER\n"
	var got []string
	report, err := eval.Compare(t.Context(), corpusOf("g", gold), corpusOf("p", predicted), eval.Options{Detail: true, OnMistake: func(m eval.Mistake) error {
		got = append(got, fmt.Sprint(m.Kind, " ", m.Word, ": ", m.Gold, " > ", m.Predicted))
		return nil
	}})
	want := []string{
		"boundary Ada King: PER: Ada King > PER: Ada", "missed Bo: PER > O", "type New York: LOC > ORG",
		"boundary Rome: LOC: Rome > LOC: Rome Oslo", "boundary Oslo: LOC: Oslo > LOC: Rome Oslo", "spurious Monday: O > PER",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q and %v, want %q", got, err, want)
	}
	var page strings.Builder
	if err := report.WriteHTML(&page, "t"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Wrong boundary: 3", "Missed: 1", "<mark>New York</mark>"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestStrictRulesFollowTheGoldScheme(t *testing.T) {
	for scheme, labels := range map[string][2]string{
		"BILOU": {"a/B-X b/L-X c/U-X", "a/B-X b/I-X c/U-X"},
		"BMES":  {"a/B-X b/M-X c/E-X d/S-X", "a/M-X b/M-X c/E-X d/S-X"},
	} {
		r, err := eval.Compare(t.Context(), corpusOf("g", labels[0]), corpusOf("p", labels[1]), eval.Options{Strict: true})
		if err != nil {
			t.Fatal(err)
		}
		if recall, _ := r.Score(eval.Recall); r.SpanRules != "strict "+scheme || recall.Value != 0.5 {
			t.Errorf("%s: a recall of %v by %s rules, want 0.5", scheme, recall.Value, r.SpanRules)
		}
	}
}

func TestTokensAndLemmasAreAlignedAsTheOfficialScorerHasIt(t *testing.T) {
	row := func(id, form, lemma string) string {
		return id + "\t" + form + "\t" + lemma + "\tX\t_\t_\t_\t_\t_\t_\n"
	}
	gold := row("1-2", "cannot", "_") + row("1", "can", "can") + row("2", "not", "_") + row("3", "went", "go")
	predicted := row("1", "can", "can") + row("2", "not", "not") + row("3", "went", "went")
	r, err := eval.Compare(t.Context(), corpusOf("g", gold), corpusOf("p", predicted), eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range r.Alignment {
		got = append(got, fmt.Sprintf("%s %.0f", row.Name, 100*row.F1))
	}
	if want := []string{"Tokens 40", "Sentences 100", "Words 100", "UPOS+XPOS 100", "Lemmas 67"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if lemmas, _ := r.Score(eval.LemmaAccuracy); lemmas.Value != 0.5 {
		t.Errorf("the lemma accuracy is %v, want 0.5", lemmas.Value)
	}
}

func TestZeroOptionsScoreATreebank(t *testing.T) {
	treebank := corpus.Reader{}.Files("../../testdata/train.conllu")
	model, err := tagger.Train(t.Context(), treebank, tagger.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := eval.Evaluate(t.Context(), model, treebank, eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if accuracy, _ := r.Score(eval.Accuracy); r.Column != "upos" || accuracy.Value < 0.95 {
		t.Errorf("an accuracy of %v on the column %s", accuracy.Value, r.Column)
	}
}

func TestANilSourceIsAnError(t *testing.T) {
	gold := corpus.SourceOf(corpus.NewSentence([]string{"a"}, []string{"X"}))
	model, err := tagger.Train(t.Context(), gold, tagger.Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, noGold := eval.Evaluate(t.Context(), model, nil, eval.Options{})
	_, noBlocks := eval.EvaluateBlocks(t.Context(), model, nil, eval.Options{})
	_, noPrediction := eval.Compare(t.Context(), gold, nil, eval.Options{})
	_, noCorpus := eval.CrossValidate(t.Context(), nil, 2, nil, eval.Options{})
	if noGold == nil || noBlocks == nil || noPrediction == nil || noCorpus == nil {
		t.Errorf("got %v; %v; %v; %v", noGold, noBlocks, noPrediction, noCorpus)
	}
}
