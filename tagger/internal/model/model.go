// Package model holds what a tagger has learnt, in two forms. [Knowledge] is the counts,
// which last and can be added to. A [Model] is the read-only tables that are compiled
// from them. A model file has both.
package model

import (
	"errors"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/feature"
	"github.com/hmmtag/hmmtag/tagger/internal/lemma"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/memo"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// Errors for asking of a model what its task leaves out.
var (
	ErrNoTags      = errors.New("the model only segments")
	ErrNoSegmenter = errors.New("the model has no segmenter")
)

// A Model never changes, and is safe for concurrent use.
type Model struct {
	Meta   Metadata
	Tagset tagset.Set

	words     *words.Model // nil if the model only segments
	chars     *chars.Model // nil if it only tags
	lemmas    lemma.Model
	features  feature.Model
	segmented vocab.Index // the training words of a model that only segments
	variants  vocab.Variants
	rules     string // of the tokenizer
	names     []byte // of the gazetteer
	file      []byte // nil while training

	// These are made when first needed, to keep start-up short.
	tokenizer func() *tokenize.Tokenizer
	gazetteer func() *lexicon.Gazetteer
	stems     func() *memo.Table
}

// Words returns the scorer of tags.
func (m *Model) Words() (*words.Model, error) {
	if m.words == nil {
		return nil, ErrNoTags
	}
	return m.words, nil
}

// Segmenter returns the model's segmenter, with a lexicon that may be nil.
func (m *Model) Segmenter(l *lexicon.Lexicon) (chars.Segmenter, error) {
	if m.chars == nil {
		return chars.Segmenter{}, ErrNoSegmenter
	}
	return chars.Segmenter{Model: m.chars, Lexicon: l}, nil
}

// Lemmas returns the lemmatiser, which is empty unless Meta.Lemmas is set.
func (m *Model) Lemmas() *lemma.Model { return &m.lemmas }

// Features returns the scorer of the columns in Meta.Features.
func (m *Model) Features() *feature.Model { return &m.features }

// Key returns the spelling under which the model counts a word.
func (m *Model) Key(word string) string { return m.variants.Key(word) }

// Knows reports whether training saw a word.
func (m *Model) Knows(word string) bool {
	if m.words == nil {
		return m.segmented.Find(vocab.Hash(0, m.Key(word))) > 0
	}
	return m.words.Knows(word)
}
