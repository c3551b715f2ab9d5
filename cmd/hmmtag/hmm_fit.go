package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/hmmreport"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/series"
)

// An hmmFit is one run of hmm fit.
type hmmFit struct {
	c         *cli.Context
	files     hmmFiles
	options   hmm.Options
	reader    *series.Reader
	sequences []*series.Sequence
	model     *hmmfile.Model
	result    hmmreport.Fit
	chart     *hmmreport.Chart // nil without --plot
}

func runHMMFit(c *cli.Context) (err error) {
	f := hmmFit{c: c}
	f.options, err = hmmFitOptions(c)
	if err != nil {
		return err
	}
	if c.IsSet("model") {
		f.model, err = readHMM(c)
		if err != nil {
			return err
		}
	}
	f.reader, err = observationReader(c, f.model)
	if err != nil {
		return err
	}
	f.files, err = openHMMFiles(c)
	if err != nil {
		return err
	}
	if err := f.read(); err != nil {
		return err
	}
	if err := f.learn(); err != nil {
		return err
	}
	if err := hmmfile.Write(f.files.output, f.model); err != nil {
		return err
	}
	if err := f.files.commit(func(w io.Writer) error { return f.chart.Write(w, f.result.Report.History) }); err != nil {
		return err
	}
	notef("%s", f.result.Summary())
	warnOfFit(f.result)
	if c.Bool("json") {
		return f.result.WriteJSON(os.Stdout)
	}
	return nil
}

// read reads the observations, and takes a new model's names from them.
func (f *hmmFit) read() error {
	c, r := f.c, f.reader
	switch {
	case c.String("type") == "categorical" || r.Characters:
		r.Kind = series.Symbols
	case c.IsSet("type") || c.IsSet("covariance") || c.IsSet("components"):
		r.Kind = series.Numbers
	}
	undecided := r.Kind == series.Unknown
	err := f.files.inputs.eachSequence(r.Sequences, f.onLayout, func(s *series.Sequence) error {
		f.sequences = append(f.sequences, s)
		return nil
	})
	if err != nil || f.model != nil {
		return err
	}
	first := f.sequences[0]
	if len(f.sequences) == 1 && first.Len() == 1 {
		return fmt.Errorf("%s: found only one observation; each takes a row of its own, or with --characters a character", first.Layout.File)
	}
	if undecided && mayBeSymbols(f.sequences) {
		return usagef("the observations are a few whole numbers, which may be symbols or measurements; " +
			"give --type categorical or --type gaussian, or --type poisson if they count events")
	}
	if r.Symbols != nil && !r.Characters && len(r.Symbols.Names[0]) > 1 && r.Symbols.Names[0][0] == '>' {
		notef("warning: %s begins as FASTA does, but each line is read as one symbol; give --characters", first.Layout.File)
	}
	f.model = &hmmfile.Model{Columns: r.Usual.Observed}
	f.model.SequenceColumn = records.Cell(first.Layout.Header, first.Layout.Sequence)
	f.model.States = f.sortNames(r.Labels, func(s *series.Sequence) []int { return s.Labels })
	f.model.Symbols = f.sortNames(r.Symbols, func(s *series.Sequence) []int { return s.Symbols })
	return nil
}

func (f *hmmFit) onLayout(l *series.Layout) {
	first := len(f.sequences) == 0
	if first && !l.Characters || isNotable(l) {
		noteLayout(l)
	}
	if !first || f.reader.Usual.Observed != nil {
		return
	}
	headings := l.Headings(l.Observed)
	f.reader.Usual.Observed = hmmfile.Distinct(headings) // later files may have the same columns in another order
	if len(headings) == 1 || f.c.IsSet("columns") {
		return
	}
	for _, heading := range headings {
		switch {
		case series.NamesTime(heading):
			notef("warning: %[1]q is read as part of the observation; if it says when, give --time %[1]s", heading)
		case identifierHeading.MatchString(heading):
			notef("warning: %[1]q is read as part of the observation; if it names the sequences, give --sequence %[1]s", heading)
		}
	}
}

var identifierHeading = regexp.MustCompile(`(?i)^(patient|subject|(.*[_. ])?id)$`)

// sortNames orders the symbols or labels that the data had, if any, and returns them.
func (f *hmmFit) sortNames(a *series.Alphabet, numbersOf func(*series.Sequence) []int) []string {
	if a == nil {
		return nil
	}
	var data [][]int
	for _, s := range f.sequences {
		data = append(data, numbersOf(s))
	}
	if l := f.sequences[0].Layout; l.Header == nil && !l.Characters && onlyFirstIsUnique(data, len(a.Names)) {
		notef("warning: %q occurs only in the first row; if that is a header, give --header", a.Names[0])
	}
	a.Sort(data)
	return a.Names
}

