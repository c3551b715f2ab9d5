package tokenize

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// minCount is how often a form must occur to be taken for the corpus's
// convention and not for a slip.
const minCount = 2

// Rules derives a tokenizer's lists from the evidence and from the word forms
// of the same corpus with their counts. The result is deterministic text for
// [New].
func (e *Evidence) Rules(vocabulary iter.Seq2[string, int]) string {
	l := learner{Evidence: e, t: New(""), words: map[string]int{}, capitalized: map[string]int{}, marked: map[string]int{}}
	if vocabulary != nil {
		for form, n := range vocabulary {
			l.addWord(form, n)
		}
	}
	l.learnOpeners()
	l.learnAbbreviations()
	l.learnClitics()
	l.learnSeams()
	// These two list only what the rules above get wrong.
	l.learnUnbroken()
	l.learnMultiwords()
	return l.t.rules()
}

// A learner fills the lists of a tokenizer. Its maps count folded forms.
type learner struct {
	*Evidence
	t           *Tokenizer
	total       int
	words       map[string]int
	capitalized map[string]int
	marked      map[string]int // the words that are not just letters or just digits
	stops       counts         // the words that end in a full stop, by stopKey
	uncut       counts         // the seams inside words, in each of their contexts
}

func (l *learner) addWord(form string, n int) {
	l.total += n
	plain := part(form) == len(form)
	if !plain && !isLexical(form) {
		return
	}
	key := folded(form)
	l.words[key] += n
	if isCapitalized(form) {
		l.capitalized[key] += n
	}
	if plain {
		return
	}
	l.marked[key] += n
	if word, ok := strings.CutSuffix(form, "."); ok && endsWord(word) {
		l.stops.add(stopKey(nil, word), n)
	}
	for m := range seams(form) {
		l.uncut.addSeam(m, n)
	}
}

func (l *learner) learnOpeners() {
	for key := range l.Openers {
		if n := l.Openers.of(key); n >= 2*minCount && 3*n >= 2*l.capitalized[key] {
			l.t.list(key, opener)
		}
	}
}

// learnAbbreviations lists the words that more often keep a full stop than
// stand before one.
func (l *learner) learnAbbreviations() {
	for key := range l.stops {
		kept, divided := l.stops.of(key), l.Divided.of(key)
		word := strings.Trim(key, "^.")
		// One slip must not make an abbreviation of a common word.
		isSlip := kept < minCount && l.words[word] > 5*minCount
		switch {
		case 2*kept > divided && !isSlip:
			l.t.list(key, abbreviation)
		case kept >= minCount && !strings.Contains(key, "9"):
			l.t.list(key, numberAbbreviation)
		}
	}
}

// learnClitics lists the words shaped like 's, n't, -il or l' that occur more
// often alone than as the edge of a longer word.
func (l *learner) learnClitics() {
	attached := map[string]int{}
	for key, n := range l.marked {
		for m := range seams(key) {
			attached[key[:m.at+len(m.connector)]] += n
			attached[key[m.at:]] += n
			if m.at > 1 {
				attached[key[m.at-1:]] += n
			}
		}
	}
	joins := map[string]int{}
	for entry := range l.Multiwords {
		joins[entry[strings.LastIndexByte(entry, '\t')+1:]] += l.Multiwords.of(entry)
	}
	for key, n := range l.marked {
		kind := cliticShape(key)
		if kind == 0 || n < minCount || n <= attached[key] {
			continue
		}
		switch {
		case kind == proclitic && n < l.words[key[:len(key)-1]] && n < 10*minCount:
			continue // a word that at times has an apostrophe: boys'
		case kind == enclitic && 2*joins[key] > n:
			kind |= joined
		}
		l.t.list(key, kind)
	}
}

