package lemma

import (
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A casing is what a rule does to letter case, before it edits the ends of a word.
type casing uint32

const (
	keepCase casing = iota
	lowerCase
	titleCase
	casings
)

func (c casing) apply(form, lower string) string {
	switch c {
	case lowerCase:
		return lower
	case titleCase:
		return vocab.Capitalise(lower)
	}
	return form
}

// A rule turns a form into its lemma.
type rule struct {
	casing                 casing
	prefix, suffix, ending string // the first two are dropped, and the last is added
}

// longestPrefix is how many bytes a rule may drop at the start, as of German "ge".
const longestPrefix = 6

// ruleOf returns the rule that keeps most of a form.
func ruleOf(form, lower, lemma string) (best rule) {
	most := -1
	for c := range casings {
		cased := c.apply(form, lower)
		for start := range cased[:min(len(cased), longestPrefix+1)] {
			kept := vocab.SharedStart(cased[start:], lemma)
			if kept > most && (start == 0 || kept >= 3) {
				most = kept
				best = rule{c, cased[:start], cased[start+kept:], lemma[kept:]}
			}
		}
		if most == len(lemma) && best.prefix == "" {
			break
		}
	}
	return best
}

// stem returns what a rule keeps of a form, and whether it applies.
func (r rule) stem(form, lower string) (string, bool) {
	stem, starts := strings.CutPrefix(r.casing.apply(form, lower), r.prefix)
	stem, ends := strings.CutSuffix(stem, r.suffix)
	return stem, starts && ends && stem != ""
}
