package main

import (
	"bytes"
	"math/rand/v2"
	"slices"
)

// growth shows that time follows the input, and memory does not. Repeating a text
// flatters the speed, so these times are only to be compared with each other.
func (b *bench) growth() {
	prose, tokens := b.novels()
	repeat := func(data []byte) func(int) []byte {
		return func(times int) []byte { return bytes.Repeat(data, times) }
	}
	nonsense := func(times int) (text []byte) {
		r := rand.New(rand.NewPCG(1, 1))
		for range times * 1e6 {
			text = append(append(text, letters(r, 8)...), ' ')
		}
		return text
	}
	treebank := repeat(read(b.corpus("en_ewt/train.conllu")))
	heading("Ten times the input", "command", "input", "MB", "seconds", "peak MB", "seconds at 10 times", "peak MB at 10 times")
	for _, c := range []struct {
		name, input string
		data        func(times int) []byte
		args        []string
	}{
		{"tag", "novels", repeat(read(prose)), []string{"tag"}},
		{"tag -m en -m en-names --to conllu", "novels", repeat(read(prose)), []string{"tag", "-m", "en", "-m", "en-names", "--to", "conllu"}},
		{"tag -m en -m en-names --to jsonl", "only unknown words, on one line", nonsense, []string{"tag", "-m", "en", "-m", "en-names", "--to", "jsonl"}},
		{"tag --to jsonl", "tokenised novels", repeat(read(tokens)), []string{"tag", "--from", "tokens", "--to", "jsonl"}},
		{"tag", "only punctuation, on one line", repeat(bytes.Repeat([]byte(`,(;"-.!`), 3e5)), []string{"tag"}},
		{"tag", "a full stop, then spaces", func(times int) []byte { return append([]byte("."), bytes.Repeat([]byte(" "), times*1e6)...) }, []string{"tag"}},
		{"segment", "Chinese", repeat(read(b.chinese())), []string{"segment"}},
		{"segment", "one character, on one line", repeat(bytes.Repeat([]byte("哈"), 1e6)), []string{"segment"}},
		{"tag -m zh", "Chinese", repeat(read(b.chinese())), []string{"tag", "-m", "zh"}},
		{"eval", "treebank", treebank, []string{"eval"}},
		{"train", "treebank", treebank, []string{"train", "-o", "-"}},
		{"train --update en --unlabeled", "novels", repeat(read(prose)), []string{"train", "-o", "-", "--update", "en", "--unlabeled"}},
	} {
		measure := func(times int) (seconds, megabytes float64) {
			return b.usage(slices.Concat([]string{b.hmmtag}, c.args, []string{write(b.temp("input"), c.data(times))})...)
		}
		seconds, megabytes := measure(1)
		size := float64(len(read(b.temp("input")))) / 1e6
		moreSeconds, moreMegabytes := measure(10)
		row("`%s`|%s|%.0f|%.2f|%.0f|%.2f|%.0f", c.name, c.input, size, seconds, megabytes, moreSeconds, moreMegabytes)
	}
}
