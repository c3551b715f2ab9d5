package hmmfile

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/hmmtag/hmmtag/hmm"
)

// Write writes a model whose emission is one of those built into package hmm.
// Numbers keep all their digits, so that [Read] gives the same model.
func Write(w io.Writer, m *Model) error {
	o := object{out: []byte("{"), indent: "  "}
	o.names("states", m.States)
	o.names("symbols", m.Symbols)
	o.names("columns", m.Columns)
	if m.SequenceColumn != "" {
		o.field("sequence", quoted(m.SequenceColumn))
	}
	if m.Symbolic != nil {
		writeModel(&o, m.Symbolic)
	} else {
		writeModel(&o, m.Numeric)
	}
	_, err := w.Write(append(o.out, "\n  }\n}\n"...))
	return err
}

func writeModel[O any](o *object, m *hmm.Model[O]) {
	n := m.States()
	o.array("start", m.Start(), n)
	o.matrix("transition", m.Transition())
	o.field("emission", "{")
	o.indent += "  "
	switch e := any(m.Emission()).(type) {
	case *hmm.Categorical:
		o.field("type", `"categorical"`)
		o.matrix("probabilities", e.Probabilities())
	case *hmm.Gaussian:
		o.field("type", `"gaussian"`)
		o.gaussians([]*hmm.Gaussian{e})
	case *hmm.Poisson:
		o.field("type", `"poisson"`)
		o.matrix("rates", e.Rates())
	case *hmm.Multinomial:
		o.field("type", `"multinomial"`)
		o.field("trials", strconv.Itoa(e.Trials()))
		o.matrix("probabilities", e.Probabilities())
	case *hmm.Mixture:
		o.field("type", `"gmm"`)
		o.matrix("weights", e.Weights())
		o.gaussians(e.Components(), n)
	}
}

// An object is JSON in the making, laid out for people to read.
type object struct {
	out    []byte
	indent string
}

func (o *object) field(key, value string) {
	if o.out[len(o.out)-1] != '{' {
		o.out = append(o.out, ',')
	}
	o.out = append(o.out, "\n"+o.indent+`"`+key+`": `+value...)
}

func (o *object) names(key string, names []string) {
	if slices.Equal(names, Numbered(len(names))) {
		return
	}
	o.field(key, "[")
	for i, name := range names {
		if i > 0 {
			o.out = append(o.out, ", "...)
		}
		o.out = append(o.out, quoted(name)...)
	}
	o.out = append(o.out, ']')
}

func quoted(name string) string {
	text, _ := json.Marshal(name) // a string always encodes
	return string(text)
}

func (o *object) array(key string, values []float64, shape ...int) {
	o.field(key, "")
	o.out = appendArray(o.out, o.indent, values, shape...)
}

func (o *object) matrix(key string, m [][]float64) {
	o.array(key, slices.Concat(m...), len(m), len(m[0]))
}

func (o *object) gaussians(gaussians []*hmm.Gaussian, outer ...int) {
	var means, covariances [][]float64
	for _, g := range gaussians {
		means = append(means, g.Means()...)
		covariances = append(covariances, g.Covariances()...)
	}
	form := gaussians[0].Form()
	n, d := gaussians[0].States(), gaussians[0].Dimensions()
	_, shape := covarianceShape(form, "", n, d)
	o.field("covariance", `"`+string(form)+`"`)
	o.array("means", slices.Concat(means...), slices.Concat(outer, []int{n, d})...)
	o.array("covariances", slices.Concat(covariances...), slices.Concat(outer, shape)...)
}
