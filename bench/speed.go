package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func (b *bench) speed() {
	prose, tokens := b.novels()
	train := export(b.temp("yardstick.tsv"), corpus.Tabular, b.labelled("en_ewt/train.conllu", "upos"))
	yardstick := number(run(onOneCore(b.python, b.script("crfsuite_peer.py"), "yardstick", train, tokens)...))
	b.taggingSpeed(prose, tokens, yardstick)
	b.segmentingSpeed()
	b.startUp()
	b.twoCores(prose, tokens)
}

func countTokens(path string, format corpus.Format) (n int) {
	for _, s := range sentences(corpus.Reader{Format: format}, path) {
		n += len(s.Tokens)
	}
	return n
}

func (b *bench) taggingSpeed(prose, tokens string, yardstick float64) {
	n := countTokens(tokens, corpus.Tokens)
	// tag returns the seconds of a whole process, which must write so many tokens.
	tag := func(n int, input string, from, to corpus.Format, args ...string) float64 {
		seconds := b.seconds(onOneCore(append([]string{b.hmmtag, "tag", input, "--from", string(from), "--to", string(to)}, args...)...)...)
		written := countTokens(b.output(), to)
		expect(written == n, "%s %v: %d tokens written, expected %d", input, args, written, n)
		return seconds
	}
	base := tag(n, tokens, corpus.Tokens, corpus.Slash)
	heading("Tagging", "path", "million tokens a second", "times CRFsuite", "time over the first row of hmmtag")
	report := func(name string, n int, seconds float64) {
		speed := float64(n) / seconds
		row("%s|%.2f|%.1f|%.2f", name, speed/1e6, speed/yardstick, seconds/float64(n)/(base/float64(countTokens(tokens, corpus.Tokens))))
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
	report("to columns, with `--confidence`", n, tag(n, tokens, corpus.Tokens, corpus.Tabular, "--confidence"))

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
	raw, rawTokens := []string{}, 0
	for s := range loadEnglish().TagText(string(read(prose))) {
		raw, rawTokens = append(raw, s.Text), rawTokens+len(s.Tokens)
	}
	report("`TagText` from Go, a sentence a call", rawTokens, inProcess(rawTokens, func(t *tagger.Tagger) (tagged int) {
		for _, text := range raw {
			for s := range t.TagText(text) {
				tagged += len(s.Tokens)
			}
		}
		return tagged
	}))
	report("`Split` and `Annotate` from Go, reusing one sentence", rawTokens, inProcess(rawTokens, func(t *tagger.Tagger) (tagged int) {
		var reused corpus.Sentence
		for _, text := range raw {
			reused.Reset()
			reused.Text, reused.Raw = text, corpus.RawParagraph
			for s := range t.Split(&reused) {
				tagged += must(len(s.Tokens), t.Annotate(s))
			}
		}
		return tagged
	}))
	report("splitting into words alone (`strings.Fields`)", n, inProcess(n, func(*tagger.Tagger) (split int) {
		for _, line := range lines {
			split += len(strings.Fields(line))
		}
		return split
	}))

	report("Brown's 450 tags, on the novels", n, tag(n, tokens, corpus.Tokens, corpus.Slash, "-m", b.train("--language", "en", b.corpus("brown/train.txt"))))
	report("CoNLL-2000 spans, on the novels", n, tag(n, tokens, corpus.Tokens, corpus.Slash, "-m", b.train("--language", "en", b.corpus("conll2000/train.txt"))))
	unseen := export(b.temp("input"), corpus.Tokens, append(b.labelled("hu_szeged/dev.conllu"), b.labelled("hu_szeged/test.conllu")...))
	model, size := b.train("--language", "hu", b.corpus("hu_szeged/train.conllu")), countTokens(unseen, corpus.Tokens)
	report("Hungarian, over a third of it unseen", size, tag(size, unseen, corpus.Tokens, corpus.Slash, "-m", model))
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
		{"that and all of GSD, training text included", b.chinese()},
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
		{"--version", "--version"}, {"tag", "tag", english}, {"segment", "segment", chinese}, {"tag -m zh", "tag", "-m", "zh", chinese},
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
