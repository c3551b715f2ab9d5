package corpus

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// ErrFormat is wrapped by the error for a corpus in no known format.
var ErrFormat = errors.New("the format is not recognised")

// formatByName returns the format that a file's extension settles, if any.
func formatByName(name string, content Content) Format {
	switch extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")); {
	case extension == ".csv":
		return CSV
	case extension == ".jsonl":
		return JSONL
	case extension == ".conllu":
		return CoNLLU
	case extension == ".tsv" && content == Untagged:
		return Tabular
	}
	return ""
}

// recognise tells the format from the start of a file: all of it if atEOF, and
// as much as it may see if full. It returns "" to ask for more.
func recognise(sample string, atEOF, full bool, content Content) (Format, error) {
	if !atEOF && !full && content != Untagged {
		return "", nil
	}
	if end := strings.LastIndexByte(sample, '\n'); !atEOF && (end >= 0 || !full) {
		sample = sample[:end+1]
	}
	// Text to be tagged shows its format by the first line that is no comment,
	// or by the blank line that makes a comment a paragraph.
	var lines []string
	comments, header := 0, false
	for sample != "" && len(lines) < comments+200 {
		var line string
		line, sample = textio.CutLine(sample)
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
		if strings.HasPrefix(line, "#") && comments == len(lines)-1 {
			comments++
			header = header || hasAnyPrefix(line, "# sent_id", "# text =", "# global.columns", "# newdoc")
		} else if content == Untagged && (len(lines) > comments || len(lines) > 0 && !header) {
			full = true
			break
		}
	}
	switch {
	case !atEOF && !full:
		return "", nil
	case len(lines) > comments && isCoNLLU(lines[comments], header):
		return CoNLLU, nil
	case content == Untagged:
		return Text, nil
	case len(lines) == 0:
		return Tokens, nil
	}
	return recogniseCorpus(lines, content)
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// isCoNLLU accepts a first row that is nearly right too, so that the parser
// can say what is wrong with it.
func isCoNLLU(row string, afterHeader bool) bool {
	id := strings.Fields(row)[0]
	tabs := strings.Count(row, "\t")
	return strings.Trim(id, "0123456789-.") == "" && (tabs >= 7 && tabs <= 10 || afterHeader && len(strings.Fields(row)) > 3)
}

// recogniseCorpus goes by what most lines look like, so that a faulty line
// among them gets its own message from the parser.
func recogniseCorpus(lines []string, content Content) (Format, error) {
	var rows, tabbed, tagged, places int
	widths := map[int]int{}
	commonest := 0
	for _, line := range lines {
		if strings.HasPrefix(line, docStart) || strings.HasPrefix(line, "# ") && len(lines) > 1 {
			continue
		}
		rows++
		fields := strings.FieldsFunc(line, separatesTokens)
		if widths[len(fields)]++; widths[len(fields)] > widths[commonest] {
			commonest = len(fields)
		}
		if looksTagged(line) {
			tagged++
		} else if strings.Contains(line, "\t") {
			tabbed++
		}
		if len(fields) > 1 && isPlace(fields[len(fields)-1]) {
			places++
		}
	}
	most := func(n int) bool { return 3*n >= 2*rows && n > 0 }
	switch {
	case strings.HasPrefix(lines[0], "{") && strings.Contains(lines[0], `":`):
		return JSONL, nil
	case isSpreadsheet(strings.Join(lines[:min(len(lines), 5)], "\n")):
		return CSV, nil
	case most(tabbed) && (content == Tagged || most(widths[commonest])):
		return Tabular, nil
	case most(tagged):
		return Slash, nil
	case content == Segmented && !most(places):
		return Tokens, nil
	case most(widths[commonest]) && commonest > 1 && (rows > 1 || commonest == 2) && !endSentences(lines):
		return Tabular, nil
	}
	return "", fmt.Errorf("%w: found %s, expected words with tags (CoNLL-U, columns, word/TAG or JSONL); "+
		"name the format with --from (csv for a spreadsheet), or give untagged text to --unlabeled", ErrFormat, excerpt(lines[0]))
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

// excerpt quotes the start of s for a message.
func excerpt(s string) string {
	if short := fmt.Sprintf("%.40s", s); short != s {
		s = short + "…"
	}
	return fmt.Sprintf("%q", s)
}

// settle works out where a file has its tags, from its first block with words.
func (c *cutter) settle(chunk textio.Chunk) error {
	if c.err == nil && !c.settled {
		switch c.Format {
		case Tabular:
			c.layout, c.settled = findLayout(chunk.Text)
		case Slash:
			c.mark, c.settled = firstTagMark(chunk.Text), hasText(chunk.Text)
		default:
			c.settled = true
		}
		if c.settled {
			c.err = c.chooseColumns()
		}
	}
	if c.err != nil {
		return &ParseError{File: c.name, Line: chunk.Line, Err: c.err}
	}
	return nil
}
