package lemma

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/flat"
	"github.com/hmmtag/hmmtag/tagger/internal/memo"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	longestSuffix = 8 // in characters
	novelty       = 2 // the k of the Witten-Bell estimates
	mostOptions   = 12
	sure          = 0.9 // from this probability, a longer suffix with the same rule is not stored
	leastOption   = 0.0005
)

// Count notes the lemma of a form, which is a key, in a shared state. With no form, it
// notes only that the lemma exists.
func Count(c *counts.Counts, form, lemma string, state tagset.State) {
	*c.Lemmas.At(counts.NewKey(c.Inflections.Add(form+"\x00"+lemma), state, 0))++
}

// An example is a form with its lemma, in a scope.
type example struct {
	scope       scope
	kind        uint64 // of its suffixes
	form, lower string
	lemma       string
	rule        uint32
	irregular   bool // the rule keeps too little of the form to suit any other
	count       float64
}

type compiler struct {
	model   Model
	entries []vocab.Entry
	places  flat.Map[uint64, int32] // by hash: its place in entries, counted from 1
	lists   flat.Map[uint64, int32] // by the hash of a list of options: where it is
	strings vocab.Vocabulary
	rules   map[rule]uint32
}

// Compile derives the tables, which are empty if there are no lemmas.
func Compile(from *counts.Counts) Model {
	if from.Lemmas.Len() == 0 {
		return Model{}
	}
	c := &compiler{rules: map[rule]uint32{}}
	c.model.options, c.model.guesses = []option{{}}, new(memo.Table)
	c.strings.Add("")
	c.classify(from.States)
	examples := c.gather(from)
	c.addForms(examples)
	examples = slices.DeleteFunc(examples, func(e example) bool { return e.irregular })
	slices.SortFunc(examples, func(a, b example) int {
		if a.scope != b.scope || a.kind != b.kind {
			return cmp.Or(cmp.Compare(a.scope, b.scope), cmp.Compare(a.kind, b.kind))
		}
		return compareFromEnd(a.lower, b.lower)
	})
	for run := range runs(examples, func(e *example) uint64 { return uint64(e.scope)*entryKinds + e.kind }) {
		c.addSuffixes(run, 0, 0, nil)
	}
	for _, s := range c.strings.Names {
		c.model.text = append(c.model.text, s...)
		c.model.ends = append(c.model.ends, uint32(len(c.model.text)))
	}
	c.model.index = vocab.NewIndex(c.entries)
	return c.model
}

// classify gives each state its scopes. Where a tag has one state, they are the same.
func (c *compiler) classify(states *tagset.States) {
	members := map[string][]tagset.State{}
	for state, meaning := range states.Shared() {
		members[meaning.Values[0]] = append(members[meaning.Values[0]], state)
	}
	for state := range tagset.State(states.Len()) {
		meaning := states.At(state)
		own := class{state: scope(meaning.Shared), tag: scope(meaning.Shared)}
		if all := members[meaning.Values[0]]; len(all) > 1 {
			own.tag = scope(states.Len()) + scope(all[0])
		}
		c.model.states = append(c.model.states, own)
	}
}

// gather notes the known lemmas, and returns an example for each scope of each form.
func (c *compiler) gather(from *counts.Counts) (examples []example) {
	for run := range counts.ByItem(from.Lemmas.Sorted()) {
		form, lemma, _ := strings.Cut(from.Inflections.Names[run[0].Item()], "\x00")
		for _, event := range run {
			c.add(c.model.states[event.State()].tag.hash(lemmaEntry, lemma), 1)
		}
		if form == "" {
			continue
		}
		c.add(anyWord.hash(lemmaEntry, lemma), 1)
		lower := strings.ToLower(form)
		r := ruleOf(form, lower, lemma)
		e := example{kind: suffixKind(form, lower), form: form, lower: lower, lemma: lemma}
		e.irregular = len(lemma)-len(r.ending) < 2 && r.suffix+r.ending != ""
		if !e.irregular {
			e.rule = c.number(r)
		}
		first := len(examples)
		for _, event := range run {
			class := c.model.states[event.State()]
			for _, s := range slices.Compact([]scope{class.state, class.tag}) {
				if at := slices.IndexFunc(examples[first:], func(x example) bool { return x.scope == s }); at >= 0 {
					examples[first+at].count += event.Count
				} else {
					e.scope, e.count = s, event.Count
					examples = append(examples, e)
				}
			}
		}
	}
	return examples
}

