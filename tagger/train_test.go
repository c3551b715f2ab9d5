package tagger

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func TestUpdateEqualsTrainingOnBoth(t *testing.T) {
	for name, task := range map[string]Task{"train.conllu": Tag, "names.tsv": Tag, "segmented.txt": SegmentAndTag} {
		all := slices.Repeat(collect(file(name)), 30) // enough for words to own states
		for _, cut := range []int{2, len(all) * 2 / 3} {
			first := mustTrain(t, corpus.SourceOf(all[:cut]...), Options{Task: task, Language: "en"})
			updated := mustTrain(t, corpus.SourceOf(all[cut:]...), Options{Update: first})
			if !bytes.Equal(saved(updated), saved(mustTrain(t, corpus.SourceOf(all...), Options{Task: task, Language: "en"}))) {
				t.Errorf("%s, cut at %d: the models differ", name, cut)
			}
		}
	}
}

func TestUpdateFillsInAMissingColumn(t *testing.T) {
	updated := mustTrain(t, text("", strings.Repeat("They/PRON zorb/VERB the/DET wug/NOUN pff/NEW ./PUNCT\n", 3)), Options{Update: english(t)})
	got := must(updated.With(Settings{Columns: corpus.Columns{"upos", "xpos"}})).Tag(strings.Fields("They zorb the wug pff ."))
	if !strings.HasPrefix(got[1], "VERB\tVB") || !strings.HasPrefix(got[3], "NOUN\tNN") || got[4] != "NEW\t_" {
		t.Errorf("got %q", got)
	}
}

func TestUpdateFindsTheColumnOfItsTags(t *testing.T) {
	updated := mustTrain(t, text("", strings.Repeat("They/PRP zorb/VBP the/DT wug/JJ ./.\n", 3)), Options{Update: english(t)})
	wantTags(t, updated, "They zorb the wug .", "PRON VERB DET ADJ PUNCT")
}

func TestNoLabelIsLostToTheCheck(t *testing.T) {
	nouns := func(tagger *Tagger) float64 {
		tags := must(tagger.Tags())
		return tags[slices.IndexFunc(tags, func(c TagCount) bool { return c.Tag == "NOUN" })].Count
	}
	// The corpus lacks XPOS, so its labels are partial. The text has no noun.
	old := english(t)
	updated := mustTrain(t, text("", strings.Repeat("the/DET wug/NOUN ./PUNCT\n", 30)), Options{Update: old, Unlabelled: text(corpus.Text, ".")})
	if gain := nouns(updated) - nouns(old); gain < 29.5 || gain > 30.5 {
		t.Errorf("gained %v nouns, want 30", gain)
	}
}

func TestLabelsAreHeldOutWhereverTheyAre(t *testing.T) {
	for name, unlabelled := range map[string]func(int) bool{"every tenth": func(n int) bool { return n%10 != 9 }, "first half": func(n int) bool { return n > 400 }} {
		sentences := language(1, 800)
		for n, s := range sentences {
			if unlabelled(n) {
				sentences[n] = corpus.NewSentence(formsOf(s), nil)
			}
		}
		if report := mustTrain(t, corpus.SourceOf(sentences...), Options{}).Info().BaumWelch; report.HeldOut == 0 {
			t.Errorf("%s labelled: %+v", name, report)
		}
	}
}

func TestWordListKeepsItsSpanScheme(t *testing.T) {
	for _, tags := range [][]string{{"I-PER", "O", "I-LOC"}, {"S-PER", "O", "S-LOC"}, {"B-PER", "O", "B-LOC"}} {
		entries := []Entry{{Word: "Mary", Tags: tags[:1]}, {Word: "saw", Tags: tags[1:2]}, {Word: "York", Tags: tags[2:]}}
		wantTags(t, mustTrain(t, nil, Options{Lexicon: entries, Unlabelled: text(corpus.Text, "Mary saw York")}), "Mary saw York", strings.Join(tags, " "))
	}
}

func TestUnlabelledTextHelpsFewLabelsOnAnyNumberOfCores(t *testing.T) {
	few, test := corpus.SourceOf(language(1, 15)...), language(3, 300)
	o := Options{Unlabelled: corpus.SourceOf(language(2, 5000)...), Workers: 1}
	tagger := mustTrain(t, few, o)
	if before, after := accuracy(mustTrain(t, few, Options{}), test), accuracy(tagger, test); after < before+0.01 {
		t.Errorf("accuracy went from %.3f to %.3f", before, after)
	}
	if o.Workers = 3; !bytes.Equal(saved(mustTrain(t, few, o)), saved(tagger)) {
		t.Error("the number of workers changed the model")
	}
}

