// Package lemma gives a word its dictionary form, once its state is known.
//
// A form that training saw in that state, or with its tag, has the lemma that it had most often.
// For any other, edit rules compete (Chrupała 2006). Each has the probability that a
// Witten-Bell model of suffixes gives it, and a rule that leads to a known lemma is preferred.
package lemma

import (
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/hmmtag/hmmtag/tagger/internal/memo"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// How much likelier a rule is if training knows its result as a lemma, with the word's tag or another.
const (
	knownWithTag = 200
	knownAtAll   = 8
)

// A Model is a set of read-only tables. The zero value has no lemmas.
type Model struct {
	Variants vocab.Variants
	guesses  *memo.Table

	index   vocab.Index // see the kinds of entry
	states  []class
	text    []byte   // all strings
	ends    []uint32 // by string: where it ends in text
	rules   []storedRule
	options []option // lists, each after an option whose rule is its length
}

// The kinds of entry in the index. With a scope, they seed its hashes.
const (
	formEntry          = iota // a form leads to its lemma, a string or sameAsForm
	suffixEntry               // the end of a word in lower case leads to its options
	capitalSuffixEntry        // the same, for a word with capitals
	lemmaEntry                // a lemma is known
	entryKinds

	sameAsForm = 1<<32 - 1
)

// A scope is the words that an entry is about: all, or those of a tag or a shared state.
type scope uint32

const anyWord scope = 0

func (s scope) hash(kind uint64, text string) uint64 {
	return vocab.Hash(uint64(s)*entryKinds+kind, text)
}

// A class holds the scopes of a state. The tag is its first column.
type class struct{ state, tag scope }

type storedRule struct {
	casing                 casing
	prefix, suffix, ending uint32 // strings
}

type option struct {
	rule        uint32
	probability float32
}

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "lemma.index", &m.index)
	modelfile.Bind(b, "lemma.states", &m.states)
	modelfile.Bind(b, "lemma.text", &m.text)
	modelfile.Bind(b, "lemma.ends", &m.ends)
	modelfile.Bind(b, "lemma.rules", &m.rules)
	modelfile.Bind(b, "lemma.options", &m.options)
	if !m.Empty() {
		m.guesses = new(memo.Table)
	}
}

// Empty reports whether training saw no lemmas.
func (m *Model) Empty() bool { return len(m.states) == 0 }

// Valid reports whether opened tables are safe to use with so many states.
func (m *Model) Valid(states int) bool {
	return m.Empty() || len(m.states) == states && len(m.ends) > 0 && slices.IsSorted(m.ends) && int(m.ends[len(m.ends)-1]) <= len(m.text)
}

// string returns a stored string. The first is empty, and so is one that a damaged table names.
func (m *Model) string(number uint32) string {
	if number == 0 || int(number) >= len(m.ends) {
		return ""
	}
	bytes := m.text[m.ends[number-1]:m.ends[number]]
	return unsafe.String(unsafe.SliceData(bytes), len(bytes)) // the tables never change
}

// AppendLemmas adds the lemma of each word to dst.
func (m *Model) AppendLemmas(dst, forms []string, path []tagset.State) []string {
	for i, form := range forms {
		dst = append(dst, m.Lemma(form, path[i]))
	}
	return dst
}

// Lemma returns the lemma of a word in a state.
func (m *Model) Lemma(form string, state tagset.State) string {
	c := m.states[state]
	hash := c.state.hash(formEntry, form)
	if lemma := m.entry(hash, form); lemma != "" {
		return lemma
	}
	return m.guesses.Get(hash, func() string {
		key := m.Variants.Key(form)
		if lemma := m.lookFurther(c, key); lemma != key {
			return lemma
		}
		return form // as it is spelt
	})
}

func (m *Model) listed(s scope, form string) string { return m.entry(s.hash(formEntry, form), form) }

// entry returns the lemma that the index has for the hash of a form, or "".
func (m *Model) entry(hash uint64, form string) string {
	number := m.index.Find(hash)
	if number == sameAsForm {
		return form
	}
	return m.string(number)
}

func (m *Model) lookFurther(c class, form string) string {
	if lemma := m.listed(c.state, form); lemma != "" {
		return lemma
	}
	lower := strings.ToLower(form)
	options := [2][]option{m.optionsFor(c.state, form, lower)}
	if c.tag != c.state {
		options[1] = m.optionsFor(c.tag, form, lower)
	}
	if lower != form && m.lowersCase(options) {
		if lemma := m.listed(c.state, lower); lemma != "" {
			return lemma
		}
	}
	if lemma := m.listed(c.tag, form); lemma != "" {
		return lemma
	}
	return m.guess(c, form, lower, options)
}

// optionsFor returns the rules of the longest suffix that a scope knows, the likeliest first.
func (m *Model) optionsFor(s scope, form, lower string) []option {
	kind, found := suffixKind(form, lower), 0
	for at := len(lower); ; {
		first := int(m.index.Find(s.hash(kind, lower[at:])))
		if first == 0 || first >= len(m.options) {
			break
		}
		found = first
		if at == 0 {
			break
		}
		_, size := utf8.DecodeLastRuneInString(lower[:at])
		at -= size
	}
	if found == 0 {
		return nil
	}
	return m.options[found+1 : min(len(m.options), found+1+int(m.options[found].rule))]
}

func suffixKind(form, lower string) uint64 {
	if form != lower {
		return capitalSuffixEntry
	}
	return suffixEntry
}

func (m *Model) rule(o option) rule {
	if int(o.rule) >= len(m.rules) {
		return rule{}
	}
	r := m.rules[o.rule]
	return rule{r.casing, m.string(r.prefix), m.string(r.suffix), m.string(r.ending)}
}

// lowersCase reports whether a word with capitals is likely to lose them.
func (m *Model) lowersCase(options [2][]option) bool {
	for _, list := range options {
		if len(list) > 0 {
			return m.rule(list[0]).casing == lowerCase
		}
	}
	return true
}

// scopeWeights are for the rules of a state and of its tag, which also has other inflections.
var scopeWeights = [2]float32{1, 0.1}

// guess returns the likeliest result of the rules of a word's state and tag.
func (m *Model) guess(c class, form, lower string, options [2][]option) string {
	var buffer [64]byte
	best, stemOfBest, most := rule{}, form, float32(0)
	for n, list := range options {
		for _, o := range list {
			weight := scopeWeights[n] * o.probability
			sameRule := func(other option) bool { return other.rule == o.rule }
			other := slices.IndexFunc(options[1-n], sameRule)
			if other >= 0 && n == 1 {
				continue // it has been weighed
			}
			if other >= 0 {
				weight += scopeWeights[1] * options[1][other].probability
			}
			if weight*knownWithTag <= most {
				continue
			}
			r := m.rule(o)
			stem, applies := r.stem(form, lower)
			if !applies {
				continue
			}
			lemma := append(append(buffer[:0], stem...), r.ending...)
			weight *= m.familiarity(c, unsafe.String(unsafe.SliceData(lemma), len(lemma)))
			if weight > most {
				best, stemOfBest, most = r, stem, weight
			}
		}
	}
	return stemOfBest + best.ending
}

func (m *Model) familiarity(c class, lemma string) float32 {
	switch {
	case m.index.Find(c.tag.hash(lemmaEntry, lemma)) != 0:
		return knownWithTag
	case m.index.Find(anyWord.hash(lemmaEntry, lemma)) != 0:
		return knownAtAll
	}
	return 1
}
