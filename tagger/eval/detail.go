package eval

import "strings"

// examplesPerCell is how many of a cell's first words are kept in their context.
const examplesPerCell = 3

// A detail holds the counts that grow with the vocabulary.
type detail struct {
	tagged   map[wordCell]int
	found    map[string]share // how often each gold word had a partner
	examples map[cell][]Mistake
	entities map[Kind]entityList
}

// An entityList counts the entities with one kind of mistake, and keeps the first of them.
type entityList struct {
	count int
	first []Mistake
}

const entitiesPerKind = 250

func (l entityList) plus(o entityList) entityList {
	room := entitiesPerKind - len(l.first)
	return entityList{l.count + o.count, append(l.first, o.first[:min(room, len(o.first))]...)}
}

func (d *detail) addEntity(m Mistake) {
	d.entities[m.Kind] = d.entities[m.Kind].plus(entityList{1, []Mistake{m}})
}

type wordCell struct {
	word string
	cell
}

func newDetail() *detail {
	return &detail{map[wordCell]int{}, map[string]share{}, map[cell][]Mistake{}, map[Kind]entityList{}}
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
	for kind, list := range o.entities {
		d.entities[kind] = d.entities[kind].plus(list)
	}
	for c, more := range o.examples {
		if room := examplesPerCell - len(d.examples[c]); room > 0 {
			d.examples[c.clone()] = append(d.examples[c], more[:min(room, len(more))]...)
		}
	}
}
