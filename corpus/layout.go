package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// A layout says how a file of rows is arranged.
type layout struct {
	separator byte // a tab, a space, or the mark in word_TAG
	width     int
	names     []string // of the columns, in lower case; there may be fewer, or empty ones

	// The indices of the columns with a known role, or none.
	word, tag, lemma, id, sentence, misc int

	header     string // the row that names the columns, if any
	headerLine int    // in a spreadsheet
	delimiter  records.Delimiter

	vacant bool // the last column waits for tags
	xml    bool // lines of XML stand between the rows
	stops  bool // full stops end the sentences, for want of empty lines
}

const none = -1

func newLayout(separator byte) layout {
	return layout{separator: separator, tag: none, lemma: none, id: none, sentence: none, misc: none}
}

// column returns the index of a column, given its name or its number from 1, or none.
func (l *layout) column(name string) int {
	if n := number(name); 0 < n && n <= l.width {
		return n - 1
	}
	if at := slices.Index(l.names, name); at >= 0 {
		return at
	}
	return slices.IndexFunc(l.names, func(own string) bool { return sameName(own, name) })
}

// nameOf returns a column's name, or else its number.
func (l *layout) nameOf(column int) string {
	if column < len(l.names) && l.names[column] != "" && l.column(l.names[column]) == column {
		return l.names[column]
	}
	return strconv.Itoa(column + 1)
}

func (l *layout) marked() bool { return l.separator != '\t' && l.separator != ' ' }

// split appends the fields of a row. Runs of spaces count as one separator.
func (l *layout) split(fields []string, line string) []string {
	switch l.separator {
	case '\t':
		return eight.AppendSplit(fields, line, '\t')
	case ' ':
		return slices.DeleteFunc(eight.AppendSplit(fields, line, ' '), func(field string) bool { return field == "" })
	}
	if at := tagStart(line, l.separator); at > 0 {
		return append(fields, line[:at-1], line[at:])
	}
	return append(fields, line)
}

// surveyTabular works out the layout of a file of columns.
func (f *file) surveyTabular(s *sample) error {
	if s.declaredColumns() != nil {
		return f.become(CoNLLU, s)
	}
	if f.Format == "" && s.isSpreadsheet() {
		return f.become(CSV, s)
	}
	return f.surveyRows(s, 0)
}

// surveyRows goes by the first row for the separator, unless one is given.
func (f *file) surveyRows(s *sample, separator byte) error {
	xml := s.isVertical()
	var lines []string // with an empty one after each sentence
	for line := range s.lines() {
		switch {
		case xml && isXML(line) && !endsElement(line), strings.HasPrefix(line, docStart):
		case looksLikeComment(line) && (len(lines) == 0 || len(itemsOf(line)) != len(itemsOf(lines[0]))):
		case !isBlank(line) && !(xml && isXML(line)):
			lines = append(lines, line)
		case len(lines) > 0:
			lines = append(lines, "")
		}
	}
	if len(lines) > 1 && strings.HasPrefix(lines[0], "#\t") && strings.HasPrefix(lines[1], "1\t") && strings.Count(lines[1], "\t") > strings.Count(lines[0], "\t") {
		lines = lines[1:] // a comment above numbered rows
	}
	l := &f.layout
	*l = newLayout(cmp.Or(separator, separatorOf(lines)))
	l.xml = xml
	rows := make([][]string, len(lines))
	for i, line := range lines {
		if line != "" {
			rows[i] = withoutConfidence(l.split(nil, trimRow(line)))
		}
		// A row that ends in a tab may lack its tag.
		if i == 0 || i == 1 && strings.HasSuffix(strings.TrimRight(lines[0], " "), "\t") {
			l.width = max(l.width, len(rows[i]))
		}
	}
	if l.separator == '\t' && len(rows) > 0 && l.takeHeader(rows, 0) {
		l.header, rows = strings.Join(rows[0], "\t"), rows[1:]
	} else if err := l.guessColumns(rows); err != nil {
		return err
	}
	first := firstSentence(rows)
	l.vacant = l.marked() || l.width > 1 && len(first) > 0 && all(first, func(row []string) bool { return cell(row, l.width-1) == blank })
	l.stops = !xml && l.endsAtStops(rows)
	f.describeRows()
	return f.chooseCells()
}

