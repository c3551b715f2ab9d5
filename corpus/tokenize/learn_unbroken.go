package tokenize

import (
	"strings"
	"unicode"
)

// learnUnbroken lists the words that the other rules would break.
func (l *learner) learnUnbroken() {
	split := l.splitCounts()
	var keys []string
	for key, n := range l.marked {
		if n <= l.evidence.Divided.of(key)+split[key] || !l.mayBeUnbroken(key, n) {
			continue
		}
		if (n >= minCount || !l.mayBeSlip(key)) && len(l.rules.Append(nil, key)) > 1 {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		l.rules.list(key, unbroken)
	}
}

// mayBeUnbroken reports whether a word that was seen n times could be meant to
// stay whole. Spaces, runs of punctuation and full stops have rules of their own.
func (l *learner) mayBeUnbroken(key string, n int) bool {
	isPunctuation := func(r rune) bool { return isStop(r) || isEnclosing(r) || strings.ContainsRune(",;:'-*", r) }
	word := strings.TrimFunc(key, isPunctuation)
	if word == "" || strings.ContainsFunc(key, IsSpace) || strings.HasSuffix(key, ".") {
		return false
	}
	if _, host, _ := strings.Cut(key, "@"); strings.Contains(host, ".") {
		return false // an address
	}
	// Divided does not count commas, brackets and the like, so any use of the bare word may have had them.
	first, last := firstRune(key), lastRune(key)
	isUncounted := isPunctuation(first) && !mayTrail(first) || isPunctuation(last) && !mayTrail(last)
	return !isUncounted || n > l.words[word]
}

// mayBeSlip reports whether a word that was seen once is no guide to others of
// its spelling. It would stand for all numbers of its shape, or its clitic was overlooked.
func (l *learner) mayBeSlip(key string) bool {
	for m := range seams(key) {
		if l.rules.isClitic(key[m.at:], enclitic) && l.words[key[:m.at]] > 1 {
			return true
		}
	}
	return strings.Contains(key, "9") && !strings.ContainsFunc(key, unicode.IsLetter)
}

// learnShapes lists the kinds of word that are unbroken as a class.
func (l *learner) learnShapes() {
	groups := 0
	for key, n := range l.marked {
		if strings.HasSuffix(key, digitGroups) {
			groups += n
		}
	}
	if groups >= minCount {
		l.rules.list(digitGroups, unbroken)
	}
	if l.keepsAtEnd("-") {
		l.rules.list(hangingHyphen, unbroken)
	}
	if l.keepsAtEnd("'") {
		l.rules.list(finalApostrophe, unbroken)
	}
}

// keepsAtEnd reports whether a mark after a word is mostly part of it, clitics aside.
func (l *learner) keepsAtEnd(mark string) bool {
	balance := 0
	for key, n := range l.marked {
		if strings.HasSuffix(key, mark) && startsWord(key) && l.rules.traits[key]&proclitic == 0 {
			balance += n
		}
	}
	for key := range l.evidence.Divided {
		if strings.HasSuffix(key, mark) {
			balance -= l.evidence.Divided.of(key)
		}
	}
	return balance >= minCount
}
