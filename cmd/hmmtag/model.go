package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/models/en"
	"github.com/hmmtag/hmmtag/models/en/names"
	"github.com/hmmtag/hmmtag/models/zh"
	"github.com/hmmtag/hmmtag/tagger"
)

var builtIn = []struct {
	name, about string
	tagger      func() *tagger.Tagger
}{
	{"en", "English: universal (upos) and Penn Treebank (xpos) tags, lemmas and stems", en.Tagger},
	{"en-names", "English: people, organisations, places, dates and amounts (ner)", names.Tagger},
	{"zh", "Chinese in either script: words, universal (upos) and Chinese Treebank (xpos) tags", zh.Tagger},
}

func modelFlag(defaultName string) cli.Flag {
	return &cli.StringSliceFlag{
		Name: "model", Aliases: []string{"m"}, Value: cli.NewStringSlice(defaultName), TakesFile: true, KeepSpace: true,
		Usage: "`MODEL` file, or the built-in " + builtInNames("or") + "; repeat it to combine models",
	}
}

func builtInNames(conjunction string) string {
	var list []string
	for _, m := range builtIn {
		list = append(list, m.name)
	}
	last := len(list) - 1
	return strings.Join(list[:last], ", ") + " " + conjunction + " " + list[last]
}

// modelOf loads every --model, and chains them. A file that the user names goes before a
// built-in model.
func modelOf(c *cli.Context) (*tagger.Tagger, error) {
	var models []*tagger.Tagger
	for i, name := range c.StringSlice("model") {
		t, err := loadModel(name, c.IsSet("model"))
		if err != nil {
			return nil, err
		}
		if i > 0 && t.Info().Task == tagger.Segment {
			return nil, usagef("%s only segments, so it can only be the first model", name)
		}
		models = append(models, t)
	}
	if len(models) == 1 {
		return models[0], nil
	}
	return tagger.Chain(models[0], models[1:]...), nil
}

func loadModel(name string, mayBeFile bool) (*tagger.Tagger, error) {
	for _, m := range builtIn {
		if m.name != name {
			continue
		}
		if info, err := os.Stat(name); !mayBeFile || err != nil || info.IsDir() {
			return m.tagger(), nil
		}
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%w; the built-in models are %s", readError(name, err), builtInNames("and"))
	}
	defer f.Close()
	t, err := tagger.Load(f)
	if err != nil {
		return nil, readError(name, err)
	}
	return t, nil
}

func lexiconFlags(usage string) []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "lexicon", Usage: usage, TakesFile: true, KeepSpace: true},
		&cli.StringFlag{Name: "lexicon-encoding", Category: inputFlags, Usage: "read word lists as `NAME`", DefaultText: "as --encoding"},
	}
}

// entriesOf reads every --lexicon.
func entriesOf(c *cli.Context) (all []tagger.Entry, err error) {
	if !c.IsSet("lexicon") {
		return nil, nil
	}
	if slices.Contains(c.StringSlice("lexicon"), "-") {
		return nil, usagef("--lexicon needs a file, not standard input")
	}
	lists, err := findInputs(c.StringSlice("lexicon")...)
	if err != nil {
		return nil, err
	}
	encoding := c.String("encoding")
	if c.IsSet("lexicon-encoding") {
		encoding = c.String("lexicon-encoding")
	}
	for _, in := range lists {
		if err := in.read(nil, func(r io.Reader) error {
			entries, err := tagger.ReadEntries(in.name, r, encoding)
			if i := slices.IndexFunc(entries, looksMisread); i >= 0 {
				notef("hmmtag: warning: %s: %q is read as one word; a tag that is not in small letters, or that follows a comma, needs a tab before it", in.name, entries[i].Word)
			}
			if len(all) > 0 {
				entries = append(all, entries...)
			}
			all = entries
			return err
		}); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// looksMisread reports whether an entry without tags ends as if it had one, as "book VERB"
// and "云计算,n" do. It may well be a name, so this is no error.
func looksMisread(e tagger.Entry) bool {
	if e.Tags != nil || e.Frequency > 0 {
		return false
	}
	at := strings.LastIndexAny(e.Word, " ,;")
	last := e.Word[at+1:]
	return at > 0 && last != "" && (len(last) > 1 && strings.Trim(last, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == "" || e.Word[at] != ' ' && last[0] >= 'A' && last[0] <= 'z')
}

// lexiconOf compiles every --lexicon, and returns nil if there is none.
func lexiconOf(c *cli.Context) (*tagger.Lexicon, error) {
	entries, err := entriesOf(c)
	if err != nil || entries == nil {
		return nil, err
	}
	return tagger.NewLexicon(entries)
}

func warnOfMissingTags(t *tagger.Tagger, lexicon *tagger.Lexicon) {
	if missing := t.MissingTags(lexicon); len(missing) > 0 {
		notef("hmmtag: warning: the model lacks these tags of the word list, so they limit nothing: %s", strings.Join(missing, " "))
	}
}

// protected returns the inputs along with the model and word lists that the flags name.
func protected(c *cli.Context, files inputs) inputs {
	var lists inputs
	if c.IsSet("lexicon") {
		lists, _ = findInputs(c.StringSlice("lexicon")...) // reading them reports any fault
	}
	return slices.Concat(files, lists, namedBy(c.StringSlice("model")...), namedBy(c.String("update"), c.String("vectors")))
}
