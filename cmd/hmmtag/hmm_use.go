package main

import (
	"cmp"
	"io"
	"math/rand/v2"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmreport"
	"github.com/hmmtag/hmmtag/internal/series"
)

// An hmmUse is what can be done with a model, whether it emits symbols or numbers.
type hmmUse interface {
	score() error
	decode() error
	posterior() error
	predict() error
	sample() error
	trace() error
}

// An hmmJob is the part of an hmmRun that does not depend on the type of observation.
type hmmJob struct {
	hmmFiles
	c       *cli.Context
	reader  *series.Reader
	printer *hmmreport.Printer
	chart   *hmmreport.Chart // nil without --plot
}

type hmmRun[O series.Observation] struct {
	hmmJob
	model *hmm.Model[O]
}

func hmmUseCommand(name, usage string, task func(hmmUse) error, flags []cli.Flag) *cli.Command {
	command := &cli.Command{
		Name: name, Usage: usage, ArgsUsage: "[FILE...]",
		Flags: append([]cli.Flag{
			hmmModelFlag("use the model in `FILE.json`"),
			outputFlag("write to `FILE`"),
			switchFlag("json", "", "print a line of JSON for each sequence"),
		}, flags...),
		Action: func(c *cli.Context) error {
			if c.Bool("trace") {
				return useHMM(c, hmmUse.trace)
			}
			return useHMM(c, task)
		},
	}
	if name == "sample" {
		command.ArgsUsage = " "
	}
	return command
}

func useHMM(c *cli.Context, task func(hmmUse) error) error {
	if c.String("model") == "" {
		return usagef("%s needs a model: give -m MODEL.json", c.Command.Name)
	}
	if err := refuseTogether(c, "trace", "json", "plot"); err != nil {
		return err
	}
	model, err := readHMM(c)
	if err != nil {
		return err
	}
	job := hmmJob{c: c}
	if job.reader, err = observationReader(c, model); err != nil {
		return err
	}
	job.reader.OnLayout = func(file string, l series.Layout) {
		// An unknown first symbol can pass for a heading, so that is worth a word too.
		if l.Notable() || l.Headings != nil && model.Symbolic != nil && model.Columns == nil && !c.IsSet("columns") && !c.Bool("header") {
			notef("%s: %v", file, l)
		}
	}
	if job.hmmFiles, err = openHMMFiles(c); err != nil {
		return err
	}
	if job.printer = hmmreport.NewPrinter(job.output, model, c.Bool("json")); job.plot != nil {
		job.chart = hmmreport.NewChart(model)
	}
	var use hmmUse = hmmRun[[]float64]{job, model.Numeric}
	if model.Symbolic != nil {
		use = hmmRun[int]{job, model.Symbolic}
	}
	if err := cmp.Or(task(use), job.printer.Flush()); err != nil {
		return err
	}
	return job.commit(func(w io.Writer) error { return job.chart.Write(w, nil) })
}

// filter follows each sequence in constant memory, and hands use the filter at its end.
func (r hmmRun[O]) filter(use func(f *hmm.Filter[O], steps int)) error {
	f, steps := r.model.NewFilter(), 0
	return r.inputs.eachSequence(r.reader.Pieces, func(piece *series.Sequence) error {
		if err := f.Observe(series.Observations[O](piece)...); err != nil {
			return err
		}
		if steps += piece.Len(); piece.Ends {
			use(f, steps)
			f, steps = r.model.NewFilter(), 0
		}
		return nil
	})
}

func (r hmmRun[O]) score() error {
	return r.filter(func(f *hmm.Filter[O], steps int) { r.printer.Score(steps, f.LogLikelihood()) })
}

func (r hmmRun[O]) predict() error {
	stationary, err := r.model.Stationary()
	if err != nil {
		notef("no long-run forecast, because %v", err)
	}
	return r.filter(func(f *hmm.Filter[O], _ int) {
		r.printer.Forecast(f.State(), f.Forecast(numberOf(r.c, "steps")), stationary)
	})
}

func (r hmmRun[O]) decode() error {
	decoder, total := r.model.NewDecoder(), 0.0
	err := r.inputs.eachSequence(r.reader.Pieces, func(piece *series.Sequence) error {
		if err := decoder.Observe(series.Observations[O](piece)...); err != nil || !piece.Ends {
			r.chart.Add(piece, nil)
			return err
		}
		path, logProbability := decoder.Path()
		r.printer.Path(path, logProbability)
		r.chart.Add(piece, path)
		decoder, total = r.model.NewDecoder(), total+logProbability
		return nil
	})
	if err = cmp.Or(err, r.printer.Flush()); err == nil && !r.c.Bool("json") {
		notef("P(states, observations) = %s, log %.6f", hmmreport.Probability(total), total)
	}
	return err
}

func (r hmmRun[O]) posterior() error {
	return r.inputs.eachSequence(r.reader.Sequences, func(s *series.Sequence) error {
		gamma, err := r.model.Posterior(series.Observations[O](s))
		if err != nil {
			return err
		}
		if r.printer.Posterior(gamma); r.chart != nil {
			r.chart.Add(s, gamma.Best())
		}
		return nil
	})
}

func (r hmmRun[O]) trace() error {
	return r.inputs.eachSequence(r.reader.Sequences, func(s *series.Sequence) error {
		return hmmreport.Trace(r.printer, r.model, series.Observations[O](s))
	})
}

func (r hmmRun[O]) sample() error {
	if r.c.Args().Present() {
		return usagef("sample reads no files, but was given %q; set the length with --steps", r.c.Args().First())
	}
	rng := rand.New(rand.NewPCG(uint64(numberOf(r.c, "seed")), 0))
	for range numberOf(r.c, "sequences") {
		if err := hmmreport.Sample(r.printer, r.model.Sample(numberOf(r.c, "steps"), rng), r.c.Bool("with-states")); err != nil {
			return err
		}
	}
	return nil
}
