package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func sentences(r corpus.Reader, paths ...string) (all []*corpus.Sentence) {
	for s, err := range r.Files(paths...) {
		all = append(all, must(s, err))
	}
	return all
}

// export writes the words and tags of sentences, and nothing else of their files.
func export(path string, format corpus.Format, all []*corpus.Sentence) string {
	var data []byte
	for _, s := range all {
		var words, tags []string
		for _, t := range s.Tokens {
			words, tags = append(words, t.Form), append(tags, strings.ReplaceAll(t.Tag, "\t", "+"))
		}
		data = (&corpus.Writer{Format: format}).Append(data, corpus.NewSentence(words, tags))
	}
	return write(path, data)
}

// unspaced writes the raw text of segmented corpora.
func unspaced(path string, corpora ...string) string {
	var data []byte
	for _, s := range sentences(corpus.Reader{Content: corpus.Segmented}, corpora...) {
		data = append(append(data, s.Unspaced().Text...), '\n')
	}
	return write(path, data)
}

func (b *bench) labelled(name string, columns ...string) []*corpus.Sentence {
	return sentences(corpus.Reader{Columns: columns}, b.corpus(name))
}

// novels returns the novels as prose, and tokenised a sentence a line.
func (b *bench) novels() (prose, tokens string) {
	var text []byte
	for _, path := range must(filepath.Glob(b.corpus("raw/*.txt"))) {
		text = append(append(text, read(path)...), "\n\n"...)
	}
	prose = write(b.temp("novels.txt"), text)
	return prose, write(b.temp("novels.tokens"), run(b.hmmtag, "tag", "--to", "tokens", prose))
}

// chinese returns all the Chinese text there is, with no sentence twice in one script.
func (b *bench) chinese() string {
	return unspaced(b.temp("chinese.txt"), append(must(filepath.Glob(b.corpus("zh_gsd/*.conllu"))), b.corpus("pku/gold.utf8.txt"))...)
}

func (b *bench) wordList() string {
	return must(filepath.Glob(filepath.Join(b.peers, "env/lib/python3.12/site-packages/jieba/dict.txt")))[0]
}

// drawnChinese returns a text that is larger than all the real Chinese and does not repeat
// itself: words of the list, drawn by their frequencies, with some punctuation.
func (b *bench) drawnChinese() string {
	entries := must(tagger.ReadEntries("", bytes.NewReader(read(b.wordList())), ""))
	totals, total := make([]int, len(entries)), 0
	for i, e := range entries {
		total += e.Frequency
		totals[i] = total
	}
	marks := slices.Concat(slices.Repeat([]string{"，"}, 7), []string{"。", "。", "。\n"}, make([]string, 60))
	var text []byte
	for random := rand.New(rand.NewPCG(1, 1)); len(text) < 10e6; {
		i, _ := slices.BinarySearch(totals, 1+random.IntN(total))
		text = append(append(text, entries[i].Word...), marks[random.IntN(len(marks))]...)
	}
	return write(b.temp("drawn.txt"), append(text, '\n'))
}

// train returns the path of a new model.
func (b *bench) train(args ...string) string {
	model := b.temp("trained.model")
	run(append([]string{b.hmmtag, "train", "-o", model}, args...)...)
	return model
}

// list returns the path of a word list with the given lines, each once.
func (b *bench) list(lines []string) string {
	return write(b.temp("list"), []byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n")))
}

func forms(s *corpus.Sentence) (words []string) {
	for _, t := range s.Tokens {
		words = append(words, t.Form)
	}
	return words
}

// hugeCorpus returns ten million tokens with over a million different words: sentences of the
// treebank, in which some words of open classes have three more letters.
func (b *bench) hugeCorpus() string {
	all, random := b.labelled("en_ewt/train.conllu", "upos"), rand.New(rand.NewPCG(1, 1))
	var rows []byte
	for tokens := 0; tokens < 10e6; {
		s := all[random.IntN(len(all))]
		for _, t := range s.Tokens {
			if slices.Contains([]string{"NOUN", "PROPN", "VERB", "ADJ"}, t.Tag) && t.Form[0] < utf8.RuneSelf && random.IntN(100) < 26 {
				t.Form = t.Form[:1] + letters(random, 3) + t.Form[1:]
			}
			rows = fmt.Appendf(rows, "%s\t%s\n", t.Form, t.Tag)
		}
		rows = append(rows, '\n')
		tokens += len(s.Tokens)
	}
	return write(b.temp("huge.tsv"), rows)
}

// letters returns n random ones.
func letters(random *rand.Rand, n int) (text string) {
	for range n {
		text += string(rune('a' + random.IntN(26)))
	}
	return text
}
