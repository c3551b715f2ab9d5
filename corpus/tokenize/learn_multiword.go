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
	best := map[string]int{}
	split := l.splitCounts()
	for _, entry := range slices.Sorted(maps.Keys(l.evidence.Multiwords)) {
		token, words, _ := strings.Cut(entry, "\t")
		if n := l.evidence.Multiwords.of(entry); n > best[token] {
			readings[token], best[token] = words, n
		}
	}
	onlyBefore := l.onlyBefore(split)
	maps.DeleteFunc(readings, func(token, words string) bool {
		if split[token] <= l.words[token] && onlyBefore[token] == nil || span(token) < len(token) {
			return true
		}
		return slices.EqualFunc(l.rules.Append(nil, token), strings.Split(words, "\t"),
			func(got Token, word string) bool { return got.Form == word })
	})
	for token, words := range readings {
		l.rules.listMultiword(token, strings.Split(norm.NFC.String(words), "\t"))
		switch m := l.rules.multiwords[token]; {
		case m == nil:
		case onlyBefore[token] != nil:
			m.onlyBefore = onlyBefore[token]
		case !m.concatenated && l.words[token] >= 10*minCount:
			m.singleAfter = l.singleAfter(token)
		}
	}
}

// minDropped is the length from which a contraction without its apostrophe is
// unlikely to be another word, as shell and wed are.
const minDropped = 6

// learnDroppedApostrophes lists havent for haven't, if the corpus divides other
// words that were typed so, such as dont.
func (l *learner) learnDroppedApostrophes() {
	tails := map[string]int{}
	for entry := range l.evidence.Multiwords {
		tails[entry[strings.LastIndexByte(entry, '\t')+1:]]++
	}
	for _, entry := range slices.Sorted(maps.Keys(l.evidence.Multiwords)) {
		fields := strings.Split(strings.ReplaceAll(entry, "'", ""), "\t")
		if len(fields) != 3 || !strings.Contains(entry, "'") {
			continue
		}
		token, tail := fields[0], fields[2]
		isNew := l.words[token] == 0 && l.rules.multiwords[token] == nil
		if isNew && len(token) >= minDropped && len(tail) > 1 && tails[tail] >= minCount {
			l.rules.listMultiword(token, fields[1:])
		}
	}
}

// onlyBefore returns, for each token that is mostly one word, the words before
// which it is likelier to be several: "its a" for "it's a". As in singleAfter, how
// often it stood there as one word is estimated.
func (l *learner) onlyBefore(split map[string]int) map[string][]string {
	lists := map[string][]string{}
	for _, entry := range slices.Sorted(maps.Keys(l.evidence.Before)) {
		token, next, _ := strings.Cut(entry, "\t")
		n := l.evidence.Before.of(entry)
		expected := float64(l.words[token]) * float64(l.words[next]) / float64(l.total)
		if split[token] <= l.words[token] && n >= minCount && float64(n) > expected && startsWord(next) {
			lists[token] = append(lists[token], next)
		}
	}
	return lists
}

// splitCounts returns how often each token was several words.
func (l *learner) splitCounts() map[string]int {
	split := map[string]int{}
	for entry := range l.evidence.Multiwords {
		token, _, _ := strings.Cut(entry, "\t")
		split[token] += l.evidence.Multiwords.of(entry)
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
		if expected > 0.15 && expected > float64(l.evidence.After.of(token+"\t"+before)) {
			list = append(list, before)
		}
	}
	sentences := 0
	for key := range l.evidence.Openers {
		sentences += l.evidence.Openers.of(key)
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
