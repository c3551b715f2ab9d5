package tagger

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/textio"
	"github.com/hmmtag/hmmtag/tagger/internal/trie"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// An Entry is a word of a word list.
type Entry struct {
	Word      string
	Frequency int      // 0 if unknown; it matters only in training a segmenter
	Tags      []string // the tags that the word can have; none for any
}

// longestEntry is the limit on an entry, in bytes.
const longestEntry = 1000

// ReadEntries reads a word list in the named encoding, by default UTF-8. A line is
// "word [frequency] [tag]" as jieba has it, where a frequency is digits and a tag is
// small letters, or "word<TAB>tag...", where the tab settles any doubt.
func ReadEntries(name string, r io.Reader, encoding string) ([]Entry, error) {
	var entries []Entry
	for line, err := range textio.Lines(name, r, encoding) {
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(line.Text) == "" {
			continue
		}
		e := parseEntry(line.Text)
		if err := e.check(); err != nil {
			return nil, &corpus.ParseError{File: name, Line: line.Number, Err: err}
		}
		if len(entries) == cap(entries) {
			entries = slices.Grow(entries, 3*len(entries)) // append would copy a long list too often
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func parseEntry(line string) (e Entry) {
	if word, tags, tabbed := strings.Cut(line, "\t"); tabbed {
		e.Word, e.Tags = strings.TrimSpace(word), slices.DeleteFunc(strings.Fields(tags), func(tag string) bool { return tag == blank })
		if len(e.Tags) > 0 && allBetween(e.Tags[0], '0', '9') {
			e.Frequency, _ = strconv.Atoi(e.Tags[0]) // too large a number gives the largest
			e.Tags = e.Tags[1:]
		}
		return e
	}
	e.Word = strings.TrimSpace(line)
	cutLast := func(low, high byte) string {
		at := len(e.Word)
		for at > 0 && low <= e.Word[at-1] && e.Word[at-1] <= high {
			at--
		}
		word, last := strings.TrimRightFunc(e.Word[:at], unicode.IsSpace), e.Word[at:]
		if len(word) == at {
			return ""
		}
		e.Word = word
		return last
	}
	if tag := cutLast('a', 'z'); tag != "" {
		e.Tags = []string{tag}
	}
	if digits := cutLast('0', '9'); digits != "" {
		e.Frequency, _ = strconv.Atoi(digits)
	}
	return e
}

func allBetween(s string, low, high byte) bool {
	for i := range len(s) {
		if s[i] < low || s[i] > high {
			return false
		}
	}
	return true
}

func (e Entry) check() error {
	switch {
	case strings.TrimFunc(e.Word, tokenize.IsSpace) == "":
		return errors.New("found no word, expected word<TAB>tag or word [frequency] [tag]")
	case slices.ContainsFunc(e.Tags, func(tag string) bool { return tag == "" || strings.ContainsFunc(tag, unicode.IsControl) }):
		return fmt.Errorf("found the tags %q for %q, expected none that is empty or has a control character", e.Tags, e.Word)
	case len(e.Word) > longestEntry:
		return fmt.Errorf("found an entry of %d bytes, expected one word a line; the limit is %d", len(e.Word), longestEntry)
	}
	return nil
}

// A Lexicon is a word list, ready for tagging with any model. It never changes.
type Lexicon struct {
	words   trie.Trie  // an entry's value is an index of tagSets
	tagSets [][]string // the first is unused, and the second is empty
	spaced  bool       // some entry has white space inside

	shortcuts func() *shortcuts // made when a segmenter first needs them
}

// NewLexicon compiles entries. A word that is listed twice has the tags of both.
func NewLexicon(entries []Entry) (*Lexicon, error) {
	symbols := 0
	for i, e := range entries {
		if err := e.check(); err != nil {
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
	l.shortcuts = sync.OnceValue(func() *shortcuts { return newShortcuts(l.words) })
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

// entriesAt yields the length and tag set of each entry that starts text, shortest first.
func (l *Lexicon) entriesAt(text string) iter.Seq2[int, int] {
	return func(yield func(length, tagSet int) bool) {
		for at, node := 0, trie.Roots; node != 0 && at < len(text); {
			symbol, size := nextSymbol(text[at:])
			var set int
			set, node = l.words.Step(node, symbol)
			if at += size; set != 0 && !yield(at, set) {
				return
			}
		}
	}
}

// longestAt returns the length of the longest entry that starts text and does not
// end inside a number, a Latin word or a grapheme, or 0.
func (l *Lexicon) longestAt(text string) (longest int) {
	unitEnd := 0
	for length := range l.entriesAt(text) {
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

// tagSet returns the index of a word's tags, or 0 if it is no entry.
func (l *Lexicon) tagSet(word string) int {
	for length, set := range l.entriesAt(word) {
		if length == len(word) {
			return set
		}
	}
	return 0
}

// statesOfLexicon returns the states that each tag set allows, nil for any, and
// the tags that no state has.
func (m *model) statesOfLexicon(l *Lexicon) (limits [][]lattice.State, missing []string) {
	byTag := map[string][]lattice.State{}
	for _, tags := range l.tagSets {
		var states []lattice.State
		for _, tag := range tags {
			if _, done := byTag[tag]; !done {
				if byTag[tag] = m.statesWith(tag); byTag[tag] == nil {
					missing = append(missing, tag)
				}
			}
			states = append(states, byTag[tag]...)
		}
		slices.Sort(states)
		limits = append(limits, slices.Compact(states))
	}
	slices.Sort(missing)
	return limits, missing
}

// MissingTags returns the tags of a lexicon that the model lacks. They limit nothing.
func (t *Tagger) MissingTags(l *Lexicon) []string {
	_, missing := t.statesOfLexicon(l)
	return missing
}
