// Package plot draws simple charts as SVG: panels one above another, each a
// grey line with points coloured by group.
package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// A Chart is a stack of panels.
type Chart struct {
	Title  string
	Groups []string // the legend
	Panels []Panel
}

// A Panel shows values against their position, or against time.
type Panel struct {
	Title, XLabel string
	FirstX        int       // the number of the first position
	Times         *Timeline // or nil
	Values        []float64 // at least one; NaN is drawn as a mark under the others
	Groups        []int     // of each value, or nil for plain points
	Starts        []Start   // in order
	Levels        []string  // names for the values 0, 1, …, if they stand for names
}

// A Start is where a new line begins.
type Start struct {
	At   int
	Name string // may be empty
}

// x returns the place of a value on the horizontal axis.
func (p *Panel) x(i int) float64 {
	switch {
	case p.Times == nil:
		return float64(p.FirstX + i)
	case p.Times.positions == nil:
		return float64(i)
	}
	return p.Times.positions[i]
}

// isBarcode reports whether symbols are so many that a line through them would fill the panel. They are drawn as bars.
func (p *Panel) isBarcode() bool { return p.Levels != nil && len(p.Values) > (right-left)/3 }

// extent returns the range of the values that are not missing, and whether any is.
func (p *Panel) extent() (least, most float64, missing bool) {
	if p.Levels != nil {
		return -0.3, float64(len(p.Levels)) - 0.7, false
	}
	present := slices.DeleteFunc(slices.Clone(p.Values), math.IsNaN)
	if len(present) == 0 {
		return 0, 0, true
	}
	return slices.Min(present), slices.Max(present), len(present) < len(p.Values)
}

// Sizes, in pixels.
const (
	width       = 900
	left, right = 110, width - 30
	plotHeight  = 180
	panelHeight = plotHeight + 72
	legendWidth = (right - left) / legendColumns
	lineHeight  = 20
)

const legendColumns, legendRows = 5, 4

