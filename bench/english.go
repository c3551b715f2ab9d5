package main

import (
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/models/en/names"
)

// The columns that spacy_peer.py writes.
const (
	spacyUPOS = iota
	spacyXPOS
	spacyLemma
	spacyName
)

func (b *bench) englishAccuracy() {
	heading("The built-in English models", "test", "hmmtag", "spaCy")
	for _, c := range []struct{ name, file string }{{"GUM dev", "en_gum/dev.conllu"}, {"EWT test", "en_ewt/test.conllu"}} {
		path, gold := b.corpus(c.file), b.labelled(c.file, "upos", "xpos")
		labels := sync.OnceValue(func() [][]string { return b.spacyLabels(gold) })
		peer := func(layer string, column int) func() float64 {
			return func() float64 { return agreement(gold, layer, labels()[column]) }
		}
		b.figure(c.name+", UPOS", b.score("accuracy", path), peer("upos", spacyUPOS))
		b.figure(c.name+", XPOS", b.score("accuracy", "--column", "xpos", path), peer("xpos", spacyXPOS))
		b.figure(c.name+", lemmas", b.score("lemma_accuracy", path), peer("lemma", spacyLemma))
	}
	for _, c := range []struct{ name, file string }{{"web text", "en_names/ewt.test.tsv"}, {"Wikipedia", "en_names/wiki.test.tsv"}} {
		gold := b.labelled(c.file)
		var ours []string
		for _, s := range gold {
			ours = names.Tagger().AppendTags(ours, forms(s))
		}
		b.figure("PER, ORG and LOC in "+c.name+", F1", namesF1(gold, ours), func() float64 { return namesF1(gold, b.spacyLabels(gold)[spacyName]) })
	}
	test := b.corpus("en_ewt/test.conllu")
	b.figure("EWT test, expected calibration error", b.score("calibration_error", "--calibration", test), nil)
	b.figure("EWT test as raw sentences, word F1", b.score("f1", "--raw-lines", test), nil)
	b.figure("EWT test as raw paragraphs, sentence F1", b.score("Sentences", "--raw", test), nil)
}

// spacyLabels returns the labels of all tokens, by column.
func (b *bench) spacyLabels(gold []*corpus.Sentence) [][]string {
	run(b.python, b.script("spacy_peer.py"), "label", export(b.temp("input"), corpus.Tokens, gold), b.output())
	columns := make([][]string, spacyName+1)
	for line := range strings.Lines(string(read(b.output()))) {
		for i, label := range strings.Split(strings.TrimSuffix(line, "\n"), "\t") {
			columns[i] = append(columns[i], label)
		}
	}
	return columns
}

// agreement returns the percentage of a layer's values that the labels have too.
func agreement(gold []*corpus.Sentence, layer string, labels []string) float64 {
	right, all := 0, 0
	for _, s := range gold {
		for i, value := range s.Layer(layer) {
			if value != "" && value != "_" {
				all++
			}
			if value == labels[i] {
				right++
			}
		}
		labels = labels[len(s.Tokens):]
	}
	expect(len(labels) == 0, "%d labels too many", len(labels))
	return 100 * float64(right) / float64(all)
}

// namesF1 scores the three types that all corpora and models have.
func namesF1(gold []*corpus.Sentence, labels []string) float64 {
	spansOf := func(labels []string) []spans.Span {
		return slices.DeleteFunc(spans.Append(nil, labels), func(s spans.Span) bool { return s.Type != "PER" && s.Type != "ORG" && s.Type != "LOC" })
	}
	right, all := 0, 0
	for _, s := range gold {
		wanted, found := spansOf(s.Layer(s.Columns[0])), spansOf(labels[:len(s.Tokens)])
		labels = labels[len(s.Tokens):]
		all += len(wanted) + len(found)
		for _, span := range found {
			if slices.Contains(wanted, span) {
				right++
			}
		}
	}
	return 200 * float64(right) / float64(all)
}
