package tagger

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// knowledge is the lasting part of a model. All else is derived from it.
type knowledge struct {
	meta     metadata
	counts   *counts.Counts
	evidence tokenize.Evidence
	variants vocab.Variants
}

// A model is knowledge compiled into read-only tables.
type model struct {
	meta     metadata
	variants vocab.Variants
	states   []string     // their names
	words    *words.Model // nil if the model only segments
	chars    *chars.Model // nil if it only tags
	// segmented holds the training words of a model that only segments.
	segmented vocab.Index
	rules     string // of the tokenizer
	file      []byte // the model as it is saved

	// These are made when first needed, to keep start-up short.
	tokenizer    func() *tokenize.Tokenizer
	sharedStates func() []lattice.State // in order
}

// tagger finishes a model whose tables are set, and gives it the default settings.
func (m *model) tagger() *Tagger {
	m.tokenizer = sync.OnceValue(func() *tokenize.Tokenizer { return tokenize.New(m.rules) })
	m.sharedStates = sync.OnceValue(func() (shared []lattice.State) {
		for state, name := range m.states {
			if _, owner := words.SplitName(name); state > 0 && owner == "" {
				shared = append(shared, lattice.State(state))
			}
		}
		return shared
	})
	if m.words != nil {
		m.words.Variants, m.words.Guesser.Stemmer = m.variants, m.stemmer()
	}
	if m.chars != nil {
		m.chars.Variants = m.variants
	}
	v, _ := m.newView(nil) // the model has its own first column
	return &Tagger{model: m, view: v}
}

func (m *model) stemmer() guess.Stemmer {
	if !m.meta.Stemmed {
		return nil
	}
	return guess.StemmerFor(m.meta.Language)
}

// compile derives the tables, but not the rules of the tokenizer.
func (k *knowledge) compile(smoothing words.Smoothing, workers int) *Tagger {
	m := &model{meta: k.meta, variants: k.variants, states: slices.Clone(k.counts.States.Names)}
	m.meta.Tables, m.meta.Words, m.meta.Columns = tableLayout, k.counts.Words.Len(), k.columns()
	m.meta.Scripts = scriptsOf(k.counts.Words.Names)
	if m.meta.Task != Tag {
		m.chars = chars.Compile(k.counts, k.variants)
	}
	if m.meta.Task == Segment {
		entries := make([]vocab.Entry, k.counts.Words.Len())
		for i, word := range k.counts.Words.Names {
			entries[i] = vocab.Entry{Hash: vocab.Hash(0, word), Number: 1}
		}
		m.segmented = vocab.NewIndex(entries)
		return m.tagger()
	}
	o := words.Options{Order: m.meta.Order, Plain: m.meta.Plain, Stemmer: m.stemmer(), Smoothing: smoothing, Workers: workers}
	for _, tag := range k.counts.Tags.Names {
		o.Listed = append(o.Listed, m.statesWith(tag))
	}
	if m.meta.Scheme != "" {
		o.Rules = spanRules(m.states)
		o.Smoothing.Guess *= 4 // any word can turn up in any role
	}
	m.words, m.meta.TagCounts = words.Compile(k.counts, o), nil
	for _, column := range m.meta.Columns {
		v, _ := m.newView([]string{column})
		tags := slices.Concat(v.tags, v.touching)
		slices.Sort(tags)
		m.meta.TagCounts = append(m.meta.TagCounts, len(slices.Compact(tags))-1) // less the boundary's
	}
	return m.tagger()
}

// spanRules makes ill-formed spans illegal: a state that leaves a span open offers its
// type, and one that continues a span needs it.
func spanRules(states []string) []lattice.Rule {
	rules := make([]lattice.Rule, len(states))
	var types vocab.Vocabulary
	for state, name := range states {
		label, _ := words.SplitName(name)
		role, typ := spans.Split(label)
		number := uint16(1 + types.Add(typ))
		if role == 'B' || role == 'I' {
			rules[state].Offers = number
		}
		if role == 'I' || role == 'E' {
			rules[state].Needs = number
		}
	}
	return rules
}

// universalTags are the parts of speech of Universal Dependencies.
var universalTags = strings.Fields("ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

// columns returns the learnt columns that have anything to show.
func (k *knowledge) columns() []string {
	xpos := slices.Index(k.meta.Learnt, "xpos")
	if xpos > 0 && !slices.ContainsFunc(k.counts.States.Names[1:], func(name string) bool {
		label, _ := words.SplitName(name)
		return project(label, []int{xpos}) != blank
	}) {
		return slices.Delete(slices.Clone(k.meta.Learnt), xpos, xpos+1)
	}
	return k.meta.Learnt
}

func (k *knowledge) tokenizerRules() string {
	if k.meta.Task != Tag {
		return ""
	}
	totals := make([]float64, k.counts.Words.Len())
	for key, n := range k.counts.Emissions.All() {
		totals[key.Item()] += n
	}
	return k.evidence.Rules(func(yield func(string, int) bool) {
		for word, n := range totals {
			if n >= 1 && !yield(k.counts.Words.Names[word], int(math.Round(n))) {
				return
			}
		}
	})
}

func (m *model) segmentedWord(word string) bool {
	return m.segmented.Find(vocab.Hash(0, m.variants.Key(word))) > 0
}

// variantPairs lists the variants in a fixed order.
func variantPairs(v vocab.Variants) (pairs [][2]rune) {
	for _, from := range slices.Sorted(maps.Keys(v)) {
		pairs = append(pairs, [2]rune{from, v[from]})
	}
	return pairs
}
