package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/hmm"
)

func hmmFitCommand() *cli.Command {
	const learning = "Learning:"
	states := numberFlag("states", "", "learn `N` states, from random starts", number{0, 1, hmm.MaxStates})
	states.DefaultText = "none"
	return &cli.Command{
		Name: "fit", Usage: "learn a model from observations", ArgsUsage: "[FILE...]", Action: runHMMFit,
		Description: "Give one of --states, --labels and --model.",
		Flags: observationFlags(
			states,
			&cli.StringFlag{Name: "labels", Usage: "learn by counting, from the states in `COLUMN`"},
			hmmModelFlag("start from the model in `FILE.json`; its zeros stay zero"),
			outputFlag("write the model to `FILE.json`"),
			&cli.StringFlag{Name: "type", Usage: "the `TYPE` of emission: categorical, gaussian or gmm", DefaultText: "categorical for words, gaussian for numbers"},
			&cli.StringFlag{Name: "covariance", Value: string(hmm.Diagonal), Usage: "the `FORM` of covariances: spherical, diag, tied or full"},
			numberFlag("components", "", "mix `N` Gaussians in each state of a gmm", number{2, 1, hmm.MaxStates}),
			plotFlag(),
			switchFlag("json", "", "print a report on the fit as JSON; needs -o"),
			numberFlag("iterations", learning, "stop after `N` updates", number{hmm.DefaultIterations, 1, math.MaxInt}),
			&cli.Float64Flag{Name: "tolerance", Category: learning, Value: hmm.DefaultTolerance, Usage: "stop once the log-likelihood changes by less than `X`"},
			numberFlag("restarts", learning, "keep the best of `N` random starts", number{hmm.DefaultRestarts, 1, math.MaxInt}),
			seedFlag(learning),
			&cli.StringFlag{Name: "fix", Category: learning, Usage: "keep `PARTS` of --model: start, transition, emission, means, covariances, weights"},
			&cli.Float64Flag{Name: "pseudocount", Category: learning, Usage: "add `X` to each count of starts, transitions, symbols and components"},
			&cli.Float64Flag{Name: "variance-floor", Category: learning, Usage: "keep every variance at `X` or above", DefaultText: "1e-9 of the data's"},
			workersFlag(),
		),
	}
}

func checkHMMFitFlags(c *cli.Context) error {
	switch kind, output := c.String("type"), c.String("output"); {
	case !c.IsSet("states") && c.String("labels") == "" && !c.IsSet("model"):
		return usagef("fit needs --states N, --labels COLUMN or -m MODEL.json")
	case c.IsSet("type") && !slices.Contains([]string{"categorical", "gaussian", "gmm"}, kind):
		return usagef("--type is %q, expected categorical, gaussian or gmm", kind)
	case kind == "categorical" && c.IsSet("covariance"):
		return usagef("--covariance cannot be used with --type categorical")
	case c.IsSet("type") && kind != "gmm" && c.IsSet("components"):
		return usagef("--components cannot be used with --type %s", kind)
	case c.IsSet("fix") && !c.IsSet("model"):
		return usagef("--fix needs -m MODEL.json, for the values to keep")
	case c.Bool("json") && (output == "" || output == "-"):
		return usagef("--json needs -o MODEL.json, because the report takes standard output")
	}
	for _, name := range []string{"pseudocount", "variance-floor"} {
		if !(c.Float64(name) >= 0) {
			return usagef("--%s is %v, expected 0 or more", name, c.Float64(name))
		}
	}
	if err := hmm.Covariance(c.String("covariance")).Check(); err != nil {
		return usagef("--%w", err)
	}
	return cmp.Or(
		refuseTogether(c, "model", "states", "labels", "type", "covariance", "components", "restarts"),
		refuseTogether(c, "labels", "states", "restarts"))
}

func hmmFitOptions(c *cli.Context) (hmm.Options, error) {
	pseudocount := c.Float64("pseudocount")
	o := hmm.Options{
		Iterations:    numberOf(c, "iterations"),
		Tolerance:     cmp.Or(c.Float64("tolerance"), -1), // no change is less than 0
		Restarts:      numberOf(c, "restarts"),
		Seed:          uint64(numberOf(c, "seed")),
		Workers:       numberOf(c, "workers"),
		VarianceFloor: c.Float64("variance-floor"),
		Prior:         hmm.Prior{Start: pseudocount, Transition: pseudocount, Emission: pseudocount},
	}
	parts := map[string]*bool{
		"start": &o.Fixed.Start, "transition": &o.Fixed.Transition, "emission": &o.Fixed.Emission,
		"means": &o.Fixed.Means, "covariances": &o.Fixed.Covariances, "weights": &o.Fixed.Weights,
	}
	for _, part := range strings.Fields(strings.ReplaceAll(c.String("fix"), ",", " ")) {
		if parts[part] == nil {
			return o, usagef("--fix has %q, expected start, transition, emission, means, covariances or weights", part)
		}
		*parts[part] = true
	}
	return o, checkHMMFitFlags(c)
}
