package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
)

// The fields of CoNLL-U, in order (https://universaldependencies.org/format.html).
var conlluFields = []string{"id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"}

var conlluLayout = declaredLayout(conlluFields)

// globalColumns starts the comment in which CoNLL-U Plus names its own fields.
const globalColumns = "# global.columns"

func declaredLayout(names []string) layout {
	l := newLayout('\t')
	l.names, l.width = names, len(names)
	l.id, l.word = l.column("id"), l.column("form")
	l.lemma, l.misc = l.column("lemma"), l.column("misc")
	return l
}

// parseDeclaration returns the fields that a line declares, or nil if it is no declaration.
func parseDeclaration(line string) []string {
	names, found := strings.CutPrefix(line, globalColumns)
	if !found {
		return nil
	}
	return strings.Fields(strings.ToLower(strings.TrimLeft(names, " =")))
}

// declaredColumns returns the fields that the first comments of CoNLL-U Plus declare, or nil.
func (s *sample) declaredColumns() []string {
	for line := range s.lines() {
		if names := parseDeclaration(line); len(names) > 0 {
			return names
		}
		if !isBlank(line) && line[0] != '#' {
			break
		}
	}
	return nil
}

// surveyCoNLLU finds the fields of the tags: by default UPOS with XPOS, or else the last one.
// The tags of a plainer format, such as span labels, are in XPOS alone.
func (f *file) surveyCoNLLU(s *sample) error {
	l := &f.layout
	*l = conlluLayout
	if names := s.declaredColumns(); names != nil && !slices.Equal(names, conlluFields) {
		*l = declaredLayout(names)
		f.notef("with the columns %s", strings.ToUpper(strings.Join(names, " ")))
	}
	if l.word == none {
		return errors.New("found no FORM among the declared columns, expected a column of words")
	}
	wanted := f.Columns
	if len(wanted) == 0 && !f.Preferred.Numbered() {
		wanted = f.Preferred
	} else if len(wanted) == 0 {
		wanted = Columns{"tag"}
	}
	if len(wanted) == 0 {
		wanted = slices.DeleteFunc(Columns{"upos", "xpos"}, func(name string) bool { return l.column(name) == none })
		if len(wanted) == 2 && !f.NoTags && !s.fills(l.column("upos")) && s.fills(l.column("xpos")) {
			wanted = Columns{"xpos"}
			f.notef("tags in XPOS")
		}
	}
	if len(wanted) == 0 && l.word != l.width-1 {
		wanted = Columns{l.nameOf(l.width - 1)}
	}
	if f.NoTags && !wanted.Numbered() {
		return nil
	}
	for n, name := range wanted {
		field := l.column(name)
		switch {
		case field != none && isNumber(name):
			name = l.names[field]
		case field != none:
		case l.misc != none && s.hasMiscKey(name):
			field = l.misc
		case n > 0 && len(f.Columns) == 0:
			continue
		case name == "tag" || len(f.Columns) == 0: // the tags of a plainer format belong in XPOS, which takes any tag set
			field = l.column("xpos")
			if field == none && l.misc != l.width-1 {
				field = l.width - 1
			}
		case f.Content == Untagged && l.misc != none && !isNumber(name):
			field = l.misc
		}
		if field == none || field == l.word || field == l.id {
			return columnErrorf("the column %s holds no tags in this CoNLL-U, which has %s", name, strings.Join(l.names, ", "))
		}
		if !f.NoTags {
			f.columns, f.fields = append(f.columns, name), append(f.fields, field)
		}
	}
	return nil
}

// fills reports whether any row has a value in a field.
func (s *sample) fills(field int) bool {
	return slices.ContainsFunc(s.rows, func(row string) bool { return !isVoid(records.Cell(strings.Split(row, "\t"), field)) })
}

func (s *sample) hasMiscKey(name string) bool {
	text := strings.ToLower(s.text)
	return strings.Contains(text, "\t"+name+"=") || strings.Contains(text, "|"+name+"=")
}

// miscValue returns the value of a key of MISC, in any letter case, or "".
func miscValue(misc, name string) string {
	for item := range strings.SplitSeq(misc, "|") {
		if key, value, _ := strings.Cut(item, "="); strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// miscTag returns a key of MISC as a tag. Many corpora mark only the words inside names.
func miscTag(misc, name string) string {
	if name == "ner" || name == "ne" {
		return cmp.Or(miscValue(misc, name), spans.Outside)
	}
	return cmp.Or(miscValue(misc, name), blank)
}

// conllu reads rows up to a blank line. Ranges and empty nodes are kept for the
// writer, but only words become tokens.
func (p *parser) conllu() error {
	s, l := &p.sentence, &p.file.layout
	lowerRank := p.skipRank()
	text := p.buffer[:0]
	var scratch [12]string
	var multiword struct{ last, start, end int } // the open range: its last ID and its place in text
	id := 0                                      // of the last word
	for p.rest != "" {
		line := p.nextLine()
		if isBlank(line) {
			break
		}
		line = trimRow(line)
		if line[0] == '#' && (l.id == 0 || !strings.Contains(line, "\t")) {
			if names := parseDeclaration(line); names != nil && !slices.Equal(names, l.names) {
				return errors.New("found other columns declared than at the start of the file, expected one set for the whole file")
			}
			s.origin.addRow(line, passiveRow)
			continue
		}
		fields := eight.AppendSplit(scratch[:0], line, '\t')
		if len(fields) != l.width {
			return fmt.Errorf("found %d columns, expected the %d tab-separated ones of CoNLL-U", len(fields), l.width)
		}
		first, last := id+1, id+1
		if l.id != none {
			var ok bool
			first, last, ok = parseID(fields[l.id])
			if !ok {
				return fmt.Errorf("found the ID %s, expected a number, a range such as 1-2 or an empty node such as 2.1", excerpt(fields[l.id]))
			}
		}
		if last == 0 { // an empty node
			s.origin.addRow(line, filledRow)
			continue
		}
		if s.Resumes && id == 0 {
			id = first - 1
		}
		if first != id+1 || last > first && multiword.last > id {
			return fmt.Errorf("found the ID %s, expected %d; an empty line ends a sentence", fields[l.id], id+1)
		} else if empty := slices.Index(fields, ""); empty >= 0 {
			return fmt.Errorf("found an empty %s, expected a value or _", strings.ToUpper(l.names[empty]))
		}
		start, end := multiword.start, multiword.end
		if first > multiword.last {
			start = len(text)
			text = append(text, fields[l.word]...)
			end = len(text)
			if misc := records.Cell(fields, l.misc); len(misc) <= 1 || !strings.Contains(misc, noSpaceAfter) {
				text = append(text, ' ')
			}
		}
		if last > first {
			multiword.last, multiword.start, multiword.end = last, start, end
			s.Multiwords = append(s.Multiwords, Multiword{len(s.Tokens), len(s.Tokens) + last - id})
			s.origin.addRow(line, filledRow)
			continue
		}
		id++
		p.addToken(line, fields, start, end)
	}
	p.buffer = text
	if lowerRank {
		return p.leaveOut(lowerRanks)
	}
	if multiword.last > id {
		if !s.Continues {
			return fmt.Errorf("found the end of the sentence, expected word %d of a range", multiword.last)
		}
		s.Multiwords = s.Multiwords[:len(s.Multiwords)-1]
	}
	s.Text = strings.TrimSuffix(string(text), " ")
	for _, m := range s.Multiwords {
		divideMultiword(s.Tokens[m.Start:m.End], s.Text)
	}
	return nil
}

const noSpaceAfter = "SpaceAfter=No"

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
