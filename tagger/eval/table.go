package eval

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// A cell is a gold tag with a predicted one.
type cell struct{ gold, predicted string }

func (c cell) clone() cell { return cell{strings.Clone(c.gold), strings.Clone(c.predicted)} }

func (c cell) compare(o cell) int {
	return cmp.Or(cmp.Compare(c.gold, o.gold), cmp.Compare(c.predicted, o.predicted))
}

// A table counts cells. Most words are right, and need only one tag hashed.
type table struct {
	right map[string]*int
	wrong map[cell]int
}

func newTable() table { return table{map[string]*int{}, map[cell]int{}} }

func (t table) add(c cell, n int) {
	if c.gold != c.predicted {
		t.wrong[c] += n
	} else if count := t.right[c.gold]; count != nil {
		*count += n
	} else {
		first := n // taking the address of n would allocate on every call
		t.right[c.gold] = &first
	}
}

func (t table) merge(o table) {
	for c, n := range o.all() {
		t.add(c.clone(), n)
	}
}

// all yields the cells in no fixed order.
func (t table) all() iter.Seq2[cell, int] {
	return func(yield func(cell, int) bool) {
		for tag, n := range t.right {
			if !yield(cell{tag, tag}, *n) {
				return
			}
		}
		for c, n := range t.wrong {
			if !yield(c, n) {
				return
			}
		}
	}
}

// rows scores each tag.
func (t table) rows() []Row {
	byTag := map[string]counts{}
	for c, n := range t.all() {
		byTag[c.gold] = byTag[c.gold].plus(counts{gold: n})
		byTag[c.predicted] = byTag[c.predicted].plus(counts{predicted: n})
		if c.gold == c.predicted {
			byTag[c.gold] = byTag[c.gold].plus(counts{correct: n})
		}
	}
	return rowsOf(byTag)
}

// rowsOf puts the commonest in the gold corpus first.
func rowsOf(byName map[string]counts) (rows []Row) {
	for name, c := range byName {
		rows = append(rows, c.row(name))
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Gold, a.Gold), cmp.Compare(a.Name, b.Name)) })
	return rows
}

// confusions lists the wrong cells, the commonest first.
func (t table) confusions() (list []Confusion) {
	for c, n := range t.wrong {
		list = append(list, Confusion{shown(c.gold), shown(c.predicted), n})
	}
	slices.SortFunc(list, func(a, b Confusion) int { return cmp.Or(cmp.Compare(b.Count, a.Count), a.cell().compare(b.cell())) })
	return list
}
