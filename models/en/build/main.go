// Command build makes a built-in English model. See the READMEs in models/en and models/en/names.
package main

import (
	"context"
	_ "embed"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/atomicfile"
	"github.com/hmmtag/hmmtag/tagger"
)

// abbreviations is a word list; docs/formats.md explains its spellings.
//
//go:embed abbreviations.txt
var abbreviations string

// data is the folder of corpora. Any fault in it ends the run.
type data string

func main() {
	log.SetFlags(0)
	builders := map[string]func(data) *tagger.Tagger{"en": data.buildTagger, "en-names": data.buildNames}
	if len(os.Args) != 4 || builders[os.Args[1]] == nil {
		log.Fatal("usage: build en|en-names CORPORA MODEL")
	}
	t := builders[os.Args[1]](data(os.Args[2]))
	out := must(atomicfile.Create(os.Args[3]))
	defer out.Discard()
	check(t.Save(out))
	check(out.Commit())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (d data) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// read returns the sentences of the files that match a pattern, with tags from the given columns.
func (d data) read(pattern string, columns ...string) (sentences []*corpus.Sentence) {
	paths := must(filepath.Glob(d.path(pattern)))
	if len(paths) == 0 {
		log.Fatalf("found no %s", d.path(pattern))
	}
	for s, err := range (corpus.Reader{Columns: columns}).Files(paths...) {
		sentences = append(sentences, must(s, err))
	}
	return sentences
}

// train adds what both models have: the language, the abbreviations and the word vectors.
func (d data) train(sentences []*corpus.Sentence, o tagger.Options) *tagger.Tagger {
	vectors := must(os.Open(d.path("vectors/en.vec.gz")))
	defer vectors.Close()
	o.Vectors = &tagger.Vectors{Name: vectors.Name(), Reader: vectors}
	o.Language, o.NoStems = "en", true
	for _, word := range strings.Fields(abbreviations) {
		o.Lexicon = append(o.Lexicon, tagger.Entry{Word: word})
	}
	return must(tagger.Train(context.Background(), corpus.SourceOf(sentences...), o))
}
