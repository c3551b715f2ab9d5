package tagger_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models/en"
	"github.com/hmmtag/hmmtag/models/en/names"
	"github.com/hmmtag/hmmtag/tagger"
)

func ExampleTrain() {
	source := corpus.Reader{}.Files("../testdata/train.conllu")
	t, err := tagger.Train(context.Background(), source, tagger.Options{Language: "en"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Tag([]string{"The", "baker", "painted", "the", "boats", "."}))
	// Output: [DET NOUN VERB DET NOUN PUNCT]
}

func ExampleTagger_TagText() {
	t, err := tagger.Train(context.Background(), corpus.Reader{}.Files("../testdata/names.tsv"), tagger.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for s := range t.TagText("Anna Berg flew to New York.") {
		for _, span := range s.Spans {
			fmt.Println(span.Type, s.Slice(s.Tokens[span.Start].Start, s.Tokens[span.End-1].End))
		}
	}
	// Output:
	// PER Anna Berg
	// LOC New York
}

func ExampleChain() {
	t := tagger.Chain(en.Tagger(), names.Tagger())
	for s := range t.TagText("Anna Berg flew to Paris.") {
		fmt.Println(s.Layer("upos"))
		fmt.Println(s.Layer("lemma"))
		fmt.Println(s.Layer("ner"))
	}
	// Output:
	// [PROPN PROPN VERB ADP PROPN PUNCT]
	// [Anna Berg fly to Paris .]
	// [B-PER I-PER O O B-LOC O]
}

func ExampleTagger_TagTextInto() {
	var buffer corpus.Sentence // one for each goroutine
	for _, text := range []string{"They need a table. We sell chairs.", "Dogs bark."} {
		for s := range en.Tagger().TagTextInto(&buffer, text) {
			fmt.Println(s.Tokens[0].Form, s.Tokens[0].Tag)
		}
	}
	// Output:
	// They PRON
	// We PRON
	// Dogs NOUN
}
