package main

import (
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/series"
)

func hmmCommand() *cli.Command {
	trace := func() cli.Flag {
		return switchFlag("trace", "", "print the tables α, β, γ, δ and ψ instead, to check a hand calculation")
	}
	return &cli.Command{
		Name:  "hmm",
		Usage: "score, decode and fit general hidden Markov models",
		Description: `A file has one observation a row, a symbol or some numbers, and an empty line
between sequences. A model is JSON:

  {"states": ["rain", "sun"], "symbols": ["umbrella", "none"],
   "start": [0.5, 0.5], "transition": [[0.7, 0.3], [0.3, 0.7]],
   "emission": {"type": "categorical", "probabilities": [[0.9, 0.1], [0.2, 0.8]]}}

Examples:
  hmmtag hmm fit --states 2 -o model.json readings.csv
  hmmtag hmm decode -m model.json --plot states.svg readings.csv`,
		Subcommands: []*cli.Command{
			hmmUseCommand("score", "print the likelihood of each sequence", hmmUse.score, observationFlags(trace())),
			hmmUseCommand("decode", "print the most probable path of states", hmmUse.decode, observationFlags(trace(), plotFlag())),
			hmmUseCommand("posterior", "print the probability of each state at each step", hmmUse.posterior, observationFlags(trace(), plotFlag())),
			hmmUseCommand("predict", "forecast the states and observations after each sequence", hmmUse.predict, observationFlags(
				numberFlag("steps", "", "look `N` steps ahead", number{1, 1, 10_000}))),
			hmmUseCommand("sample", "draw random sequences from a model", hmmUse.sample, []cli.Flag{
				numberFlag("steps", "", "draw `N` observations for each sequence", number{100, 1, math.MaxInt}),
				numberFlag("sequences", "", "draw `N` sequences", number{1, 1, math.MaxInt}),
				switchFlag("with-states", "", "add a header and a column of states"),
				seedFlag(""),
			}),
			hmmFitCommand(),
		},
	}
}

func plotFlag() cli.Flag {
	return &cli.StringFlag{Name: "plot", Usage: "draw the observations, coloured by state, in `FILE.svg`", TakesFile: true}
}

func seedFlag(category string) cli.Flag {
	return numberFlag("seed", category, "make the random choices from `N`", number{0, 0, math.MaxInt})
}

func hmmModelFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "model", Aliases: []string{"m"}, Usage: usage, TakesFile: true}
}

// observationFlags returns the given flags and those that say how to read observations.
func observationFlags(flags ...cli.Flag) []cli.Flag {
	return append(flags,
		&cli.StringFlag{Name: "columns", Category: inputFlags, Usage: "read only `COLUMNS`: headings or numbers from 1, separated by commas"},
		switchFlag("header", inputFlags, "the first row is a header (above numbers, one is recognised anyway)"),
		&cli.StringFlag{Name: "separator", Category: inputFlags, Usage: "columns are separated by `NAME`: comma, semicolon, tab or space", DefaultText: "as in the file"},
		&cli.StringFlag{Name: "decimal", Category: inputFlags, Usage: "decimals follow a `MARK`: point or comma", DefaultText: "as in the file"},
		encodingFlag(),
	)
}

// observationReader sets up a reader from observationFlags, for a model if there is one.
func observationReader(c *cli.Context, model *hmmfile.Model) (*series.Reader, error) {
	r := &series.Reader{Encoding: c.String("encoding"), Header: c.Bool("header")}
	var known bool
	separators := map[string]byte{"": 0, "comma": ',', ",": ',', "semicolon": ';', ";": ';', "tab": '\t', `\t`: '\t', "\t": '\t', "space": ' ', " ": ' '}
	if r.Separator, known = separators[c.String("separator")]; !known {
		return nil, usagef("--separator is %q, expected comma, semicolon, tab or space", c.String("separator"))
	}
	if r.Decimal, known = map[string]byte{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}[c.String("decimal")]; !known {
		return nil, usagef("--decimal is %q, expected point or comma", c.String("decimal"))
	}
	if c.IsSet("columns") {
		for column := range strings.SplitSeq(c.String("columns"), ",") {
			r.Columns = append(r.Columns, strings.TrimSpace(column))
		}
	}
	if model != nil {
		r.Kind, r.Dimensions, r.Usual = series.Numbers, model.Dimensions(), model.Columns
		if model.Symbolic != nil {
			r.Kind, r.Symbols = series.Symbols, series.NewAlphabet(model.Symbols)
		}
	}
	return r, nil
}

// eachSequence hands use the sequences, or pieces of them, that read finds in the inputs.
func (all inputs) eachSequence(read func(string, io.Reader) iter.Seq2[*series.Sequence, error], use func(*series.Sequence) error) error {
	bar := newProgress("reading", all.size())
	defer bar.close()
	for _, in := range all {
		err := in.read(bar, func(r io.Reader) error {
			sequences, longest := 0, 0
			for s, err := range read(in.name, r) {
				if err != nil {
					return err
				}
				sequences, longest = sequences+1, max(longest, s.Len())
				if err := use(s); err != nil {
					return s.Locate(err)
				}
			}
			if sequences > 2 && longest == 1 {
				notef("warning: %s has an empty line after every row, so each row is a sequence of its own", in.name)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// readHMM reads the file that --model names. JSON is Unicode, whatever --encoding says.
func readHMM(c *cli.Context) (model *hmmfile.Model, err error) {
	in := input{name: c.String("model")}
	err = in.read(nil, func(r io.Reader) error {
		model, err = hmmfile.Read(in.name, r, "")
		return err
	})
	return model, err
}

// hmmFiles are the observations that a command reads, and the files that it writes.
type hmmFiles struct {
	inputs       inputs
	output, plot *output // plot is nil unless asked for
}

func openHMMFiles(c *cli.Context) (f hmmFiles, err error) {
	plot := c.String("plot")
	if c.IsSet("plot") && !strings.HasSuffix(strings.ToLower(plot), ".svg") {
		return f, usagef("--plot writes SVG, so its file name must end in .svg")
	} else if plot != "" && plot == c.String("output") {
		return f, usagef("--plot and --output name the same file")
	}
	if f.inputs, err = findInputs(c.Args().Slice()...); err != nil {
		return f, err
	}
	protected := slices.Concat(f.inputs, namedBy(c.String("model")))
	if f.output, err = createOutput(c.String("output"), protected); err == nil && plot != "" {
		f.plot, err = createOutput(plot, protected)
	}
	return f, err
}

// commit puts the output in place, and then has draw write the plot, if one was asked for.
func (f hmmFiles) commit(draw func(io.Writer) error) error {
	if err := f.output.commit(); err != nil || f.plot == nil {
		return err
	}
	if err := draw(f.plot); err != nil {
		return err
	}
	return f.plot.commit()
}
