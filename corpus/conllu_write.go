package corpus

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/internal/eight"
	"github.com/hmmtag/hmmtag/internal/records"
)

// A placement says where the values of a column of the tags, or of a layer, go in CoNLL-U.
type placement struct {
	field  int      // or none
	key    string   // of MISC, if there is no field; with neither, the values are left out
	values []string // of a layer
}

// A rowFiller puts what a sentence holds into its rows.
type rowFiller struct {
	sentence        *Sentence
	layout          *layout
	columns, layers []placement
	keepsUntagged   bool // a token without a tag keeps its row's own
	usesMisc        bool
	misc            int // the index of that field, which may be an added one
	last            int // the last field before MISC that may change
}

// newRowFiller places the columns and layers. It appends them to room.
func (w *Writer) newRowFiller(s *Sentence, l *layout, room []placement) rowFiller {
	f := rowFiller{sentence: s, layout: l, keepsUntagged: len(w.Columns) == 0, misc: l.misc, last: max(l.word, l.lemma)}
	columns := w.columnsOf(s)
	for n, name := range columns {
		p := l.place(name, n == 0)
		if field := number(name) - 1; len(w.Columns) > 0 && l.word < field && field < l.width {
			p = placement{field: field}
		}
		room = append(room, p)
	}
	for _, layer := range s.Layers {
		if !slices.Contains(columns, layer.Name) && len(layer.Values) == len(s.Tokens) {
			p := l.place(layer.Name, false)
			p.values = layer.Values
			room = append(room, p)
		}
	}
	f.columns, f.layers = room[:len(columns)], room[len(columns):]
	f.usesMisc = len(s.Confidence) > 0 || s.origin.rank > 0
	for _, p := range room {
		f.usesMisc = f.usesMisc || p.key != ""
		f.last = max(f.last, p.field)
	}
	if f.usesMisc && f.misc == none {
		f.misc = l.width
	}
	return f
}

// place finds room for a column. The first one of a tag goes to XPOS if it has no field,
// since that takes any tag set. A standard field that CoNLL-U Plus leaves out stays out.
func (l *layout) place(name string, first bool) placement {
	field := slices.Index(l.names, name)
	standard := slices.Contains(conlluFields, name)
	if field == none && first && !standard && name != "ner" && name != "stem" {
		field = slices.Index(l.names, "xpos")
	}
	switch {
	case field != none && field != l.word && field != l.id:
		return placement{field: field}
	case standard && !first || name == "":
		return placement{field: none}
	case name == "ner":
		return placement{field: none, key: "NER"}
	}
	initial, size := utf8.DecodeRuneInString(name)
	return placement{field: none, key: escapeMisc(string(unicode.ToUpper(initial)) + name[size:])}
}

// fill changes the fields of token i, but for MISC, whose new items it appends to items.
func (f *rowFiller) fill(fields []string, i int, items []byte) []byte {
	t, l := &f.sentence.Tokens[i], f.layout
	if t.Lemma != "" && l.lemma != none && fields[l.lemma] == blank {
		fields[l.lemma] = oneLine(t.Lemma)
	}
	rest := t.Tag
	for n := 0; n < len(f.columns) && (t.Tag != "" || !f.keepsUntagged); n++ {
		var value string
		if n < len(f.columns)-1 {
			value, rest, _ = strings.Cut(rest, "\t")
			value = cmp.Or(value, blank)
		} else {
			value = OneTag(rest)
		}
		if p := &f.columns[n]; p.field != none {
			fields[p.field] = value
		} else {
			items = appendMiscItem(items, p.key, value)
		}
	}
	for n := range f.layers {
		p := &f.layers[n]
		if value := p.values[i]; p.field == none {
			items = appendMiscItem(items, p.key, value)
		} else if fields[p.field] == blank && value != "" {
			fields[p.field] = oneLine(value)
		}
	}
	if i < len(f.sentence.Confidence) {
		items = appendConfidenceMisc(items, &f.sentence.Confidence[i])
	}
	return items
}

