package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/models/zh"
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
	b.englishAccuracy()
	b.chineseAccuracy()
	b.trainedAccuracy()
	b.knowingMore()
	b.fewLabels()
}

func (b *bench) chineseAccuracy() {
	heading("Chinese", "test", "hmmtag", "`@node-rs/jieba`")
	segmented := func(path string) []*corpus.Sentence { return sentences(corpus.Reader{Content: corpus.Segmented}, path) }
	jieba := func(test string) func() float64 {
		return func() float64 {
			gold := export(b.temp("gold.txt"), corpus.Tokens, segmented(test))
			run("node", b.script("jieba_peer.js"), unspaced(b.temp("input"), gold), b.temp("predicted.txt"))
			return b.score("f1", "--task", "segment", "--predicted", b.temp("predicted.txt"), gold)
		}
	}
	pku, gsd := b.corpus("pku/gold.utf8.txt"), b.corpus("zh_gsd/test.simplified.conllu")
	b.figure("PKU news, word F1", b.score("f1", "-m", "zh", pku), jieba(pku))
	var lacking []string
	for _, s := range segmented(pku) {
		lacking = append(lacking, slices.DeleteFunc(forms(s), zh.Tagger().Knows)...)
	}
	b.figure("the same, given a list of its words that `zh` lacks", b.score("f1", "-m", "zh", "--lexicon", b.list(lacking), pku), nil)
	for _, c := range []struct{ name, file string }{{"HK speech", "zh_dev/hk.conllu"}, {"CFL essays", "zh_dev/cfl.conllu"}} {
		path := b.corpus(c.file)
		b.figure(c.name+", word F1", b.score("f1", "-m", "zh", "--column", "upos", path), jieba(path))
		b.figure(c.name+", UPOS of the gold words", b.score("accuracy", "-m", "zh", "--gold-words", "--column", "upos", path), nil)
	}
	b.figure("GSD, a finer standard, word F1", b.score("f1", "-m", "zh", "--column", "upos", gsd), jieba(gsd))
	trained := b.train("--task", "segment", b.corpus("zh_gsd/train.simplified.conllu"))
	b.figure("the same, by a model trained on GSD", b.score("f1", "-m", trained, gsd), nil)
}

func (b *bench) trainedAccuracy() {
	heading("Trained on your corpus", "corpus", "hmmtag", "CRFsuite")
	for _, c := range []struct {
		name, train, test, column, language string
		crf                                 bool // it would take hours with hundreds of tags
	}{
		{"English EWT, UPOS", "en_ewt/train.conllu", "en_ewt/test.conllu", "upos", "en", true},
		{"English EWT, XPOS", "en_ewt/train.conllu", "en_ewt/test.conllu", "xpos", "en", true},
		{"French Sequoia, UPOS", "fr_sequoia/train.conllu", "fr_sequoia/test.conllu", "upos", "fr", true},
		{"Hungarian Szeged, UPOS", "hu_szeged/train.conllu", "hu_szeged/test.conllu", "upos", "hu", true},
		{"Hungarian Szeged, UPOS+FEATS", "hu_szeged/train.conllu", "hu_szeged/test.conllu", "upos+feats", "hu", false},
		{"Chinese GSD, UPOS", "zh_gsd/train.conllu", "zh_gsd/test.conllu", "upos", "zh", true},
		{"Brown, over 450 tags", "brown/train.txt", "brown/test.txt", "tag", "en", false},
		{"Pinyin to 3,353 characters", "pinyin/train.tsv", "pinyin/test.tsv", "tag", "zh", false},
		{"CoNLL-2000 chunks, F1", "conll2000/train.txt", "conll2000/test.txt", "tag", "en", true},
		{"CoNLL-2002 Spanish names, F1", "conll2002/esp.train", "conll2002/esp.testb", "tag", "es", true},
	} {
		peer := func() float64 {
			gold := export(b.temp("test.tsv"), corpus.Tabular, b.labelled(c.test, c.column))
			b.crfsuite(b.labelled(c.train, c.column), gold)
			return b.score("headline", "--predicted", b.output(), gold)
		}
		if !c.crf {
			peer = nil
		}
		model := b.train("--column", c.column, "--language", c.language, b.corpus(c.train))
		b.figure(c.name, b.score("headline", "-m", model, "--column", c.column, b.corpus(c.test)), peer)
	}
	french := b.train("--language", "fr", b.corpus("fr_sequoia/train.conllu"))
	b.figure("French Sequoia as raw text, word F1", b.score("f1", "-m", french, "--raw", b.corpus("fr_sequoia/test.conllu")), nil)
}

// crfsuite trains the peer, lets it tag a file to b.output(), and returns the seconds of training.
func (b *bench) crfsuite(train []*corpus.Sentence, test string) float64 {
	return number(run(onOneCore(b.python, b.script("crfsuite_peer.py"), "accuracy", export(b.temp("train.tsv"), corpus.Tabular, train), test, b.output())...))
}

