// Command build makes the built-in Chinese model. See the README one folder up.
package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"os"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/atomicfile"
	"github.com/hmmtag/hmmtag/tagger"
)

const licence = "CC BY-SA 4.0. From UD Chinese GSD 1.4, by Google and Mo Shen, Ryan McDonald, Daniel Zeman and Peng Qi, " +
	"and the word list of jieba (MIT licence, copyright 2012-2017 Sun Junyi)."

// leastFrequency leaves out the rarer half of the list, for a small gain in accuracy
// that is not worth their size.
const leastFrequency = 4

func main() {
	log.SetFlags(0)
	if len(os.Args) != 5 {
		log.Fatal("usage: build MODEL SIMPLIFIED.conllu TRADITIONAL.conllu DICT.txt")
	}
	if err := build(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func build(modelPath, simplifiedPath, traditionalPath, listPath string) error {
	simplified, err1 := readCorpus(simplifiedPath)
	traditional, err2 := readCorpus(traditionalPath)
	entries, err3 := readList(listPath)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	if len(simplified) != len(traditional) {
		return errors.New("the two corpora do not hold the same sentences")
	}
	t, err := tagger.Train(context.Background(), corpus.SourceOf(simplified...), tagger.Options{
		Task: tagger.SegmentAndTag, Language: "zh", Lexicon: entries, Variants: findVariants(simplified, traditional), Licence: licence,
	})
	if err != nil {
		return err
	}
	out, err := atomicfile.Create(modelPath)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := t.Save(out); err != nil {
		return err
	}
	return out.Commit()
}

func readCorpus(path string) (sentences []*corpus.Sentence, err error) {
	for s, err := range (corpus.Reader{Columns: corpus.Columns{"upos"}}).Files(path) {
		if err != nil {
			return nil, err
		}
		for i, token := range s.Tokens {
			if token.Tag == "CONJ" { // its name since version 2 of Universal Dependencies
				s.Tokens[i].Tag = "CCONJ"
			}
		}
		sentences = append(sentences, s)
	}
	return sentences, nil
}

func readList(path string) ([]tagger.Entry, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	entries, err := tagger.ReadEntries(path, f, "")
	for i := range entries {
		entries[i].Tags = nil // of another tag set
	}
	return slices.DeleteFunc(entries, func(e tagger.Entry) bool { return e.Frequency < leastFrequency }), err
}

// findVariants maps each traditional character to the one that most often stands
// in its place, so that one set of counts serves both scripts.
func findVariants(simplified, traditional []*corpus.Sentence) map[rune]rune {
	seen, variants := map[[2]rune]int{}, map[rune]rune{}
	for n, s := range simplified {
		to, from := []rune(s.Text), []rune(traditional[n].Text)
		for i := 0; len(to) == len(from) && i < len(from); i++ {
			pair := [2]rune{from[i], to[i]}
			if seen[pair]++; seen[pair] > seen[[2]rune{from[i], variants[from[i]]}] {
				variants[from[i]] = to[i]
			}
		}
	}
	for from, to := range variants {
		if from == to {
			delete(variants, from)
		}
	}
	return variants
}
