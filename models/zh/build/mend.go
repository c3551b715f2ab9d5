package main

// The model that labelled the text cuts some words wrongly (最 佳女), and most terms finely.
// So each run of Han characters is also split by the word lists' frequencies alone. Where
// the two disagree, the lists win if the model made up a word, or cut a term.

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// A mender corrects the words of the text.
type mender struct {
	lists  lists
	tags   tally              // of the text as it came
	costs  map[string]float64 // of a word, in nats
	begins map[string]bool    // the prefixes of those words
}

func newMender(all lists, text []sentence) *mender {
	const listTotal, perSighting = 60e6, 30 // which gives the text as much weight as the lists
	m := &mender{lists: all, tags: tallyOf(text), costs: map[string]float64{}, begins: map[string]bool{}}
	add := func(form string) {
		m.costs[form] = math.Log(2 * listTotal / float64(all[form].frequency+perSighting*m.tags[form].total))
		for at := range form {
			m.begins[form[:at]] = true
		}
	}
	for form := range all {
		add(form)
	}
	for form := range m.tags {
		if length(form) == 1 {
			add(form)
		}
	}
	return m
}

// split returns the likeliest words of some text.
func (m *mender) split(text string) (forms []string) {
	const unlisted = 19 // the cost of a character
	chars := []rune(text)
	best, ends := make([]float64, len(chars)+1), make([]int, len(chars))
	for i := len(chars) - 1; i >= 0; i-- {
		best[i], ends[i] = unlisted+best[i+1], i+1
		for end := i + 1; end <= len(chars) && m.begins[string(chars[i:end-1])]; end++ {
			if cost, found := m.costs[string(chars[i:end])]; found && cost+best[end] < best[i] {
				best[i], ends[i] = cost+best[end], end
			}
		}
	}
	for i := 0; i < len(chars); i = ends[i] {
		forms = append(forms, string(chars[i:ends[i]]))
	}
	return forms
}

func isHanCharacter(r rune) bool { return unicode.Is(unicode.Han, r) }

func isHan(form string) bool {
	return strings.TrimFunc(form, isHanCharacter) == ""
}

// mend returns a sentence with better words. New ones have no tag.
func (m *mender) mend(s sentence) (mended sentence) {
	for len(s) > 0 {
		n, text := 0, ""
		for ; n < len(s) && isHan(s[n].form); n++ {
			text += s[n].form
		}
		if n == 0 {
			mended = append(mended, s[0])
			n++
		} else {
			mended = m.appendRun(mended, s[:n], m.split(text))
		}
		s = s[n:]
	}
	return mended
}

// appendRun chooses between two splits of one text, from each cut that they share to the next.
func (m *mender) appendRun(dst, labelled sentence, listed []string) sentence {
	for len(labelled) > 0 {
		i, j := 1, 1
		for ahead := len(labelled[0].form) - len(listed[0]); ahead != 0; {
			if ahead < 0 {
				ahead += len(labelled[i].form)
				i++
			} else {
				ahead -= len(listed[j])
				j++
			}
		}
		switch form := labelled[0].form; {
		case i == 1 && (form == "不是" || form == "就是"): // the treebank's guidelines keep the copula apart
			dst = append(dst, word{strings.TrimSuffix(form, "是"), "AD"}, word{"是", "VC"})
		case i+j > 2 && m.prefers(listed[:j], labelled[:i]):
			for _, form := range listed[:j] {
				dst = append(dst, word{form: form})
			}
		default:
			dst = append(dst, labelled[:i]...)
		}
		labelled, listed = labelled[i:], listed[j:]
	}
	return dst
}

// prefers reports whether the lists' words are better than the labelled ones, with which
// they share no cut.
func (m *mender) prefers(listed []string, labelled sentence) bool {
	madeUp := slices.ContainsFunc(labelled, func(w word) bool { return length(w.form) > 1 && m.lists[w.form].frequency == 0 }) &&
		!slices.ContainsFunc(labelled, func(w word) bool { return oneOf(w.tag, "CD OD NT M") })
	if len(listed) == 1 {
		return madeUp || m.isOneWord(listed[0], labelled)
	}
	if !madeUp {
		return false
	}
	const common = 100
	if len(labelled) > 1 {
		return !slices.ContainsFunc(listed, func(form string) bool { return length(form) == 1 && m.tags[form].total < common })
	}
	// An unlisted word may well be right, unless it is listed words and function words: 毕业于, 这是.
	isName := labelled[0].tag == "NR"
	return !isName && !slices.ContainsFunc(listed, func(form string) bool { return length(form) == 1 && !m.isFunctionWord(form) })
}

// isOneWord reports whether an entry that the text has in parts is a term or a fixed compound.
func (m *mender) isOneWord(form string, parts sentence) bool {
	const fixed = 100 // the frequency from which two nouns are a compound
	l, n := m.lists[form], length(form)
	if m.lists.isTerm(form) {
		return n > 3 || !slices.ContainsFunc(parts, func(w word) bool { return m.isFunctionWord(w.form) })
	}
	if slices.ContainsFunc(parts, func(w word) bool { return !oneOf(w.tag, "NN NR JJ") }) {
		return false
	}
	return n == 3 && oneOf(l.tag, "n nr ns nt nz l") || n > 3 && l.frequency >= fixed && oneOf(l.tag, "n nr nz l")
}

func (m *mender) isFunctionWord(form string) bool {
	const frequent = 300
	return m.tags[form].total >= frequent && oneOf(m.tags[form].commonest(), "AD AS BA CC DEC DEG DT ETC P PN SB SP VC VE")
}
