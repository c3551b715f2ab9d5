package corpus

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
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

	vacant   bool // the last column waits for tags
	xml      bool // lines of XML stand between the rows
	stops    bool // full stops end the sentences, for want of empty lines
	restarts bool // the IDs starting again do, in a spreadsheet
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
	if l.mayHaveHeader(rows) && l.takeHeader(rows, 0) {
		l.header, rows = strings.Join(rows[0], string(l.separator)), rows[1:]
		if l.separator == '\t' && l.takeSentencesFromIDs(rows) {
			return f.become(CSV, s)
		}
	} else if err := l.guessColumns(rows); err != nil {
		return err
	}
	first := firstSentence(rows)
	l.vacant = l.marked() || l.width > 1 && len(first) > 0 && all(first, func(row []string) bool { return records.Cell(row, l.width-1) == blank })
	l.stops = !xml && l.endsAtStops(rows)
	f.describeRows()
	if l.width == 2 && !f.NoTags && areLemmas(columnOf(rows, l.tag), columnOf(rows, l.word)) && l.tag != l.word {
		f.notef("with tags that look like lemmas")
	}
	return f.chooseCells()
}

// mayHaveHeader asks more of rows with spaces, which seldom have one: that tags in capitals follow it.
func (l *layout) mayHaveHeader(rows [][]string) bool {
	if len(rows) == 0 || l.separator == '\t' {
		return len(rows) > 0
	}
	last := l.width - 1
	return l.separator == ' ' && namesTags(records.Cell(rows[0], last)) && !looksLikeTag(records.Cell(rows[0], last)) && most(columnOf(rows[1:], last), looksLikeTag)
}

// takeSentencesFromIDs reports whether the IDs show where sentences end, in rows that have no
// empty ones: they either number the sentences, or start again in each.
func (l *layout) takeSentencesFromIDs(rows [][]string) bool {
	ids := columnOf(rows, l.id)
	if l.id == none || l.sentence != none || len(firstSentence(rows)) < len(ids) {
		return false
	}
	repeats, restarts := 0, 0
	for i := 1; i < len(ids); i++ {
		if ids[i] == ids[i-1] {
			repeats++
		} else if isNumber(ids[i]) && number(ids[i]) < number(ids[i-1]) {
			restarts++
		}
	}
	if 2*repeats >= max(1, len(ids)-1) {
		l.sentence = l.id
		return true
	}
	l.restarts = restarts > 0
	return l.restarts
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
	case l.restarts:
		f.notef("sentences end where column %d starts again", l.id+1)
	case l.xml:
		f.notef("sentences end at </s>")
	case l.stops:
		f.notef("sentences end at full stops")
	case l.delimiter != 0:
		f.notef("sentences end at empty rows")
	}
}