func (c *compiler) number(r rule) uint32 {
	number, found := c.rules[r]
	if !found {
		number = uint32(len(c.model.rules))
		c.rules[r] = number
		c.model.rules = append(c.model.rules, storedRule{r.casing, c.string(r.prefix), c.string(r.suffix), c.string(r.ending)})
	}
	return number
}

func (c *compiler) string(s string) uint32 { return uint32(c.strings.Add(s)) }

// add makes an entry of the index, unless it has one with that hash.
func (c *compiler) add(hash uint64, number uint32) {
	if place := c.places.At(hash >> 1); *place == 0 {
		c.entries = append(c.entries, vocab.Entry{Hash: hash, Number: number})
		*place = int32(len(c.entries))
	}
}

// addForms lists each form with its commonest lemma.
func (c *compiler) addForms(examples []example) {
	frequencies := make([]float64, len(examples))
	for i, e := range examples {
		frequencies[i] = e.count
	}
	for _, i := range counts.Commonest(frequencies) {
		e, number := &examples[i], uint32(sameAsForm)
		if e.lemma != e.form {
			number = c.string(e.lemma)
		}
		c.add(e.scope.hash(formEntry, e.form), number)
	}
}

// addSuffixes stores the options of some examples, which share their last characters, of so many
// bytes. Then it divides them by the character before, for as long as they differ in their rules.
func (c *compiler) addSuffixes(examples []example, characters, bytes int, lower []option) {
	options, pure := estimate(examples, lower)
	first := examples[0]
	if pure && lower != nil && lower[0].rule == first.rule && lower[0].probability > sure {
		return // the shorter suffix says as much
	}
	c.add(first.scope.hash(first.kind, first.lower[len(first.lower)-bytes:]), c.store(options))
	if pure || characters == longestSuffix {
		return
	}
	next := func(e *example) (rune, int) { return utf8.DecodeLastRuneInString(e.lower[:len(e.lower)-bytes]) }
	for run := range runs(examples, func(e *example) uint64 {
		r, size := next(e)
		return uint64(r)<<8 | uint64(size)
	}) {
		if _, size := next(&run[0]); size > 0 {
			c.addSuffixes(run, characters+1, bytes+size, options)
		}
	}
}

// store returns where a list of options is in the table. Rounded to powers of two, many lists are equal.
func (c *compiler) store(options []option) uint32 {
	first, hash := len(c.model.options), uint64(0)
	c.model.options = append(c.model.options, option{rule: uint32(len(options))})
	for _, o := range options {
		power := math.Round(math.Log2(float64(o.probability)))
		c.model.options = append(c.model.options, option{o.rule, float32(math.Exp2(power))})
		hash = vocab.Mix(hash, uint64(o.rule)<<8|uint64(-power))
	}
	at := c.lists.At(hash >> 1)
	if *at == 0 {
		*at = int32(first)
	} else {
		c.model.options = c.model.options[:first]
	}
	return uint32(*at)
}

// estimate returns the likeliest rules of some examples, each counted once, and whether they all have the same.
func estimate(examples []example, lower []option) (options []option, pure bool) {
	for _, e := range examples {
		options = addOption(options, e.rule, 1)
	}
	types, reserve := len(options), float32(0)
	if lower != nil {
		reserve = novelty * float32(types)
	}
	for _, o := range lower {
		options = addOption(options, o.rule, reserve*o.probability)
	}
	for i := range options {
		options[i].probability /= float32(len(examples)) + reserve
	}
	slices.SortFunc(options, func(a, b option) int {
		return cmp.Or(cmp.Compare(b.probability, a.probability), cmp.Compare(a.rule, b.rule))
	})
	kept := 1
	for kept < min(len(options), mostOptions) && options[kept].probability >= leastOption {
		kept++
	}
	return options[:kept], types == 1
}

func addOption(options []option, rule uint32, weight float32) []option {
	for i := range options {
		if options[i].rule == rule {
			options[i].probability += weight
			return options
		}
	}
	return append(options, option{rule, weight})
}

func compareFromEnd(a, b string) int {
	for n := 1; n <= min(len(a), len(b)); n++ {
		if x, y := a[len(a)-n], b[len(b)-n]; x != y {
			return int(x) - int(y)
		}
	}
	return len(a) - len(b)
}

// runs yields the runs of examples that have the same key.
func runs(examples []example, key func(*example) uint64) iter.Seq[[]example] {
	return func(yield func([]example) bool) {
		for start, end := 0, 0; start < len(examples); start = end {
			for first := key(&examples[start]); end < len(examples) && key(&examples[end]) == first; {
				end++
			}
			if !yield(examples[start:end]) {
				return
			}
		}
	}
}
