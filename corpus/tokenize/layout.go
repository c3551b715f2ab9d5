package tokenize

import (
	"strings"
	"unicode"
)

// A line break is mostly where wrapping happened to put it, and means nothing.
// It ends a sentence where the writer plainly chose it: around the headings,
// items and rows of Markdown, and where a line stops well short of the margin.

const (
	// maxLine is how much of a line is looked at, which keeps time linear. No
	// text is wrapped so wide.
	maxLine = 240
	// minMargin is the length from which a line may be taken for a full one.
	minMargin = 55
	// maxRagged is how much two full lines may differ in length.
	maxRagged = 15
	// So many lines before a line, and in all, show whether it is in a list.
	linesBefore, linesAround = 4, 12
)

// A line is a stretch of the text without the white space at its end.
type line struct {
	text       string
	start, end int // of the line with that white space, but without its break
}

func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

// lineUpTo returns the line that ends at text[end], or the last maxLine bytes of it.
func lineUpTo(text string, end int) line {
	start := end
	for limit := max(0, end-maxLine); start > limit && !isLineBreak(text[start-1]); {
		start--
	}
	return newLine(text, start, end)
}

// lineFrom returns the line that starts at text[start], or the first maxLine bytes of it.
func lineFrom(text string, start int) line {
	rest := text[start:min(len(text), start+maxLine)]
	rest, _, _ = strings.Cut(rest, "\n")
	rest, _, _ = strings.Cut(rest, "\r")
	return newLine(text, start, start+len(rest))
}

func newLine(text string, start, end int) line {
	content := strings.TrimPrefix(text[start:end], "\uFEFF")
	return line{text: strings.TrimRightFunc(content, IsSpace), start: start, end: end}
}

// next and previous return an empty line at the edge of the paragraph.
func (l line) next(text string) line {
	switch rest := text[l.end:]; {
	case strings.HasPrefix(rest, "\r\n"):
		return lineFrom(text, l.end+2)
	case rest != "" && isLineBreak(rest[0]):
		return lineFrom(text, l.end+1)
	}
	return line{}
}

func (l line) previous(text string) line {
	switch before := text[:l.start]; {
	case strings.HasSuffix(before, "\r\n"):
		return lineUpTo(text, l.start-2)
	case before != "" && isLineBreak(before[len(before)-1]):
		return lineUpTo(text, l.start-1)
	}
	return line{}
}

// content returns the line without its indentation.
func (l line) content() string {
	at, _ := skipSpace(l.text, 0)
	return l.text[at:]
}

// isFull reports whether the line is of a length at which text is wrapped.
func (l line) isFull() bool { return minMargin <= len(l.text) && l.end-l.start < maxLine }

// endsAtLineBreak reports whether the white space text[from:to] holds a line
// break that ends the sentence.
func (s *scanner) endsAtLineBreak(from, to int) bool {
	for from < to && !isLineBreak(s.text[from]) {
		from++
	}
	if from == to {
		return false
	}
	above := s.line
	if above.end != from {
		above = lineUpTo(s.text, from)
	}
	below := above.next(s.text)
	s.line = below
	upper, lower := above.content(), below.content()
	switch {
	case upper == "" || lower == "":
		return false
	case isBlock(upper) || isBlock(lower) || lower[0] == '>' && upper[0] != '>':
		return true
	case listMarker(lower) > 0:
		return !wrapsBeforeMarker(above, lower)
	case listMarker(upper) > 0 && len(below.text)-len(lower) > len(above.text)-len(upper):
		return false // the item goes on, indented
	}
	margin := max(len(above.text), len(below.text))
	if above.isFull() && below.isFull() && margin-min(len(above.text), len(below.text)) <= maxRagged {
		return false // as nearly every line of wrapped prose does
	}
	margin = max(margin, len(above.previous(s.text).text))
	isShort := 3*reach(above, below) <= 2*margin || above.end-above.start >= maxLine
	return isShort && s.isHeading(upper, lower) || inList(s.text, above)
}

// reach returns how long a line would be with the first word of the next.
func reach(above, below line) int {
	word, _, _ := strings.Cut(below.content(), " ")
	return len(above.text) + 1 + len(word)
}

