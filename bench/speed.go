package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models/en/names"
	"github.com/hmmtag/hmmtag/tagger"
)

func (b *bench) speed() {
	prose, tokens := b.novels()
	b.taggingSpeed(prose, tokens)
	b.pipelineSpeed(prose, tokens)
	b.unseenSpeed()
	b.costs(tokens)
	b.segmentingSpeed()
	b.startUp()
	b.twoCores(prose, tokens)
}

// yardstick returns the tokens a second of CRFsuite's C tagger, trained on a treebank.
func (b *bench) yardstick(treebank, tokens string) float64 {
	train := export(b.temp("yardstick.tsv"), corpus.Tabular, b.labelled(treebank+"/train.conllu", "upos"))
	return number(run(onOneCore(b.python, b.script("crfsuite_peer.py"), "yardstick", train, tokens)...))
}

// tag returns the seconds of a whole process, which must write n tokens.
func (b *bench) tag(n int, input string, from, to corpus.Format, args ...string) float64 {
	seconds := b.seconds(onOneCore(append([]string{b.hmmtag, "tag", input, "--from", string(from), "--to", string(to)}, args...)...)...)
	written := countTokens(b.output(), to)
	expect(written == n, "%s %v: %d tokens written, expected %d", input, args, written, n)
	return seconds
}

func countTokens(path string, format corpus.Format) (n int) {
	for _, s := range sentences(corpus.Reader{Format: format}, path) {
		n += len(s.Tokens)
	}
	return n
}

