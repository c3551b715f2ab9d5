package eval

import "strings"

// align gives words their partners by the rules of the CoNLL 2018 shared task
// (Zeman et al. 2018), whose scorer Universal Dependencies still uses. Ordinary
// words are partners if they cover the same text. Around multiword tokens, whose
// words have no text of their own, partners are a longest common subsequence of
// the forms. Ties fall as that scorer has them. The cost is linear, but for a
// product of the lengths of each such stretch.
func align(gold, predicted []word) {
	for g, p := 0, 0; g < len(gold) && p < len(predicted); {
		a, b := &gold[g], &predicted[p]
		switch {
		case a.shared || b.shared:
			end := b.end
			if a.shared {
				end = a.end
			}
			if !b.shared && b.start < a.start {
				p++
			} else if !a.shared && a.start < b.start {
				g++
			}
			gEnd, pEnd := stretchEnd(gold, predicted, g, p, end)
			alignForms(gold[:gEnd], predicted[:pEnd], g, p)
			g, p = gEnd, pEnd
		case a.start == b.start && a.end == b.end:
			a.partner, b.partner = p, g
			g, p = g+1, p+1
		case a.start <= b.start:
			g++
		default:
			p++
		}
	}
}

// stretchEnd advances g and p past the words that lie before the offset end. A
// multiword token that straddles the end moves it on.
func stretchEnd(gold, predicted []word, g, p, end int) (int, int) {
	inside := func(words []word, i int) bool {
		return i < len(words) && (words[i].end <= end || words[i].shared && words[i].start < end)
	}
	for inside(gold, g) || inside(predicted, p) {
		var w *word
		if g < len(gold) && (p == len(predicted) || gold[g].start <= predicted[p].start) {
			w, g = &gold[g], g+1
		} else {
			w, p = &predicted[p], p+1
		}
		if w.shared {
			end = max(end, w.end)
		}
	}
	return g, p
}

// alignForms pairs gold[g:] with predicted[p:], ignoring letter case.
func alignForms(gold, predicted []word, g, p int) {
	same := func(i, j int) bool { return strings.EqualFold(gold[g+i].form(), predicted[p+j].form()) }
	rows, columns := len(gold)-g, len(predicted)-p
	width := columns + 1
	longest := make([]int, (rows+1)*width) // [i*width+j]: of the words from g+i and p+j on
	for i := rows - 1; i >= 0; i-- {
		for j := columns - 1; j >= 0; j-- {
			if at := i*width + j; same(i, j) {
				longest[at] = 1 + longest[at+width+1]
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < rows && j < columns; {
		switch {
		case same(i, j):
			gold[g+i].partner, predicted[p+j].partner = p+j, g+i
			i, j = i+1, j+1
		case longest[i*width+j] == longest[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
}