// isBlock reports whether a line stands by itself: a Markdown heading, a table's
// row, a code fence, a rule, or a line of code that ends in a brace.
func isBlock(content string) bool {
	if last := content[len(content)-1]; last == '{' || last == '}' {
		return true
	}
	switch content[0] {
	case '#':
		return strings.HasPrefix(strings.TrimLeft(content, "#"), " ")
	case '|':
		return true
	case '`', '~':
		return strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~")
	case '-', '=', '*', '_':
		return len(content) >= 3 && strings.Trim(content, "-=*_|: ") == ""
	}
	return false
}

// listMarker returns the length of the bullet or number at the start of s, or 0:
// -, •, 12., 2.1., b) or (3).
func listMarker(s string) int {
	r, n := grapheme(s)
	if !strings.ContainsRune("-*+•◦▪‣●–", r) {
		n = itemNumber(s)
	}
	if n == 0 || !IsSpace(firstRune(s[n:])) {
		return 0
	}
	return n
}

func itemNumber(s string) int {
	label, bracketed := strings.CutPrefix(s, "(")
	n := 0
	for n < min(len(label), 9) && (isASCIIDigit(label[n]) || n > 0 && label[n] == '.') {
		n++
	}
	switch rest := label[n:]; {
	case n > 2 && !strings.Contains(label[:3], "."): // a year or a quantity
		return 0
	case n == 0 && len(label) > 1 && isASCIILetter(label[0]) && label[1] == ')':
		n = 2
	case n > 0 && strings.HasPrefix(rest, ")"):
		n++
	case n == 0 || bracketed || label[n-1] != '.':
		return 0
	}
	return len(s) - len(label) + n
}

// wrapsBeforeMarker reports whether what looks like an item is prose that was
// wrapped just before a dash or a number.
func wrapsBeforeMarker(above line, lower string) bool {
	inItem := IsSpace(firstRune(above.text)) && lower[0] != '(' || listMarker(above.text) > 0
	if !above.isFull() || inItem || !endsWord(above.text) && lastRune(above.text) != ',' {
		return false
	}
	if lower[0] == '-' || strings.HasPrefix(lower, "–") {
		return !isCapitalized(strings.TrimSpace(lower[listMarker(lower):]))
	}
	return lower[0] == '(' || startsWord(lower) && !strings.HasPrefix(lower, "1.")
}

// isHeading reports whether a short line is a heading, a greeting or the like,
// and not the start of a sentence that goes on in the next.
func (s *scanner) isHeading(upper, lower string) bool {
	last := s.tokens[len(s.tokens)-1].Form
	switch {
	case !isCapitalized(skipQuotes(lower)):
		return last == ":"
	case last == ",":
		return strings.Count(upper, " ") < 3 && s.count() <= 4 // Dear Ann,
	case strings.HasSuffix(last, "."):
		return s.rules.stopTraits(last[:len(last)-1])&neverFinal == 0 && s.rules.opens(lower)
	case unicode.IsLower(firstRune(last)):
		// Short words and openers are mostly such as to, of and with.
		return len(last) > 2 && s.rules.traitsOf(last)&opener == 0
	}
	return last != ";" && last != "-"
}

// inList reports whether a line is among several that have a text each, such
// as headlines, queries or messages: none is punctuated as prose is, and many end
// where the next word would have fitted.
func inList(text string, above line) bool {
	if above.isProse() {
		return false
	}
	first := above
	for range linesBefore {
		l := first.previous(text)
		if l.text == "" {
			break
		}
		first = l
	}
	var buf [linesAround]line
	lines := buf[:0]
	margin, stops := 0, 0
	for l := first; l.text != "" && len(lines) < len(buf); l = l.next(text) {
		if l.isProse() {
			return false
		}
		if l.endsInStop() {
			stops++
		}
		lines = append(lines, l)
		margin = max(margin, len(l.text))
	}
	if len(lines) < 3 || stops == 1 && lines[len(lines)-1].endsInStop() { // one wrapped question
		return false
	}
	early := 0
	for i := 1; i < len(lines); i++ {
		if reach(lines[i-1], lines[i]) <= margin {
			early++
		}
	}
	return 3*early >= len(lines)
}

// lastMark returns the last character of the line that is no closing mark.
func (l line) lastMark() rune { return lastRune(strings.TrimRight(l.text, `"'”’`)) }

func (l line) endsInStop() bool { return isStop(l.lastMark()) || l.lastMark() == ':' }

// isProse reports whether the line is punctuated as running text.
func (l line) isProse() bool {
	return strings.ContainsRune(".,;-", l.lastMark()) || strings.Contains(l.text, "; ") || strings.Count(l.text, ", ") > 1
}