// Write draws the chart. Its size does not grow with the number of values.
func Write(w io.Writer, c Chart) error {
	var s svg
	s.text(left, 28, `font-size="17" font-weight="bold"`, c.Title)
	top := 40 + s.legend(c.Groups, 54)
	for _, p := range c.Panels {
		s.panel(p, float64(top+30))
		top += panelHeight
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12" fill="#222">
<rect width="%[1]d" height="%[2]d" fill="white"/>
%[3]s</svg>
`, width, top+8, s.Bytes())
	return err
}

type svg struct{ bytes.Buffer }

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(s, format, args...) }

func (s *svg) text(x, y float64, attributes, text string) {
	s.printf(`<text x="%.1f" y="%.1f" %s>`, x, y, attributes)
	_ = xml.EscapeText(s, []byte(text)) // a buffer takes every write
	s.printf("</text>\n")
}

// colour begins with Okabe and Ito's palette, which colour-blind readers can tell apart.
func colour(group int) string {
	palette := [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}
	if group < len(palette) {
		return palette[group]
	}
	return fmt.Sprintf("hsl(%d,65%%,%d%%)", group*137%360, 32+group%3*12)
}

// clip shortens a name to about the given number of Latin letters.
func clip(name string, room int) string {
	for i, r := range name {
		room--
		if r >= '\u2e80' { // East Asian scripts are twice as wide
			room--
		}
		if room < 0 {
			return name[:i] + "…"
		}
	}
	return name
}

func (s *svg) legend(groups []string, top float64) (height int) {
	shown := groups[:min(len(groups), legendColumns*legendRows)]
	for i, name := range shown {
		x, y := float64(left+i%legendColumns*legendWidth), top+float64(i/legendColumns*lineHeight)
		if i == len(shown)-1 && len(groups) > len(shown) {
			s.text(x, y, `font-style="italic"`, fmt.Sprintf("and %d more", len(groups)-i))
			break
		}
		s.printf(`<circle cx="%.1f" cy="%.1f" r="5" fill="%s"/>`, x+5, y-4, colour(i))
		s.text(x+16, y, `text-anchor="start"`, clip(name, 18))
	}
	return (len(shown) + legendColumns - 1) / legendColumns * lineHeight
}

func (s *svg) panel(p Panel, top float64) {
	const strip = 16 // at the foot of a panel for missing values, and at its head for names
	least, most, missing := p.extent()
	bottom := top + plotHeight
	y := newAxis(least, most, bottom, top, 0.05)
	if len(p.Starts) > 0 && p.Starts[0].Name != "" {
		y.to += strip
	}
	if missing {
		y.from -= strip
		s.printf(`<path d="M%d %.1fH%d" stroke="#f3f3f3" stroke-width="%d"/>`, left, bottom-strip/2, right, strip)
		s.text(left-8, bottom-strip/2+5, `text-anchor="end" font-style="italic" fill="#666"`, "missing")
	}
	x := newAxis(p.x(0), p.x(len(p.Values)-1), left, right, 0.012)
	s.text(left, top-8, `font-size="13" font-weight="bold"`, clip(p.Title, 90))
	step := y.step(4)
	if p.Levels != nil {
		step = math.Ceil(float64(len(p.Levels)) / 12)
	}
	for _, t := range y.ticks(step) {
		if p.Levels != nil {
			if t.value < 0 || int(t.value) >= len(p.Levels) {
				continue
			}
			t.label = clip(p.Levels[int(t.value)], 13)
		}
		s.printf(`<path d="M%d %.1fH%d" stroke="#e8e8e8"/>`, left, y.at(t.value), right)
		s.text(left-8, y.at(t.value)+4, `text-anchor="end"`, t.label)
	}
	ticks := x.ticks(max(1, x.step(8)))
	if p.Times != nil {
		ticks = p.Times.ticks(x)
	}
	for _, t := range ticks {
		s.printf(`<path d="M%.1f %.1fv5" stroke="#888"/>`, x.at(t.value), top+plotHeight)
		halfWidth := 3.5 * float64(len(t.label)) // a date at the end must stay in the picture
		s.text(min(x.at(t.value), width-halfWidth), top+plotHeight+18, `text-anchor="middle"`, t.label)
	}
	s.text((left+right)/2, top+plotHeight+36, `text-anchor="middle" fill="#666"`, p.XLabel)
	s.printf(`<rect x="%d" y="%.1f" width="%d" height="%d" fill="none" stroke="#888"/>`+"\n", left, top, right-left, plotHeight)
	place := func(i int) (float64, float64) {
		if math.IsNaN(p.Values[i]) {
			return x.at(p.x(i)), bottom - strip/2
		}
		return x.at(p.x(i)), y.at(p.Values[i])
	}
	if !p.isBarcode() {
		s.line(p, place)
	}
	s.points(p, place)
	s.names(p, x, top)
}

// names divides named lines from each other, and labels those that have room.
func (s *svg) names(p Panel, x axis, top float64) {
	const most, letter = 40, 7
	if len(p.Starts) > most {
		return
	}
	for k, start := range p.Starts {
		from, to := x.at(p.x(start.At)), float64(right)
		if k+1 < len(p.Starts) {
			to = x.at(p.x(p.Starts[k+1].At))
		}
		if k > 0 && start.Name != "" {
			s.printf(`<path d="M%.1f %.1fv%d" stroke="#888" stroke-dasharray="3"/>`, (from+x.at(p.x(start.At-1)))/2, top, plotHeight)
		}
		if room := int(to-from)/letter - 1; room > 1 && start.Name != "" {
			s.text(from+3, top+13, `fill="#666"`, clip(start.Name, room))
		}
	}
}

// line joins the values, but not across a missing one or a start. Of those within
// one column of pixels it needs only the extremes.
func (s *svg) line(p Panel, place func(int) (x, y float64)) {
	starts := p.Starts
	if len(starts) > (right-left)/4 { // too close to see
		starts = nil
	}
	s.printf(`<path fill="none" stroke="#bbb" stroke-linejoin="round" d="`)
	command := 'M'
	for i := 0; i < len(p.Values); {
		for len(starts) > 0 && starts[0].At <= i {
			command, starts = 'M', starts[1:]
		}
		x, _ := place(i)
		low, high := math.Inf(1), math.Inf(-1)
		for ; i < len(p.Values); i++ {
			nextX, y := place(i)
			if int(nextX) != int(x) {
				break
			}
			if !math.IsNaN(p.Values[i]) {
				low, high = min(low, y), max(high, y)
			}
		}
		if low > high {
			command = 'M'
			continue
		}
		s.printf("%c%.1f %.1f", command, x, low)
		if high != low {
			s.printf("V%.1f", high)
		}
		command = 'L'
	}
	s.printf("\"/>\n")
}

// points draws the values as dots. Where they crowd, each small square shows the last to fall in it.
func (s *svg) points(p Panel, place func(int) (x, y float64)) {
	const square, rows = 2, plotHeight/2 + 1
	shown := make([]int, width/square*rows) // position + 1
	for i := range p.Values {
		x, y := place(i)
		shown[int(x)/square*rows+int(y)/square%rows] = i + 1
	}
	thickness, bar, ends := max(2.5, min(7, 80/math.Sqrt(float64(len(p.Values))))), 0.0, "round"
	if p.isBarcode() {
		thickness, ends = square, "butt"
		bar = max(2, min(14, 0.4*plotHeight/float64(len(p.Levels))))
	}
	paths := map[int]*strings.Builder{}
	var groups []int
	for _, position := range shown {
		if position == 0 {
			continue
		}
		group := 0
		if p.Groups != nil {
			group = p.Groups[position-1]
		}
		if paths[group] == nil {
			paths[group] = new(strings.Builder)
			groups = append(groups, group)
		}
		x, y := place(position - 1)
		if p.isBarcode() { // overlapping bars would favour the group that is drawn last
			x = float64(int(x)/square*square + square/2)
		}
		fmt.Fprintf(paths[group], "M%.1f %.1fv%.0f", x, y-bar/2, bar)
	}
	for _, group := range groups {
		stroke := colour(group)
		if p.Groups == nil {
			stroke = "#444"
		}
		s.printf(`<path stroke="%s" stroke-width="%.1f" stroke-linecap="%s" d="%s"/>`+"\n", stroke, thickness, ends, paths[group])
	}
}
