package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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
	for text != "" && len(s.rows) < sampleRows {
		var line string
		line, text = textio.CutLine(text)
		line = strings.TrimFunc(line, tokenize.IsSpace)
		if line != "" && !looksLikeComment(line) && !strings.HasPrefix(line, docStart) {
			s.rows = append(s.rows, line)
		}
	}
	return s
}

// most reports whether two thirds of the rows pass a test. Going by most, and not by all,
// lets a faulty line get its own message from the parser.
func (s *sample) most(test func(row string) bool) bool { return most(s.rows, test) }

func most[T any](items []T, test func(T) bool) bool {
	n := count(items, test)
	return n > 0 && 3*n >= 2*len(items)
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func extensionOf(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// formatByName returns the format that a file's extension settles, or nil.
func formatByName(name string) *format {
	for _, entry := range formats {
		if slices.Contains(entry.extensions, extensionOf(name)) {
			return entry
		}
	}
	return nil
}

// namesRows reports whether a file's extension promises rows, without saying of which format.
func namesRows(name string) bool { return extensionOf(name) == ".tsv" }

// recognise returns the first format that fits. This is the one place where that is decided.
func (s *sample) recognise() (*format, error) {
	for _, entry := range formats {
		if entry.recognise != nil && entry.recognise(s) {
			return entry, nil
		}
	}
	return nil, fmt.Errorf("%w: found %s, expected words with tags (CoNLL-U, columns, word/TAG or JSONL)", ErrFormat, excerpt(s.rows[0]))
}

// isCoNLLU accepts a first row that is nearly right too, so that the parser
// can say what is wrong with it.
func (s *sample) isCoNLLU() bool {
	at := slices.IndexFunc(s.rows, func(row string) bool { return row[0] != '#' })
	if at < 0 || strings.Trim(strings.Fields(s.rows[at])[0], "0123456789-.") != "" {
		return false
	}
	tabs := strings.Count(s.rows[at], "\t")
	return 7 <= tabs && tabs <= 10 || startsTreebank(s.text) && len(strings.Fields(s.rows[at])) > 3
}

func startsTreebank(line string) bool {
	return hasAnyPrefix(line, "# sent_id", "# text =", "# global.columns", "# newdoc", docStart)
}

func (s *sample) isJSONL() bool {
	return s.content != Untagged && len(s.rows) > 0 && s.rows[0][0] == '{' && strings.Contains(s.rows[0], `":`)
}

func (s *sample) isSpreadsheet() bool {
	return (s.content != Untagged || s.hinted) && isSpreadsheet(strings.Join(s.rows[:min(len(s.rows), 5)], "\n"))
}

func (s *sample) isTabular() bool {
	if s.content == Untagged {
		return s.hinted
	}
	widths, width := map[int]int{}, 0 // the commonest
	for _, row := range s.rows {
		n := len(itemsOf(row))
		widths[n]++
		if widths[n] > widths[width] {
			width = n
		}
	}
	even := s.most(func(row string) bool { return len(itemsOf(row)) == width })
	switch {
	case s.most(func(row string) bool { return strings.Contains(row, "\t") && !looksTagged(row) }):
		return even || s.content == Tagged
	case !even || width < 2 || s.most(looksTagged):
		return false
	case s.content == Segmented:
		return s.most(func(row string) bool { return isPlace(itemsOf(row)[len(itemsOf(row))-1]) })
	}
	return (len(s.rows) > 1 || width == 2) && !endSentences(s.rows)
}

func itemsOf(row string) []string { return strings.FieldsFunc(row, separatesTokens) }

func (s *sample) isSlash() bool  { return s.content != Untagged && s.most(looksTagged) }
func (s *sample) isText() bool   { return s.content == Untagged }
func (s *sample) isTokens() bool { return s.content == Segmented || len(s.rows) == 0 }

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// endSentences reports whether most lines end as prose does. Such lines are no
// columns, even if all have as many words.
func endSentences(lines []string) bool {
	n := 0
	for _, line := range lines {
		if strings.ContainsAny(line[len(line)-1:], ".!?") {
			n++
		}
	}
	return 3*n > 2*len(lines)
}
