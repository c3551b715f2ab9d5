// Package lexicon reads word lists, and finds their entries in text.
package lexicon

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// maxTagSets is the limit on the different sets of tags in a list.
const maxTagSets = 131_071

// A Lexicon is a word list, ready for tagging with any model. It never changes.
type Lexicon struct {
	words   trie.Trie  // an entry's value is its Weight
	setOf   []int32    // by node: an index of tagSets; nil if no entry has tags
	tagSets [][]string // the first is unused, and the second is empty
	dotted  []string
	spaced  bool // some entry has white space inside
	counted int  // the entries that have a frequency
}

const noTags = 1 // the index of the empty tag set

// A Weight is what a list says of how common a word is.
type Weight int

const (
	Split   Weight = 1 + iota // it is never one word
	Unknown                   // the list gives no frequency
	once                      // a frequency of 1; from here on a weight is a logarithm

	weightPerNat = 256
)

func weightOf(e Entry) Weight {
	switch {
	case e.Split:
		return Split
	case e.Frequency <= 0:
		return Unknown
	}
	return once + Weight(weightPerNat*math.Log(float64(e.Frequency)))
}

// LogFrequency returns the logarithm of the frequency, for a weight other than Split and Unknown.
func (w Weight) LogFrequency() float64 { return float64(w-once) / weightPerNat }

// New compiles entries. A word that is listed twice has the tags of both, and the
// frequency of the later.
func New(entries []Entry) (*Lexicon, error) {
	for _, e := range entries {
		if err := e.Check(); err != nil {
			return nil, err
		}
	}
	nodes := countNodes(entries)
	if nodes > trie.MaxNodes {
		return nil, fmt.Errorf("%w: it has %d characters; the limit is %d", ErrTooLarge, nodes, trie.MaxNodes)
	}
	l := &Lexicon{words: trie.New(nodes), tagSets: [][]string{nil, nil}}
	b := builder{lexicon: l, sets: map[string]int32{}}
	for _, e := range entries {
		if e.Frequency > 0 {
			l.counted++
		}
		b.add(e.Word, e)
		if strings.Contains(e.Word, ".") {
			l.dotted = append(l.dotted, e.Word)
		}
		if !isPlain(e.Word) { // the text may spell its accents either way
			b.add(norm.NFC.String(e.Word), e)
			b.add(norm.NFD.String(e.Word), e)
		}
		if len(b.sets) > maxTagSets {
			return nil, fmt.Errorf("%w: it has more than the limit of %d different sets of tags", ErrTooLarge, maxTagSets)
		}
	}
	return l, nil
}

// countNodes returns how many nodes the trie needs at most.
func countNodes(entries []Entry) (nodes int) {
	for i, e := range entries {
		if !isPlain(e.Word) {
			nodes += utf8.RuneCountInString(e.Word + norm.NFC.String(e.Word) + norm.NFD.String(e.Word))
			continue
		}
		// What an entry shares with the one before needs no room. In a sorted list that is half.
		for at, r := range e.Word {
			if i == 0 || r <= ' ' || !strings.HasPrefix(entries[i-1].Word, e.Word[:at+utf8.RuneLen(r)]) {
				nodes += utf8.RuneCountInString(e.Word[at:])
				break
			}
		}
	}
	return nodes
}

// A builder fills a lexicon.
type builder struct {
	lexicon *Lexicon
	sets    map[string]int32 // the index of each set of tags, by its tags with tabs between
	symbols []rune
}

// add lists one spelling of an entry.
func (b *builder) add(spelling string, e Entry) {
	l := b.lexicon
	b.symbols = b.symbols[:0]
	for rest := strings.TrimFunc(spelling, tokenize.IsSpace); rest != ""; {
		symbol, size := nextSymbol(rest)
		b.symbols = append(b.symbols, symbol)
		l.spaced = l.spaced || symbol <= ' '
		rest = rest[size:]
	}
	node := l.words.Set(b.symbols, int(weightOf(e)))
	if len(e.Tags) == 0 {
		return
	}
	if l.setOf == nil {
		l.setOf = make([]int32, len(l.words)+1)
	}
	tags := e.Tags
	if before := l.tagSets[l.setOf[node]]; before != nil && !slices.Equal(before, tags) {
		tags = slices.Concat(before, tags)
		slices.Sort(tags)
		tags = slices.Compact(tags)
	}
	key := strings.Join(tags, "\t")
	set, found := b.sets[key]
	if !found {
		set = int32(len(l.tagSets))
		b.sets[key] = set
		l.tagSets = append(l.tagSets, slices.Clone(tags))
	}
	l.setOf[node] = set
}

// isPlain reports, quickly, that a word has only ASCII and common Han characters,
// which have one normal form.
func isPlain(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && !isHan(r) })
}

func isHan(r rune) bool { return 0x3400 <= r && r <= 0x9fff }

// nextSymbol returns the first character of text as entries have it. A run of
// white space within a paragraph is one space.
func nextSymbol(text string) (symbol rune, size int) {
	symbol, size = utf8.DecodeRuneInString(text)
	if isHan(symbol) {
		return symbol, size
	}
	if !tokenize.IsSpace(symbol) {
		return vocab.Variants(nil).Fold(symbol), size
	}
	text = text[:min(len(text), longestEntry)]
	size = len(text) - len(strings.TrimLeftFunc(text, tokenize.IsSpace))
	if strings.Count(text[:size], "\n") > 1 {
		return '\n', size
	}
	return ' ', size
}

// A Match is an entry at the start of some text.
type Match struct {
	Length int // in bytes
	Weight Weight
	node   trie.Node
}

// MatchesAt yields the entries that start text, shortest first.
func (l *Lexicon) MatchesAt(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		node, more := trie.Root, true
		for at := 0; more && at < len(text); {
			symbol, size := nextSymbol(text[at:])
			at += size
			var weight int
			node, weight, more = l.words.Step(node, symbol)
			if weight != 0 && !yield(Match{at, Weight(weight), node}) {
				return
			}
		}
	}
}

// EntriesAt yields the length and tag set of each word that starts text, shortest first.
func (l *Lexicon) EntriesAt(text string) iter.Seq2[int, int] {
	return func(yield func(length, tagSet int) bool) {
		for m := range l.MatchesAt(text) {
			if m.Weight != Split && !yield(m.Length, l.tagSetAt(m.node)) {
				return
			}
		}
	}
}

func (l *Lexicon) tagSetAt(entry trie.Node) int {
	if l.setOf == nil {
		return noTags
	}
	return max(noTags, int(l.setOf[entry]))
}

// Abbreviations returns the entries that have a full stop, for the tokenizer to choose from.
func (l *Lexicon) Abbreviations() []string { return l.dotted }

// TagSet returns the index of a word's tags, or 0 if it is no entry.
func (l *Lexicon) TagSet(word string) int {
	for length, set := range l.EntriesAt(word) {
		if length == len(word) {
			return set
		}
	}
	return 0
}

// TagSets returns the sets of tags that entries have. The first is unused, and the second is empty.
func (l *Lexicon) TagSets() [][]string { return l.tagSets }

// Spaced reports whether some entry has white space inside.
func (l *Lexicon) Spaced() bool { return l.spaced }

// IsGeneral reports whether the list has so many frequencies that it must be a dictionary of
// the whole language, such as jieba's, and not terms that someone chose.
func (l *Lexicon) IsGeneral() bool { return l.counted >= 200_000 }
