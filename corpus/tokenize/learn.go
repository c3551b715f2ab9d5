package tokenize

import (
	"iter"
	"strings"
	"unicode"
)

// minCount is how often a form must occur to be taken for the corpus's
// convention and not for a slip.
const minCount = 2

// Rules derives a tokenizer's lists from the evidence and from the word forms
// of the same corpus with their counts. The result is deterministic text for
// [New].
func (e *Evidence) Rules(vocabulary iter.Seq2[string, int]) string {
	l := learner{
		evidence:    e,
		rules:       New(""),
		words:       map[string]int{},
		capitalized: map[string]int{},
		marked:      map[string]int{},
	}
	if vocabulary != nil {
		for form, n := range vocabulary {
			l.addWord(form, n)
		}
	}
	l.learnOpeners()
	l.learnAbbreviations()
	l.learnOutsideAbbreviations()
	l.learnClitics()
	l.learnSeams()
	l.learnShapes()
	// These list only what the rules above get wrong.
	l.learnUnbroken()
	l.learnMultiwords()
	l.learnDroppedApostrophes()
	return l.rules.text()
}

// A learner fills the lists of a tokenizer. Its maps count folded forms.
type learner struct {
	evidence    *Evidence
	rules       *Tokenizer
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

// learnOpeners lists the words that are capitalized mostly at the start of a
// sentence. A name can be so too, but is not also common in lower case.
func (l *learner) learnOpeners() {
	for key := range l.evidence.Openers {
		n, capitalized := l.evidence.Openers.of(key), l.capitalized[key]
		if n >= 2*minCount && 3*n >= 2*capitalized && 2*(l.words[key]-capitalized) >= n {
			l.rules.list(key, opener)
		}
	}
}

// learnAbbreviations lists the words that more often keep a full stop than
// stand before one.
func (l *learner) learnAbbreviations() {
	for key := range l.stops {
		kept, divided := l.stops.of(key), l.evidence.Divided.of(key)
		// A common word ends sentences, whether or not the corpus shows it.
		bare := l.bareCount(key)
		isCommon := bare > 10*kept && !strings.Contains(key, "9")
		isAbbreviation := 2*kept > divided && !isCommon
		// On slight evidence, such as eve. seen once, the stop is kept only before a small letter.
		isSlight := bare > kept || kept < minCount && len(key) > len("oz.")
		mayBeWord := isSlight && unicode.IsLower(firstRune(key)) && strings.Count(key, ".") == 1
		switch {
		case isAbbreviation && mayBeWord:
			l.rules.list(key, abbreviation|oftenFinal)
		case isAbbreviation:
			l.rules.list(key, abbreviation)
		case kept >= minCount && !strings.Contains(key, "9"):
			l.rules.list(key, numberAbbreviation)
		}
	}
}

// bareCount returns how often the word of a stopKey occurs without its stop.
func (l *learner) bareCount(key string) int { return l.words[strings.Trim(key, capitalMark+".")] }

// learnOutsideAbbreviations lists those of word lists, and those of raw text
// unless the corpus has them as plain words.
func (l *learner) learnOutsideAbbreviations() {
	for entry := range l.evidence.Listed {
		l.rules.list(parseAbbreviation(entry))
	}
	for key := range l.evidence.found() {
		if l.bareCount(key) < minCount+l.stops.of(key) {
			l.rules.list(key, abbreviation)
		}
	}
}

// learnClitics lists the words shaped like 's, n't, -il or l' whose count
// exceeds the number of longer words that they are an edge of.
func (l *learner) learnClitics() {
	attached := map[string]int{}
	for key := range l.marked {
		for m := range seams(key) {
			attached[key[:m.at+len(m.connector)]]++
			attached[key[m.at:]]++
			if m.at > 1 {
				attached[key[m.at-1:]]++
			}
		}
	}
	joins := map[string]int{}
	for entry := range l.evidence.Multiwords {
		joins[entry[strings.LastIndexByte(entry, '\t')+1:]] += l.evidence.Multiwords.of(entry)
	}
	for key, n := range l.marked {
		kind := cliticShape(key)
		if kind == 0 || n < minCount || n <= attached[key] {
			continue
		}
		switch {
		case kind == proclitic && n < l.words[key[:len(key)-1]] && n < 10*minCount:
			continue // a word that at times has an apostrophe: boys'
		case kind == proclitic && 10*l.evidence.Closing.of(key) > n:
			continue // it needs no word to lean on: ma'
		case kind == enclitic && 2*joins[key] > n:
			kind |= joined
		}
		l.rules.list(key, kind)
	}
}

// cliticShape returns the kind of clitic that key could be, or 0.
func cliticShape(key string) trait {
	isWord := func(s string) bool {
		return unicode.IsLetter(firstRune(s)) && span(s) == len(s) && !strings.Contains(s, ".")
	}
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
	cuts := l.evidence.Cuts
	if l.evidence.Touching == 0 {
		// Without spacing, a cut shows only as a lone connector, which may as well
		// have stood between spaces. It must far outnumber the uncut ones.
		cuts = nil
		cuts.add([]byte("L-L"), l.words["-"]/4)
		cuts.add([]byte("L/L"), l.words["/"]/4)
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
				l.rules.list(key, reversed)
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
