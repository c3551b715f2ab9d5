package tagger

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

func BenchmarkTrain(b *testing.B) {
	source := corpus.SourceOf(language(1, 20000)...)
	for b.Loop() {
		must(Train(b.Context(), source, Options{}))
	}
}

func BenchmarkAppendTags(b *testing.B) {
	tagger := mustTrain(b, corpus.SourceOf(language(1, 2000)...), Options{})
	var sentences [][]string
	for _, s := range language(2, 1000) {
		sentences = append(sentences, formsOf(s))
	}
	var tags []string
	for i := 0; b.Loop(); i++ {
		tags = tagger.AppendTags(tags[:0], sentences[i%len(sentences)])
	}
}

func BenchmarkTagTextInto(b *testing.B) {
	var text strings.Builder
	for _, s := range collect(file("test.conllu")) {
		text.WriteString(s.Text + " ")
	}
	tagger := Chain(english(b), names(b))
	var buffer corpus.Sentence
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		for range tagger.TagTextInto(&buffer, text.String()) {
		}
	}
}
