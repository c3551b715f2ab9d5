package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/hmmreport"
	"github.com/hmmtag/hmmtag/internal/series"
)

// An hmmFit is one run of hmm fit.
type hmmFit struct {
	hmmFiles
	c         *cli.Context
	options   hmm.Options
	reader    *series.Reader
	sequences []*series.Sequence
	model     *hmmfile.Model
	report    hmm.Report
	chart     *hmmreport.Chart // nil without --plot
}

func runHMMFit(c *cli.Context) (err error) {
	f := hmmFit{c: c}
	if f.options, err = hmmFitOptions(c); err != nil {
		return err
	}
	if c.IsSet("model") {
		if f.model, err = readHMM(c); err != nil {
			return err
		}
	}
	if f.reader, err = observationReader(c, f.model); err != nil {
		return err
	}
	if f.hmmFiles, err = openHMMFiles(c); err != nil {
		return err
	}
	if err := f.read(); err != nil {
		return err
	}
	if err := f.learn(); err != nil {
		return err
	}
	if err := hmmfile.Write(f.output, f.model); err != nil {
		return err
	}
	if err := f.commit(func(w io.Writer) error { return f.chart.Write(w, f.report.History) }); err != nil {
		return err
	}
	notef("%s", hmmreport.FitSummary(f.report, f.model.States, len(f.sequences)))
	if c.Bool("json") {
		return hmmreport.WriteFit(os.Stdout, f.report)
	}
	return nil
}

// read reads the observations, and takes a new model's names from them.
func (f *hmmFit) read() error {
	c, r := f.c, f.reader
	switch {
	case c.String("type") == "categorical":
		r.Kind = series.Symbols
	case c.IsSet("type") || c.IsSet("covariance") || c.IsSet("components"):
		r.Kind = series.Numbers
	}
	undecided := r.Kind == series.Unknown
	var headings []string
	r.LabelColumn = c.String("labels")
	r.OnLayout = func(file string, l series.Layout) {
		if len(f.sequences) == 0 {
			headings = hmmfile.Distinct(l.Headings)
			if r.Usual == nil {
				r.Usual = headings // later files may have the same columns in another order
			}
		}
		if len(f.sequences) == 0 || l.Notable() {
			notef("%s: %v", file, l)
		}
	}
	err := f.inputs.eachSequence(r.Sequences, func(s *series.Sequence) error {
		f.sequences = append(f.sequences, s)
		return nil
	})
	if err != nil || f.model != nil {
		return err
	}
	if len(f.sequences) == 1 && f.sequences[0].Len() == 1 {
		return fmt.Errorf("%s: found only one observation; each takes a row of its own", f.inputs[0].name)
	}
	if undecided && series.MayBeSymbols(f.sequences) {
		return usagef("the observations are a few whole numbers, which may be symbols or measurements; give --type categorical or --type gaussian")
	}
	r.Sort(f.sequences)
	if stray, ok := r.StrayFirst(f.sequences); ok && headings == nil {
		notef("warning: %q occurs only in the first row; if that is a header, give --header", stray)
	}
	f.model = &hmmfile.Model{States: hmmfile.Numbered(numberOf(c, "states")), Columns: headings}
	if r.Labels != nil {
		f.model.States = r.Labels.Names
	}
	if r.Symbols != nil {
		f.model.Symbols = r.Symbols.Names
	}
	return nil
}

func (f *hmmFit) learn() error {
	bar := newProgress("fitting", 0)
	defer bar.close()
	f.options.Progress = func(hmm.Progress) { bar.add(1) }
	if f.reader.Kind == series.Symbols {
		return learnHMM(f, &f.model.Symbolic, hmm.CategoricalFamily(len(f.model.Symbols)))
	}
	form := hmm.Covariance(f.c.String("covariance"))
	if f.c.String("type") == "gmm" || f.c.IsSet("components") {
		return learnHMM(f, &f.model.Numeric, hmm.MixtureFamily(form, numberOf(f.c, "components")))
	}
	return learnHMM(f, &f.model.Numeric, hmm.GaussianFamily(form))
}

// learnHMM refits *model, or learns it from family if it is nil.
func learnHMM[O series.Observation](f *hmmFit, model **hmm.Model[O], family hmm.Family[O]) (err error) {
	observations, labels := make([][]O, len(f.sequences)), make([][]int, len(f.sequences))
	for n, s := range f.sequences {
		observations[n], labels[n] = series.Observations[O](s), s.Labels
	}
	var result *hmm.Result[O]
	switch ctx, states := f.c.Context, len(f.model.States); {
	case *model != nil:
		result, err = (*model).Refit(ctx, observations, f.options)
	case f.reader.Labels != nil:
		result, err = hmm.Count(ctx, family, states, observations, labels, f.options)
	default:
		result, err = hmm.Fit(ctx, family, states, observations, f.options)
	}
	if at, ok := errors.AsType[*hmm.StepError](err); ok {
		return f.sequences[at.Sequence].Locate(err)
	} else if err != nil {
		return err
	}
	if *model, f.report = result.Model, result.Report; f.plot == nil {
		return nil
	}
	f.chart = hmmreport.NewChart(f.model)
	for n, s := range f.sequences {
		path, _, err := result.Model.Decode(observations[n])
		if err != nil {
			return s.Locate(err)
		}
		f.chart.Add(s, path)
	}
	return nil
}
