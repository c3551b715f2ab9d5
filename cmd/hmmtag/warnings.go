package main

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/script"
)

// checkScript warns, once, of an input that starts in a script that the model never learnt,
// or cannot cut into words.
func (f *filter) checkScript(j *job) {
	sample, raw := sampleOf(j.block)
	info := f.model.Info()
	var warning string
	switch foreign := script.Foreign(sample, info.Scripts); {
	case foreign == "Hiragana" || foreign == "Katakana":
		warning = "uses the " + foreign + " script, which the model never learnt; Japanese needs a model of its own, from train --task segment or segment+tag"
	case foreign == "Han":
		warning = "uses the Han script, which the model never learnt; for Chinese, use -m zh"
	case foreign != "":
		warning = "uses the " + foreign + " script, which the model never learnt; choose another model with -m"
	case raw && !info.Task.Segments() && info.Unit == "" && script.LacksSpaces(sample):
		warning = "has no spaces between its words, and the model has no segmenter to find them; train it with --task segment+tag"
	}
	if warning != "" && !f.warned.Swap(true) {
		notef("hmmtag: warning: %s %s", j.in.name, warning)
	}
}

// sampleOf returns the start of a block's text, without tags or markup, and whether its words are yet to be found.
func sampleOf(block *corpus.Block) (sample string, raw bool) {
	const size = 600
	if format := block.Format(); format == corpus.Text || format == corpus.Lines || format == corpus.Tokens {
		text, _, _ := block.Text()
		return text[:min(len(text), size)], format != corpus.Tokens
	}
	var b strings.Builder
	for s, err := range block.Sentences() {
		if err != nil || b.Len() >= size {
			break
		}
		if s.Raw != corpus.Tokenised {
			raw = true
			b.WriteString(s.Text[:min(len(s.Text), size)] + "\n")
		}
		for _, token := range s.Tokens[:min(len(s.Tokens), size)] {
			b.WriteString(token.Form + " ")
		}
	}
	return b.String(), raw
}

// checkLines says, once, that what is being read as prose may be a list.
func (f *filter) checkLines(j *job) {
	if text, _, _ := j.block.Text(); f.reader.Format == "" && j.block.Format() == corpus.Text && looksLikeList(text) && !f.hinted.Swap(true) {
		notef("hmmtag: %s is read as prose, in which a sentence may run over several lines; if each line is an item, give --from lines", j.in.name)
	}
}

// looksLikeList reports whether most of the first lines of a text are short items, such as
// queries or headlines, that would run together as prose.
func looksLikeList(text string) bool {
	const short, enough = 50, 200
	lines, items, afterText := 0, 0, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && afterText {
			last, _ := utf8.DecodeLastRuneInString(line)
			marked := strings.IndexByte("-*+#|>", line[0]) >= 0 // Markdown's items end their own sentences
			if utf8.RuneCountInString(line) < short && !marked && !unicode.IsPunct(last) {
				items++
			}
			lines++
		}
		afterText = line != ""
		if lines == enough {
			break
		}
	}
	return items > 1 && 3*items > 2*lines
}
