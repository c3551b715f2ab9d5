// Package lexicon reads word lists, and finds their entries in text.
package lexicon

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Lexicon is a word list, ready for tagging with any model. It never changes.
type Lexicon struct {
	words   trie.Trie  // an entry's value is an index of tagSets
	tagSets [][]string // the first is unused, and the second is empty
	spaced  bool       // some entry has white space inside
}

// New compiles entries. A word that is listed twice has the tags of both.
func New(entries []Entry) (*Lexicon, error) {
	symbols := 0
	for i, e := range entries {
		if err := e.Check(); err != nil {
			return nil, err
		}
		if !isPlain(e.Word) {
			symbols += utf8.RuneCountInString(e.Word + norm.NFC.String(e.Word) + norm.NFD.String(e.Word))
			continue
		}
		// What an entry shares with the one before needs no room. In a sorted list that is half.
		for at, r := range e.Word {
			if i == 0 || r <= ' ' || !strings.HasPrefix(entries[i-1].Word, e.Word[:at+utf8.RuneLen(r)]) {
				symbols += utf8.RuneCountInString(e.Word[at:])
				break
			}
		}
	}
	if symbols > trie.MaxNodes {
		return nil, fmt.Errorf("the word list has %d characters; the limit is %d", symbols, trie.MaxNodes)
	}
	l := &Lexicon{words: trie.New(symbols), tagSets: [][]string{nil, nil}}
	sets := map[string]int{"": 1}
	number := func(tags []string) int {
		key := strings.Join(tags, "\t")
		if sets[key] == 0 {
			sets[key], l.tagSets = len(l.tagSets), append(l.tagSets, slices.Clone(tags))
		}
		return min(sets[key], trie.MaxValue)
	}
	var runes []rune
	add := func(word string, tags []string) {
		runes = runes[:0]
		for word = strings.TrimFunc(word, tokenize.IsSpace); word != ""; {
			symbol, size := nextSymbol(word)
			runes, word, l.spaced = append(runes, symbol), word[size:], l.spaced || symbol <= ' '
		}
		set := number(tags)
		if before := l.words.Set(trie.Roots, runes, set); before != 0 && before != set {
			l.words.Set(trie.Roots, runes, number(slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.tagSets[before], tags))))))
		}
	}
	for _, e := range entries {
		if add(e.Word, e.Tags); !isPlain(e.Word) { // the text may spell its accents either way
			add(norm.NFC.String(e.Word), e.Tags)
			add(norm.NFD.String(e.Word), e.Tags)
		}
	}
	if len(l.tagSets) > trie.MaxValue {
		return nil, fmt.Errorf("the word list has %d different sets of tags; the limit is %d", len(l.tagSets), trie.MaxValue)
	}
	return l, nil
}

// isPlain reports, quickly, that a word has only ASCII and common Han characters,
// which have one normal form.
func isPlain(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && (r < 0x3400 || r > 0x9fff) })
}

// nextSymbol returns the first character of text as entries have it. A run of
// white space within a paragraph is one space.
func nextSymbol(text string) (symbol rune, size int) {
	symbol, size = utf8.DecodeRuneInString(text)
	if !tokenize.IsSpace(symbol) {
		return vocab.Variants(nil).Fold(symbol), size
	}
	gap := text[:min(len(text), longestEntry)]
	if gap = gap[:len(gap)-len(strings.TrimLeftFunc(gap, tokenize.IsSpace))]; strings.Count(gap, "\n") > 1 {
		return '\n', len(gap)
	}
	return ' ', len(gap)
}

// EntriesAt yields the length and tag set of each entry that starts text, shortest first.
func (l *Lexicon) EntriesAt(text string) iter.Seq2[int, int] {
	return func(yield func(length, tagSet int) bool) {
		for at, node := 0, trie.Roots; len(l.words) > 0 && node != 0 && at < len(text); {
			symbol, size := nextSymbol(text[at:])
			var set int
			set, node = l.words.Step(node, symbol)
			if at += size; set != 0 && !yield(at, set) {
				return
			}
		}
	}
}

// LongestAt returns the length of the longest entry that starts text and does not
// end inside a number, a Latin word or a grapheme, or 0.
func (l *Lexicon) LongestAt(text string) (longest int) {
	unitEnd := 0
	for length := range l.EntriesAt(text) {
		for unitEnd < length {
			unitEnd = len(text) - len(strings.TrimLeftFunc(text[unitEnd:], tokenize.IsSpace))
			unitEnd += tokenize.Whole(text[unitEnd:])
		}
		if unitEnd == length {
			longest = length
		}
	}
	return longest
}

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
