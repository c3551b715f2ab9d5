package hmmreport

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/series"
)

// MaxTraceCells bounds steps × states in a trace, which is meant to be read.
const MaxTraceCells = 100_000

// Trace prints every table of the textbook algorithms. Steps count from 1, as in the books.
func Trace[O series.Observation](p *Printer, name string, m *hmm.Model[O], observations []O) error {
	if len(observations)*m.States() > MaxTraceCells {
		return fmt.Errorf("a trace of %d steps and %d states is past the limit of %d values a table", len(observations), m.States(), MaxTraceCells)
	}
	trace, err := m.Trace(observations)
	if err != nil {
		return err
	}
	path, logProbability, err := m.Decode(observations)
	if err != nil {
		return err
	}
	table := func(title string, cell func(t, state int) string) {
		rows := [][]string{append([]string{"t", "observed"}, p.model.States...)}
		for t, o := range observations {
			row := []string{strconv.Itoa(t + 1), string(appendObservation(nil, p.model.Symbols, o, ' ', 6))}
			for state := range m.States() {
				row = append(row, cell(t, state))
			}
			rows = append(rows, row)
		}
		fmt.Fprintf(p.out, "%s\n%s\n", title, aligned(rows))
	}
	logs := func(title string, values hmm.Table) {
		table(title, func(t, state int) string { return Probability(values.Row(t)[state]) })
	}
	p.begin(name)
	if name != "" {
		fmt.Fprintf(p.out, "sequence %s\n\n", name)
	}
	logs("α, forward: P(observations up to t, state at t)", trace.LogAlpha)
	logs("β, backward: P(observations after t | state at t)", trace.LogBeta)
	table("γ, posterior: P(state at t | all observations)", func(t, state int) string {
		return strconv.FormatFloat(trace.Gamma.Row(t)[state], 'g', 6, 64)
	})
	logs("δ, Viterbi: P(observations up to t, best path to the state at t)", trace.LogDelta)
	table("ψ, Viterbi: the state before, on that path", func(t, state int) string {
		if t == 0 {
			return "-"
		}
		return p.model.States[trace.Psi[t][state]]
	})
	fmt.Fprintf(p.out, "P(observations) = %s\nP(best path, observations) = %s\nbest path: ",
		Probability(trace.LogLikelihood), Probability(logProbability))
	p.join(path, p.model.States, ' ')
	p.out.WriteString("\nbest state at each step: ")
	p.join(trace.Gamma.Best(), p.model.States, ' ')
	return p.out.WriteByte('\n')
}

// aligned lays rows out in columns. Unlike text/tabwriter, it knows that 红 takes two places.
func aligned(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displayWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		padding := 0
		for i, cell := range row {
			text.WriteString(strings.Repeat(" ", padding+2) + cell)
			padding = widths[i] - displayWidth(cell)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func displayWidth(text string) (places int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			places += 2
		case !unicode.Is(unicode.Mn, r):
			places++
		}
	}
	return places
}
