package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

func evalCommand() *cli.Command {
	const (
		folds   = "Cross-validation:"
		reports = "Reports:"
		scoring = "What to score:"
	)
	return &cli.Command{
		Name:      "eval",
		Usage:     "measure accuracy on a labelled corpus",
		ArgsUsage: "[GOLD FILE or FOLDER...]",
		Description: `Reads standard input if no file is named.

Examples:
  hmmtag eval -m my.model test.conllu
  hmmtag eval --column xpos --html report.html test.conllu
  hmmtag eval --raw test.conllu
  hmmtag eval --predicted other-tool.conllu test.conllu
  hmmtag eval --folds 10 --language fr corpus.conllu`,
		Flags: slices.Concat(
			[]cli.Flag{
				modelFlag("en"),
				columnFlag("score"),
				fromFlag("recognised from the first sentences"),
				switchFlag("json", "", "write JSON, with scores as fractions"),
				&cli.StringFlag{Name: "errors", Category: reports, Usage: "list each mistake with its context in `FILE`", TakesFile: true},
				&cli.StringFlag{Name: "html", Category: reports, Usage: "write a page with a confusion map and examples to `FILE`", TakesFile: true},
				&cli.StringFlag{Name: "min", Category: reports, Usage: "fail if the headline score is below `SCORE`, such as 0.95 or 95%"},
				switchFlag("calibration", reports, "measure how well confidences match accuracy"),
				switchFlag("raw", scoring, "give the model running text, and align its words with the gold ones"),
				switchFlag("raw-lines", scoring, "as --raw, but one sentence at a time"),
				switchFlag("gold-words", scoring, "give a segment+tag model the gold words, to score its tags alone"),
				switchFlag("strict", scoring, "count only well-formed spans, in place of conlleval's rules"),
				&cli.StringFlag{Name: "predicted", Category: scoring, Usage: "score another tool's output in `FILE`, in place of a model", TakesFile: true},
				&cli.StringFlag{Name: "predicted-from", Category: inputFlags, Usage: "`FORMAT` of --predicted", DefaultText: "recognised"},
				&cli.StringFlag{Name: "predicted-column", Category: inputFlags, Usage: "`COLUMN` of --predicted", DefaultText: "as --column"},
				numberFlag("folds", folds, "score each of `K` parts with a model trained on the rest", number{0, 2, 1000}),
				encodingFlag(),
				switchFlag("exact", otherFlags, "search every tagging, which is slower and seldom changes the result"),
				workersFlag(),
			},
			inCategory(folds, trainingFlags()),
			lexiconFlags("tag with the word list `FILE`")),
		Action: runEval,
	}
}

func inCategory(category string, flags []cli.Flag) []cli.Flag {
	for _, flag := range flags {
		switch f := flag.(type) {
		case *cli.StringFlag:
			f.Category = category
		case *cli.GenericFlag:
			f.Category = category
		case *cli.BoolFlag:
			f.Category = category
		}
	}
	return flags
}

func checkEvalFlags(c *cli.Context) error {
	for _, apart := range [][]string{
		{"predicted", "model", "folds", "raw", "raw-lines", "gold-words", "lexicon", "exact", "calibration"},
		{"folds", "model"},
		{"gold-words", "raw", "raw-lines"},
	} {
		if err := refuseTogether(c, apart[0], apart[1:]...); err != nil {
			return err
		}
	}
	for _, needs := range [][2]string{
		{"predicted-from", "predicted"}, {"predicted-column", "predicted"}, {"language", "folds"}, {"order", "folds"}, {"plain", "folds"}, {"no-stems", "folds"},
	} {
		if c.IsSet(needs[0]) && !c.IsSet(needs[1]) {
			return usagef("--%s needs --%s", needs[0], needs[1])
		}
	}
	if c.IsSet("task") && !c.IsSet("folds") && !c.IsSet("predicted") {
		return usagef("--task needs --folds or --predicted; a model knows its own task")
	}
	return nil
}

// An evaluation is what the three ways to score share.
type evaluation struct {
	c        *cli.Context
	gold     inputs
	reader   corpus.Reader
	options  eval.Options
	settings tagger.Settings
}

func runEval(c *cli.Context) (err error) {
	if err := checkEvalFlags(c); err != nil {
		return err
	}
	e := evaluation{c: c}
	e.options = eval.Options{Input: evalInputOf(c), Strict: c.Bool("strict"), Detail: c.IsSet("html"), Workers: numberOf(c, "workers")}
	e.settings = tagger.Settings{Exact: c.Bool("exact"), Confidence: c.Bool("calibration")}
	e.reader, err = readerOf(c, corpus.Tagged)
	if err != nil {
		return err
	}
	if e.reader.Format == corpus.Text || e.reader.Format == corpus.Lines {
		return usagef("--from %s has no labels to score against; --raw makes the text from a gold corpus", e.reader.Format)
	}
	if c.NArg() == 0 && isTerminal(os.Stdin) {
		return usagef("eval needs a gold corpus, as in: hmmtag eval -m my.model test.conllu")
	}
	e.gold, err = findInputs(c.Args().Slice()...)
	if err != nil {
		return err
	}
	score, predicted := e.model, inputs(nil)
	if c.IsSet("folds") {
		score = e.folds
	} else if c.IsSet("predicted") {
		predicted, err = findInputs(c.String("predicted"))
		if err != nil {
			return err
		}
		if predicted[0].stdin && slices.ContainsFunc(e.gold, func(in *input) bool { return in.stdin }) {
			return usagef("standard input (-) can be only one of the gold corpus and --predicted")
		}
		score = func() (*eval.Report, error) { return e.compare(predicted) }
	}
	out, err := newEvalOutput(c, protected(c, slices.Concat(e.gold, predicted)))
	if err != nil {
		return err
	}
	if out.errors != nil {
		e.options.OnMistake = out.writeMistake
	}
	e.settings.Lexicon, err = lexiconOf(c)
	if err != nil {
		return err
	}
	if err := e.gold.spool(); err != nil { // folds read it again, as does the search for a column
		return err
	}
	report, err := score()
	if errors.Is(err, eval.ErrEmpty) || errors.Is(err, eval.ErrUnlabelled) || errors.Is(err, eval.ErrForeignTags) {
		return fmt.Errorf("%s: %w", e.gold.names(), err)
	} else if err != nil {
		return err
	}
	slices.Concat(e.gold, predicted).noteReadings()
	return out.write(c, report, e.title())
}

