package hmm_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
)

// A reference holds hmmlearn's answers, as testdata/reference.py wrote them.
type reference struct {
	Name                  string
	Options               hmm.Options
	Model, Fitted         json.RawMessage
	Sequences             []matrix
	Score, LogProbability float64
	Path                  []int
	Posterior             matrix
	History               []float64
}

func TestAgreesWithHmmlearn(t *testing.T) {
	read := func(raw []byte) *hmmfile.Model { return must(hmmfile.Read("reference", bytes.NewReader(raw), "")) }
	for line := range bytes.Lines(must(os.ReadFile("testdata/reference.jsonl"))) {
		var r reference
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		t.Run(r.Name, func(t *testing.T) {
			initial, fitted := read(r.Model), read(r.Fitted)
			if initial.Numeric != nil {
				compare(t, r, initial.Numeric, fitted.Numeric, r.Sequences)
				return
			}
			symbols := make([][]int, len(r.Sequences))
			for n, sequence := range r.Sequences {
				for _, x := range sequence {
					symbols[n] = append(symbols[n], int(x[0]))
				}
			}
			compare(t, r, initial.Symbolic, fitted.Symbolic, symbols)
		})
	}
}

func compare[O any](t *testing.T, r reference, m, fitted *hmm.Model[O], sequences [][]O) {
	const tolerance = 1e-10
	near(t, "score", must(m.Score(sequences[0])), r.Score, tolerance)
	path, logProbability, err := m.Decode(sequences[0])
	near(t, "path", must(path, err), r.Path, 0)
	near(t, "log probability of the path", logProbability, r.LogProbability, tolerance)
	near(t, "posterior", rowsOf(must(m.Posterior(sequences[0]))), r.Posterior, tolerance)
	r.Options.Iterations, r.Options.Tolerance = len(r.History)-1, -1
	result := must(m.Refit(t.Context(), sequences, r.Options))
	near(t, "history", result.History, r.History, tolerance)
	near(t, "fitted parameters", parameters(result.Model), parameters(fitted), tolerance)
}

// parameters lists all the numbers of a model.
func parameters[O any](m *hmm.Model[O]) matrix {
	rows := append(m.Transition(), m.Start())
	switch e := any(m.Emission()).(type) {
	case *hmm.Categorical:
		rows = append(rows, e.Probabilities()...)
	case *hmm.Gaussian:
		rows = slices.Concat(rows, e.Means(), e.Covariances())
	case *hmm.Poisson:
		rows = append(rows, e.Rates()...)
	case *hmm.Multinomial:
		rows = append(rows, e.Probabilities()...)
	case *hmm.Mixture:
		rows = append(rows, e.Weights()...)
		for _, g := range e.Components() {
			rows = slices.Concat(rows, g.Means(), g.Covariances())
		}
	}
	return rows
}
