package tokenize

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The text form of the rules has a line for each list, with tabs between the
// list's name and its entries, and a line for each multiword token. Entries are
// folded. Lines with other names are ignored.
//
//	abbreviation	^dr.	etc.
//	enclitic	's	n't
//	multiword	du	de	le
//	single-after	du	avec	dans

// A trait is a set of the lists that hold an entry.
type trait uint16

const (
	abbreviation         trait = 1 << iota // keeps its full stop; see stopKey
	numberAbbreviation                     // does so only before a number: No. 5
	enclitic                               // splits off the end of a word: n't, -il
	proclitic                              // splits off the start of a word: l'
	joined                                 // an enclitic that forms a multiword token with its host
	unbroken                               // stays whole whatever the other rules say
	reversed                               // a context that reverses the verdict on a seam
	opener                                 // when capitalized, mostly starts a sentence
	neverFinal                             // an abbreviation that ends no sentence: Prof., e.g.
	neverFinalInCapitals                   // nor does it when written in capitals
	oftenFinal                             // an abbreviation that ends a sentence before any capital: etc.

	// These two follow from unbroken, and are not written out.
	marked    // an unbroken word that is not a span: C++
	wordStart // the start of a marked word, up to the end of a part or a mark
)

// traitNames is indexed by bit.
var traitNames = [...]string{
	"abbreviation", "number-abbreviation", "enclitic", "proclitic", "joined", "unbroken", "reversed", "opener",
	"never-final", "never-final-in-capitals", "often-final",
}

const (
	multiwordLine   = "multiword"
	singleAfterLine = "single-after"
	onlyBeforeLine  = "only-before"
	// digitGroups is unbroken if the corpus writes 10 000 as one word.
	digitGroups = "9 999"
	// hangingHyphen is unbroken if a word keeps a hyphen at its end: Ein- und Ausgang.
	hangingHyphen = "L-"
	// finalApostrophe is unbroken if a word keeps an apostrophe at its end, as where it is a letter.
	finalApostrophe = "L'"
	// capitalMark starts the key of an abbreviation that must be capitalized.
	capitalMark = "^"
	// sentenceStart stands for the word before the first.
	sentenceStart = "^"
)

// A multiword is a token that stands for several words.
type multiword struct {
	words        []string
	capitalized  string   // words[0] with a capital
	concatenated bool     // the token is its words written together
	singleAfter  []string // sorted; after these words it is more likely one word
	onlyBefore   []string // sorted; if there are any, it is one word except before these
}

// New returns the tokenizer for rules made by [Evidence.Rules]. The empty
// string gives the general rules alone. Anything that is not a rule is ignored.
func New(rules string) *Tokenizer {
	t := &Tokenizer{
		traits:     make(map[string]trait, strings.Count(rules, "\t")),
		multiwords: make(map[string]*multiword),
	}
	for line := range strings.SplitSeq(rules, "\n") {
		name, entries, _ := strings.Cut(line, "\t")
		key, words, _ := strings.Cut(entries, "\t")
		if bit := slices.Index(traitNames[:], name); bit >= 0 {
			for entry := range strings.SplitSeq(entries, "\t") {
				t.list(entry, 1<<bit)
			}
			continue
		}
		switch m := t.multiwords[key]; {
		case name == multiwordLine:
			t.listMultiword(key, strings.Split(words, "\t"))
		case m == nil:
		case name == singleAfterLine:
			m.singleAfter = strings.Split(words, "\t")
		case name == onlyBeforeLine:
			m.onlyBefore = strings.Split(words, "\t")
		}
	}
	return t
}

// text returns the tokenizer's rules, in the form that [New] reads.
func (t *Tokenizer) text() string {
	var text strings.Builder
	writeLine := func(head string, entries []string) {
		if len(entries) > 0 {
			text.WriteString(head + "\t" + strings.Join(entries, "\t") + "\n")
		}
	}
	keys := slices.Sorted(maps.Keys(t.traits))
	for bit, name := range traitNames {
		writeLine(name, slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
			return t.traits[key]&(1<<bit) == 0
		}))
	}
	for _, key := range slices.Sorted(maps.Keys(t.multiwords)) {
		writeLine(multiwordLine+"\t"+key, t.multiwords[key].words)
		writeLine(singleAfterLine+"\t"+key, t.multiwords[key].singleAfter)
		writeLine(onlyBeforeLine+"\t"+key, t.multiwords[key].onlyBefore)
	}
	return text.String()
}

// maxWords bounds the words of a multiword token, far above real use.
const maxWords = 16

func (t *Tokenizer) list(key string, as trait) {
	if !isEntry(key) {
		return
	}
	t.traits[key] |= as
	if as&(opener|reversed) == 0 {
		t.listed.add(strings.TrimPrefix(key, capitalMark))
	}
	if as&unbroken != 0 && len(key) <= maxSpan && span(key) < len(key) && key != digitGroups {
		t.traits[key] |= marked
		t.listed.add(key[:step(key)])
		for n := step(key); n < len(key); n += step(key[n:]) {
			t.traits[key[:n]] |= wordStart
		}
	}
}

func (t *Tokenizer) listMultiword(key string, words []string) {
	if !isEntry(key) || len(words) < 2 || len(words) > maxWords ||
		slices.ContainsFunc(words, func(word string) bool { return !isEntry(word) }) {
		return
	}
	initial, size := utf8.DecodeRuneInString(words[0])
	t.multiwords[key] = &multiword{
		words:        words,
		capitalized:  string(unicode.ToTitle(initial)) + words[0][size:],
		concatenated: folded(strings.Join(words, "")) == key,
	}
	t.listed.add(key)
}

// isEntry reports whether the text form can hold s.
func isEntry(s string) bool {
	return s != "" && strings.IndexByte(s, '\t') < 0 && strings.IndexByte(s, '\n') < 0
}

// traitsOf looks up a piece of text.
func (t *Tokenizer) traitsOf(form string) trait {
	if len(form) > maxSpan {
		return 0
	}
	var buf [keySize]byte
	return t.traits[string(fold(buf[:0], form))]
}
