// Package script tells which writing systems a text is in.
package script

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Foreign returns the name of a script if nearly all letters of text are in
// other scripts than the known ones, and otherwise "". Of scripts without spaces a quarter
// is enough, as with the kana that tell Japanese from Chinese.
func Foreign(text string, known []string) string {
	if utf8.RuneCountInString(text) == len(text) && slices.Contains(known, "Latin") {
		return ""
	}
	var all scripts
	for _, r := range text {
		all = all.add(r)
	}
	foreign := slices.DeleteFunc(slices.Clone(all), func(s script) bool { return slices.Contains(known, s.name) })
	letters := foreign.letters()
	if letters < 2 {
		return ""
	}
	commonest := slices.MaxFunc(foreign, func(a, b script) int { return a.letters - b.letters })
	if 5*letters >= 4*all.letters() || 4*letters >= all.letters() && slices.Contains(unspaced, commonest.table) {
		return commonest.name
	}
	return ""
}

// LacksSpaces reports whether text is mostly in a script without spaces, and nobody has put
// any between its words.
func LacksSpaces(text string) bool {
	const longWord = 8
	letters, others := 0, 0
	for _, r := range text {
		if Unspaced(r) {
			letters++
		} else if unicode.IsLetter(r) {
			others++
		}
	}
	return letters > others && letters >= longWord*strings.Count(text, " ")+longWord/2
}

// OfWords returns the scripts in which at least one word in a hundred starts.
func OfWords(words []string) (names []string) {
	var all scripts
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		all = all.add(first)
	}
	for _, s := range all {
		if 100*s.letters >= all.letters() {
			names = append(names, s.name)
		}
	}
	slices.Sort(names)
	return names
}

// scripts counts letters by script.
type scripts []script

type script struct {
	name    string
	table   *unicode.RangeTable
	letters int
}

func (all scripts) add(r rune) scripts {
	if !unicode.IsLetter(r) {
		return all
	}
	for i := range all {
		if unicode.Is(all[i].table, r) {
			all[i].letters++
			return all
		}
	}
	if r < utf8.RuneSelf {
		return append(all, script{"Latin", unicode.Latin, 1})
	}
	for name, table := range unicode.Scripts {
		if unicode.Is(table, r) {
			return append(all, script{name, table, 1})
		}
	}
	return all
}

func (all scripts) letters() (n int) {
	for _, s := range all {
		n += s.letters
	}
	return n
}

// Unspaced reports whether a character is of a script that puts no spaces between words.
func Unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unspaced...)
}

var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan}
