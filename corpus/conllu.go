package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/internal/eight"
)

const conlluWidth = miscField + 1

// conllu reads rows up to a blank line (https://universaldependencies.org/format.html).
// Ranges and empty nodes are kept for the writer, but only words become tokens.
func (p *parser) conllu() error {
	s := &p.sentence
	text := p.buffer[:0]
	var scratch [conlluWidth]string
	var multiword struct{ last, start, end int } // the open range: its last ID and its place in text
	id := 0                                      // of the last word
	for p.rest != "" {
		line := p.nextLine()
		if isBlank(line) {
			break
		}
		line = trimRow(line)
		row := s.origin.addRow(line)
		if line[0] == '#' {
			continue
		}
		fields := eight.AppendSplit(scratch[:0], line, '\t')
		if len(fields) != conlluWidth {
			return fmt.Errorf("found %d columns, expected the %d tab-separated ones of CoNLL-U", len(fields), conlluWidth)
		}
		first, last, ok := parseID(fields[0])
		if !ok {
			return fmt.Errorf("found the ID %s, expected a number, a range such as 1-2 or an empty node such as 2.1", excerpt(fields[0]))
		}
		if last == 0 {
			continue // an empty node
		}
		if s.Resumes && id == 0 {
			id = first - 1
		}
		form := fields[formField]
		if first != id+1 || last > first && multiword.last > id {
			return fmt.Errorf("found the ID %s, expected %d; an empty line ends a sentence", fields[0], id+1)
		} else if empty := slices.Index(fields, ""); empty >= 0 {
			return fmt.Errorf("found an empty %s, expected a value or _", strings.ToUpper(conlluFields[empty]))
		}
		start, end := multiword.start, multiword.end
		if first > multiword.last {
			start, end = len(text), len(text)+len(form)
			text = append(text, form...)
			if len(fields[miscField]) == 1 || !strings.Contains(fields[miscField], "SpaceAfter=No") {
				text = append(text, ' ')
			}
		}
		if last > first {
			multiword.last, multiword.start, multiword.end = last, start, end
			s.Multiwords = append(s.Multiwords, Multiword{len(s.Tokens), len(s.Tokens) + last - id})
			continue
		}
		id++
		row.token = true
		s.add(form, p.file.tagOf(fields), start, end)
	}
	if multiword.last > id {
		if !s.Continues {
			return fmt.Errorf("found the end of the sentence, expected word %d of a range", multiword.last)
		}
		s.Multiwords = s.Multiwords[:len(s.Multiwords)-1]
	}
	p.buffer, s.Text = text, strings.TrimSuffix(string(text), " ")
	for _, m := range s.Multiwords {
		divideMultiword(s.Tokens[m.Start:m.End], s.Text)
	}
	return nil
}

// parseID returns the first and last word that a row stands for: none for an empty node.
func parseID(id string) (first, last int, ok bool) {
	if n := number(id); n >= 0 {
		return n, n, id[0] != '0'
	}
	if from, to, found := strings.Cut(id, "-"); found {
		first, last = number(from), number(to)
		return first, last, 0 < first && first < last
	}
	word, node, _ := strings.Cut(id, ".")
	return 0, 0, number(word) >= 0 && number(node) > 0
}

// divideMultiword gives the words of a token their own offsets, if they spell it.
func divideMultiword(words []Token, text string) {
	rest := text[words[0].Start:min(len(text), words[0].End)]
	for _, w := range words {
		var found bool
		rest, found = strings.CutPrefix(rest, w.Form)
		if !found {
			return
		}
	}
	if rest == "" {
		at := words[0].Start
		for i := range words {
			words[i].Start, words[i].End = at, at+len(words[i].Form)
			at = words[i].End
		}
	}
}

// appendCoNLLU writes the sentence's own rows with new tags, or else makes rows.
func (w *Writer) appendCoNLLU(dst []byte, s *Sentence) []byte {
	replaced := make([]int, 0, conlluWidth)
	for _, name := range w.Columns {
		replaced = append(replaced, conlluField(name))
	}
	if s.origin.format() != CoNLLU {
		return appendNewCoNLLU(dst, s, replaced)
	}
	// Only the fields from the first to the last that change are taken apart.
	first, last := miscField, 0
	for _, field := range replaced {
		first, last = min(first, max(0, field)), max(last, min(field, miscField))
	}
	if len(s.Confidence) > 0 || last < first {
		last = miscField
	}
	var scratch [conlluWidth]string
	i := 0
	for _, r := range s.origin.rows {
		if !r.token {
			dst = append(append(dst, r.text...), '\n')
			continue
		}
		fields := eight.AppendSplit(scratch[:0], r.text, '\t')
		start, end := 0, -1
		for n, field := range fields[:last+1] {
			end += len(field) + 1
			if n < first {
				start = end + 1
			}
		}
		setFields(fields, replaced, s.Tokens[i].Tag)
		dst = appendTabbed(append(dst, r.text[:start]...), fields[first:last])
		dst = appendConfidenceMisc(dst, fields[last], s, i)
		dst = append(append(dst, r.text[end:]...), '\n')
		i++
	}
	return endRows(dst, s, len(s.origin.rows))
}

// appendTabbed puts a tab after each field.
func appendTabbed(dst []byte, fields []string) []byte {
	for _, field := range fields {
		if len(field) == 1 {
			dst = append(dst, field[0], '\t')
		} else {
			dst = append(append(dst, field...), '\t')
		}
	}
	return dst
}

// appendNewCoNLLU writes each piece of a long sentence as a sentence of its own,
// since a piece does not know how many words came before it.
func appendNewCoNLLU(dst []byte, s *Sentence, replaced []int) []byte {
	if len(s.Tokens) == 0 {
		return dst
	}
	spaceAfter := func(i int) bool { return i+1 == len(s.Tokens) || s.Tokens[i+1].Start != s.Tokens[i].End }
	misc := func(i int) string {
		if spaceAfter(i) {
			return blank
		}
		return "SpaceAfter=No"
	}
	dst = append(dst, "# text = "...)
	for m, form := range s.SurfaceTokens() {
		dst = appendWord(dst, form, ' ')
		if spaceAfter(m.End - 1) {
			dst = append(dst, ' ')
		}
	}
	dst[len(dst)-1] = '\n'
	fields := [conlluWidth]string{blank, blank, blank, blank, blank, blank, blank, blank, blank, blank}
	for m, form := range s.SurfaceTokens() {
		wordMisc := misc(m.End - 1)
		if m.End-m.Start > 1 {
			dst = appendNumber(append(appendNumber(dst, m.Start+1), '-'), m.End)
			dst = append(appendWord(append(dst, '\t'), form, ' '), "\t_\t_\t_\t_\t_\t_\t_\t"...)
			dst, wordMisc = append(append(dst, wordMisc...), '\n'), blank
		}
		for i := m.Start; i < m.End; i++ {
			fields[miscField] = wordMisc
			setFields(fields[:], replaced, s.Tokens[i].Tag)
			dst = append(appendNumber(dst, i+1), '\t')
			dst = appendTabbed(append(appendWord(dst, s.Tokens[i].Form, ' '), '\t'), fields[formField+1:miscField])
			dst = append(appendConfidenceMisc(dst, fields[miscField], s, i), '\n')
		}
	}
	return append(dst, '\n')
}
