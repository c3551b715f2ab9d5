package main

import (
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
	if f.model.Info().Task == tagger.Segment {
		return tagger.ErrNoTags
	}
	if settings.Lexicon, err = lexiconOf(c); err != nil {
		return err
	}
	warnOfMissingTags(f.model, settings.Lexicon)

	// One-tag formats show the model's first column, and CoNLL-U all of them.
	shown, filled := chooseColumns(f.model.Info().Columns, f.reader.Columns)
	settings.Columns = shown
	forCoNLLU, err := f.model.With(settings)
	if err != nil {
		return usagef("--column: %w", err)
	}
	forOthers := forCoNLLU
	if f.reader.Columns == nil && len(shown) > 1 {
		settings.Columns = shown[:1]
		if forOthers, err = f.model.With(settings); err != nil {
			return err
		}
	}
	f.reader.NoTags, f.reader.Preferred = !settings.KeepTags, filled
	explain := c.Bool("explain")
	colour := !c.IsSet("output") && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	f.convert = func(dst []byte, block *corpus.Block) ([]byte, error) {
		from := block.Format()
		w := &tagWriter{Tagger: forOthers, Writer: corpus.Writer{Format: f.to, Columns: filled, Replace: settings.KeepTags}}
		if w.Format == "" {
			if w.Format = from.Output(); w.Format == corpus.Slash && settings.Confidence {
				w.Format = corpus.Tabular
			}
		}
		if w.Format == corpus.CoNLLU {
			w.Tagger = forCoNLLU
		}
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

// chooseColumns returns the model's columns to show, and the file's to put them in.
func chooseColumns(learnt, asked corpus.Columns) (shown, filled corpus.Columns) {
	nameless := learnt.Numbered() || len(learnt) == 1 && !slices.Contains([]string{"upos", "xpos", "feats"}, learnt[0])
	switch {
	case asked == nil && learnt.Numbered():
		return learnt[:1], corpus.Columns{"tag"}
	case asked == nil:
		return learnt, learnt
	case len(asked) <= len(learnt) && (nameless || asked.Numbered()) && !slices.Contains(learnt, asked[0]):
		return learnt[:len(asked)], asked
	}
	return asked, asked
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
