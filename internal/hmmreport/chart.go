package hmmreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/plot"
	"github.com/hmmtag/hmmtag/internal/series"
)

// maxColumns is the number of dimensions that a chart or a summary shows.
const maxColumns = 8

// A Chart gathers decoded sequences, to draw them end to end.
type Chart struct {
	model  *hmmfile.Model
	values [][]float64 // for each dimension
	states []int
	starts []plot.Start
	times  []string
	xLabel string
}

// NewChart returns an empty chart that uses the names of a model.
func NewChart(model *hmmfile.Model) *Chart {
	return &Chart{model: model, values: make([][]float64, min(model.Dimensions(), maxColumns))}
}

// Add adds a sequence or a piece of one, and with the last piece the path of
// the whole. A nil chart ignores it.
func (c *Chart) Add(s *series.Sequence, path []int) {
	if c == nil {
		return
	}
	if s.Ends {
		c.starts = append(c.starts, plot.Start{At: len(c.states), Name: s.Name})
		c.states = append(c.states, path...)
	}
	if c.times == nil {
		c.xLabel = strings.TrimSpace(strings.Join(s.Layout.Headings(s.Layout.Times), " "))
	}
	c.times = append(c.times, s.Times...)
	for _, symbol := range s.Symbols {
		c.values[0] = append(c.values[0], float64(symbol))
	}
	for _, point := range s.Points {
		for r := range c.values {
			c.values[r] = append(c.values[r], point[r])
		}
	}
}

// Write draws the series, and under it the history of a fit if there is one.
func (c *Chart) Write(w io.Writer, history []float64) error {
	chart := plot.Chart{Title: "Observations by state", Groups: c.model.States}
	if slices.Equal(chart.Groups, hmmfile.Numbered(len(chart.Groups))) {
		chart.Groups = headings("state %s", chart.Groups)
	}
	if d := c.model.Dimensions(); d > maxColumns {
		chart.Title += fmt.Sprintf(" (the first %d of %d columns)", maxColumns, d)
	}
	common := plot.Panel{XLabel: "step", FirstX: 1, Groups: c.states, Starts: c.starts, Levels: c.model.Symbols}
	if len(c.times) == len(c.states) {
		common.XLabel = cmp.Or(c.xLabel, "time")
		common.Times = plot.NewTimeline(c.times)
	}
	for r, values := range c.values {
		panel := common
		panel.Title, panel.Values = columnNames(c.model)[r], values
		chart.Panels = append(chart.Panels, panel)
	}
	if history != nil {
		chart.Panels = append(chart.Panels, plot.Panel{Title: "log-likelihood", XLabel: "iteration", Values: history})
	}
	return plot.Write(w, chart)
}

func columnNames(m *hmmfile.Model) []string {
	switch {
	case m.Columns != nil:
		return m.Columns
	case m.Symbolic != nil:
		return []string{"symbol"}
	case m.Dimensions() == 1:
		return []string{"value"}
	}
	names := make([]string, m.Dimensions())
	for r := range names {
		names[r] = "value" + strconv.Itoa(r+1)
	}
	return names
}
