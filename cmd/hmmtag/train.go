package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func trainCommand() *cli.Command {
	const fewLabels = "Few labels or none:"
	return &cli.Command{
		Name:      "train",
		Usage:     "learn a model from a corpus",
		ArgsUsage: "-o MODEL [FILE or FOLDER...]",
		Description: `Learns the corpus's tags or spans, its lemmas if it has any, and how it tokenises.
Reads standard input if no file is named and there is no --unlabeled.

Examples:
  hmmtag train -o fr.model --language fr train.conllu
  hmmtag train -o names.model names.tsv
  hmmtag train -o en.model --language en --vectors glove.txt train.conllu
  hmmtag train -o chunks.model --features 2 chunks.txt
  hmmtag train -o thai.model --task segment spaced.txt
  hmmtag train -o mine.model --update en domain.conllu
  hmmtag train -o few.model --unlabeled novels/ few.conllu`,
		Flags: slices.Concat(
			[]cli.Flag{outputFlag("write the model to `MODEL`"), fromFlag("recognised from the first sentences"), columnFlag("learn")},
			trainingFlags(),
			lexiconFlags("learn from a list of words, names or abbreviations in `FILE`"),
			[]cli.Flag{
				&cli.StringFlag{Name: "vectors", Usage: "learn about rare and unseen words from the word vectors in `FILE` (word2vec, GloVe or fastText text)", TakesFile: true},
				&cli.StringFlag{Name: "update", Usage: "add the corpus to `MODEL`, a file or a built-in one", TakesFile: true},
				&cli.StringSliceFlag{Name: "unlabeled", Aliases: []string{"unlabelled"}, Category: fewLabels, Usage: "also learn from the plain text in `FILE`, by Baum-Welch", TakesFile: true, KeepSpace: true},
				&cli.StringFlag{Name: "unlabeled-from", Category: fewLabels, Usage: "`FORMAT` of that text", DefaultText: "text"},
				&cli.StringSliceFlag{Name: "dev", Category: fewLabels, Usage: "check Baum-Welch on the labels in `FILE`", DefaultText: "a tenth of the corpus", TakesFile: true, KeepSpace: true},
				numberFlag("states", fewLabels, "find `N` word classes in text alone", number{0, 2, tagger.MaxStates}),
				withDefaultText(numberFlag("iterations", fewLabels, "run `N` iterations of Baum-Welch", number{0, 1, 10000}), "2 to 10, as suits the data"),
				&cli.StringFlag{Name: "licence", Aliases: []string{"license"}, Category: otherFlags, Usage: "store `TEXT` in the model as its credit and licence"},
				textColumnFlag(),
				encodingFlag(),
				workersFlag(),
			}),
		Action: runTrain,
	}
}

// trainingFlags are those that trainingOptionsOf reads.
func trainingFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "task", Usage: "`TASK`: tag, or for text without spaces segment or segment+tag", DefaultText: "tag"},
		&cli.StringFlag{Name: "language", Usage: "`LANGUAGE` by name or ISO code; en, es, fr, hu, no, ru and sv have stemmers"},
		&cli.StringFlag{Name: "features", Usage: "use the input's `COLUMNS`, by number or name and joined by +, as evidence; tagging then needs them too",
			Action: func(_ *cli.Context, names string) error {
				if _, err := parseFeatures(names); err != nil {
					return usagef("--features: %w", err)
				}
				return nil
			}},
		withDefaultText(numberFlag("order", otherFlags, "let a tag depend on the `N` tags before it, 1 or 2", number{0, 1, 2}), "2"),
		switchFlag("no-stems", otherFlags, "guess unknown words without stems, which saves a little training time and size"),
		switchFlag("plain", otherFlags, "leave out neighbouring words; with --order 1, the textbook model"),
	}
}

func trainingOptionsOf(c *cli.Context) tagger.Options {
	o := tagger.Options{
		Task: tagger.Task(c.String("task")), Language: c.String("language"), Order: numberOf(c, "order"),
		NoStems: c.Bool("no-stems"), Plain: c.Bool("plain"), Workers: numberOf(c, "workers"),
	}
	if c.IsSet("features") {
		o.Features, _ = parseFeatures(c.String("features")) // the flag has checked them
	}
	return o
}

// parseFeatures takes commas as well as plus signs.
func parseFeatures(names string) (corpus.Columns, error) {
	return corpus.ParseColumns(strings.ReplaceAll(names, ",", "+"))
}

// contentFor says what a corpus for a task holds.
func contentFor(task tagger.Task) corpus.Content {
	if task == tagger.Segment {
		return corpus.Segmented
	}
	return corpus.Tagged
}

