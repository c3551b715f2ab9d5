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
// none of that name. It looks among those that a tagger added, and then among the columns
// of the tags. A token without a value has "" or "_". Treat the result as read-only.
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
	return nil
}

// LayerNames lists the names for which [Sentence.Layer] has values.
func (s *Sentence) LayerNames() []string {
	names := slices.Clone(s.Columns)
	for _, layer := range s.Layers {
		if !slices.Contains(names, layer.Name) {
			names = append(names, layer.Name)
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