func (b *bench) knowingMore() {
	heading("With more than the words", "corpus", "hmmtag", "")
	vectors, ewt := b.corpus("vectors/en.vec.gz"), b.corpus("en_ewt/train.conllu")
	model := b.train("--language", "en", "--vectors", vectors, ewt)
	b.figure("EWT with `--vectors`, UPOS", b.score("accuracy", "-m", model, b.corpus("en_ewt/test.conllu")), nil)
	b.figure("that model on GUM dev", b.score("accuracy", "-m", model, b.corpus("en_gum/dev.conllu")), nil)
	model = b.train("--language", "en", "--vectors", vectors, b.corpus("en_names/ewt.train.tsv"))
	b.figure("EWT's names with `--vectors`, F1", b.score("f1", "-m", model, b.corpus("en_names/ewt.test.tsv")), nil)

	model = b.train("--language", "en", ewt)
	for _, c := range []struct {
		name    string
		respell func(string) string
	}{{"lower", strings.ToLower}, {"upper", strings.ToUpper}} {
		test := b.labelled("en_ewt/test.conllu", "upos")
		for _, s := range test {
			for i := range s.Tokens {
				s.Tokens[i].Form = c.respell(s.Tokens[i].Form)
			}
		}
		b.figure("EWT, tested all in "+c.name+" case, UPOS", b.score("accuracy", "-m", model, export(b.temp("test.tsv"), corpus.Tabular, test)), nil)
	}

	model = b.train("--language", "en", "--features", "2", b.corpus("conll2000/train.txt"))
	b.figure("CoNLL-2000 with `--features 2`, F1", b.score("f1", "-m", model, b.corpus("conll2000/test.txt")), nil)
	var listed []string
	for _, s := range b.labelled("conll2002/esp.testb") {
		for _, name := range spans.Append(nil, s.Layer(s.Columns[0])) {
			listed = append(listed, strings.Join(forms(s)[name.Start:name.End], " ")+"\t"+name.Type)
		}
	}
	model = b.train("--language", "es", b.corpus("conll2002/esp.train"))
	b.figure("CoNLL-2002, given a list of the test file's names, F1", b.score("f1", "-m", model, "--lexicon", b.list(listed), b.corpus("conll2002/esp.testb")), nil)

	for _, c := range []struct{ name, folder, language string }{{"EWT", "en_ewt", "en"}, {"Sequoia", "fr_sequoia", "fr"}, {"Szeged", "hu_szeged", "hu"}} {
		model = b.train("--language", c.language, "--column", "upos+xpos+feats", b.corpus(c.folder+"/train.conllu"))
		b.figure(c.name+" with `upos+xpos+feats`, lemmas", b.score("lemma_accuracy", "-m", model, b.corpus(c.folder+"/test.conllu")), nil)
	}
}

func (b *bench) fewLabels() {
	heading("With few labels", "training data", "hmmtag", "")
	all, test := b.labelled("en_ewt/train.conllu", "upos"), b.corpus("en_ewt/test.conllu")
	asText := func(text []*corpus.Sentence) []string {
		return []string{"--unlabeled-from", "tokens", "--unlabeled", export(b.temp("unlabelled"), corpus.Tokens, text)}
	}
	// compare trains without and with unlabelled text.
	compare := func(name, test string, labelled, unlabelled []string) {
		b.figure(name, b.score("headline", "-m", b.train(labelled...), test), nil)
		b.figure(name+", and the rest as text", b.score("headline", "-m", b.train(slices.Concat(labelled, unlabelled)...), test), nil)
	}
	for _, n := range []int{100, 20, 2} {
		few := export(b.temp("few.tsv"), corpus.Tabular, everyNth(all, n, true))
		compare(fmt.Sprintf("1 sentence in %d of EWT", n), test, []string{"--language", "en", few}, asText(everyNth(all, n, false)))
	}
	gsd := b.labelled("zh_gsd/train.simplified.conllu")
	compare("word F1 from 1 sentence in 20 of GSD", b.corpus("zh_gsd/test.simplified.conllu"),
		[]string{"--task", "segment", export(b.temp("few.txt"), corpus.Tokens, everyNth(gsd, 20, true))}, asText(everyNth(gsd, 20, false)))

	pairs := strings.Split(string(read(export(b.temp("list"), corpus.Tabular, all))), "\n")
	for _, c := range [][]string{
		{"EWT's text and the tags of each word, scored on that text", "--language", "en", "--lexicon", b.list(pairs)},
		{"EWT's text alone: 45 classes, many-to-one on that text", "--states", "45"},
	} {
		model := b.train(slices.Concat(c[1:], asText(all))...)
		b.figure(c[0], b.score("headline", "-m", model, "--column", "upos", b.corpus("en_ewt/train.conllu")), nil)
	}
}
