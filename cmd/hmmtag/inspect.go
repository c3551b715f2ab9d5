package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/textio"
	"github.com/hmmtag/hmmtag/tagger"
)

func inspectCommand() *cli.Command {
	return &cli.Command{
		Name:      "inspect",
		Usage:     "show what a model has learnt",
		ArgsUsage: "[MODEL]",
		Description: `MODEL is a file or a built-in name. With none, lists the built-in models.

Examples:
  hmmtag inspect my.model
  hmmtag inspect en --column xpos
  hmmtag inspect en --word zorbly`,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "model", Aliases: []string{"m"}, Usage: "another way to name the `MODEL`", TakesFile: true, KeepSpace: true},
			&cli.StringFlag{Name: "word", Usage: "show the tags and lemmas of `WORD` and, if it is unknown, what the guess rests on"},
			columnFlag("show the tags of"),
			switchFlag("json", "", "write JSON"),
		},
		Action: runInspect,
	}
}

func runInspect(c *cli.Context) error {
	names := append(c.Args().Slice(), c.StringSlice("model")...)
	switch {
	case len(names) > 1:
		return usagef("inspect takes one model")
	case len(names) == 0 && (c.IsSet("word") || c.IsSet("column")):
		return usagef("name the model to inspect, as in: hmmtag inspect en --word time")
	case len(names) == 0:
		return listModels(c)
	}
	t, err := loadModel(names[0], true)
	if err != nil {
		return err
	}
	reader, err := readerOf(c, corpus.Tagged)
	if err != nil {
		return err
	}
	t, err = t.With(tagger.Settings{Columns: reader.Columns})
	if err != nil {
		return usagef("--column: %w", err)
	}
	if c.IsSet("word") {
		return inspectWord(c, t)
	}
	tags, err := t.Tags()
	if err != nil {
		return err
	}
	var table []string
	if len(tags) > 0 {
		table = []string{"", "tag\tcount\ttypical words"}
	}
	for i, tag := range tags {
		tags[i].Tag = corpus.OneTag(tag.Tag)
		table = append(table, fmt.Sprintf("%s\t%.0f\t%s", tags[i].Tag, tag.Count, strings.Join(tag.Words, " ")))
	}
	info := t.Info()
	about := fmt.Sprintf("%sFormat version %d. Licence: %s", summary(t), info.Format, cmp.Or(info.Licence, "not stated."))
	return show(c, struct {
		tagger.Info
		Tags []tagger.TagCount `json:"tags,omitempty"`
	}{info, tags}, append([]string{about}, table...))
}

// show writes a value as JSON, or else lines whose tabs make columns.
func show[T any](c *cli.Context, value T, lines []string) error {
	if c.Bool("json") {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(table, textio.Printable(strings.Join(lines, "\n"))); err != nil {
		return err
	}
	return table.Flush()
}

func listModels(c *cli.Context) error {
	type listed struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		tagger.Info
	}
	var models []listed
	lines := []string{"Built-in models:"}
	for _, m := range builtIn {
		models = append(models, listed{m.name, m.about, m.tagger().Info()})
		lines = append(lines, "  "+m.name+"\t"+m.about)
	}
	return show(c, models, lines)
}

func inspectWord(c *cli.Context, t *tagger.Tagger) error {
	word, err := t.Word(c.String("word"))
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("%q is unknown, so its tags are a guess.", word.Word), "", "tag\tprobability"}
	if word.Known {
		lines[0] = fmt.Sprintf("%q is known.", word.Word)
	} else if word.Primed {
		lines[0] = fmt.Sprintf("%q is unknown, so its tags come from its word vector, or from another letter case.", word.Word)
	}
	if t.Info().Lemmas {
		lines[2] += "\tlemma"
	}
	for i, tag := range word.Tags {
		word.Tags[i].Tag = corpus.OneTag(tag.Tag)
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s\t%.4f\t%s", word.Tags[i].Tag, tag.Probability, tag.Lemma), "\t"))
	}
	if len(word.Clues) > 0 {
		lines = append(lines, "", "clue\tfavours\tweight")
	}
	for i, clue := range word.Clues {
		word.Clues[i].Tag, word.Clues[i].Feature = corpus.OneTag(clue.Tag), corpus.OneTag(clue.Feature)
		lines = append(lines, fmt.Sprintf("%s\t%s\t%.2f", word.Clues[i].Feature, word.Clues[i].Tag, clue.Weight))
	}
	return show(c, word, lines)
}
