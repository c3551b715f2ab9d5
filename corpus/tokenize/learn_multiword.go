package tokenize

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// learnMultiwords lists the tokens that are more often several words than one,
// each with its commonest reading.
func (l *learner) learnMultiwords() {
	readings := map[string]string{}
	best, split := map[string]int{}, l.splitCounts()
	for _, entry := range slices.Sorted(maps.Keys(l.Multiwords)) {
		token, words, _ := strings.Cut(entry, "\t")
		if n := l.Multiwords.of(entry); n > best[token] {
			readings[token], best[token] = words, n
		}
	}
	maps.DeleteFunc(readings, func(token, words string) bool {
		return split[token] <= l.words[token] || span(token) < len(token) || slices.EqualFunc(l.t.Append(nil, token), strings.Split(words, "\t"),
			func(got Token, word string) bool { return got.Form == word })
	})
	for token, words := range readings {
		l.t.listMultiword(token, strings.Split(norm.NFC.String(words), "\t"))
		if m, ok := l.t.multiwords[token]; ok && !m.concatenated && l.words[token] >= 10*minCount {
			m.singleAfter = l.singleAfter(token)
			l.t.multiwords[token] = m
		}
	}
}

// splitCounts returns how often each token was several words.
func (l *learner) splitCounts() map[string]int {
	split := map[string]int{}
	for entry := range l.Multiwords {
		token, _, _ := strings.Cut(entry, "\t")
		split[token] += l.Multiwords.of(entry)
	}
	return split
}

// singleAfter returns the words after which token is more likely one word than
// several. Counting its neighbours as one word would mean counting every pair of
// words, so they are estimated as if it fell anywhere at random.
func (l *learner) singleAfter(token string) []string {
	var list []string
	consider := func(before string, n int) {
		expected := float64(l.words[token]) * float64(n) / float64(l.total)
		// A word too rare to have met the token tells nothing.
		if expected > 0.15 && expected > float64(l.After.of(token+"\t"+before)) {
			list = append(list, before)
		}
	}
	sentences := 0
	for key := range l.Openers {
		sentences += l.Openers.of(key)
	}
	consider(sentenceStart, sentences)
	for before, n := range l.words {
		if before != sentenceStart && isEntry(before) {
			consider(before, n)
		}
	}
	slices.Sort(list)
	return list
}
