package hmmreport

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
)

// FitSummary describes a fit in a few lines, with a warning for each reason to distrust it.
func FitSummary(r hmm.Report, states []string, sequences int) string {
	ending := "converged"
	if !r.Converged {
		ending = "not converged"
	}
	lines := []string{
		fmt.Sprintf("%s after %s: log-likelihood %.4f, AIC %.1f, BIC %.1f", ending, counted(len(r.History)-1, "iteration"), r.LogLikelihood, r.AIC, r.BIC),
		fmt.Sprintf("%s, %s, %s in %s", counted(len(states), "state"), counted(r.Parameters, "free parameter"),
			counted(r.Observations, "observation"), counted(sequences, "sequence")),
	}
	if !r.Converged {
		lines = append(lines, "warning: the fit was still changing; raise --iterations")
	}
	if r.Underdetermined {
		lines = append(lines, "warning: the data are too few to fix so many parameters, so the model may only have memorised them; use fewer states or more data")
	}
	if len(r.Unused) > 0 {
		var names []string
		for _, state := range r.Unused {
			names = append(names, states[state])
		}
		lines = append(lines, fmt.Sprintf("warning: unused states, with less than one observation each: %.200s", strings.Join(names, ", ")))
	}
	return strings.Join(lines, "\n")
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// WriteFit writes a report as one line of JSON.
func WriteFit(w io.Writer, r hmm.Report) error {
	r.Unused = append([]int{}, r.Unused...) // [] and not null
	return json.NewEncoder(w).Encode(struct {
		LogLikelihood   float64   `json:"log_likelihood"`
		History         []float64 `json:"history"`
		Converged       bool      `json:"converged"`
		Parameters      int       `json:"parameters"`
		Observations    int       `json:"observations"`
		AIC             float64   `json:"aic"`
		BIC             float64   `json:"bic"`
		Underdetermined bool      `json:"underdetermined"`
		Unused          []int     `json:"unused_states"`
	}(r))
}