func runTrain(c *cli.Context) (err error) {
	start := time.Now()
	switch {
	case c.String("output") == "":
		return usagef("train needs -o MODEL, the file to write")
	case strings.EqualFold(filepath.Ext(c.String("output")), ".gz"):
		return usagef("a model is used as it lies, so it cannot be written as .gz")
	case c.IsSet("unlabeled-from") && !c.IsSet("unlabeled"):
		return usagef("--unlabeled-from needs --unlabeled")
	}
	o := trainingOptionsOf(c)
	o.States, o.Iterations, o.Licence = numberOf(c, "states"), numberOf(c, "iterations"), c.String("licence")
	o.OnIteration = func(iteration int, logLikelihood float64) {
		notef("iteration %d: log-likelihood %.4f a token", iteration, logLikelihood)
	}
	task := o.Task
	if c.IsSet("update") {
		o.Update, err = loadModel(c.String("update"), true)
		if err != nil {
			return err
		}
		task = cmp.Or(task, o.Update.Info().Task)
	}
	reader, err := readerOf(c, contentFor(task))
	if err != nil {
		return err
	}
	if reader.Format == corpus.Text || reader.Format == corpus.Lines {
		return usagef("--from %s has no labels; give such text to --unlabeled", reader.Format)
	}
	if o.Update != nil && !slices.Equal(o.Update.Info().Columns, corpus.Columns{"upos"}) {
		reader.Preferred = o.Update.Info().Columns
	}
	plain := corpus.Reader{Content: corpus.Untagged, Encoding: reader.Encoding, NoTags: true, TextColumn: c.String("text-column")}
	plain.Format, err = formatOf(c, "unlabeled-from")
	if err != nil {
		return err
	}

	var data trainingData
	files := c.Args().Slice()
	onlyList := c.IsSet("update") && (c.IsSet("lexicon") || c.IsSet("vectors"))
	if len(files) == 0 && !c.IsSet("unlabeled") && !c.IsSet("states") && !onlyList && !isTerminal(os.Stdin) {
		files = []string{"-"}
	}
	if len(files) == 0 && !c.IsSet("dev") && (c.IsSet("column") || c.IsSet("from")) {
		return usagef("--column and --from describe a labelled corpus, and none is named; for plain text, use --unlabeled-from")
	}
	labelled := data.add(files, reader, "counting")
	var first *corpus.Sentence
	labelled = noteFirst(labelled, &first)
	o.Unlabelled = data.add(c.StringSlice("unlabeled"), plain, "reading unlabelled text")
	o.Dev = data.add(c.StringSlice("dev"), reader, "checking")
	if data.err != nil {
		return data.err
	}
	o.Lexicon, err = entriesOf(c)
	if err != nil {
		return err
	}
	if c.IsSet("vectors") {
		o.Vectors = &tagger.Vectors{Name: c.String("vectors")}
	}
	if err := o.Check(labelled != nil); err != nil {
		return usageError{err}
	}
	out, err := createOutput(c.String("output"), protected(c, data.files))
	if err != nil {
		return err
	}
	if err := refuseUnlessModel(c.String("output")); err != nil {
		return err
	}
	if err := data.files.spool(); err != nil {
		return err
	}
	t, err := trainWithVectors(c, labelled, o)
	if errors.Is(err, tagger.ErrOptions) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	size := new(byteCounter)
	if err := t.Save(io.MultiWriter(out, size)); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	if lexicon, err := tagger.NewLexicon(o.Lexicon); err == nil && task != tagger.Segment {
		warnOfMissingTags(t, lexicon)
	}
	if len(data.files) > 0 {
		notef("Read %s.", data.files.describe())
	}
	if unused := unusedColumns(first, t.Info()); unused != nil {
		notef("Not used: column %s. To use a column as evidence, give --features.", strings.Join(unused, ", "))
	}
	notef("%sWrote %s (%s) in %.2f s.", summary(t), c.String("output"), size, time.Since(start).Seconds())
	return nil
}

// trainWithVectors trains with the file of the vectors open, if there is one.
func trainWithVectors(c *cli.Context, labelled corpus.Source, o tagger.Options) (*tagger.Tagger, error) {
	if o.Vectors == nil {
		return tagger.Train(c.Context, labelled, o)
	}
	f, err := os.Open(o.Vectors.Name)
	if err != nil {
		return nil, readError(o.Vectors.Name, err)
	}
	defer f.Close()
	var bar *progress
	defer func() { bar.close() }()
	shown := 0
	o.Vectors.Reader = f
	o.OnProgress = func(done, total int) {
		if shown == 0 {
			bar = newProgress("learning from vectors", int64(total))
		}
		bar.add(done - shown)
		shown = done
	}
	return tagger.Train(c.Context, labelled, o)
}

// noteFirst returns a corpus, which may be nil, that keeps its first sentence as it is read.
func noteFirst(source corpus.Source, first **corpus.Sentence) corpus.Source {
	if source == nil {
		return nil
	}
	return func(yield func(*corpus.Sentence, error) bool) {
		for s, err := range source {
			if *first == nil {
				*first = s
			}
			if !yield(s, err) {
				return
			}
		}
	}
}

// trainingData gathers the files of several corpora.
type trainingData struct {
	files inputs
	err   error
}

// add returns the corpus in the named files, or nil if there are none.
func (d *trainingData) add(names []string, reader corpus.Reader, activity string) corpus.Source {
	if len(names) == 0 || d.err != nil {
		return nil
	}
	var files inputs
	files, d.err = findInputs(names...)
	isStdin := func(in *input) bool { return in.stdin }
	if slices.ContainsFunc(files, isStdin) && slices.ContainsFunc(d.files, isStdin) {
		d.err = usagef("standard input (-) can be only one of the corpus, --unlabeled and --dev")
	}
	d.files = append(d.files, files...)
	return files.source(reader, activity)
}

type byteCounter int

func (n *byteCounter) Write(p []byte) (int, error) {
	*n += byteCounter(len(p))
	return len(p), nil
}

func (n *byteCounter) String() string {
	if *n < 1e6 {
		return fmt.Sprintf("%d kB", (*n+999)/1000)
	}
	return fmt.Sprintf("%.1f MB", float64(*n)/1e6)
}
