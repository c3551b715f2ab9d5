package main

import (
	"cmp"
	"os"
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
  hmmtag tag -m en -m names.model --to conllu story.txt
  hmmtag tag -m zh --from lines news.txt`,
		Flags: append([]cli.Flag{
			modelFlag("en"),
			outputFlag("write to `PATH`, or with a final / to a folder of one file for each input"),
			fromFlag("text, unless content or name show another"),
			toFlag("slash, tokens, columns, conllu or jsonl", "as the input, or slash"),
			columnFlag("show or fill"),
			switchFlag("confidence", detail, "add each tag's probability, its runners-up, and whether the word is unknown"),
			numberFlag("nbest", detail, "write the `K` best taggings of each sentence, with their probabilities", number{0, 1, tagger.MaxNBest}),
			switchFlag("explain", detail, "show each word's candidates with their scores"),
			switchFlag("keep-tags", inputFlags, "hold the tags that the input has, and fill in those that are _"),
			encodingFlag(),
			switchFlag("exact", otherFlags, "decode without a beam"),
			workersFlag(),
		}, lexiconFlags("keep the entries of a word list `FILE` whole, and to their listed tags")...),
		Action: runTag,
	}
}

func runTag(c *cli.Context) (err error) {
	var f filter
	if err := refuseTogether(c, "explain", "to", "confidence", "nbest", "keep-tags"); err != nil {
		return err
	}
	if f.reader, err = readerOf(c, corpus.Untagged); err != nil {
		return err
	}
	if f.to, err = outputFormatOf(c); err != nil {
		return err
	}
	settings := tagger.Settings{Exact: c.Bool("exact"), KeepTags: c.Bool("keep-tags"), Confidence: c.Bool("confidence"), NBest: numberOf(c, "nbest")}
	if settings.Confidence && f.to == corpus.Slash || f.to == corpus.Tokens && (settings.Confidence || settings.NBest > 0) {
		return usagef("--to %s has no room for probabilities; use columns, conllu or jsonl", f.to)
	}
	if f.model, err = modelOf(c); err != nil {
		return err
	}
	if f.model.Layers() == nil {
		return tagger.ErrNoTags
	}
	if settings.Lexicon, err = lexiconOf(c); err != nil {
		return err
	}
	warnOfMissingTags(f.model, settings.Lexicon)

	settings.Columns = f.reader.Columns
	taggers, err := taggersByFormat(f.model, settings)
	if err != nil {
		return usagef("--column: %w", err)
	}
	f.reader.NoTags, f.reader.Preferred = !settings.KeepTags, taggers(corpus.CoNLLU).Columns()
	explain := c.Bool("explain")
	colour := !c.IsSet("output") && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	f.convert = func(dst []byte, block *corpus.Block) ([]byte, error) {
		from := block.Format()
		w := &tagWriter{Writer: corpus.Writer{Format: f.to, Replace: settings.KeepTags}}
		if w.Format == "" {
			if w.Format = from.Output(); w.Format == corpus.Slash && settings.Confidence {
				w.Format = corpus.Tabular
			}
		}
		w.Tagger = taggers(w.Format)
		w.Writer.Columns = w.Tagger.Columns()
		if settings.KeepTags && from.Output() == corpus.Slash && from != corpus.Slash {
			return nil, usagef("--keep-tags needs input with tags, not %s; name its format with --from", from)
		}
		if explain {
			return explainer(w.Tagger).all(dst, block)
		}
		w.colour = colour && w.Format == corpus.Slash
		return converter(w.convert).all(dst, block)
	}
	return f.run(c, "tagging")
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
	return func(f corpus.Format) *tagger.Tagger { return cmp.Or(taggers[f], taggers[""]) }, nil
}

// A tagWriter tags sentences and writes them.
type tagWriter struct {
	*tagger.Tagger
	corpus.Writer
	colour bool
}

func (w *tagWriter) convert(dst []byte, raw *corpus.Sentence) ([]byte, error) {
	for s := range w.Split(raw) {
		if err := w.Annotate(s); err != nil {
			return dst, err
		}
		for i := 0; w.colour && i < len(s.Tokens); i++ {
			s.Tokens[i].Tag = "\x1b[36m" + s.Tokens[i].Tag + "\x1b[0m"
		}
		dst = w.Append(dst, s)
	}
	return dst, nil
}
