package main

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A tally counts the tags of each word.
type tally map[string]tagCounts

type tagCounts struct {
	total int
	byTag map[string]int
}

func (t tally) add(key, tag string) {
	if tag == "" || tag == "_SP" { // which spaCy means for white space, but also gives to some words
		return
	}
	c := t[key]
	if c.byTag == nil {
		c.byTag = map[string]int{}
	}
	c.total++
	c.byTag[tag]++
	t[key] = c
}

func tallyOf(text []sentence) tally {
	t := tally{}
	for _, s := range text {
		for _, w := range s {
			t.add(w.form, w.tag)
		}
	}
	return t
}

// commonest returns a tag, the first by name among equals, or "" if there is none.
func (c tagCounts) commonest() (best string) {
	for tag, n := range c.byTag {
		if n > c.byTag[best] || n == c.byTag[best] && tag < best {
			best = tag
		}
	}
	return best
}

// retag gives tags to the words that mending made, and corrects those that are plainly wrong.
func retag(text []sentence, all lists) {
	alone, followed := tallyOf(text), tally{}
	withNext := func(s sentence, i int) string { return s[i].form + " " + s.at(i+1).form }
	for _, s := range text {
		for i, w := range s {
			followed.add(withNext(s, i), w.tag)
		}
	}
	for _, s := range text {
		for i := range s {
			w := &s[i]
			if w.tag == "" || w.tag == "_SP" {
				w.tag = cmp.Or(followed[withNext(s, i)].commonest(), alone[w.form].commonest(), all[w.form].treebankTag())
			}
			w.tag = corrected(*w, s.at(i+1), alone, all[w.form])
		}
	}
}

func (s sentence) at(i int) word {
	if i < 0 || i >= len(s) {
		return word{}
	}
	return s[i]
}

func (l listing) namesAThing() bool { return oneOf(l.field, "medical food animal IT law") }

// treebankTag returns the likeliest tag of a listed word.
func (l listing) treebankTag() string {
	switch {
	case l.namesAThing() && !oneOf(l.tag, "v a d i ns"):
		return "NN"
	case oneOf(l.field, "diming lishimingren") && !oneOf(l.tag, "n l") || oneOf(l.tag, "nr nrt nrfg ns nt"):
		return "NR"
	case l.field == "chengyu" || oneOf(l.tag, "i v"):
		return "VV"
	case oneOf(l.tag, "a z"):
		return "VA"
	case oneOf(l.tag, "d c"):
		return "AD"
	case l.tag == "t":
		return "NT"
	}
	return "NN"
}

// corrected returns the tag of a word, given the next word and the tags of the whole text.
func corrected(w, next word, tags tally, l listing) string {
	seen := tags[w.form]
	first, size := utf8.DecodeRuneInString(w.form)
	switch {
	// The treebank has a measure word apart, so for these the labelling model only guessed.
	case w.form == "一个":
		return "CD"
	case strings.ContainsRune("这那哪", first) && tags[w.form[size:]].commonest() == "M" && w.tag != "NT" && !oneOf(w.form, "这个 那个 哪个 这样 那样"):
		return "DT"
	case w.tag == "DT" && oneOf(w.form, "这 那") && oneOf(next.tag, "VC VE VV AD PN"):
		return "PN"
	case w.form == "了" && w.tag == "AS" && (next.tag == "SP" || next.form == "" || oneOf(next.form, "。 ， ！ ？")):
		return "SP"
	case strings.TrimFunc(w.form, unicode.IsPunct) == "":
		return "PU"
	case w.tag == "PU" && strings.ContainsFunc(w.form, unicode.IsLetter):
		return "NN"
	case w.tag == "PU" && strings.ContainsFunc(w.form, unicode.IsDigit):
		return "CD"
	case length(w.form) > 1 && 2*seen.byTag["NR"] > seen.total:
		return "NR"
	case length(w.form) > 2 && 4*seen.byTag["NR"] > seen.total && l.treebankTag() == "NR":
		return "NR"
	case l.field == "chengyu" && !oneOf(w.tag, "VA AD JJ") && !oneOf(l.tag, "n nr nz"):
		return "VV"
	case l.namesAThing() && length(w.form) > 2 && l.treebankTag() == "NN" && seen.total < 10:
		return "NN"
	}
	return w.tag
}

// universalTags follows the guidelines of Universal Dependencies for Chinese.
var universalTags = map[string]string{
	"AD": "ADV", "AS": "AUX", "BA": "ADP", "CC": "CCONJ", "CD": "NUM", "CS": "SCONJ", "DEC": "PART", "DEG": "PART",
	"DER": "PART", "DEV": "PART", "DT": "DET", "ETC": "PART", "FW": "X", "IJ": "INTJ", "JJ": "ADJ", "LB": "ADP",
	"LC": "ADP", "M": "NOUN", "MSP": "SCONJ", "NN": "NOUN", "NR": "PROPN", "NT": "NOUN", "OD": "ADJ", "P": "ADP",
	"PN": "PRON", "PU": "PUNCT", "SB": "AUX", "SP": "PART", "URL": "SYM", "VA": "ADJ", "VC": "AUX", "VE": "VERB", "VV": "VERB",
}

// exceptions are the closed classes that those guidelines draw otherwise than the treebank.
var exceptions = [...]struct{ treebank, universal, forms string }{
	{"AD", "CCONJ", "但 但是 可是 而 而且 并且"},
	{"AD", "AUX", "没有 别 不要 不用"},
	{"CD", "DET", "很多 许多 一些 不少 多少"},
	{"NN", "PRON", "别人 他人"},
	{"P", "SCONJ", "因为 由于 因"},
	{"SP", "SCONJ", "的话"},
	{"VA", "PRON", "这样 那样"},
}

// modals are auxiliaries where a predicate follows.
const modals = "会 能 要 想 可 可以 能够 应 应该 应当 该 必须 须 可能 敢 肯 愿 愿意 得 不要 需要"

// universal returns the universal tag of word i.
func universal(s sentence, i int) string {
	w := s[i]
	for _, e := range exceptions {
		if w.tag == e.treebank && oneOf(w.form, e.forms) {
			return e.universal
		}
	}
	if w.tag == "VV" && oneOf(w.form, modals) && (!oneOf(w.form, "要 想 得 需要") || oneOf(s.at(i+1).tag, "VV VC VE VA AD P BA SB LB")) {
		return "AUX"
	}
	if w.form == "是" && oneOf(s.at(i+1).tag, "P VV VE BA SB LB CS") && startsWithClause(s[i+1:]) {
		return "VERB"
	}
	if w.tag == "PU" && strings.TrimFunc(w.form, unicode.IsSymbol) == "" && !strings.Contains(w.form, "─") {
		return "SYM"
	}
	return universalTags[w.tag]
}

// startsWithClause reports whether the words up to the next comma or stop have a predicate
// of their own. Before those, 是 is no copula.
func startsWithClause(s sentence) (predicate bool) {
	for i, w := range s {
		switch {
		case oneOf(w.form, "， 。 ！ ？ ；"):
			return predicate
		case oneOf(w.tag, "VV VE VA VC"):
			predicate = true
		case w.form == "的" && !oneOf(s.at(i+1).tag, "PU SP"): // all before it describes a noun
			predicate = false
		}
	}
	return predicate
}
