package eval

import "strings"

// examplesPerCell is how many of a cell's first words are kept in their context.
const examplesPerCell = 3

// A detail holds the counts that grow with the vocabulary.
type detail struct {
	tagged   map[wordCell]int
	found    map[string]share // how often each gold word had a partner
	examples map[cell][]Mistake
}

type wordCell struct {
	word string
	cell
}

func newDetail() *detail {
	return &detail{map[wordCell]int{}, map[string]share{}, map[cell][]Mistake{}}
}

func (d *detail) addTag(gold place, c cell) {
	d.tagged[wordCell{gold.form(), c}]++
	if len(d.examples[c]) < examplesPerCell {
		d.examples[c] = append(d.examples[c], newMistake(WrongTag, gold, gold, c))
	}
}

func (d *detail) addWord(form string, found bool) {
	s := d.found[form]
	s.count(found)
	d.found[form] = s
}

func (d *detail) merge(o *detail) {
	for key, n := range o.tagged {
		d.tagged[wordCell{strings.Clone(key.word), key.clone()}] += n
	}
	for form, s := range o.found {
		d.found[strings.Clone(form)] = d.found[form].plus(s)
	}
	for c, more := range o.examples {
		if room := examplesPerCell - len(d.examples[c]); room > 0 {
			d.examples[c.clone()] = append(d.examples[c], more[:min(room, len(more))]...)
		}
	}
}