// cliticShape returns the kind of clitic that key could be, or 0.
func cliticShape(key string) trait {
	isWord := func(s string) bool { return unicode.IsLetter(firstRune(s)) && span(s) == len(s) }
	switch {
	case (key[0] == '\'' || key[0] == '-') && isWord(key[1:]), len(key) == 3 && key[1] == '\'' && isWord(key):
		return enclitic
	case key[len(key)-1] == '\'' && isWord(key[:len(key)-1]):
		return proclitic
	}
	return 0
}

// learnSeams lists the shapes where the corpus goes against the general rule,
// then the contexts where it goes against the rule for their shape.
func (l *learner) learnSeams() {
	cuts := l.Cuts
	if l.Touching == 0 {
		// Without spacing, a cut shows only as a lone connector, which about
		// as often stood between spaces.
		cuts = nil
		cuts.add([]byte("L-L"), l.words["-"]/2)
		cuts.add([]byte("L/L"), l.words["/"]/2)
	}
	disagrees := func(key string, cut bool) bool {
		against, with := cuts.of(key), l.uncut.of(key)
		if cut {
			against, with = with, against
		}
		return against >= minCount && against > with
	}
	for _, seen := range [...]counts{cuts, l.uncut} {
		for key := range seen {
			shape := shapeOf(key)
			cut := cutByDefault([]byte(shape))
			if key != shape {
				cut = cut != disagrees(shape, cut)
			}
			if disagrees(key, cut) {
				l.t.list(key, reversed)
			}
		}
	}
}

// shapeOf returns the shape of the seams that a context describes.
func shapeOf(context string) string {
	isText := func(r rune) bool { return r != 'L' && r != 'N' && r != 'U' && endsWord(string(r)) || r == softHyphen }
	class := func(text string) string {
		switch {
		case text == "":
			return ""
		case text[0] == '9':
			return "N"
		}
		return "L"
	}
	rest := strings.TrimLeftFunc(context, isText)
	middle := strings.TrimRightFunc(rest, isText)
	return class(context[:len(context)-len(rest)]) + middle + class(rest[len(middle):])
}

// learnUnbroken lists the words that the other rules would break.
func (l *learner) learnUnbroken() {
	var keys []string
	groups := 0
	for key, n := range l.marked {
		if strings.ContainsFunc(key, IsSpace) {
			if strings.HasSuffix(strings.Join(strings.Fields(key), " "), digitGroups) {
				groups += n
			}
			continue
		}
		isCompound := span(key) == len(key) && !strings.ContainsAny(key, "9._")
		if n <= l.Divided.of(key) || n < minCount && !isCompound || strings.HasSuffix(key, ".") {
			continue
		}
		if strings.ContainsFunc(key, isAlphanumeric) && len(l.t.Append(nil, key)) > 1 {
			keys = append(keys, key)
		}
	}
	if groups >= minCount {
		keys = append(keys, digitGroups)
	}
	for _, key := range keys {
		l.t.list(key, unbroken)
	}
}

// learnMultiwords lists the tokens that are more often several words than one,
// each with its commonest reading.
func (l *learner) learnMultiwords() {
	readings := map[string]string{}
	best, split := map[string]int{}, map[string]int{}
	for _, entry := range slices.Sorted(maps.Keys(l.Multiwords)) {
		token, words, _ := strings.Cut(entry, "\t")
		n := l.Multiwords.of(entry)
		split[token] += n
		if n > best[token] {
			readings[token], best[token] = words, n
		}
	}
	maps.DeleteFunc(readings, func(token, words string) bool {
		return split[token] <= l.words[token] || slices.EqualFunc(l.t.Append(nil, token), strings.Split(words, "\t"),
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

// singleAfter returns the words after which token is more likely one word than
// several. Counting its neighbours as one word would mean counting every pair of
// words, so they are estimated as if it fell anywhere at random.
func (l *learner) singleAfter(token string) []string {
	var list []string
	consider := func(before string, n int) {
		expected := float64(l.words[token]) * float64(n) / float64(l.total)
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
