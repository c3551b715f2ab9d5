package main

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func tagCommand() *cli.Command {
	const detail = "Detail:"
	return &cli.Command{
		Name:      "tag",
		Usage:     "tag text with parts of speech or spans",
		ArgsUsage: "[FILE or FOLDER...]",
		Description: `Reads standard input if no file is named.

Examples:
  echo "Time flies like an arrow." | hmmtag tag
  hmmtag tag --column xpos novel.txt -o novel.tagged.txt
  hmmtag tag -m my.model --to jsonl texts/ -o tagged/
  hmmtag tag -m en -m en-names --to conllu story.txt
  hmmtag tag -m en-names --to spans news.txt
  hmmtag tag --column lemma novel.txt
  hmmtag tag reviews.csv -o tagged.csv
  hmmtag tag --match 'ADJ* NOUN+' novel.txt
  hmmtag tag -m zh --from lines news.txt`,
		Flags: append([]cli.Flag{
			modelFlag("en"),
			outputFlag("write to `PATH`, or with a final / to a folder of one file for each input"),
			fromFlag("text, unless content or name show another"),
			toFlag("slash, tokens, columns, csv, conllu, jsonl or spans", "by the output's name, or as the input, or slash"),
			columnFlag("show or fill", "lemma", "stem"),
			&cli.StringFlag{Name: "match", Usage: "write the spans whose tags match `PATTERN`, such as 'ADJ* (NOUN|PROPN)+'"},
			switchFlag("confidence", detail, "add each tag's probability, its runners-up, and whether the word is unknown"),
			numberFlag("nbest", detail, "write the `K` best taggings of each sentence, with their probabilities", number{0, 1, tagger.MaxNBest}),
			switchFlag("explain", detail, "show each word's candidates with their scores"),
			switchFlag("keep-tags", inputFlags, "hold the tags that the input has, and fill in those that are _"),
			textColumnFlag(),
			encodingFlag(),
			switchFlag("exact", otherFlags, "search every tagging, which is slower and seldom changes the result"),
			workersFlag(),
		}, lexiconFlags("use a list of words, names or abbreviations in `FILE`; a line is an entry, a tab, and any tags")...),
		Action: runTag,
	}
}

func runTag(c *cli.Context) (err error) {
	var f filter
	if err := refuseTogether(c, "explain", "to", "confidence", "nbest", "keep-tags", "match"); err != nil {
		return err
	}
	f.reader, err = readerOf(c, corpus.Untagged)
	if err != nil {
		return err
	}
	f.to, err = outputFormatOf(c)
	if err != nil {
		return err
	}
	settings := tagger.Settings{Exact: c.Bool("exact"), KeepTags: c.Bool("keep-tags"), Confidence: c.Bool("confidence"), NBest: numberOf(c, "nbest")}
	if named := corpus.FormatOf(c.String("output")); c.IsSet("match") && f.to == "" && named != corpus.JSONL {
		f.to = corpus.Spans
		if named == corpus.CoNLLU {
			f.to = named
		}
	}
	if c.IsSet("match") && f.to != "" && f.to != corpus.Spans && f.to != corpus.JSONL {
		return usagef("%s has no room for the spans of --match; use --to spans or jsonl", f.to)
	}
	if err := checkRoom(f.to, settings); err != nil {
		return err
	}
	f.model, err = modelOf(c)
	if err != nil {
		return err
	}
	if f.model.Layers() == nil {
		return tagger.ErrNoTags
	}
	settings.Lexicon, err = lexiconOf(c)
	if err != nil {
		return err
	}
	warnOfMissingTags(f.model, settings.Lexicon)

	settings.Columns = f.reader.Columns
	var match *matcher
	if c.IsSet("match") {
		match, settings.Columns, err = newMatcher(c.String("match"), f.model, settings.Columns)
		if err != nil {
			return err
		}
	}
	taggers, err := taggersByFormat(f.model, settings)
	if err != nil {
		return usagef("--column: %w", err)
	}
	f.reader.NoTags, f.reader.Preferred = !settings.KeepTags, taggers(corpus.CoNLLU).Columns()
	explain := c.Bool("explain")
	colour := !c.IsSet("output") && showsColour()
	f.convert = func(dst []byte, j *job) ([]byte, error) {
		from := j.block.Format()
		w := &tagWriter{Writer: j.writer(), job: j, match: match}
		w.Replace = settings.KeepTags
		if f.to == "" && w.Separator != ',' {
			w.Format = formatWithRoom(w.Writer, settings)
		}
		if err := checkRoom(w.Format, settings); err != nil {
			return nil, err
		}
		w.wholeRows = from == corpus.Texts && w.Format == corpus.JSONL && settings.NBest > 0
		w.Tagger = taggers(w.Format)
		w.Writer.Columns = w.Tagger.Columns()
		if settings.KeepTags && (from.Output() == corpus.Slash && from != corpus.Slash || from == corpus.Texts) {
			return nil, usagef("--keep-tags needs input with tags, not %s; name its format with --from", from)
		}
		if explain {
			return explainer(w.Tagger).all(dst, j)
		}
		w.colour = colour && w.Format == corpus.Slash
		return converter(w.convert).all(dst, j)
	}
	return f.run(c, "tagging")
}

