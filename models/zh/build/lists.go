package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger"
)

const (
	leastFrequency = 4  // jieba's rarer entries are mostly phrases; THUOCL's all get this frequency
	rareBelow      = 48 // a segmenter keeps a long entry whole if it is rarer, and the corpus does so too
	longestTerm    = 8  // characters; longer entries are titles and clauses
)

// A listing is what the word lists say of a word.
type listing struct {
	frequency int
	tag       string // jieba's
	field     string // THUOCL's
}

type lists map[string]listing

func readLists(jiebaPath, thuoclPath string) (lists, error) {
	jieba, err1 := readEntries(jiebaPath)
	thuocl, err2 := readEntries(thuoclPath)
	all := lists{}
	for _, e := range jieba {
		all[e.Word] = listing{frequency: e.Frequency, tag: strings.Join(e.Tags, " ")}
	}
	for _, e := range thuocl {
		l, field := all[e.Word], strings.Join(e.Tags, " ")
		if field != "poem" && l.field == "" && length(e.Word) <= longestTerm {
			all[e.Word] = listing{max(l.frequency, leastFrequency), l.tag, field}
		}
	}
	return all, cmp.Or(err1, err2)
}

func length(form string) int { return utf8.RuneCountInString(form) }

func oneOf(s, all string) bool { return slices.Contains(strings.Fields(all), s) }

// isTerm reports whether a word is an idiom, a name or a term, of three characters or more.
func (all lists) isTerm(form string) bool {
	l, n := all[form], length(form)
	switch {
	case n < 3:
		return false
	case l.field != "" && l.field != "caijing": // much of the list for finance is ordinary phrases
		return true
	case l.tag == "i":
		return n == 4 && (l.frequency >= leastFrequency || !all.isPhrase(form))
	}
	isSchool := l.tag == "nt" && (strings.HasSuffix(form, "大学") || strings.HasSuffix(form, "学院")) // which THUOCL counts as places
	return (l.tag == "ns" || l.tag == "nrt" || isSchool) && l.frequency >= leastFrequency && n <= longestTerm
}

// entries returns the model's word list.
func (m *mender) entries(text []sentence) (entries []tagger.Entry) {
	all := m.lists
	whole, cut := all.sightings(text)
	for _, form := range slices.Sorted(maps.Keys(all)) {
		e := tagger.Entry{Word: form, Frequency: all[form].frequency}
		if !m.keeps(form, whole[form], cut[form]) {
			continue
		}
		if all.isTerm(form) && cut[form] <= whole[form] && length(form) > 3 {
			e.Frequency = min(e.Frequency, rareBelow-1)
		}
		if whole[form] == 0 && isHardToGuess(form, all[form]) {
			tag := all[form].treebankTag()
			e.Tags = []string{universalTags[tag] + "+" + tag}
		}
		entries = append(entries, e)
	}
	return entries
}

// keeps reports whether the model's list should have an entry, which the text has so many
// times whole and so many cut. Without the phrases, the model can learn to trust the rest.
func (m *mender) keeps(form string, whole, cut int) bool {
	const seldom = 5
	l := m.lists[form]
	switch {
	case cut > 4*whole+2, latinWord.MatchString(form):
		return false
	case l.tag == "m" && length(form) > 1 && numeral.FindString(form) == form: // 三百 would cut 三百二十
		return false
	case m.isQuantity(form) && (cut > whole || whole < seldom && l.tag == "m"):
		return false
	case !isHan(form), m.lists.isTerm(form) && cut <= whole:
		return true
	case l.frequency < leastFrequency && whole == 0:
		return false
	case l.frequency >= rareBelow || length(form) < 3:
		return true
	}
	return cut <= whole && (whole > 0 || !m.lists.isPhrase(form))
}

// isHardToGuess reports whether the tagger should be told the tag of an entry that the text
// lacks. That takes room, and it guesses well enough that a rare word is a noun or a name. But
// it would take idioms and terms for names, and some common nouns for verbs.
func isHardToGuess(form string, l listing) bool {
	if l.field == "chengyu" || l.namesAThing() && length(form) <= 5 || l.tag == "n" && l.frequency >= rareBelow {
		return true
	}
	return l.frequency >= leastFrequency && !oneOf(l.treebankTag(), "NN NR")
}

// sightings counts how often the text has each entry as one word, and as several.
func (all lists) sightings(text []sentence) (whole, cut map[string]int) {
	const mostWords = 5
	whole, cut = map[string]int{}, map[string]int{}
	for _, s := range text {
		for i, first := range s {
			form := first.form
			whole[form]++
			for _, next := range s[i+1 : min(i+mostWords, len(s))] {
				form += next.form
				if all[form].frequency > 0 {
					cut[form]++
				}
			}
		}
	}
	return whole, cut
}

// isPhrase reports whether an entry is a quantity, an expression, or two ordinary words.
func (all lists) isPhrase(form string) bool {
	const ordinary = 20
	for at := range form {
		left, right := form[:at], form[at:]
		if length(left) > 1 && length(right) > 1 && min(all[left].frequency, all[right].frequency) > ordinary {
			return true
		}
	}
	return oneOf(all[form].tag, "m mq l")
}