func evalInputOf(c *cli.Context) eval.Input {
	switch {
	case c.Bool("raw-lines"):
		return eval.Lines
	case c.Bool("raw"):
		return eval.Text
	case c.Bool("gold-words"):
		return eval.Words
	}
	return eval.Usual
}

func (all inputs) names() string {
	if len(all) > 1 {
		return fmt.Sprintf("%s and %d more", all[0].name, len(all)-1)
	}
	return all[0].name
}

func (e *evaluation) title() string {
	if e.c.IsSet("folds") {
		return "Cross-validation on " + e.gold.names()
	}
	return cmp.Or(e.c.String("predicted"), strings.Join(e.c.StringSlice("model"), " and ")) + " on " + e.gold.names()
}

func (e *evaluation) model() (*eval.Report, error) {
	model, err := modelOf(e.c)
	if err != nil {
		return nil, err
	}
	info := model.Info()
	switch {
	case info.Task == tagger.Segment && (e.settings.Confidence || e.options.Input == eval.Words):
		return nil, usagef("the model only segments, so --calibration and --gold-words have no tags to score")
	case info.Induced && (e.settings.Confidence || e.options.OnMistake != nil):
		return nil, usagef("the model's classes are not the gold tags, so --calibration and --errors do not apply; --html shows examples")
	case info.Task != tagger.Tag && e.options.Input != eval.Words:
		e.reader.Content = corpus.Segmented
	}
	if info.Task != tagger.Segment {
		warnOfMissingTags(model, e.settings.Lexicon)
	}
	t, err := e.chooseColumns(model)
	if err != nil {
		return nil, err
	}
	bar := newProgress("scoring", e.gold.size())
	report, err := eval.EvaluateBlocks(e.c.Context, t, e.gold.blocks(e.reader, bar), e.options)
	bar.close()
	if errors.Is(err, eval.ErrUnlabelled) || errors.Is(err, eval.ErrForeignTags) {
		err = fmt.Errorf("%w; %s", err, e.columnAdvice(model))
	}
	return report, err
}

func (e *evaluation) folds() (*eval.Report, error) {
	o := trainingOptionsOf(e.c)
	if err := o.Check(true); err != nil {
		return nil, usageError{err}
	}
	// Each model learns what train would, and shows all of it to match the gold tags.
	e.reader.Content, e.options.ByColumn = contentFor(o.Task), e.reader.Columns == nil
	return eval.CrossValidate(e.c.Context, e.gold.source(e.reader, "cross-validating"), numberOf(e.c, "folds"), func(rest corpus.Source) (*tagger.Tagger, error) {
		t, err := tagger.Train(e.c.Context, rest, o)
		if err != nil {
			return nil, err
		}
		if !e.settings.Confidence || e.reader.Columns != nil { // a confidence must be that of the scored column
			e.settings.Columns = t.Info().Columns
		}
		return t.With(e.settings)
	}, e.options)
}

func (e *evaluation) compare(predicted inputs) (_ *eval.Report, err error) {
	e.reader.Content, e.options.ByColumn = corpus.Segmented, e.reader.Columns == nil
	reader := e.reader
	reader.Format, err = formatOf(e.c, "predicted-from")
	if err != nil {
		return nil, err
	}
	if e.c.IsSet("predicted-column") {
		reader.Columns, err = corpus.ParseColumns(e.c.String("predicted-column"))
		if err != nil {
			return nil, usagef("--predicted-column: %w", err)
		}
	}
	gold, output := e.gold.source(e.reader, "scoring"), corpus.Sentences(predicted.blocks(reader, nil))
	o := trainingOptionsOf(e.c)
	if err := o.Check(true); err != nil {
		return nil, usageError{err}
	}
	e.options.Task = o.Task
	report, err := eval.Compare(e.c.Context, gold, output, e.options)
	if errors.Is(err, eval.ErrNoPrediction) {
		err = fmt.Errorf("%s: %w; choose its column with --predicted-column, or score words alone with --task segment", predicted.names(), err)
	} else if errors.Is(err, eval.ErrUnlabelled) {
		err = fmt.Errorf("%w; choose a --column that has tags, or score words alone with --task segment", err)
	}
	if err == nil && len(report.Tags) > 0 && len(report.Confusions) == 0 && e.c.IsSet("column") && !e.c.IsSet("predicted-column") {
		report.Notes = append(report.Notes, "all tags agree; if --column finds a copy of the gold ones in the prediction, choose its own with --predicted-column")
	}
	return report, err
}
