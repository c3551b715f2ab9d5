package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/internal/records"
)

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
func namesRows(name string) bool {
	return slices.Contains([]string{".tsv", ".conll", ".conllx", ".iob", ".iob2", ".bio", ".bmes", ".vrt", ".vert"}, extensionOf(name))
}

// FormatOf returns the format that a file's name promises, in any letter case and before ".gz",
// or "". Reading may find a related one, such as [Texts] in a ".csv".
func FormatOf(name string) Format {
	switch entry := formatByName(name); {
	case entry != nil:
		return entry.name
	case namesRows(name):
		return Tabular
	case extensionOf(name) == ".json":
		return JSONL
	}
	return ""
}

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
	if s.declaredColumns() != nil {
		return true
	}
	at := slices.IndexFunc(s.rows, func(row string) bool { return row[0] != '#' })
	if at < 0 || strings.Trim(itemsOf(s.rows[at])[0], "0123456789-.") != "" {
		return false
	}
	cells, items := strings.Split(s.rows[at], "\t"), itemsOf(s.rows[at])
	if n := len(withoutConfidence(cells)); 8 <= n && n <= 11 {
		return !slices.ContainsFunc(cells[2:], isProse) || slices.Contains(cells, blank)
	}
	return len(items) == len(conlluFields) && items[0] == "1" && slices.Contains(items, blank) || len(items) >= 8 && startsTreebank(s.text)
}

func startsTreebank(line string) bool {
	return hasAnyPrefix(line, "# sent_id", "# text =", globalColumns, rankComment, "# newdoc", docStart)
}

func (s *sample) isJSONL() bool {
	if len(s.rows) == 0 {
		return false
	}
	first := s.rows[0]
	return isExample(first) || s.isJSONDocument() || s.content != Untagged && first[0] == '{' && strings.Contains(first, `":`)
}

// isJSONDocument recognises an array of objects, or an object over several lines, so that
// the parser can refuse it.
func (s *sample) isJSONDocument() bool {
	start := strings.Join(s.rows[:min(len(s.rows), 3)], "")
	return (strings.HasPrefix(start, `[{"`) || s.rows[0] == "{" && strings.HasPrefix(start, `{"`)) && strings.Contains(start, `":`)
}

// isSpans recognises what [Spans] writes: nine cells, with a line number and four offsets.
func (s *sample) isSpans() bool {
	first := records.Cell(s.rows, 0)
	delimiter := records.Delimiter(',')
	if hasTab(first) {
		delimiter = '\t'
	}
	var row records.Row
	_, err := row.Cut(first, delimiter)
	cells := row.Cells
	if err != nil || len(cells) != 9 || isNumber(cells[0]) || !isNumber(cells[1]) || !all(cells[5:], isNumber) {
		return false
	}
	bytes, characters := number(cells[6])-number(cells[5]), number(cells[8])-number(cells[7])
	return 0 < characters && characters <= bytes && !isNumber(cells[2])
}

// isExample reports whether a line is a JSON object with text or words.
func isExample(line string) bool {
	if !strings.HasPrefix(line, "{") {
		return false
	}
	j, found := jsonScanner{line: line}, false
	for key, ok := j.member(true); ok; key, ok = j.member(false) {
		j.raw()
		found = found || key == "text" || key == "tokens" || key == "words"
	}
	return found && !j.failed
}

// isVertical recognises the files of CWB and TreeTagger, where lines of XML stand between rows.
func (s *sample) isVertical() bool {
	if !slices.ContainsFunc(s.rows, isXML) {
		return false
	}
	marksSentences := slices.ContainsFunc(s.rows, func(row string) bool {
		return row == "</s>" || startsSentence(row) && isXML(row)
	})
	tabbed := most(slices.DeleteFunc(slices.Clone(s.rows), isXML), hasTab)
	switch {
	case marksSentences:
		return s.content != Untagged || s.hinted || tabbed || all(s.rows, func(row string) bool { return isXML(row) || !strings.Contains(row, " ") })
	case isXML(s.rows[0]):
		return tabbed || s.hinted && strings.Contains(s.text, "</")
	}
	return false
}

