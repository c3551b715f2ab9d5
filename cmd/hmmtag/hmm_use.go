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

// An hmmRun is the hmmUse for observations of type O.
type hmmRun[O series.Observation] struct {
	c       *cli.Context
	model   *hmm.Model[O]
	input   *hmmInput
	printer *hmmreport.Printer
	chart   *hmmreport.Chart // nil without --plot
}

// An hmmInput is the observations that a model is used on.
type hmmInput struct {
	files  inputs
	reader *series.Reader
	// doubtHeader is set where an unknown first symbol could pass for a heading.
	doubtHeader bool
	missing     int // values so far
}

func (in *hmmInput) each(read sequenceReader, use func(*series.Sequence) error) error {
	onLayout := func(l *series.Layout) {
		if isNotable(l) || l.Header != nil && in.doubtHeader {
			noteLayout(l)
		}
	}
	return in.files.eachSequence(read, onLayout, func(s *series.Sequence) error {
		in.missing += s.Missing
		return use(s)
	})
}

func (in *hmmInput) eachPiece(use func(*series.Sequence) error) error {
	return in.each(in.reader.Pieces, use)
}

func (in *hmmInput) eachSequence(use func(*series.Sequence) error) error {
	return in.each(in.reader.Sequences, use)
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
	if err := cmp.Or(refuseTogether(c, "trace", "json", "plot", "with-input"), refuseTogether(c, "with-input", "json")); err != nil {
		return err
	}
	model, err := readHMM(c)
	if err != nil {
		return err
	}
	reader, err := observationReader(c, model)
	if err != nil {
		return err
	}
	files, err := openHMMFiles(c)
	if err != nil {
		return err
	}
	in := &hmmInput{files: files.inputs, reader: reader}
	in.doubtHeader = model.Symbolic != nil && model.Columns == nil && !c.IsSet("columns") && !c.Bool("header")
	printer := hmmreport.NewPrinter(files.output, model, c.Bool("json"))
	var chart *hmmreport.Chart
	if files.plot != nil {
		chart = hmmreport.NewChart(model)
	}
	var use hmmUse = hmmRun[[]float64]{c, model.Numeric, in, printer, chart}
	if model.Symbolic != nil {
		use = hmmRun[int]{c, model.Symbolic, in, printer, chart}
	}
	if err := cmp.Or(task(use), printer.Flush()); err != nil {
		return err
	}
	if in.missing > 0 {
		notef("%s summed out", hmmreport.Counted(in.missing, "missing value"))
	}
	return files.commit(func(w io.Writer) error { return chart.Write(w, nil) })
}

// filter follows each sequence in constant memory, and hands use the filter at its end.
func (r hmmRun[O]) filter(use func(name string, f *hmm.Filter[O], steps int)) error {
	f, steps := r.model.NewFilter(), 0
	return r.input.eachPiece(func(piece *series.Sequence) error {
		if err := f.Observe(series.Observations[O](piece)...); err != nil {
			return err
		}
		steps += piece.Len()
		if piece.Ends {
			use(piece.Name, f, steps)
			f, steps = r.model.NewFilter(), 0
		}
		return nil
	})
}

func (r hmmRun[O]) score() error {
	return r.filter(func(name string, f *hmm.Filter[O], steps int) { r.printer.Score(name, steps, f.LogLikelihood()) })
}

func (r hmmRun[O]) predict() error {
	stationary, err := r.model.Stationary()
	if err != nil {
		notef("no long-run forecast, because %v", err)
	}
	return r.filter(func(name string, f *hmm.Filter[O], _ int) {
		r.printer.Forecast(name, f.State(), f.Forecast(numberOf(r.c, "steps")), stationary)
	})
}

func (r hmmRun[O]) decode() error {
	each, withInput := r.input.eachPiece, r.c.Bool("with-input")
	if withInput {
		each = r.input.eachSequence
	}
	decoder, total := r.model.NewDecoder(), 0.0
	err := each(func(piece *series.Sequence) error {
		if err := decoder.Observe(series.Observations[O](piece)...); err != nil || !piece.Ends {
			r.chart.Add(piece, nil)
			return err
		}
		path, logProbability := decoder.Path()
		decoder = r.model.NewDecoder()
		total += logProbability
		r.chart.Add(piece, path)
		if withInput {
			return r.printer.Rows(piece, path, hmm.Table{})
		}
		r.printer.Path(piece.Name, path, logProbability)
		return nil
	})
	if err := cmp.Or(err, r.printer.Flush()); err != nil || r.c.Bool("json") {
		return err
	}
	notef("P(states, observations) = %s, log %.6f", hmmreport.Probability(total), total)
	return nil
}

func (r hmmRun[O]) posterior() error {
	withInput := r.c.Bool("with-input")
	return r.input.eachSequence(func(s *series.Sequence) error {
		gamma, err := r.model.Posterior(series.Observations[O](s))
		if err != nil {
			return err
		}
		best := gamma.Best()
		r.chart.Add(s, best)
		if withInput {
			return r.printer.Rows(s, best, gamma)
		}
		r.printer.Posterior(s.Name, best, gamma)
		return nil
	})
}

func (r hmmRun[O]) trace() error {
	return r.input.eachSequence(func(s *series.Sequence) error {
		return hmmreport.Trace(r.printer, s.Name, r.model, series.Observations[O](s))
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