func TestMisleadingTextIsRejected(t *testing.T) {
	// The text has the same words, but its nouns and verbs have changed places.
	labelled, dev, misleading := corpus.SourceOf(language(1, 15)...), language(3, 300), language(2, 3000)
	for _, s := range misleading {
		tags, forms := tagsOf(s), formsOf(s)
		for i, tag := range tags {
			if other, swap := map[string]string{"N": "V", "V": "N"}[tag]; swap {
				s.Tokens[i].Form = forms[slices.Index(tags, other)]
			}
		}
	}
	tagger := mustTrain(t, labelled, Options{Unlabelled: corpus.SourceOf(misleading...), Dev: corpus.SourceOf(dev...)})
	if report := tagger.Info().BaumWelch; !report.Rejected || accuracy(tagger, dev) != accuracy(mustTrain(t, labelled, Options{}), dev) {
		t.Errorf("got %+v", report)
	}
}

func TestGapsAreFilledIn(t *testing.T) {
	sentences := language(1, 400)
	for n, s := range sentences {
		for i := range s.Tokens {
			if (n+i)%2 == 0 { // so that no two labels are neighbours
				s.Tokens[i].Tag = ""
			}
		}
	}
	tagger := mustTrain(t, corpus.SourceOf(sentences...), Options{})
	if got := accuracy(tagger, language(2, 200)); got < 0.95 || tagger.Info().TagCounts[0] != 5 {
		t.Errorf("accuracy %.3f with %+v", got, tagger.Info())
	}
}

func TestLearningWithoutLabels(t *testing.T) {
	sentences := language(1, 1500)
	var entries []Entry
	for _, s := range sentences {
		for _, token := range s.Tokens {
			entries = append(entries, Entry{Word: token.Form, Tags: []string{token.Tag}})
		}
	}
	if got := accuracy(mustTrain(t, nil, Options{Lexicon: entries, Unlabelled: corpus.SourceOf(sentences...)}), sentences); got < 0.99 {
		t.Errorf("from a word list: accuracy %.3f", got)
	}
	induced := mustTrain(t, nil, Options{States: 8, Unlabelled: corpus.SourceOf(sentences...)})
	together, best, right, total := map[[2]string]int{}, map[string]int{}, 0, 0
	for _, s := range sentences {
		for i, class := range induced.Tag(formsOf(s)) {
			pair := [2]string{class, s.Tokens[i].Tag}
			if together[pair]++; together[pair] > best[class] {
				best[class]++
				right++
			}
			total++
		}
	}
	if 10*right < 9*total {
		t.Errorf("induced classes: %d of %d right, many to one", right, total)
	}
}

func TestSegmenterLearnsFromRawText(t *testing.T) {
	o := Options{Task: SegmentAndTag, Unlabelled: text(corpus.Text, strings.Repeat("我们喜欢咖啡。他们买了咖啡。\n", 20))}
	if tagger := mustTrain(t, file("segmented.txt"), o); !tagger.Knows("咖啡") {
		t.Errorf("got %v", must(tagger.Segmenter()).Segment("我们喜欢咖啡。"))
	}
}

func TestTrainingRefuses(t *testing.T) {
	some := text("", "a/X b/Y")
	for want, c := range map[string]struct {
		source  corpus.Source
		options Options
	}{
		"no sentences":              {text("", ""), Options{}},
		"is empty throughout":       {text("", "a/_ b/_"), Options{}},
		"text is empty":             {some, Options{Unlabelled: text(corpus.Text, " \n")}},
		"labelled text is empty":    {nil, Options{States: 3, Unlabelled: corpus.SourceOf(corpus.NewSentence(nil, nil))}},
		"none that is empty":        {nil, Options{Unlabelled: some, Lexicon: []Entry{{Word: "a", Tags: []string{""}}}}},
		"hardly has":                {file("names.tsv"), Options{Update: english(t)}},
		"expected text with spaces": {text(corpus.Tokens, "我们在北京学习历史和数学。"), Options{Task: Segment}},
		"takes no labelled":         {some, Options{States: 5, Unlabelled: some}},
		"needs a labelled":          {nil, Options{Unlabelled: some}},
		"word list has no tags":     {nil, Options{Unlabelled: some, Lexicon: []Entry{{Word: "a"}}}},
		"unknown task":              {some, Options{Task: "parse"}},
		"are for Baum-Welch":        {some, Options{Dev: some}},
		"update has the task":       {some, Options{Task: Segment, Update: english(t)}},
		"corpus:1: found raw te":    {text(corpus.Lines, "a b"), Options{}},
	} {
		if _, err := Train(t.Context(), c.source, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, some, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
