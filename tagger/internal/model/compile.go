package model

import (
	"math"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/script"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/feature"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/memo"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// Knowledge is the lasting part of a model. All else is derived from it.
type Knowledge struct {
	Meta     Metadata
	Counts   *counts.Counts
	Evidence tokenize.Evidence
	Variants vocab.Variants
}

// Tagset returns the states that have been counted, and sees any that are added.
func (k *Knowledge) Tagset() tagset.Set {
	return tagset.Set{States: k.Counts.States, Learnt: k.Meta.Learnt, Scheme: k.Meta.Scheme}
}

// HasEmissions reports whether there are counts to compile a tagger from.
func (k *Knowledge) HasEmissions() bool {
	found := false
	for key, n := range k.Counts.Emissions.All() {
		if key.State() == tagset.Boundary {
			return false
		}
		found = found || n > 0
	}
	return found
}

// Compile derives the tables for tagging and segmenting. Those for tokens and lemmas are
// left to [Knowledge.Finish], as Baum-Welch compiles often and needs them once.
func (k *Knowledge) Compile(smoothing words.Smoothing, workers int) *Model {
	m := &Model{Meta: k.Meta, Tagset: k.Tagset(), variants: k.Variants}
	m.Tagset.States = k.Counts.States.Clone()
	m.Meta.Words = k.Counts.Words.Len()
	m.Meta.Scripts = script.OfWords(k.Counts.Words.Names)
	if m.Meta.Task.Segments() {
		m.chars = chars.Compile(k.Counts, k.Variants)
	}
	if m.Meta.Task.Tags() {
		m.compileTagger(k.Counts, smoothing, workers)
	} else {
		entries := make([]vocab.Entry, k.Counts.Words.Len())
		for i, word := range k.Counts.Words.Names {
			entries[i] = vocab.Entry{Hash: vocab.Hash(0, word), Number: 1}
		}
		m.segmented = vocab.NewIndex(entries)
	}
	m.connect()
	return m
}

func (m *Model) compileTagger(c *counts.Counts, smoothing words.Smoothing, workers int) {
	o := words.Options{
		Order: m.Meta.Order, Plain: m.Meta.Plain, Stemmer: m.guessingStemmer(),
		Smoothing: smoothing, Workers: workers, EmissionWeight: 1, Rules: m.Tagset.Rules(),
	}
	if c.Listed.Len() > 0 {
		for _, tag := range c.Tags.Names {
			o.Listed = append(o.Listed, lexicon.Fitting(m.Tagset, tag, m.Meta.Task.Segments()))
		}
	}
	if m.Meta.ModelLabelled > 0 { // a count then says less
		o.Smoothing.Word *= 2
		o.Smoothing.Prior *= 2
		o.Smoothing.Guess *= 3
	}
	if m.Meta.Scheme != "" {
		o.Smoothing.Guess *= 8 // any word can turn up in any role
		o.Smoothing.Prior *= 2
	} else if !m.Meta.Plain {
		o.EmissionWeight = 1.1
	}
	if features := len(m.Meta.Features); features > 0 {
		o.EmissionWeight = feature.WordWeight
		m.features = feature.Compile(c, features)
		m.Meta.Features = slices.Clone(m.Meta.Features)
		for i, values := range feature.Values(c, features) {
			m.Meta.Features[i].Values = values
		}
	}
	m.words = words.Compile(c, o)
	names, trust := judgeNames(c)
	m.names = listNames(c, names)
	m.Meta.Trust = trust
	m.Meta.Primed = c.Primed.Len()
	m.Meta.Columns = m.Tagset.Columns()
	m.Meta.TagCounts = nil
	for _, column := range m.Meta.Columns {
		m.Meta.TagCounts = append(m.Meta.TagCounts, len(m.Tagset.View(corpus.Columns{column}).Tags()))
	}
}

// connect gives the scorers what their tables do not hold.
func (m *Model) connect() {
	m.tokenizer = sync.OnceValue(func() *tokenize.Tokenizer { return tokenize.New(m.rules) })
	m.gazetteer = sync.OnceValue(func() *lexicon.Gazetteer { return parseNames(m.names).Gazetteer(m.Tagset) })
	m.stems = sync.OnceValue(func() *memo.Table { return new(memo.Table) })
	m.lemmas.Variants = m.variants
	m.Meta.Lemmas = !m.lemmas.Empty()
	if m.words != nil {
		m.words.Variants = m.variants
		m.words.Guesser.Stemmed = m.Meta.Stemmed
	}
	if m.chars != nil {
		m.chars.Variants = m.variants
	}
}

func (m *Model) guessingStemmer() guess.Stemmer {
	if !m.Meta.Stemmed {
		return nil
	}
	return guess.StemmerFor(m.Meta.Language)
}

// TokenizerRules returns the rules by which raw text is split as the corpus is.
func (k *Knowledge) TokenizerRules() string {
	if k.Meta.Task.Segments() {
		return ""
	}
	totals := make([]float64, k.Counts.Words.Len())
	spellings := k.Counts.Emissions
	if k.Meta.ModelLabelled > 0 { // that text has the tokens of another tokenizer
		spellings = k.Counts.Checked
	}
	for key, n := range spellings.All() {
		totals[key.Item()] += n
	}
	return k.Evidence.Rules(func(yield func(string, int) bool) {
		for word, n := range totals {
			if n >= 1 && !yield(k.Counts.Words.Names[word], int(math.Round(n))) {
				return
			}
		}
	})
}
