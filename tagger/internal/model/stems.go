package model

import (
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// HasStems reports whether the model's language has a stemmer.
func (m *Model) HasStems() bool { return guess.StemmerFor(m.Meta.Language) != nil }

// AppendStems adds the stem of each word to dst. Unlike a lemma, it is the same in every state.
func (m *Model) AppendStems(dst, forms []string, _ []tagset.State) []string {
	stemmer, stems := guess.StemmerFor(m.Meta.Language), m.stems()
	for _, form := range forms {
		dst = append(dst, stems.Get(vocab.Hash(0, form), func() string { return stemmer.Of(strings.ToLower(m.variants.Key(form))) }))
	}
	return dst
}