// appendMiscItem appends key=value, after a bar.
func appendMiscItem(items []byte, key, value string) []byte {
	if key == "" || value == "" || value == blank {
		return items
	}
	items = append(append(append(items, '|'), key...), '=')
	for i := range len(value) {
		if c := value[i]; c <= ' ' || c == '=' || c >= '|' {
			return appendWord(items, escapeMisc(value), noBreakSpace)
		}
	}
	return append(items, value...)
}

// escapeMisc replaces the characters that delimit MISC itself.
func escapeMisc(value string) string {
	return strings.ReplaceAll(strings.ReplaceAll(value, "|", ";"), "=", "~")
}

// appendMisc writes the old items of MISC, less those that are stale, and then the new ones.
func (f *rowFiller) appendMisc(dst []byte, old string, items []byte) []byte {
	start := len(dst)
	if old != blank {
		confident := len(f.sentence.Confidence) > 0 || isProbability(miscValue(old, "Confidence"))
		for item := range strings.SplitSeq(old, "|") {
			key, _, _ := strings.Cut(item, "=")
			placed := func(p placement) bool { return p.key != "" && strings.EqualFold(p.key, key) }
			if !(confident && slices.Contains(confidenceKeys, key)) && !slices.ContainsFunc(f.columns, placed) && !slices.ContainsFunc(f.layers, placed) {
				dst = append(append(dst, item...), '|')
			}
		}
	}
	switch {
	case len(items) > 0:
		return append(dst, items[1:]...)
	case len(dst) > start:
		return dst[:len(dst)-1]
	}
	return append(dst, blank...)
}

// appendCoNLLU writes the sentence's own rows with new tags, or else makes rows.
func (w *Writer) appendCoNLLU(dst []byte, s *Sentence) []byte {
	if s.origin.format() != CoNLLU || !s.fitsRows() {
		return w.appendNewCoNLLU(dst, s.fitted())
	}
	l := &s.origin.file.layout
	f := w.newRowFiller(s, l, make([]placement, 0, 8))
	var scratch [12]string
	var room [128]byte
	i := 0
	for _, r := range s.origin.rows {
		if r.kind != tokenRow {
			dst = append(f.appendOtherRow(dst, r), '\n')
			continue
		}
		fields := eight.AppendSplit(scratch[:0], r.text, '\t')
		if f.misc == l.width {
			fields = append(fields, blank)
		}
		// The fields after the last that changes are copied in one piece.
		misc := records.Cell(fields, f.misc)
		newMisc := f.usesMisc || len(misc) > len("Confidence=") && strings.Contains(misc, "Confidence=")
		changed, unchanged := fields, ""
		if !newMisc {
			changed = fields[:f.last+1]
			end := len(changed) - 1
			for _, field := range changed {
				end += len(field)
			}
			unchanged = r.text[end:]
		}
		if form := s.Tokens[i].Form; form != r.form {
			fields[l.word] = oneLine(form)
		}
		items := f.fill(fields, i, room[:0])
		if newMisc {
			dst = f.appendMisc(appendTabbed(dst, fields[:f.misc]), fields[f.misc], items)
			dst, changed = append(dst, '\t'), fields[f.misc+1:]
		}
		dst = appendTabbed(dst, changed)
		dst = append(append(dst[:len(dst)-1], unchanged...), '\n')
		i++
	}
	return endRows(dst, s, len(s.origin.rows))
}

// appendOtherRow writes a comment, a range or an empty node.
func (f *rowFiller) appendOtherRow(dst []byte, r row) []byte {
	dst = append(dst, r.text...)
	switch rank := f.sentence.origin.rank; {
	case f.misc == f.layout.width && r.kind == filledRow:
		return append(dst, "\t"+blank...)
	case f.misc == f.layout.width && strings.HasPrefix(r.text, globalColumns):
		return append(dst, " MISC"...)
	case rank > 1 && strings.HasPrefix(r.text, "# sent_id"):
		return appendNumber(append(dst, "-rank"...), rank)
	}
	return dst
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
