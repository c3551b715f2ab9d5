package corpus

import (
	"slices"
	"strings"
)

// A Layer is one kind of annotation, such as "xpos" or "ner", with a value for each token.
type Layer struct {
	Name   string
	Values []string
}

// Layer returns the value of each token in the named layer, or nil if the sentence has
// none of that name. It looks among those that a tagger added, then among the columns
// of the tags, and then in the input: for a CoNLL-U field or a key of MISC, a heading,
// a number from 1, or in JSONL a member of the tokens or an array beside them.
// A token without a value has "" or "_". Treat the result as read-only.
func (s *Sentence) Layer(name string) []string {
	for _, layer := range s.Layers {
		if layer.Name == name {
			return layer.Values
		}
	}
	if column := slices.Index(s.Columns, name); column >= 0 {
		return s.valuesOf(func(t *Token) string { return nthValue(t.Tag, column) })
	}
	if name == "lemma" && slices.ContainsFunc(s.Tokens, func(t Token) bool { return t.Lemma != "" }) {
		return s.valuesOf(func(t *Token) string { return t.Lemma })
	}
	return s.inputLayer(name)
}

func (s *Sentence) inputLayer(name string) []string {
	if s.origin.format() == JSONL {
		return s.jsonLayer(name)
	}
	return s.rowLayer(name)
}

// rowLayer reads a column, or else a key of MISC, from the sentence's rows.
func (s *Sentence) rowLayer(name string) []string {
	if len(s.origin.rows) == 0 || !s.fitsRows() {
		return nil
	}
	f := s.origin.file
	column := f.layout.column(name)
	if column != none {
		return s.rowValues(column)
	}
	if f.layout.misc == none {
		return nil
	}
	values := s.rowValues(f.layout.misc)
	if !slices.ContainsFunc(values, func(misc string) bool { return miscValue(misc, name) != "" }) {
		return nil
	}
	for i, misc := range values {
		values[i] = miscTag(misc, name)
	}
	return values
}

func (s *Sentence) rowValues(column int) []string {
	f, values := s.origin.file, make([]string, 0, len(s.Tokens))
	var scratch [16]string
	for _, r := range s.origin.rows {
		if r.kind == tokenRow {
			values = append(values, f.layout.split(scratch[:0], r.text)[column])
		}
	}
	if f.format.name != CoNLLU {
		f.cleanCells(values)
	}
	return values
}

// inputNames lists the columns of the input, less those that the sentence's tags come from.
func (s *Sentence) inputNames() (names []string) {
	f := s.origin.file
	if f == nil {
		return nil
	}
	read := slices.Equal(s.Columns, f.columns)
	if f.format.name == JSONL {
		return slices.DeleteFunc(s.jsonLayerNames(), func(name string) bool { return read && slices.Contains(f.sources, name) })
	}
	l := &f.layout
	for column := range l.width {
		if column != l.word && column != l.id && column != l.sentence && !(read && slices.Contains(f.fields, column)) {
			names = append(names, l.nameOf(column))
		}
	}
	if l.misc != none {
		names = append(names, "ner", "stem")
	}
	return names
}

// LayerNames lists the names for which [Sentence.Layer] has values. Each column of the
// input is listed once, by its heading or else its number, unless it has the words or their
// IDs, or is blank throughout the sentence.
func (s *Sentence) LayerNames() []string {
	names := slices.Clone(s.Columns)
	for _, layer := range s.Layers {
		if !slices.Contains(names, layer.Name) {
			names = append(names, layer.Name)
		}
	}
	for _, name := range append(s.inputNames(), "lemma") {
		if !slices.Contains(names, name) && !all(s.Layer(name), isVoid) {
			names = append(names, name)
		}
	}
	return names
}

// AddLayer returns room for the values of a layer, which replaces any of that name. It
// reuses the memory of the layers that the sentence had before a Reset.
func (s *Sentence) AddLayer(name string) []string {
	at := slices.IndexFunc(s.Layers, func(l Layer) bool { return l.Name == name })
	if at < 0 {
		at = len(s.Layers)
		s.Layers = slices.Grow(s.Layers, 1)[:at+1]
	}
	layer := &s.Layers[at]
	layer.Name = name
	layer.Values = slices.Grow(layer.Values[:0], len(s.Tokens))[:len(s.Tokens)]
	return layer.Values
}

func (s *Sentence) valuesOf(value func(*Token) string) []string {
	values := make([]string, len(s.Tokens))
	for i := range s.Tokens {
		values[i] = value(&s.Tokens[i])
	}
	return values
}

// nthValue returns one column of a tag.
func nthValue(tag string, n int) (value string) {
	for range n + 1 {
		value, tag, _ = strings.Cut(tag, "\t")
	}
	return value
}

func cloneLayers(layers []Layer) []Layer {
	copies := clone(layers)
	for i := range copies {
		copies[i].Values = clone(copies[i].Values)
	}
	return copies
}
