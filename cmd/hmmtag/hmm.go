package main

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/internal/hmmfile"
)

func hmmCommand() *cli.Command {
	trace := func() cli.Flag {
		return switchFlag("trace", "", "print the tables α, β, γ, δ and ψ instead, to check a hand calculation")
	}
	pathFlags := func() []cli.Flag {
		withInput := switchFlag("with-input", "", "print the input's rows, with the results added as columns")
		return observationFlags(trace(), plotFlag(), withInput)
	}
	return &cli.Command{
		Name:  "hmm",
		Usage: "score, decode and fit general hidden Markov models",
		Description: `A file has one observation a row, a symbol or some numbers, and an empty line
between sequences. An empty cell, NA, NaN or ? is a missing number. A model is JSON:

  {"states": ["rain", "sun"], "symbols": ["umbrella", "none"],
   "start": [0.5, 0.5], "transition": [[0.7, 0.3], [0.3, 0.7]],
   "emission": {"type": "categorical", "probabilities": [[0.9, 0.1], [0.2, 0.8]]}}

Examples:
  hmmtag hmm fit --states 2-6 -o model.json readings.csv
  hmmtag hmm decode -m model.json --with-input --plot states.svg readings.csv`,
		Subcommands: []*cli.Command{
			hmmUseCommand("score", "print the likelihood of each sequence", hmmUse.score, observationFlags(trace())),
			hmmUseCommand("decode", "print the most probable path of states", hmmUse.decode, pathFlags()),
			hmmUseCommand("posterior", "print the probability of each state at each step", hmmUse.posterior, pathFlags()),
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
	}
	if plot != "" && plot == c.String("output") {
		return f, usagef("--plot and --output name the same file")
	}
	f.inputs, err = findInputs(c.Args().Slice()...)
	if err != nil {
		return f, err
	}
	protected := slices.Concat(f.inputs, namedBy(c.String("model")))
	f.output, err = createOutput(c.String("output"), protected)
	if err == nil && plot != "" {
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
