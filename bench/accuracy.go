package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// score runs eval, and returns in percent one of its scores, or the F1 of a row of its alignment.
func (b *bench) score(key string, args ...string) float64 {
	output := run(append([]string{b.hmmtag, "eval", "--json"}, args...)...)
	var scores map[string]json.RawMessage
	var report struct {
		Alignment []struct {
			Name string
			F1   float64
		}
	}
	must(0, cmp.Or(json.Unmarshal(output, &scores), json.Unmarshal(output, &report)))
	for _, row := range report.Alignment {
		if row.Name == key {
			return 100 * row.F1
		}
	}
	if key == "headline" {
		key = strings.Trim(string(scores[key]), `"`)
	}
	return 100 * number(scores[key])
}

func (b *bench) accuracy() {
	b.taggingAccuracy()
	b.builtInAccuracy()
	b.segmentingAccuracy()
	b.fewLabels()
}

func (b *bench) taggingAccuracy() {
	heading("Tags and spans", "corpus", "hmmtag", "CRFsuite", "training, s", "CRFsuite's, s", "times as fast", "peak MB in training")
	for _, c := range []struct {
		name, train, test, column, language, key string
		crf                                      bool // it would take hours with hundreds of tags
	}{
		{"English EWT, UPOS", "en_ewt/train.conllu", "en_ewt/test.conllu", "upos", "en", "accuracy", true},
		{"English EWT, XPOS", "en_ewt/train.conllu", "en_ewt/test.conllu", "xpos", "en", "accuracy", true},
		{"French Sequoia, UPOS", "fr_sequoia/train.conllu", "fr_sequoia/test.conllu", "upos", "fr", "accuracy", true},
		{"Hungarian Szeged, UPOS", "hu_szeged/train.conllu", "hu_szeged/test.conllu", "upos", "hu", "accuracy", true},
		{"Hungarian Szeged, UPOS+FEATS", "hu_szeged/train.conllu", "hu_szeged/test.conllu", "upos+feats", "hu", "accuracy", false},
		{"Chinese GSD, UPOS", "zh_gsd/train.conllu", "zh_gsd/test.conllu", "upos", "zh", "accuracy", true},
		{"Brown", "brown/train.txt", "brown/test.txt", "tag", "en", "accuracy", false},
		{"Pinyin to characters", "pinyin/train.tsv", "pinyin/test.tsv", "tag", "zh", "accuracy", false},
		{"CoNLL-2000 chunks, F1", "conll2000/train.txt", "conll2000/test.txt", "tag", "en", "f1", true},
		{"CoNLL-2002 Spanish names, F1", "conll2002/esp.train", "conll2002/esp.testb", "tag", "es", "f1", true},
	} {
		train := onOneCore(b.hmmtag, "train", "-o", "-", "--column", c.column, "--language", c.language, b.corpus(c.train))
		seconds := b.seconds(train...)
		_, megabytes := b.usage(train...)
		model := write(b.temp("trained.model"), read(b.output()))
		ours := b.score(c.key, "-m", model, "--column", c.column, b.corpus(c.test))
		if !c.crf {
			row("%s|%.2f||%.2f|||%.0f", c.name, ours, seconds, megabytes)
			continue
		}
		gold := export(b.temp("test.tsv"), corpus.Tabular, b.labelled(c.test, c.column))
		peerSeconds := number(run(onOneCore(b.python, b.script("crfsuite_peer.py"), "accuracy",
			export(b.temp("train.tsv"), corpus.Tabular, b.labelled(c.train, c.column)), gold, b.temp("predicted.tsv"))...))
		peer := b.score(c.key, "--predicted", b.temp("predicted.tsv"), gold)
		row("%s|%.2f|%.2f|%.2f|%.0f|%.0f|%.0f", c.name, ours, peer, seconds, peerSeconds, peerSeconds/seconds, megabytes)
	}
}

func (b *bench) builtInAccuracy() {
	test := b.corpus("en_ewt/test.conllu")
	heading("The built-in English model, and raw text", "measure", "percent")
	row("UPOS|%.2f", b.score("accuracy", test))
	row("UPOS of unknown words|%.2f", b.score("unknown_accuracy", test))
	row("XPOS|%.2f", b.score("accuracy", "--column", "xpos", test))
	row("expected calibration error|%.2f", b.score("calibration_error", "--calibration", test))
	row("raw sentences: word F1|%.2f", b.score("f1", "--raw-lines", test))
	row("raw sentences: UPOS F1|%.2f", b.score("UPOS", "--raw-lines", test))
	row("raw paragraphs: sentence F1|%.2f", b.score("Sentences", "--raw", test))
	french := b.train("--language", "fr", b.corpus("fr_sequoia/train.conllu"))
	row("French Sequoia from running text: word F1|%.2f", b.score("f1", "-m", french, "--raw", b.corpus("fr_sequoia/test.conllu")))
}

