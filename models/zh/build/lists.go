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
// THUOCL's list for finance does not count, since much of it is ordinary phrases.
func (all lists) isTerm(form string) bool {
	l, n := all[form], length(form)
	return n >= 3 && (l.field != "" && l.field != "caijing" || l.tag == "i" && n == 4 ||
		(l.tag == "ns" || l.tag == "nrt") && l.frequency >= leastFrequency)
}

// entries returns the model's word list. Of the rare entries it leaves out the phrases, so
// that the model can learn to trust the rest.
func (all lists) entries(text []sentence) (entries []tagger.Entry) {
	whole, cut := all.sightings(text)
	for _, form := range slices.Sorted(maps.Keys(all)) {
		e := tagger.Entry{Word: form, Frequency: all[form].frequency}
		agrees := cut[form] <= whole[form]
		switch {
		case all.isTerm(form) && agrees:
			if length(form) > 3 {
				e.Frequency = min(e.Frequency, rareBelow-1)
			}
		case e.Frequency < leastFrequency && whole[form] == 0:
			continue
		case e.Frequency >= rareBelow || length(form) < 3:
		case !agrees || whole[form] == 0 && all.isPhrase(form):
			continue
		}
		entries = append(entries, e)
	}
	return entries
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
