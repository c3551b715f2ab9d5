package tagset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// This file and router.go hold all matching of a model's columns with those of a file.

// Nameless is the column of a format that has one tag, and no name for it.
const Nameless = "tag"

// A ColumnError is a request for a column that the model lacks.
type ColumnError struct {
	Column string
	Known  []string
}

func (e *ColumnError) Error() string {
	return fmt.Sprintf("the model has no column %s; it has %s", e.Column, strings.Join(e.Known, ", "))
}

// Match takes the columns that a user asks of a model, which may be none. It returns the
// layers to show, and the columns of a file in which they belong. A number, or any name for
// a model whose column has no standard one, says only where the model's first columns go.
func Match(learnt corpus.Columns, layers []string, asked corpus.Columns) (shown, filled corpus.Columns, err error) {
	if len(asked) == 0 {
		shown = learnt[:min(1, len(learnt))]
		if learnt.Numbered() { // those were the numbers of another file
			return shown, corpus.Columns{Nameless}, nil
		}
		return shown, shown, nil
	}
	unknown := slices.IndexFunc(asked, func(name string) bool { return !slices.Contains(layers, name) })
	if unknown < 0 {
		return asked, asked, nil
	}
	anyName := learnt.Numbered() || len(learnt) == 1 && !slices.Contains([]string{"upos", "xpos", "feats"}, learnt[0])
	computed := asked[0] == "lemma" || asked[0] == "stem"
	if unknown == 0 && len(asked) <= len(learnt) && (anyName && !computed || asked.Numbered()) {
		return learnt[:len(asked)], asked, nil
	}
	return nil, nil, &ColumnError{asked[unknown], layers}
}

// LayerName names a column of a model that follows others in a chain, whose layers are taken.
func (s Set) LayerName(column string, taken []string) string {
	if column == Nameless || (corpus.Columns{column}).Numbered() {
		column = Nameless
		if s.Scheme != "" {
			column = "ner"
		}
	}
	name := column
	for n := 2; slices.Contains(taken, name); n++ {
		name = column + strconv.Itoa(n)
	}
	return name
}

// universalTags are the parts of speech of Universal Dependencies.
var universalTags = strings.Fields("ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

// Named returns the learnt columns, but "upos" for a nameless one of universal tags, so that
// CoNLL-U is read and written in the right place.
func (s Set) Named() corpus.Columns {
	foreign := func(m *Meaning) bool { return !slices.Contains(universalTags, m.value(0)) }
	if slices.Equal(s.Learnt, corpus.Columns{Nameless}) && s.Where(foreign) == nil {
		return corpus.Columns{"upos"}
	}
	return s.Learnt
}