// onlyFirstIsUnique reports whether, of several numbers, 0 occurs once and all others recur.
func onlyFirstIsUnique(data [][]int, distinct int) bool {
	counts := make([]int, distinct)
	for _, numbers := range data {
		for _, n := range numbers {
			counts[n]++
		}
	}
	return distinct > 2 && counts[0] == 1 && !slices.Contains(counts[1:], 1)
}

// mayBeSymbols reports whether numbers look as much like symbols, such as the
// faces of a die: one column of a few different whole numbers.
func mayBeSymbols(sequences []*series.Sequence) bool {
	const few = 20
	seen := map[float64]bool{}
	for _, s := range sequences {
		for _, x := range s.Points {
			if math.IsNaN(x[0]) {
				continue
			}
			seen[x[0]] = true
			if len(x) > 1 || x[0] != float64(int32(x[0])) || len(seen) > few {
				return false
			}
		}
	}
	return len(seen) > 0
}

func (f *hmmFit) learn() error {
	bar := newProgress("fitting", 0)
	defer bar.close()
	f.options.Progress = func(hmm.Progress) { bar.add(1) }
	f.result = hmmreport.Fit{Model: f.model, Sequences: len(f.sequences)}
	if f.reader.Kind == series.Symbols {
		return learnHMM(f, &f.model.Symbolic, hmm.CategoricalFamily(len(f.model.Symbols)))
	}
	return learnHMM(f, &f.model.Numeric, numericFamily(f.c))
}

// learnHMM refits *model, or learns it from family if it is nil.
func learnHMM[O series.Observation](f *hmmFit, model **hmm.Model[O], family hmm.Family[O]) (err error) {
	observations, labels := make([][]O, len(f.sequences)), make([][]int, len(f.sequences))
	for n, s := range f.sequences {
		observations[n], labels[n] = series.Observations[O](s), s.Labels
	}
	var best *hmm.Result[O]
	var candidates []*hmm.Result[O]
	switch ctx, states := f.c.Context, statesOf(f.c); {
	case *model != nil:
		best, err = (*model).Refit(ctx, observations, f.options)
	case f.reader.Labels != nil:
		best, err = hmm.Count(ctx, family, len(f.model.States), observations, labels, f.options)
	default:
		best, candidates, err = hmm.Select(ctx, family, states.least, states.most, observations, f.options)
	}
	if err != nil {
		return f.locate(err)
	}
	*model = best.Model
	f.result.Report = best.Report
	if f.model.States == nil {
		f.model.States = hmmfile.Numbered(best.Model.States())
	}
	if len(candidates) > 1 {
		for _, candidate := range candidates {
			f.result.Candidates = append(f.result.Candidates, candidate.Report)
		}
	}
	if f.files.plot == nil {
		return nil
	}
	f.chart = hmmreport.NewChart(f.model)
	for n, s := range f.sequences {
		path, _, err := best.Model.Decode(observations[n])
		if err != nil {
			return s.Locate(err)
		}
		f.chart.Add(s, path)
	}
	return nil
}

// locate puts an error of learning in the terms of the files.
func (f *hmmFit) locate(err error) error {
	var at *hmm.StepError
	if errors.As(err, &at) {
		return f.sequences[at.Sequence].Locate(err)
	}
	var empty *hmm.EmptyDimensionError
	if errors.As(err, &empty) {
		l := f.sequences[0].Layout
		return fmt.Errorf("%s: every value in column %d is missing; --columns picks the columns to read", l.File, l.Observed[empty.Dimension]+1)
	}
	return err
}

// warnOfFit gives each reason to distrust a fit.
func warnOfFit(fit hmmreport.Fit) {
	r := fit.Report
	if !r.Converged {
		notef("warning: the fit was still changing; raise --iterations")
	}
	if r.Underdetermined {
		notef("warning: the data are too few to fix so many parameters, so the model may only have memorised them; use fewer states or more data")
	}
	var unused []string
	for _, state := range r.Unused {
		unused = append(unused, fit.Model.States[state])
	}
	if unused != nil {
		notef("warning: unused states, with less than one observation each: %.200s", strings.Join(unused, ", "))
	}
	if n := len(fit.Candidates); n > 0 && fit.Candidates[n-1].BIC == r.BIC {
		notef("the most states had the lowest BIC, so more might do better still")
	}
}