// checkRoom refuses a format that has no place for the probabilities that are asked for.
func checkRoom(format corpus.Format, s tagger.Settings) error {
	neither := format == corpus.Tokens || format == corpus.Spans || format == corpus.Texts
	if s.Confidence && (neither || format == corpus.Slash) || s.NBest > 0 && (neither || format == corpus.CSV) {
		return usagef("--to %s has no room for probabilities; use columns, conllu or jsonl", format)
	}
	return nil
}

// formatWithRoom returns a writer's format or, if that has no place for the probabilities, the nearest that has.
func formatWithRoom(w corpus.Writer, s tagger.Settings) corpus.Format {
	switch {
	case checkRoom(w.Format, s) == nil:
		return w.Format
	case w.Format == corpus.Texts && w.Separator == 0:
		return corpus.JSONL
	}
	return corpus.Tabular
}

// taggersByFormat sets a model up to give just what each output format has a place for.
// Unless the settings choose columns, CoNLL-U gets all of the first model's, JSONL its first, and
// formats with one tag the first of every model. Further layers go beside the tags.
func taggersByFormat(model *tagger.Tagger, s tagger.Settings) (func(corpus.Format) *tagger.Tagger, error) {
	layers, learnt := model.Layers(), model.Info().Columns
	oneTag, conllu, jsonl := s, s, s
	oneTag.Layers = []string{}
	conllu.Layers = append([]string{}, slices.Concat(layers[1:]...)...)
	conllu.Layers = slices.DeleteFunc(conllu.Layers, func(name string) bool { return name == "stem" }) // it is slow, so only on request
	if slices.Contains(layers[0], "lemma") {
		conllu.Layers = append(conllu.Layers, "lemma")
	}
	jsonl.Layers = conllu.Layers
	if s.Columns == nil && !learnt.Numbered() {
		conllu.Columns = learnt
	}
	if s.Columns == nil && len(layers) > 1 {
		for _, own := range layers {
			oneTag.Columns = append(oneTag.Columns, own[0])
		}
	}
	taggers := map[corpus.Format]*tagger.Tagger{}
	for format, settings := range map[corpus.Format]tagger.Settings{"": oneTag, corpus.CoNLLU: conllu, corpus.JSONL: jsonl} {
		t, err := model.With(settings)
		if err != nil {
			return nil, err
		}
		taggers[format] = t
	}
	taggers[corpus.Spans] = taggers[corpus.JSONL]
	return func(f corpus.Format) *tagger.Tagger { return cmp.Or(taggers[f], taggers[""]) }, nil
}

// A tagWriter tags sentences and writes them.
type tagWriter struct {
	*tagger.Tagger
	corpus.Writer
	job       *job
	match     *matcher // or nil
	wholeRows bool     // a row of texts is one sentence, to have one list of best taggings
	colour    bool
}

func (w *tagWriter) convert(dst []byte, raw *corpus.Sentence) ([]byte, error) {
	if w.wholeRows && raw.Raw == corpus.RawParagraph {
		raw.Raw = corpus.RawLine
	}
	for s := range w.Split(raw) {
		if err := w.Annotate(s); err != nil {
			return dst, err
		}
		if w.match != nil {
			w.match.add(s)
		} else if w.Format == corpus.Spans && s.Spans == nil && len(s.Tokens) > 0 {
			return dst, usagef("--to spans needs a model that marks spans, such as -m en-names, or --match")
		}
		for i := 0; w.colour && i < len(s.Tokens); i++ {
			s.Tokens[i].Tag = "\x1b[36m" + s.Tokens[i].Tag + "\x1b[0m"
		}
		var err error
		dst, err = w.job.spill(w.Append(dst, s))
		if err != nil {
			return dst, err
		}
	}
	return dst, nil
}
