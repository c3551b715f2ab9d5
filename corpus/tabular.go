package corpus

import (
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/internal/records"
)

// docStart begins the row that separates documents in CoNLL-2003.
const docStart = "-DOCSTART-"

// lastSentenceOfRows also knows the files in which no empty line ends a sentence.
func lastSentenceOfRows(f *file, text string) int {
	l := &f.layout
	return lastLineThat(func(line string) bool {
		return isBlank(line) || l.xml && endsElement(line) || l.stops && l.isStop(l.split(nil, trimRow(line)))
	}, text)
}

// tabular reads rows of columns up to the end of a sentence.
func (p *parser) tabular() error {
	s, l := &p.sentence, &p.file.layout
	lowerRank := p.skipRank()
	p.lastID = none
	for p.rest != "" && !s.origin.closed {
		if l.xml && len(s.Tokens) > 0 && startsSentence(p.rest) { // the last one was not closed
			s.origin.closed = true
			break
		}
		line := p.nextLine()
		if isBlank(line) {
			if l.keepsBlanks() {
				s.origin.addRow("", passiveRow)
				s.origin.closed = true
			}
			break
		}
		if l.xml && isXML(line) {
			s.origin.addRow(line, passiveRow)
			s.origin.closed = endsElement(line)
		} else if err := p.tabularRow(line); err != nil {
			return err
		}
	}
	if lowerRank {
		return p.leaveOut(lowerRanks)
	}
	if l.xml && len(s.Tokens) == 0 && len(s.origin.rows) > 0 {
		s.origin.closed = true
	}
	s.join(" ")
	return nil
}

// tabularRow reads a line that is neither blank nor XML.
func (p *parser) tabularRow(untrimmed string) error {
	s, l := &p.sentence, &p.file.layout
	line := trimRow(untrimmed)
	fields := l.split(p.fields[:0], line)
	if own := withoutConfidence(fields); len(own) < len(fields) {
		line, fields = strings.Join(own, string(l.separator)), own
	}
	for len(fields) < l.width && l.separator == '\t' && len(fields) <= strings.Count(untrimmed, "\t") {
		fields, line = append(fields, ""), line+"\t"+blank // empty cells end the row
	}
	p.fields = fields
	switch {
	case strings.HasPrefix(line, docStart) && len(fields) > 1, line == l.header:
		s.origin.addRow(line, filledRow)
		return nil
	case line == docStart, l.isComment(line, fields):
		s.origin.addRow(line, passiveRow)
		return nil
	case l.separator == ' ' && len(fields) == l.width-1 && line[0] == ' ': // the word was a space
		p.omit(wordlessRows)
		s.origin.addRow(line, passiveRow)
		return nil
	case len(fields) != l.width && l.marked():
		return fmt.Errorf("found %s, expected word%cTAG", excerpt(line), l.separator)
	case len(fields) != l.width:
		return fmt.Errorf("found %d columns in %s, expected %d as in the first row", len(fields), excerpt(line), l.width)
	}
	p.file.cleanCells(fields)
	if isBlank(fields[l.word]) {
		p.omit(wordlessRows)
		s.origin.addRow(line, filledRow)
		return nil
	}
	if l.id != none && l.header == "" {
		return p.numberedRow(line, fields)
	}
	p.addToken(line, fields, 0, 0)
	s.origin.closed = l.stops && l.isStop(fields)
	return nil
}

func (p *parser) numberedRow(line string, fields []string) error {
	first, last, ok := parseID(fields[0])
	switch {
	case ok && (last == 0 || last > first): // a range or an empty node, as in CoNLL-U
		p.sentence.origin.addRow(line, filledRow)
		return nil
	case number(fields[0]) <= p.lastID:
		return fmt.Errorf("found %s, expected the number of the row; an empty line ends a sentence", excerpt(fields[0]))
	}
	p.lastID = number(fields[0])
	p.addToken(line, fields, 0, 0)
	return nil
}

// addToken adds the token of a row.
func (p *parser) addToken(line string, fields []string, start, end int) {
	s, l := &p.sentence, &p.file.layout
	form := fields[l.word]
	s.origin.addRow(line, tokenRow).form = form
	t := s.add(form, p.file.tagOf(fields), start, end)
	if l.lemma != none && !p.file.NoTags && isLemma(fields[l.lemma], form) {
		t.Lemma = fields[l.lemma]
	}
}

func isLemma(value, form string) bool {
	return value != "" && value != unknownLemma && (value != blank || form == blank)
}

// cleanCells drops the spaces around cells, and what a spreadsheet needs around their text.
func (f *file) cleanCells(fields []string) {
	for i, field := range fields {
		if field == "" || field[0] > '\'' && field[len(field)-1] != ' ' {
			continue
		}
		field = strings.Trim(field, " ")
		if f.layout.delimiter != 0 && strings.HasPrefix(field, "'") && records.StartsFormula(field[1:]) {
			field = field[1:]
		} else if f.layout.delimiter == 0 && f.layout.separator == '\t' {
			field = unquote(field)
		}
		fields[i] = field
	}
}

// isComment tells a comment from the row of the word "#".
func (l *layout) isComment(line string, fields []string) bool {
	switch {
	case line == "" || line[0] != '#':
		return false
	case l.id == 0:
		return true
	}
	return looksLikeComment(line) && (len(fields) != l.width || l.width == 1 || l.marked() || fields[min(2, l.width-1)] == "=")
}

// unquote undoes the quotes that spreadsheets put around a tab-separated cell with a
// comma or a quote in it.
func unquote(cell string) string {
	if len(cell) < 3 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	inside := cell[1 : len(cell)-1]
	if !strings.ContainsAny(inside, `",;`) || strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`) {
		return cell
	}
	return strings.ReplaceAll(inside, `""`, `"`)
}

// looksLikeComment holds for "# text = ...", but not for "#" or "#go" before a tab.
func looksLikeComment(line string) bool {
	return strings.HasPrefix(line, "# ") && !strings.Contains(line, "\t")
}

func trimRow(line string) string {
	for line != "" && (line[len(line)-1] == ' ' || line[len(line)-1] == '\t') {
		line = line[:len(line)-1]
	}
	return line
}
