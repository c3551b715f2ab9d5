package main

// The model that labelled the text also leaves marks and Latin words stuck to their
// neighbours (版), Web应用), and some numbers to their measure words.

import (
	"regexp"
	"strings"
)

var (
	// A letter or two capitals are often part of a word (B超, 卡拉OK). A segmenter does not tell
	// longer Latin words apart, so the entry Excel表格 would join any of them to 表格.
	latinWord = regexp.MustCompile(`[A-Za-z][A-Za-z0-9]{2,}|[A-Za-z][a-z0-9]`)
	foreign   = regexp.MustCompile(latinWord.String() + `|["()（）《》“”，、；]`)
	// These count years, where 1949年 is a date.
	years   = regexp.MustCompile(`^([0-9]{1,3}|[一二三四五六七八九十两几])年$`)
	numeral = regexp.MustCompile(`^[0-9一二三四五六七八九十百千万亿两几半]+[多余]?`)
)

// part returns a sentence with those words in parts.
func part(s sentence) (parted sentence) {
	for _, w := range s {
		switch {
		case years.MatchString(w.form):
			parted = append(parted, word{strings.TrimSuffix(w.form, "年"), "CD"}, word{"年", "M"})
		case isStuck(w.form):
			for form := range strings.FieldsSeq(foreign.ReplaceAllString(w.form, " $0 ")) {
				parted = append(parted, word{form: form})
			}
		default:
			parted = append(parted, w)
		}
	}
	return parted
}

// isStuck reports whether a word is Han characters and something foreign.
func isStuck(form string) bool {
	return strings.ContainsFunc(form, isHanCharacter) && foreign.MatchString(form)
}

// isQuantity reports whether an entry is a number with its measure word.
func (m *mender) isQuantity(form string) bool {
	const often = 30
	number := numeral.FindString(form)
	return number != "" && m.tags[form[len(number):]].byTag["M"] >= often
}
