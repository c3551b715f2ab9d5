// Command build makes the built-in Chinese model. See the README one folder up.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/atomicfile"
	"github.com/hmmtag/hmmtag/tagger"
)

const licence = "CC BY-SA 4.0. From text by the contributors to Wikipedia (CC BY-SA 3.0 and 4.0) and Tatoeba (CC BY 2.0 FR) " +
	"and from KdConv and CrossWOZ (Tsinghua CoAI, Apache-2.0), model-labelled by spaCy's zh_core_web_md 3.8 (MIT); " +
	"the word lists of jieba (MIT, copyright 2012-2017 Sun Junyi) and THUOCL (MIT, copyright 2018 THUNLP); " +
	"and the character variants of OpenCC (Apache-2.0)."

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: build MODEL CORPORA DICT.txt")
	}
	if err := build(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func build(modelPath, corpora, jiebaPath string) error {
	variants, err := readVariants(filepath.Join(corpora, "zh_words", "variants.tsv"))
	if err != nil {
		return err
	}
	lists, err := readLists(jiebaPath, filepath.Join(corpora, "zh_words", "thuocl.tsv"))
	if err != nil {
		return err
	}
	text, err := readText(filepath.Join(corpora, "zh_silver"))
	if err != nil {
		return err
	}
	m := newMender(lists, text)
	for i, s := range text {
		text[i] = part(m.mend(s))
	}
	retag(text, lists)
	t, err := tagger.Train(context.Background(), sourceOf(text), tagger.Options{
		Task: tagger.SegmentAndTag, Language: "zh", Lexicon: m.entries(text), Variants: variants, Licence: licence,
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

// A word has a tag of the Chinese Treebank.
type word struct{ form, tag string }

type sentence []word

func readText(folder string) (text []sentence, err error) {
	for _, name := range []string{"wikipedia", "dialogue", "everyday"} {
		for s, err := range (corpus.Reader{Format: corpus.Tabular}).Files(filepath.Join(folder, name+".tsv.gz")) {
			if err != nil {
				return nil, err
			}
			words := make(sentence, len(s.Tokens))
			for i, token := range s.Tokens {
				words[i] = word{token.Form, token.Tag}
			}
			text = append(text, words)
		}
	}
	return text, nil
}

// sourceOf gives each word its universal tag too.
func sourceOf(text []sentence) corpus.Source {
	sentences := make([]*corpus.Sentence, len(text))
	for n, words := range text {
		s := &corpus.Sentence{Columns: corpus.Columns{"upos", "xpos"}}
		for i, w := range words {
			s.Tokens = append(s.Tokens, corpus.Token{Form: w.form, Tag: universal(words, i) + "\t" + w.tag, Start: len(s.Text), End: len(s.Text) + len(w.form)})
			s.Text += w.form + " "
		}
		sentences[n] = s
	}
	return corpus.SourceOf(sentences...)
}

// moreVariants are what Taiwan and Hong Kong write otherwise, beyond traditional characters:
// pairs of a variant and what it counts as.
const moreVariants = `著着 妳你 牠它 祂他 祇只 麽么 幺么 甚什 裡里 「" 」" 『' 』' ⋯… ─— ○零 〇零`

// readVariants maps traditional characters to simplified, so that one set of counts serves both scripts.
func readVariants(path string) (map[rune]rune, error) {
	rows, err := readEntries(path)
	if err != nil {
		return nil, err
	}
	variants := map[rune]rune{}
	for _, row := range rows {
		if len(row.Tags) == 0 {
			return nil, fmt.Errorf("%s: %s has no simplified form", path, row.Word)
		}
		variants[[]rune(row.Word)[0]] = []rune(row.Tags[0])[0]
	}
	for _, pair := range strings.Fields(moreVariants) {
		variants[[]rune(pair)[0]] = []rune(pair)[1]
	}
	// A simplified form may be a variant in its turn.
	final := map[rune]rune{}
	for from, to := range variants {
		to = cmp.Or(variants[to], to)
		if to != from {
			final[from] = to
		}
	}
	return final, nil
}

func readEntries(path string) ([]tagger.Entry, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return tagger.ReadEntries(path, f, "")
}
