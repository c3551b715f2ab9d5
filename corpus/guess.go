package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// This file finds the roles of columns, and the ends of sentences, where no header gives them.

// columnOf returns the values in one column of the rows that are not empty.
func columnOf(rows [][]string, column int) (values []string) {
	for _, row := range rows {
		if row != nil {
			values = append(values, strings.TrimSpace(records.Cell(row, column)))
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
	case l.width > 1 && areTagsOf(firsts, columnOf(rows, 1)):
		return errors.New("found tags in the first column, expected words; name the columns in a first row, such as tag and word")
	}
	for column := l.width - 1; l.width-l.word > 2 && column > l.word; column-- {
		if areLemmas(columnOf(rows, column), columnOf(rows, l.word)) {
			l.lemma, l.names = column, append(make([]string, column), "lemma")
		}
	}
	l.chooseLastTag()
	if l.id != none {
		l.chooseNumberedTag(rows)
	}
	return nil
}

// chooseNumberedTag takes the last column that can hold tags, since that is where tagging adds
// its own. But span labels are often followed by notes, or by the few labels of nested spans.
func (l *layout) chooseNumberedTag(rows [][]string) {
	values := func(column int) []string { return columnOf(rows, column) }
	for l.tag > l.word+1 && (l.tag == l.lemma || all(values(l.tag), func(value string) bool { return isVoid(value) || isNumber(value) })) {
		l.tag--
	}
	labels := l.word + 1
	for labels < l.tag && !most(values(labels), isSpanLabel) {
		labels++
	}
	inside := func(value string) bool { return value != spans.Outside }
	for ; l.tag > labels; l.tag-- {
		last := values(l.tag)
		nested := l.tag == labels+1 && 2*count(last, inside) <= count(values(labels), inside)
		if !nested && most(last, func(value string) bool { return !isVoid(value) && looksLikeTag(value) }) {
			return
		}
	}
}

// areTagsOf reports whether values are plainly the tags of words, and not the other way round.
func areTagsOf(values, words []string) bool {
	const enough = 10 // different words
	distinct := func(items []string) int { return len(slices.Compact(slices.Sorted(slices.Values(items)))) }
	letters := all(values, func(value string) bool { return len(value) == 1 }) // as of DNA
	return all(values, looksLikeTag) && !letters && !most(words, looksLikeTag) && !most(words, isNumber) && distinct(words) >= max(enough, 2*distinct(values))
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
			steps = append(steps, number(records.Cell(rows[i], 0))-number(records.Cell(rows[i-1], 0)))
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
	word, tag := records.Cell(fields, l.word), records.Cell(fields, l.tag)
	fullStop := word == "." || word == "!" || word == "?" || word == "。"
	if l.word+1 < l.tag && records.Cell(fields, l.word+1) == "SENT" { // it has been tagged again since
		return true
	}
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
		case !isPunctuation(records.Cell(rows[i], l.word)):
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

func startsSentence(line string) bool {
	return strings.HasPrefix(line, "<s>") || strings.HasPrefix(line, "<s ")
}

// endsElement reports whether a line of XML closes a sentence, or something larger.
func endsElement(line string) bool {
	switch strings.ToLower(strings.TrimSpace(line)) {
	case "</s>", "</sentence>", "</p>", "</paragraph>", "</text>", "</doc>":
		return true
	}
	return false
}