// separatorOf returns a tab if the first row has one, and otherwise a space if it has that.
func separatorOf(lines []string) byte {
	if len(lines) == 0 {
		return '\t'
	}
	first := strings.TrimSpace(lines[0])
	if strings.Contains(first, " ") && !hasTab(first) && (!hasTab(lines[0]) || !slices.ContainsFunc(lines[1:], hasTab)) {
		return ' '
	}
	return '\t'
}

// firstSentence returns the first run of rows that are not empty.
func firstSentence(rows [][]string) [][]string {
	for len(rows) > 0 && rows[0] == nil {
		rows = rows[1:]
	}
	if end := slices.IndexFunc(rows, func(row []string) bool { return row == nil }); end >= 0 {
		return rows[:end]
	}
	return rows
}

// cell returns a cell of a row that may be short.
func cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// columnOf returns the values in one column of the rows that are not empty.
func columnOf(rows [][]string, column int) (values []string) {
	for _, row := range rows {
		if row != nil {
			values = append(values, strings.TrimSpace(cell(row, column)))
		}
	}
	return values
}

// guessColumns finds the roles of the columns in rows without a header. An empty row
// ends a sentence.
func (l *layout) guessColumns(rows [][]string) error {
	firsts := columnOf(rows, 0)
	switch {
	case l.width > 1 && len(firsts) > 2 && !isNumber(firsts[0]) && all(firsts[1:], isNumber) && !all(columnOf(rows, 1)[1:], looksLikeTag):
		return textio.Mark(ErrTextColumn, "found the headings %s, expected one such as word or text among them", listOf(firstSentence(rows)[0]))
	case l.width > 1 && areNumbered(rows):
		l.id, l.word = 0, 1
	case l.width > 2 && len(firsts) > 2 && all(firsts[:3], func(value string) bool { return 0 <= number(value) && number(value) <= 3 }) && most(firsts, isNumber):
		return errors.New("found numbers in the first column, expected words; name the columns in a first row, such as sentence, word and tag")
	case most(firsts, isBlank):
		return errors.New("found an empty first column, expected words; name the columns in a first row, such as word and tag")
	}
	for column := l.width - 1; l.width-l.word > 2 && column > l.word; column-- {
		if areLemmas(columnOf(rows, column), columnOf(rows, l.word)) {
			l.lemma, l.names = column, append(make([]string, column), "lemma")
		}
	}
	l.chooseLastTag()
	if l.id == none {
		return nil
	}
	// Numbered rows often end in notes, or in the labels of nested spans.
	for l.tag > l.word+1 && (l.tag == l.lemma || all(columnOf(rows, l.tag), func(value string) bool { return isVoid(value) || isNumber(value) })) {
		l.tag--
	}
	for column := l.tag; column > l.word; column-- {
		if most(columnOf(rows, column), isSpanLabel) {
			l.tag = column
		}
	}
	return nil
}

// chooseLastTag takes the last column for the tags, unless that has the lemmas.
func (l *layout) chooseLastTag() {
	l.tag = l.width - 1
	if l.tag == l.lemma && l.tag-1 > l.word {
		l.tag--
	}
}

func isNumber(value string) bool { return number(value) >= 0 }
func isVoid(value string) bool   { return value == "" || value == blank || value == "-" }

func isSpanLabel(value string) bool {
	role, _ := spans.Split(value)
	return role != 0
}

