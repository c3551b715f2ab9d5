package plot

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Timeline says when each value of a panel was taken. Where the times can be
// read, and increase, values are placed by them. Otherwise values are evenly
// spaced, and the ticks quote the times as they were written.
type Timeline struct {
	texts     []string
	positions []float64 // nil if the values are evenly spaced
	calendar  bool      // positions are seconds from 1970, and not plain numbers
}

// NewTimeline reads dates, times of day or numbers such as years.
func NewTimeline(texts []string) *Timeline {
	line := &Timeline{texts: texts}
	for positions := range risingReadings(texts) {
		if line.positions != nil && !slices.Equal(positions, line.positions) {
			return &Timeline{texts: texts} // 1/2/2024 may be in January or February
		}
		line.positions, line.calendar = positions, true
	}
	if !line.calendar {
		line.positions = increasing(texts, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
	}
	return line
}

// NewestFirst reports whether texts are dates or times that can be read as falling, and not as rising.
func NewestFirst(texts []string) bool {
	rises := func(texts []string) bool { return slices.Collect(risingReadings(texts)) != nil }
	reversed := slices.Clone(texts)
	slices.Reverse(reversed)
	return len(texts) > 2 && rises(reversed) && !rises(texts)
}

// risingReadings yields the texts as seconds, for each layout in which they increase.
func risingReadings(texts []string) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		for _, layout := range timeLayouts() {
			seconds := increasing(texts, func(text string) (float64, error) { return parseSeconds(layout, text) })
			if seconds != nil && !yield(seconds) {
				return
			}
		}
	}
}

func timeLayouts() []string {
	layouts := []string{"20060102", "2006-01", "2006/1", "Jan 2006", "January 2006", "15:04", "15:04:05"}
	for _, date := range []string{"2006-1-2", "2006/1/2", "2.1.2006", "2.1.06", "2/1/2006", "1/2/2006", "2/1/06", "1/2/06",
		"2-Jan-2006", "2-Jan-06", "2 Jan 2006", "Jan 2, 2006", "January 2, 2006"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05", " 3:04 PM", " 3:04:05 PM", "T15:04", "T15:04:05", " 15:04:05Z07:00", "T15:04:05Z07:00"} {
			layouts = append(layouts, date+clock)
		}
	}
	return layouts
}

// parseSeconds goes by the clock as it is written, so that ticks show local time.
func parseSeconds(layout, text string) (float64, error) {
	t, err := time.Parse(layout, strings.TrimSpace(text))
	_, offset := t.Zone()
	return float64(t.Unix()+int64(offset)) + float64(t.Nanosecond())/1e9, err
}

// increasing returns the texts as numbers, or nil unless all can be read, none falls and some rise.
func increasing(texts []string, parse func(string) (float64, error)) (positions []float64) {
	for i, text := range texts {
		x, err := parse(text)
		if err != nil || !(math.Abs(x) < 1e100) || i > 0 && x < positions[i-1] {
			return nil
		}
		positions = append(positions, x)
	}
	if len(positions) == 0 || positions[0] == positions[len(positions)-1] {
		return nil
	}
	return positions
}

func (line *Timeline) ticks(a axis) []tick {
	switch {
	case line.calendar:
		return calendarTicks(a)
	case line.positions != nil:
		return a.ticks(a.step(8))
	}
	const room = 19 // letters
	count := min(len(line.texts), 6)
	if len(line.texts[0]) > 16 {
		count = min(count, 5)
	}
	ticks := make([]tick, count)
	for k := range ticks {
		i := k * len(line.texts) / count
		ticks[k] = tick{float64(i), clip(line.texts[i], room)}
	}
	return ticks
}

// calendarTicks marks round times: whole minutes, hours, days, months or years.
func calendarTicks(a axis) (ticks []tick) {
	const minute, hour, day, month, year = 60, 3600, 86400, 2629746, 31556952
	mostTicks := 8.0
	if span := a.most - a.least; span < 8*day && a.least > 0 { // dates with times take more room
		mostTicks = 5
	}
	steps := []float64{1, 5, 15, 30, minute, 5 * minute, 15 * minute, 30 * minute, hour, 3 * hour, 6 * hour, 12 * hour,
		day, 2 * day, 7 * day, 14 * day, month, 2 * month, 3 * month, 6 * month, year, 2 * year, 5 * year}
	for tens := float64(10 * year); tens <= 1e4*year; tens *= 10 {
		steps = append(steps, tens, 2*tens, 5*tens)
	}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return a.most-a.least <= mostTicks*step })]
	first := time.Unix(int64(math.Ceil(a.least/step)*step), 0).UTC()
	nth := func(n int) time.Time { return first.Add(time.Duration(float64(n)*step) * time.Second) }
	if months := int(step / month); months > 0 {
		start := time.Unix(int64(a.least), 0).UTC().Year() * 12 / months * months
		nth = func(n int) time.Time { return time.Date(0, time.Month(1+start+n*months), 1, 0, 0, 0, 0, time.UTC) }
	}
	layout := "2006-01-02 15:04:05"
	switch {
	case step >= year:
		layout = "2006"
	case step >= month:
		layout = "Jan 2006"
	case step >= day:
		layout = "2006-01-02"
	case step >= minute:
		layout = "2006-01-02 15:04"
	}
	if first.Year() <= 0 { // times of day, with no date
		layout = strings.TrimPrefix(layout, "2006-01-02 ")
	}
	for n := 0; float64(nth(n).Unix()) <= a.most; n++ {
		if t := nth(n); float64(t.Unix()) >= a.least {
			ticks = append(ticks, tick{float64(t.Unix()), t.Format(layout)})
		}
	}
	return ticks
}
