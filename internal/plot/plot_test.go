package plot_test

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/internal/plot"
)

// draw returns the chart's texts and its size in bytes.
func draw(t *testing.T, c plot.Chart) ([]string, int) {
	t.Helper()
	var out bytes.Buffer
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := plot.Write(&out, c); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(out.Bytes(), &picture); err != nil || strings.Contains(out.String(), "NaN") {
		t.Fatalf("%v in %s", err, &out)
	}
	return picture.Texts, out.Len()
}

func TestNamesStayText(t *testing.T) {
	const name = `</text><a>&"`
	texts, _ := draw(t, plot.Chart{Title: name, Groups: []string{name, "\x01"}, Panels: []plot.Panel{
		{Title: name, Values: []float64{0}, Groups: []int{0}, Levels: []string{name}},
	}})
	if n := len(slices.DeleteFunc(texts, func(text string) bool { return text != name })); n != 4 {
		t.Errorf("the name shows %d times, want 4", n)
	}
}

func TestAxesSuitAnyRange(t *testing.T) {
	for want, values := range map[string][]float64{
		"0.2":          {0.1, 0.9},
		"7.0":          {7, 7},
		"-3000000":     {-3.2e6, -2.9e6},
		"1000000000.4": {1e9, 1e9 + 1},
		"2e-09":        {1e-9, 9e-9},
		"5e+99":        {-1e100, 1e100},
	} {
		if texts, _ := draw(t, plot.Chart{Panels: []plot.Panel{{Values: values}}}); !slices.Contains(texts, want) {
			t.Errorf("%v has the labels %q, want %s among them", values, texts, want)
		}
	}
}

func TestSizeIsBounded(t *testing.T) {
	values, rng := make([]float64, 400_000), rand.New(rand.NewPCG(1, 2))
	for i := range values {
		values[i] = rng.Float64()
	}
	if _, size := draw(t, plot.Chart{Panels: []plot.Panel{{Values: values}}}); size > 600_000 {
		t.Errorf("the picture takes %d bytes", size)
	}
}

func TestTimesLabelTheAxis(t *testing.T) {
	for want, times := range map[string][]string{
		"Apr 2024":         {"2024-01-05", "2024-02-11", "2024-07-30"},
		"1940":             {"1900-01", "1930-06", "2020-12"},
		"2024-01-18":       {"13/1/2024", "14/1/2024", "21/1/2024"},
		"2024-03-01 12:00": {"2024-03-01T08:10:00+01:00", "2024-03-01T09:00:00+01:00", "2024-03-01T15:30:00+01:00"},
		"08:30":            {"8:10", "8:11", "9:50"},
		"1920":             {"1901", "1902", "1999"},
		"Mar 2024":         {"20240105", "20240211", "20240430"},
		"2024-03-20 12:00": {"3/20/2024 8:10 AM", "3/20/2024 9:00 AM", "3/20/2024 3:30 PM"},
		// These are quoted: ambiguous, out of order, and in no known form.
		"1/3/2024":   {"1/2/2024", "1/3/2024", "1/4/2024"},
		"2024-03-07": {"2024-03-09", "2024-03-07", "2024-01-01"},
		"2024Q2":     {"2024Q1", "2024Q2", "2024Q3"},
	} {
		texts, _ := draw(t, plot.Chart{Panels: []plot.Panel{{Values: []float64{1, 2, 3}, Times: plot.NewTimeline(times)}}})
		if !slices.Contains(texts, want) {
			t.Errorf("%q have the labels %q, want %s among them", times, texts, want)
		}
	}
}

func TestNewestFirst(t *testing.T) {
	for times, want := range map[string]bool{
		"2024-03-09 2024-03-07 2024-01-01": true,
		"12/1/2024 11/1/2024 10/1/2024":    true,
		"2024-01-01 2024-03-07 2024-03-09": false,
		"1/3/2024 2/2/2024 3/1/2024":       false, // they rise if the month is first
		"23:00 0:00 1:00":                  false,
		"30 20 10":                         false, // a countdown
	} {
		if got := plot.NewestFirst(strings.Fields(times)); got != want {
			t.Errorf("%s: got %v", times, got)
		}
	}
}

func TestMissingValuesHaveTheirOwnRow(t *testing.T) {
	for _, values := range [][]float64{{1, math.NaN(), 3}, {math.NaN()}} {
		if texts, _ := draw(t, plot.Chart{Panels: []plot.Panel{{Values: values}}}); !slices.Contains(texts, "missing") {
			t.Errorf("%v has the labels %q", values, texts)
		}
	}
}