// areNumbered reports whether the first column counts the rows of each sentence, and words follow.
func areNumbered(rows [][]string) bool {
	var steps []int
	for i := 1; i < len(rows); i++ {
		if rows[i-1] != nil && rows[i] != nil {
			steps = append(steps, number(cell(rows[i], 0))-number(cell(rows[i-1], 0)))
		}
	}
	firsts := columnOf(rows, 0)
	if !most(firsts, isNumber) || all(columnOf(rows, 1), looksLikeTag) {
		return false
	}
	return most(steps, func(step int) bool { return step == 1 }) || len(steps) == 0 && firsts[0] == "1" && len(firstSentence(rows)[0]) > 2
}

// areLemmas reports whether most values start as their words do, and are not in capitals as tags are.
func areLemmas(values, words []string) bool {
	alike, total := 0, 0
	for i, word := range words {
		if !strings.ContainsFunc(word, unicode.IsLetter) {
			continue
		}
		total++
		start := fmt.Sprintf("%.2s", strings.ToLower(word))
		if values[i] == unknownLemma || !looksLikeTag(values[i]) && strings.HasPrefix(strings.ToLower(values[i]), start) {
			alike++
		}
	}
	return 2*alike >= total && alike > 0
}

// unknownLemma is what TreeTagger writes where it has none.
const unknownLemma = "<unknown>"

// isStop reports whether a row ends a sentence in a file without empty lines. TreeTagger
// marks that with a tag: SENT for most languages, $. for German and FS for Spanish.
func (l *layout) isStop(fields []string) bool {
	word, tag := cell(fields, l.word), cell(fields, l.tag)
	fullStop := word == "." || word == "!" || word == "?" || word == "。"
	return tag == "SENT" || fullStop && (tag == "$." || tag == "FS" || l.marked())
}

// endsAtStops reports whether words follow the ends of sentences more often than empty rows do.
func (l *layout) endsAtStops(rows [][]string) bool {
	joined, parted := 0, 0
	for i := 1; i < len(rows); i++ {
		switch {
		case !l.isStop(rows[i-1]):
		case rows[i] == nil:
			parted++
		case !isPunctuation(cell(rows[i], l.word)):
			joined++
		}
	}
	return joined > 0 && joined >= parted
}

// keepsBlanks reports whether empty lines pass through as rows do, since they are not what ends a sentence.
func (l *layout) keepsBlanks() bool { return l.xml || l.stops }

// isXML reports whether a line is one tag of XML, as in the vertical files of CWB.
func isXML(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 2 && line[0] == '<' && line[len(line)-1] == '>' && !strings.ContainsAny(line[1:], "\t<") &&
		(strings.IndexByte("/?!", line[1]) >= 0 || 'a' <= line[1]|0x20 && line[1]|0x20 <= 'z')
}

// endsElement reports whether a line of XML closes a sentence, or something larger.
func endsElement(line string) bool {
	switch strings.ToLower(strings.TrimSpace(line)) {
	case "</s>", "</sentence>", "</p>", "</paragraph>", "</text>", "</doc>":
		return true
	}
	return false
}

// describeRows notes whatever in the layout a user might not expect.
func (f *file) describeRows() {
	l := &f.layout
	if l.headerLine > 0 {
		f.notef("header on line %d", l.headerLine)
	} else if l.delimiter != 0 {
		f.notef("no header")
	}
	if l.word > 0 || l.delimiter != 0 {
		f.notef("words in column %d", l.word+1)
	}
	if l.tag != l.width-1 && l.tag != l.word && !f.NoTags && len(f.Columns) == 0 {
		f.notef("tags in column %d", l.tag+1)
	}
	if l.lemma != none {
		f.notef("lemmas in column %d", l.lemma+1)
	}
	switch {
	case l.sentence != none:
		f.notef("sentences by column %d", l.sentence+1)
	case l.xml:
		f.notef("sentences end at </s>")
	case l.stops:
		f.notef("sentences end at full stops")
	case l.delimiter != 0:
		f.notef("sentences end at empty rows")
	}
}
