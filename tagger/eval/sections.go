package eval

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A section is a table of a report, as both the text and the page show it.
type section struct {
	Title  string
	Header []string
	Labels int // how many columns hold names; numbers follow
	Rows   [][]string
}

// add appends a row, and leaves empty the cells that it lacks.
func (s *section) add(cells ...string) {
	s.Rows = append(s.Rows, append(cells, make([]string, len(s.Header)-len(cells))...))
}

func percent(fraction float64) string { return strconv.FormatFloat(100*fraction, 'f', 2, 64) }

func (i Interval) percents() string { return percent(i[0]) + " to " + percent(i[1]) }

func (r *Report) label(m Metric) string {
	switch m {
	case Precision, Recall, F1:
		unit := "word "
		if r.SpanRules != "" {
			unit = "span "
		}
		return unit + strings.Replace(string(m), "f1", "F1", 1)
	case KnownAccuracy, UnknownAccuracy, KnownRecall, UnknownRecall:
		words, measure, _ := strings.Cut(string(m), "_")
		return measure + ", " + words + " words"
	case TaggedPrecision, TaggedRecall, TaggedF1:
		return strings.NewReplacer("tagged_", "word+tag ", "f1", "F1").Replace(string(m))
	case LemmaAccuracy:
		return "lemma accuracy"
	case ManyToOne:
		return "many-to-one accuracy"
	case VMeasure:
		return "V-measure"
	}
	return string(m)
}

// about says what was scored, a sentence a line.
func (r *Report) about() []string {
	size := fmt.Sprintf("Scored %s in %s", plural(r.Tokens, "word"), plural(r.Sentences, "sentence"))
	if r.Column != "" && r.Column != "tag" {
		size += ", column " + r.Column
	}
	if r.Unknown != nil {
		size += fmt.Sprintf("; %d unknown to the model", *r.Unknown)
	}
	lines := []string{size + "."}
	if r.Unlabelled > 0 {
		lines = append(lines, fmt.Sprintf("The tag scores leave out %s.", plural(r.Unlabelled, "unlabelled word")))
	}
	if r.SpanRules != "" {
		lines = append(lines, "Spans are read by "+r.SpanRules+" rules.")
	}
	for _, note := range r.Notes {
		lines = append(lines, "Note: "+note+".")
	}
	return lines
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func (r *Report) scoreSection() section {
	s := section{Header: []string{"score", "%", "95% interval"}, Labels: 1}
	if r.baseline != nil {
		s.Header = append(s.Header, "most frequent tag")
	}
	for _, score := range r.Scores {
		row := []string{r.label(score.Metric), percent(score.Value), score.Interval.percents()}
		if baseline, ok := findScore(r.baseline, score.Metric); ok {
			row = append(row, percent(baseline.Value))
		}
		s.add(row...)
	}
	return s
}

// overview returns the sections that follow the scores and are not about single tags.
func (r *Report) overview() []section {
	folds := section{"Folds", []string{"score", "mean", "standard deviation", "lowest", "highest"}, 1, nil}
	for _, f := range r.Folds {
		folds.Title = fmt.Sprintf("Over %d folds", len(r.Folds[0].Values))
		folds.add(r.label(f.Metric), percent(f.Mean), percent(f.Deviation), percent(slices.Min(f.Values)), percent(slices.Max(f.Values)))
	}
	alignment := section{"Alignment", []string{"level", "precision", "recall", "F1", "95% interval", "aligned accuracy"}, 1, nil}
	for _, row := range r.Alignment {
		cells := []string{row.Name, percent(row.Precision), percent(row.Recall), percent(row.F1), row.Interval.percents()}
		if row.AlignedAccuracy != nil {
			cells = append(cells, percent(*row.AlignedAccuracy))
		}
		alignment.add(cells...)
	}
	calibration := section{"", []string{"confidence", "words", "mean confidence", "accuracy"}, 1, nil}
	for _, bin := range r.Calibration {
		calibration.add(fmt.Sprintf("%.0f to %.0f", 100*bin.From, 100*bin.To), strconv.Itoa(bin.Tokens), percent(bin.Confidence), percent(bin.Accuracy))
	}
	if r.CalibrationError != nil {
		calibration.Title = fmt.Sprintf("Expected calibration error %.4f", *r.CalibrationError)
	}
	return withRows(folds, alignment, rowSection("Spans by type", "type", r.Spans), calibration)
}

func withRows(sections ...section) []section {
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.Rows) == 0 })
}

func rowSection(title, name string, rows []Row) section {
	s := section{title, []string{name, "precision", "recall", "F1", "gold", "predicted"}, 1, nil}
	for _, row := range rows {
		s.add(row.Name, percent(row.Precision), percent(row.Recall), percent(row.F1), strconv.Itoa(row.Gold), strconv.Itoa(row.Predicted))
	}
	return s
}