func (b *bench) segmentingAccuracy() {
	heading("Segmentation, word F1", "test", "model", "hmmtag", "`@node-rs/jieba`")
	trained := b.train("--task", "segment", b.corpus("zh_gsd/train.simplified.conllu"))
	for _, c := range []struct{ name, test, about, model string }{
		{"GSD, simplified", "zh_gsd/test.simplified.conllu", "trained on GSD, no word list", trained},
		{"GSD, simplified", "zh_gsd/test.simplified.conllu", "built-in", "zh"},
		{"GSD, traditional", "zh_gsd/test.conllu", "built-in", "zh"},
		{"PKU, another standard", "pku/gold.utf8.txt", "built-in", "zh"},
	} {
		gold := export(b.temp("gold.txt"), corpus.Tokens, sentences(corpus.Reader{Content: corpus.Segmented}, b.corpus(c.test)))
		run("node", b.script("jieba_peer.js"), unspaced(b.temp("input"), gold), b.temp("predicted.txt"))
		row("%s|%s|%.2f|%.2f", c.name, c.about, b.score("f1", "-m", c.model, b.corpus(c.test)),
			b.score("f1", "--task", "segment", "--predicted", b.temp("predicted.txt"), gold))
	}
}

func (b *bench) fewLabels() {
	heading("Baum-Welch", "setting", "counts alone", "with Baum-Welch", "seconds on one core")
	all, test := b.labelled("en_ewt/train.conllu", "upos"), b.corpus("en_ewt/test.conllu")
	// compare trains without and with unlabelled text.
	compare := func(name, key, test string, labelled, unlabelled []string) {
		before := b.score(key, "-m", b.train(labelled...), test)
		seconds, _ := b.usage(onOneCore(slices.Concat([]string{b.hmmtag, "train", "-o", b.temp("bw.model")}, labelled, unlabelled)...)...)
		row("%s|%.2f|%.2f|%.1f", name, before, b.score(key, "-m", b.temp("bw.model"), test), seconds)
	}
	asTokens := func(text []*corpus.Sentence) []string {
		return []string{"--unlabeled-from", "tokens", "--unlabeled", export(b.temp("unlabelled"), corpus.Tokens, text)}
	}
	for _, n := range []int{100, 20, 2} {
		compare(fmt.Sprintf("EWT, 1 sentence in %d labelled, the rest as text", n), "accuracy", test,
			[]string{"--language", "en", export(b.temp("few.tsv"), corpus.Tabular, everyNth(all, n, true))}, asTokens(everyNth(all, n, false)))
	}
	compare("all of EWT, and the novels", "accuracy", test,
		[]string{"--language", "en", "--column", "upos", b.corpus("en_ewt/train.conllu")}, []string{"--unlabeled", b.corpus("raw")})
	gsd := b.labelled("zh_gsd/train.simplified.conllu")
	compare("segmenter, 5% of GSD, the rest as text: word F1", "f1", b.corpus("zh_gsd/test.simplified.conllu"),
		[]string{"--task", "segment", export(b.temp("few.txt"), corpus.Tokens, everyNth(gsd, 20, true))}, asTokens(everyNth(gsd, 20, false)))

	pairs := slices.Compact(slices.Sorted(strings.Lines(string(read(export(b.temp("list"), corpus.Tabular, all))))))
	for _, c := range [][]string{
		{"EWT's word-to-tags list and text, scored on that text", "--language", "en", "--lexicon", write(b.temp("list"), []byte(strings.Join(pairs, "")))},
		{"45 classes from EWT's text, many-to-one on that text", "--states", "45"},
	} {
		seconds, _ := b.usage(onOneCore(slices.Concat([]string{b.hmmtag, "train", "-o", b.temp("bw.model")}, c[1:], asTokens(all))...)...)
		row("%s||%.2f|%.1f", c[0], b.score("headline", "-m", b.temp("bw.model"), "--column", "upos", b.corpus("en_ewt/train.conllu")), seconds)
	}
}