func (b *bench) taggingSpeed(prose, tokens string) {
	n, tag, yardstick := countTokens(tokens, corpus.Tokens), b.tag, b.yardstick("en_ewt", tokens)
	base := tag(n, tokens, corpus.Tokens, corpus.Slash)
	baseSpeed := float64(n) / base
	heading("Tagging", "path", "million tokens a second", "times CRFsuite", "time over the first row of hmmtag")
	report := func(name string, n int, seconds float64) {
		speed := float64(n) / seconds
		row("%s|%.2f|%.1f|%.2f", name, speed/1e6, speed/yardstick, baseSpeed/speed)
	}
	row("CRFsuite's C tagger alone|%.3f|1|", yardstick/1e6)
	report("`tag`, tokenised novels", n, base)
	report("from raw prose", n, tag(n, prose, corpus.Text, corpus.Slash))
	for _, format := range []corpus.Format{corpus.Slash, corpus.Tabular, corpus.CoNLLU, corpus.JSONL} {
		if format != corpus.Slash {
			report("to "+string(format), n, tag(n, tokens, corpus.Tokens, format))
		}
		input := write(b.temp("input"), run(b.hmmtag, "tag", "--from", "tokens", "--to", string(format), tokens))
		report("from "+string(format), n, tag(n, input, format, corpus.Slash))
	}
	var arrays []byte
	for _, s := range sentences(corpus.Reader{}, write(b.temp("input"), run(b.hmmtag, "tag", "--from", "tokens", tokens))) {
		arrays = fmt.Appendf(arrays, "%s\n", must(json.Marshal(map[string][]string{"tokens": forms(s), "tags": s.Layer(s.Columns[0])})))
	}
	report("from JSONL arrays", n, tag(n, write(b.temp("input"), arrays), corpus.JSONL, corpus.Slash))
	var csv []byte
	for line := range strings.Lines(string(run(b.hmmtag, "tag", "--from", "tokens", "--to", "columns", tokens))) {
		word, tag, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if strings.ContainsAny(word, `",`) {
			word = `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
		}
		csv = fmt.Appendf(csv, "%s,%s\n", word, tag)
	}
	report("from csv", n, tag(n, write(b.temp("input"), csv), corpus.CSV, corpus.Slash))
	report("from gzip", n, tag(n, write(b.temp("input.gz"), run("gzip", "-c", tokens)), corpus.Tokens, corpus.Slash))
	report("to gzip", n, b.seconds(onOneCore(b.hmmtag, "tag", "--from", "tokens", tokens, "-o", b.temp("output.gz"))...))
	expect(countTokens(b.temp("output.gz"), corpus.Slash) == n, "the compressed output lacks tokens")

	lines := slices.Collect(strings.Lines(string(read(tokens))))
	const files = 10000
	for i := range files {
		write(b.temp(fmt.Sprintf("small/%05d.txt", i)), []byte(strings.Join(lines[i*len(lines)/files:(i+1)*len(lines)/files], "")))
	}
	cat := b.seconds(onOneCore(append([]string{"cat"}, must(filepath.Glob(b.temp("small/*")))...)...)...)
	report(fmt.Sprintf("10,000 small files (`cat` takes %.2f of the first row)", cat/base), n, tag(n, b.temp("small"), corpus.Tokens, corpus.Slash))

	var words [][]string
	for _, line := range lines {
		words = append(words, strings.Fields(line))
	}
	report("`Tag` from Go, a sentence a call", n, inProcess(n, func(t *tagger.Tagger) (tagged int) {
		for _, sentence := range words {
			tagged += len(t.Tag(sentence))
		}
		return tagged
	}))
	report("`TagTextInto` from Go, with XPOS and lemmas", n, inProcess(n, func(t *tagger.Tagger) int { return tagText(t, prose) }))
	report("Brown's 450 tags, on the novels", n, tag(n, tokens, corpus.Tokens, corpus.Slash, "-m", b.train("--language", "en", b.corpus("brown/train.txt"))))
	report("CoNLL-2000 spans, on the novels", n, tag(n, tokens, corpus.Tokens, corpus.Slash, "-m", b.train("--language", "en", b.corpus("conll2000/train.txt"))))
}

// tagText returns the number of tokens.
func tagText(t *tagger.Tagger, path string) (n int) {
	for s := range t.TagTextInto(new(corpus.Sentence), string(read(path))) {
		n += len(s.Tokens)
	}
	return n
}

func (b *bench) pipelineSpeed(prose, tokens string) {
	peer, n := number(run(onOneCore(b.python, b.script("spacy_peer.py"), "speed", prose)...)), countTokens(tokens, corpus.Tokens)
	heading("Tags, lemmas and names from raw prose", "path", "thousand tokens a second", "times spaCy")
	report := func(name string, seconds float64) {
		row("%s|%.0f|%.0f", name, float64(n)/seconds/1e3, float64(n)/seconds/peer)
	}
	row("spaCy|%.1f|1", peer/1e3)
	both := []string{"-m", "en", "-m", "en-names"}
	report("`--column lemma+upos+ner`", b.tag(n, prose, corpus.Text, corpus.Slash, append(both, "--column", "lemma+upos+ner")...))
	for _, format := range []corpus.Format{corpus.CoNLLU, corpus.JSONL} {
		report("`--to "+string(format)+"`", b.tag(n, prose, corpus.Text, format, both...))
	}
	report("`TagTextInto` from Go", inProcess(n, func(t *tagger.Tagger) int { return tagText(tagger.Chain(t, names.Tagger()), prose) }))
}

func (b *bench) unseenSpeed() {
	text := append(b.labelled("hu_szeged/dev.conllu"), b.labelled("hu_szeged/test.conllu")...)
	all, first := export(b.temp("input"), corpus.Tokens, text), export(b.temp("first"), corpus.Tokens, text[:1])
	model, n := b.train("--language", "hu", b.corpus("hu_szeged/train.conllu")), countTokens(all, corpus.Tokens)
	loading := b.tag(len(text[0].Tokens), first, corpus.Tokens, corpus.Slash, "-m", model)
	speed, peer := float64(n)/(b.tag(n, all, corpus.Tokens, corpus.Slash, "-m", model)-loading), b.yardstick("hu_szeged", all)
	heading("Hungarian, over a third of it unseen, once loaded", "million tokens a second", "CRFsuite", "times as fast")
	row("%.2f|%.2f|%.1f", speed/1e6, peer/1e6, speed/peer)
}

func (b *bench) costs(tokens string) {
	n := countTokens(tokens, corpus.Tokens)
	heading("What more costs", "addition", "time over that without")
	row("`--confidence`, to columns|%.2f", b.tag(n, tokens, corpus.Tokens, corpus.Tabular, "--confidence")/b.tag(n, tokens, corpus.Tokens, corpus.Tabular))
	treebank := b.corpus("en_ewt/train.conllu")
	with := b.tag(n, tokens, corpus.Tokens, corpus.CoNLLU, "-m", b.train(treebank))
	bare := write(b.temp("bare.conllu"), regexp.MustCompile(`(?m)^(\d+\t[^\t]+\t)[^\t]+`).ReplaceAll(read(treebank), []byte("${1}_")))
	row("lemmas, by a model of EWT, to CoNLL-U|%.2f", with/b.tag(n, tokens, corpus.Tokens, corpus.CoNLLU, "-m", b.train(bare)))
	tagged, chunks := write(b.temp("input"), run(b.hmmtag, "tag", "--from", "tokens", "--column", "xpos", "--to", "columns", tokens)), b.corpus("conll2000/train.txt")
	with = b.tag(n, tagged, corpus.Tabular, corpus.Slash, "-m", b.train("--features", "2", chunks))
	row("a feature column, in chunking|%.2f", with/b.tag(n, tagged, corpus.Tabular, corpus.Slash, "-m", b.train(chunks)))
}

func loadEnglish() *tagger.Tagger {
	return must(tagger.Load(bytes.NewReader(read("../models/en/en.model"))))
}

// inProcess returns the median seconds of work on one core. Each run has a tagger
// whose cache is empty, and must handle about n tokens.
func inProcess(n int, work func(*tagger.Tagger) int) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var times []float64
	for range 7 {
		t := loadEnglish()
		runtime.GC()
		start := time.Now()
		done := work(t)
		times = append(times, time.Since(start).Seconds())
		expect(max(done-n, n-done) <= n/1000, "%d tokens handled, expected %d", done, n)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

const chineseSentence = "我们在北京学习历史。\n"

func (b *bench) segmentingSpeed() {
	list := b.wordList()
	line := write(b.temp("one.zh"), []byte(chineseSentence))
	heading("Segmenting", "text", "MB", "`@node-rs/jieba` once loaded, MB a second", "`segment`, whole process", "times as fast",
		"time with a 349,000-word `--lexicon`, once loaded", "loading it, s")
	for _, c := range []struct{ name, path string }{
		{"PKU news", unspaced(b.temp("pku.txt"), b.corpus("pku/gold.utf8.txt"))},
		{"that and all of GSD", b.chinese()},
		{"random words of the list", b.drawnChinese()},
	} {
		text := read(c.path)
		checked := func(seconds float64) float64 {
			expect(bytes.Equal(bytes.Join(bytes.Fields(read(b.output())), nil), bytes.Join(bytes.Fields(text), nil)), "the text changed")
			return seconds
		}
		peer := checked(number(run(onOneCore("node", b.script("jieba_peer.js"), c.path, b.output())...)))
		ours := checked(b.seconds(onOneCore(b.hmmtag, "segment", c.path)...))
		listed := checked(b.seconds(onOneCore(b.hmmtag, "segment", "--lexicon", list, c.path)...))
		loading := b.seconds(onOneCore(b.hmmtag, "segment", "--lexicon", list, line)...) - b.seconds(onOneCore(b.hmmtag, "segment", line)...)
		size := float64(len(text)) / 1e6
		row("%s|%.1f|%.1f|%.1f|%.1f|%.2f|%.2f", c.name, size, size/peer, size/ours, peer/ours, (listed-loading)/ours, loading)
	}
}

func (b *bench) startUp() {
	english, chinese := write(b.temp("one.txt"), []byte("Time flies like an arrow.\n")), write(b.temp("one.zh"), []byte(chineseSentence))
	heading("One sentence, start to exit", "command", "ms")
	for _, c := range [][]string{
		{"--version", "--version"}, {"tag", "tag", english}, {"tag -m en -m en-names", "tag", "-m", "en", "-m", "en-names", english},
		{"segment", "segment", chinese}, {"tag -m zh", "tag", "-m", "zh", chinese},
		{"tag -m FILE", "tag", "-m", "../models/en/en.model", english},
	} {
		row("`%s`|%.1f", c[0], 1000*b.seconds(append([]string{b.hmmtag}, c[1:]...)...))
		expect(len(read(b.output())) > 0, "%s wrote nothing", c[0])
	}
}

func (b *bench) twoCores(prose, tokens string) {
	gold := write(b.temp("gold.conllu"), run(b.hmmtag, "tag", "--to", "conllu", prose))
	few := export(b.temp("few.tsv"), corpus.Tabular, everyNth(b.labelled("en_ewt/train.conllu", "upos"), 100, true))
	heading("Two cores against one", "command", "one core, s", "two cores, s", "times as fast")
	for _, c := range [][]string{
		{"`tag`", "tag", "--from", "tokens", tokens}, {"`eval`", "eval", gold},
		{"`segment`, 1.6 MB", "segment", b.chinese()}, {"`segment`, 10 MB of random words", "segment", b.drawnChinese()},
		{"`train --unlabeled`", "train", "-o", "-", "--unlabeled", prose, few},
	} {
		one := b.seconds(onOneCore(append([]string{b.hmmtag}, c[1:]...)...)...)
		want := read(b.output())
		two := b.seconds(append([]string{"taskset", "-c", "0,1", b.hmmtag}, c[1:]...)...)
		expect(bytes.Equal(read(b.output()), want), "%s depends on the number of cores", c[0])
		row("%s|%.3f|%.3f|%.2f", c[0], one, two, one/two)
	}
}

// everyNth returns every nth sentence, or else all the others.
func everyNth(all []*corpus.Sentence, n int, chosen bool) (some []*corpus.Sentence) {
	for i, s := range all {
		if (i%n == 0) == chosen {
			some = append(some, s)
		}
	}
	return some
}
