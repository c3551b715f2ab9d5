package hmmreport

import (
	"iter"
	"slices"
	"strconv"

	"github.com/hmmtag/hmmtag/internal/series"
)

// An outlook is a distribution of the state, and what it implies for the observation.
type outlook struct {
	State    []float64 `json:"state"`
	Symbols  []float64 `json:"symbols,omitempty"`
	Mean     []float64 `json:"mean,omitempty"`
	Variance []float64 `json:"variance,omitempty"`
}

func (p *Printer) outlook(state []float64) outlook {
	o := outlook{State: state}
	if p.model.Symbolic != nil {
		o.Symbols = p.model.Categorical().Predict(state)
		return o
	}
	o.Mean, o.Variance = p.model.Vectors().Predict(state)
	return o
}

// Forecast prints the distribution of the state at the end of a sequence, of the
// state and observation at some steps ahead, and of both in the long run unless stationary is nil.
func (p *Printer) Forecast(name string, now []float64, ahead [][]float64, stationary []float64) {
	header := slices.Concat([]string{"ahead"}, p.stateHeadings(), headings("P(%s)", p.model.Symbols))
	if p.model.Numeric != nil {
		header = slices.Concat(header, headings("mean(%s)", columnNames(p.model)), headings("variance(%s)", columnNames(p.model)))
	}
	p.begin(name, header...)
	var all struct {
		Name       string    `json:"sequence,omitempty"`
		State      []float64 `json:"state"`
		Forecast   []outlook `json:"forecast"`
		Stationary *outlook  `json:"stationary"`
	}
	for _, state := range ahead {
		all.Forecast = append(all.Forecast, p.outlook(state))
	}
	all.Name, all.State = name, now
	if stationary != nil {
		outlook := p.outlook(stationary)
		all.Stationary = &outlook
	}
	if p.json {
		p.object(all)
		return
	}
	row := func(when string, o outlook) {
		cells := []string{when}
		for _, x := range slices.Concat(o.State, o.Symbols, o.Mean, o.Variance) {
			cells = append(cells, strconv.FormatFloat(x, 'g', 6, 64))
		}
		p.row(cells...)
	}
	row("0", outlook{State: now})
	for i, o := range all.Forecast {
		row(strconv.Itoa(i+1), o)
	}
	if all.Stationary != nil {
		row("long run", *all.Stationary)
	}
}

// Sample prints a sequence so that it can be read again. With labelled, it has a header and a column of states.
func Sample[O series.Observation](p *Printer, steps iter.Seq2[int, O], labelled bool) error {
	if p.json {
		var all struct {
			States       []int `json:"states"`
			Observations []O   `json:"observations"`
		}
		for state, o := range steps {
			all.States = append(all.States, state)
			all.Observations = append(all.Observations, o)
		}
		p.object(all)
		return p.Flush()
	}
	var header []string
	if labelled {
		header = append(slices.Clone(columnNames(p.model)), "state")
	}
	p.begin("", header...)
	for state, o := range steps {
		line := appendObservation(p.room(512), p.model.Symbols, o, '\t', -1)
		if labelled {
			line = append(append(line, '\t'), p.model.States[state]...)
		}
		if _, err := p.out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// appendObservation writes a symbol's name, or a point with the given number of digits.
func appendObservation[O series.Observation](line []byte, symbols []string, observation O, separator byte, digits int) []byte {
	switch o := any(observation).(type) {
	case int:
		line = append(line, symbols[o]...)
	case []float64:
		for i, x := range o {
			if i > 0 {
				line = append(line, separator)
			}
			line = strconv.AppendFloat(line, x, 'g', digits, 64)
		}
	}
	return line
}
