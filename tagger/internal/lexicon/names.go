package lexicon

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
)

// A Gazetteer is the entries of a lexicon that are names: their tags are types of span. Such
// an entry may be any number of words, and is evidence for a span and no limit on a word.
type Gazetteer struct {
	lexicon *Lexicon
	types   [][]string // by tag set
}

// Gazetteer returns the names among the entries, by the types of a model, or nil if there are none.
func (l *Lexicon) Gazetteer(set tagset.Set) *Gazetteer {
	if l == nil || set.Scheme == "" {
		return nil
	}
	g, found := &Gazetteer{lexicon: l}, false
	for _, tags := range l.TagSets() {
		types := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return set.States.Find("S-"+tag) == tagset.Boundary })
		g.types = append(g.types, types)
		found = found || len(types) > 0
	}
	if !found {
		return nil
	}
	return g
}

// IsName reports whether the entries with a tag set are names. The gazetteer may be nil.
func (g *Gazetteer) IsName(tagSet int) bool { return g != nil && len(g.types[tagSet]) > 0 }

// A Name is an entry that the words from Start up to End spell.
type Name struct {
	Start, End int
	Types      []string
}

// AppendNames adds the names in a sentence to dst, leftmost and longest first.
func (g *Gazetteer) AppendNames(dst []Name, words []string) []Name {
	for start := 0; start < len(words); {
		length, types := g.longest(trie.Root, words[start:])
		if length > 0 {
			dst = append(dst, Name{start, start + length, types})
		}
		start += max(length, 1)
	}
	return dst
}

// longest returns how many words the longest name has that goes on from a node. An entry need
// not have a space wherever a tokenizer cuts, as in "St. John's", so both ways are tried.
func (g *Gazetteer) longest(node trie.Node, words []string) (length int, types []string) {
	l := g.lexicon
	weight, more := 0, true
	for rest := words[0]; rest != ""; {
		if !more {
			return 0, nil
		}
		symbol, size := nextSymbol(rest)
		node, weight, more = l.words.Step(node, symbol)
		rest = rest[size:]
	}
	if weight != 0 && g.IsName(l.tagSetAt(node)) {
		length, types = 1, g.types[l.tagSetAt(node)]
	}
	if !more || len(words) == 1 || words[0] == "" {
		return length, types
	}
	ways := make([]trie.Node, 0, 2)
	if spaced, _, more := l.words.Step(node, ' '); more {
		ways = append(ways, spaced)
	}
	if !runTogether(words[0], words[1]) {
		ways = append(ways, node)
	}
	for _, way := range ways {
		if rest, longer := g.longest(way, words[1:]); rest > 0 && rest+1 > length {
			length, types = rest+1, longer
		}
	}
	return length, types
}

// runTogether reports whether two words would be one without a space between them.
func runTogether(a, b string) bool {
	last, _ := utf8.DecodeLastRuneInString(a)
	first, _ := utf8.DecodeRuneInString(b)
	cased := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
	return cased(last) && cased(first) && len(a)+len(b) > 2 // a model of characters has single letters
}
