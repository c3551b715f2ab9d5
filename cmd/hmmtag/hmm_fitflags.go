package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/hmm"
)

func hmmFitCommand() *cli.Command {
	const learning = "Learning:"
	return &cli.Command{
		Name: "fit", Usage: "learn a model from observations", ArgsUsage: "[FILE...]", Action: runHMMFit,
		Description: "Give one of --states, --labels and --model.",
		Flags: observationFlags(
			&cli.GenericFlag{Name: "states", Value: new(stateRange),
				Usage: "learn `N` states from random starts, or try a range such as 2-6 and keep the lowest BIC", DefaultText: "none"},
			&cli.StringFlag{Name: "labels", Usage: "learn by counting, from the states in `COLUMN`"},
			hmmModelFlag("start from the model in `FILE.json`; its zeros stay zero"),
			outputFlag("write the model to `FILE.json`"),
			&cli.StringFlag{Name: "type", Usage: "the `TYPE` of emission: categorical, gaussian, gmm, poisson or multinomial",
				DefaultText: "categorical for words, gaussian for numbers"},
			&cli.StringFlag{Name: "covariance", Value: string(hmm.Diagonal), Usage: "the `FORM` of covariances: spherical, diag, tied or full"},
			numberFlag("components", "", "mix `N` Gaussians in each state of a gmm", number{2, 1, hmm.MaxStates}),
			plotFlag(),
			switchFlag("json", "", "print a report on the fit as JSON; needs -o"),
			numberFlag("iterations", learning, "stop after `N` updates", number{hmm.DefaultIterations, 1, math.MaxInt}),
			&cli.Float64Flag{Name: "tolerance", Category: learning, Value: hmm.DefaultTolerance,
				Usage: "stop once the log-likelihood changes by less than `X`"},
			numberFlag("restarts", learning, "keep the best of `N` random starts", number{hmm.DefaultRestarts, 1, math.MaxInt}),
			seedFlag(learning),
			&cli.StringFlag{Name: "fix", Category: learning,
				Usage: "keep `PARTS` of --model: start, transition, emission, means, covariances, weights, rates"},
			&cli.Float64Flag{Name: "pseudocount", Category: learning, Usage: "add `X` to each count of starts, transitions, symbols, events and components"},
			&cli.Float64Flag{Name: "variance-floor", Category: learning, Usage: "keep every variance at `X` or above", DefaultText: "1e-9 of the data's"},
			workersFlag(),
		),
	}
}

// A stateRange is the value of --states: one number, or two with a dash between.
type stateRange struct{ least, most int }

func (r *stateRange) String() string { return fmt.Sprintf("%d-%d", r.least, r.most) }

func (r *stateRange) Set(text string) error {
	from, to, isRange := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	if !isRange {
		to = from
	}
	least, fromErr := strconv.Atoi(from)
	most, toErr := strconv.Atoi(to)
	if fromErr != nil || toErr != nil || least < 1 || least > most || most > hmm.MaxStates {
		return fmt.Errorf("expected a whole number from 1 to %d, or a range such as 2-6", hmm.MaxStates)
	}
	*r = stateRange{least, most}
	return nil
}

func statesOf(c *cli.Context) stateRange { return *c.Generic("states").(*stateRange) }

func numericFamily(c *cli.Context) hmm.Family[[]float64] {
	switch kind, form := c.String("type"), hmm.Covariance(c.String("covariance")); {
	case kind == "poisson":
		return hmm.PoissonFamily()
	case kind == "multinomial":
		return hmm.MultinomialFamily()
	case kind == "gmm" || c.IsSet("components"):
		return hmm.MixtureFamily(form, numberOf(c, "components"))
	default:
		return hmm.GaussianFamily(form)
	}
}

func checkHMMFitFlags(c *cli.Context) error {
	switch kind, output := c.String("type"), c.String("output"); {
	case !c.IsSet("states") && c.String("labels") == "" && !c.IsSet("model"):
		return usagef("fit needs --states N, --labels COLUMN or -m MODEL.json")
	case c.IsSet("type") && !slices.Contains([]string{"categorical", "gaussian", "gmm", "poisson", "multinomial"}, kind):
		return usagef("--type is %q, expected categorical, gaussian, gmm, poisson or multinomial", kind)
	case c.IsSet("type") && kind != "gaussian" && kind != "gmm" && c.IsSet("covariance"):
		return usagef("--covariance cannot be used with --type %s", kind)
	case c.IsSet("type") && kind != "categorical" && c.Bool("characters"):
		return usagef("--characters cannot be used with --type %s", kind)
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
		"means": &o.Fixed.Means, "covariances": &o.Fixed.Covariances, "weights": &o.Fixed.Weights, "rates": &o.Fixed.Means,
	}
	for _, part := range strings.Fields(strings.ReplaceAll(c.String("fix"), ",", " ")) {
		if parts[part] == nil {
			return o, usagef("--fix has %q, expected start, transition, emission, means, covariances, weights or rates", part)
		}
		*parts[part] = true
	}
	return o, checkHMMFitFlags(c)
}