// isTabular asks for more evidence where the file might also be prose, or words with spaces.
func (s *sample) isTabular() bool {
	if s.isVertical() || s.hinted && s.content == Untagged && !s.isSlash() {
		return true
	}
	if s.most(looksTagged) && !s.most(hasColumnOfTags) || s.most(isRanked) {
		return false
	}
	tabbed := s.most(hasTab)
	rows := s.evenRows(tabbed)
	switch {
	case tabbed && s.content != Untagged:
		return s.content == Tagged || rows != nil
	case rows == nil:
		return false
	case showTags(rows, tabbed) || strings.HasPrefix(s.text, docStart):
		return true
	case s.content == Segmented:
		return len(rows) > 5 && len(rows) == len(s.rows) || most(columnOf(rows, len(rows[0])-1), isPlace)
	}
	return s.content == Tagged && (len(rows) > 1 || len(rows[0]) == 2) && !endSentences(s.rows)
}

// hasColumnOfTags tells "and/or⇥CC⇥B_X" from a line of word/TAG.
func hasColumnOfTags(row string) bool {
	cells := strings.Split(row, "\t")
	return len(cells) > 1 && all(cells[1:], func(cell string) bool { return looksLikeTag(cell) && !strings.ContainsAny(cell, "/ ") })
}

// evenRows returns the cells of the rows that have the commonest width, if most do and it is 2 or more.
func (s *sample) evenRows(tabbed bool) [][]string {
	byWidth := map[int][][]string{}
	for _, row := range s.rows {
		var cells []string
		if tabbed {
			cells = strings.Split(row, "\t")
		} else {
			cells = itemsOf(row)
		}
		cells = withoutConfidence(cells)
		byWidth[len(cells)] = append(byWidth[len(cells)], cells)
	}
	for width, rows := range byWidth {
		if width > 1 && 3*len(rows) >= 2*len(s.rows) {
			return rows
		}
	}
	return nil
}

// showTags reports whether rows of one width are plainly words with tags, and not short lines of prose.
func showTags(rows [][]string, tabbed bool) bool {
	word := 0
	if areNumbered(rows) {
		word = 1
	}
	words := columnOf(rows, word)
	if tabbed && len(rows) > 1 && most(rows, func(row []string) bool { return !strings.Contains(strings.Join(row, ""), " ") }) {
		return true
	}
	if len(rows) > 2 && isPunctuation(words[len(words)-1]) && !all(words, isPunctuation) && len(rows[0]) < 5 {
		return true // a sentence ends in a row of its own
	}
	tags := false
	for column := word + 1; column < len(rows[0]); column++ {
		values := columnOf(rows, column)
		switch {
		case all(values, isSpanLabel) && (tabbed || len(rows) > 1 || values[0] != spans.Outside):
			return true
		case all(values, looksLikeTag):
			tags = tags || slices.ContainsFunc(values, func(value string) bool { return len(value) > 1 && !isPunctuation(value) || value == blank })
		case !all(values, isNumber) && !areLemmas(values, words):
			return false
		}
	}
	return tags && (tabbed || len(rows) > 1 && !all(words, looksLikeTag)) && !most(words, isProse)
}

// isSlash tells word/TAG from prose with paths and the like by its tags, or its tagged punctuation.
func (s *sample) isSlash() bool {
	ranked := s.most(isRanked)
	if !ranked && !s.most(looksTagged) {
		return false
	}
	if ranked || s.content != Untagged {
		return true
	}
	mark := firstTagMark(s.text)
	var words, tags []string
	items := itemsOf(strings.Join(s.rows, " "))
	for _, item := range items {
		at := tagStart(item, mark)
		if at == 0 {
			return false
		}
		words, tags = append(words, item[:at-1]), append(tags, item[at:])
	}
	return len(items) > 1 && all(tags, looksLikeTag) && !all(words, looksLikeTag) ||
		len(items) > 3 && slices.ContainsFunc(items, isTaggedMark) && !all(items, isTaggedMark)
}

func (s *sample) isText() bool   { return s.content == Untagged }
func (s *sample) isTokens() bool { return s.content == Segmented || len(s.rows) == 0 }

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
