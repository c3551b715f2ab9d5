package corpus

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A sample is the start of a file, from which its format and layout are worked out.
type sample struct {
	text    string   // whole lines, unless the first is very long
	rows    []string // its first lines that are neither blank nor comments, trimmed
	content Content
	hinted  bool // the file's name says that it has rows
}

// sampleRows is how many rows decide.
const sampleRows = 200

func newSample(text string, content Content) *sample {
	s := &sample{text: text, content: content}
	for line := range s.lines() {
		line = strings.TrimFunc(line, tokenize.IsSpace)
		if line != "" && !looksLikeComment(line) && !strings.HasPrefix(line, docStart) {
			s.rows = append(s.rows, line)
		}
	}
	return s
}

// lines yields the first lines.
func (s *sample) lines() iter.Seq[string] {
	return func(yield func(string) bool) {
		for text, rows := s.text, 0; text != "" && rows < sampleRows; {
			var line string
			line, text = textio.CutLine(text)
			if !yield(line) {
				return
			}
			if !isBlank(line) && line[0] != '#' {
				rows++
			}
		}
	}
}

// most reports whether two thirds of the rows pass a test. Going by most, and not by all,
// lets a faulty line get its own message from the parser.
func (s *sample) most(test func(row string) bool) bool { return most(s.rows, test) }

func most[T any](items []T, test func(T) bool) bool {
	n := count(items, test)
	return n > 0 && 3*n >= 2*len(items)
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func hasTab(row string) bool { return strings.Contains(row, "\t") }

func itemsOf(row string) []string { return strings.FieldsFunc(row, separatesTokens) }

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func isPunctuation(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// looksLikeTag holds for punctuation, and for capitals such as NN, PRP$, B-per and NOUN+Number=Sing.
func looksLikeTag(s string) bool {
	head := s
	if end := strings.IndexAny(s, "-+(:"); end > 0 {
		head = s[:end]
	}
	head = strings.TrimLeft(head, "-$")
	capitals := head != "" && 'A' <= head[0] && head[0] <= 'Z' && !strings.ContainsFunc(head, func(r rune) bool { return r >= 'a' || r == ' ' || r == '.' })
	return capitals || isPunctuation(s) && len(s) < 4
}
