package hmmreport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
)

// A Fit is a learnt model, and how it was arrived at.
type Fit struct {
	Model      *hmmfile.Model
	Report     hmm.Report
	Candidates []hmm.Report // one for each number of states, if the model was chosen among several
	Sequences  int
}

// Summary compares the candidates, if any, and describes the model and each of its states.
func (f Fit) Summary() string {
	r, ending := f.Report, "converged"
	if !r.Converged {
		ending = "not converged"
	}
	text := f.candidateTable()
	text += fmt.Sprintf("%s after %s: log-likelihood %.4f, AIC %.1f, BIC %.1f\n",
		ending, Counted(len(r.History)-1, "iteration"), r.LogLikelihood, r.AIC, r.BIC)
	text += fmt.Sprintf("%s, %s, %s in %s", Counted(len(f.Model.States), "state"), Counted(r.Parameters, "free parameter"),
		Counted(r.Observations, "observation"), Counted(f.Sequences, "sequence"))
	if r.Missing > 0 {
		text += ", " + Counted(r.Missing, "missing value")
	}
	return text + "\n" + strings.TrimSuffix(f.stateTable(), "\n")
}

func (f Fit) candidateTable() string {
	if f.Candidates == nil {
		return ""
	}
	rows := [][]string{{"states", "parameters", "log-likelihood", "AIC", "BIC"}}
	for _, r := range f.Candidates {
		row := strings.Fields(fmt.Sprintf("%d %d %.4f %.1f %.1f", len(r.Shares), r.Parameters, r.LogLikelihood, r.AIC, r.BIC))
		var remarks []string
		if len(r.Shares) == len(f.Model.States) {
			remarks = append(remarks, "lowest BIC")
		}
		if !r.Converged {
			remarks = append(remarks, "not converged")
		}
		if remarks != nil {
			row = append(row, strings.Join(remarks, ", "))
		}
		rows = append(rows, row)
	}
	return aligned(rows)
}

// stateTable gives each state's share of the steps, its expected stay and what it emits.
func (f Fit) stateTable() string {
	m := f.Model
	header := []string{"state", "share", "expected stay", "likeliest symbols"}
	if m.Numeric != nil {
		header = append(header[:3], abridged(headings("mean(%s)", columnNames(m)))...)
	}
	rows := [][]string{header}
	for i, transitions := range m.Transition() {
		stay := "forever"
		if leaving := 1 - transitions[i]; leaving > 1e-12 {
			stay = fmt.Sprintf("%.1f steps", 1/leaving)
		}
		only := make([]float64, len(m.States))
		only[i] = 1
		row := []string{m.States[i], fmt.Sprintf("%.1f%%", 100*f.Report.Shares[i]), stay}
		if m.Symbolic != nil {
			row = append(row, likeliest(m.Symbols, m.Categorical().Predict(only)))
		} else {
			row = append(row, abridged(meanCells(m.Vectors().Predict(only)))...)
		}
		rows = append(rows, row)
	}
	return aligned(rows)
}

// meanCells writes each mean with four digits, or as many more as reach its standard deviation.
func meanCells(means, variances []float64) []string {
	cells := make([]string, len(means))
	for r, mean := range means {
		digits := 4.0
		if size := math.Abs(mean); size > 1e3 && size < 1e15 {
			digits = math.Floor(math.Log10(size)) + 1
		}
		if needed := math.Log10(math.Abs(mean)/math.Sqrt(variances[r])) + 2; needed > digits {
			digits = min(needed, 15)
		}
		cells[r] = strconv.FormatFloat(mean, 'g', int(digits), 64)
	}
	return cells
}

func abridged(cells []string) []string {
	if len(cells) > maxColumns {
		return append(cells[:maxColumns], "…")
	}
	return cells
}

// likeliest lists the first few symbols by probability.
func likeliest(symbols []string, probabilities []float64) string {
	const few, least = 5, 0.0005
	order := make([]int, len(symbols))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(probabilities[b], probabilities[a]) })
	var parts []string
	for _, k := range order[:min(few, len(order))] {
		if probabilities[k] >= least || parts == nil {
			parts = append(parts, fmt.Sprintf("%.40s %.1f%%", symbols[k], 100*probabilities[k]))
		}
	}
	return strings.Join(parts, ", ")
}

// Counted writes a number and a noun that agrees with it.
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

type candidateJSON struct {
	States        int     `json:"states"`
	LogLikelihood float64 `json:"log_likelihood"`
	Converged     bool    `json:"converged"`
	Parameters    int     `json:"parameters"`
	AIC           float64 `json:"aic"`
	BIC           float64 `json:"bic"`
}

type fitJSON struct {
	LogLikelihood   float64         `json:"log_likelihood"`
	History         []float64       `json:"history"`
	Converged       bool            `json:"converged"`
	Parameters      int             `json:"parameters"`
	Observations    int             `json:"observations"`
	Missing         int             `json:"missing,omitempty"`
	AIC             float64         `json:"aic"`
	BIC             float64         `json:"bic"`
	Underdetermined bool            `json:"underdetermined"`
	Unused          []int           `json:"unused_states"`
	States          int             `json:"states,omitempty"`
	Candidates      []candidateJSON `json:"candidates,omitempty"`
}

// WriteJSON writes the report as one line.
func (f Fit) WriteJSON(w io.Writer) error {
	r := f.Report
	out := fitJSON{
		LogLikelihood: r.LogLikelihood, History: r.History, Converged: r.Converged,
		Parameters: r.Parameters, Observations: r.Observations, Missing: r.Missing,
		AIC: r.AIC, BIC: r.BIC, Underdetermined: r.Underdetermined,
		Unused: append([]int{}, r.Unused...), // [] and not null
	}
	for _, c := range f.Candidates {
		out.States = len(f.Model.States)
		out.Candidates = append(out.Candidates, candidateJSON{len(c.Shares), c.LogLikelihood, c.Converged, c.Parameters, c.AIC, c.BIC})
	}
	return json.NewEncoder(w).Encode(out)
}
