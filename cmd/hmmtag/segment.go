package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger"
)

func segmentCommand() *cli.Command {
	return &cli.Command{
		Name:      "segment",
		Usage:     "put spaces between the words of Chinese and other unspaced text",
		ArgsUsage: "[FILE or FOLDER...]",
		Description: `Writes one line for each input line. Reads standard input if no file is named.

Examples:
  echo "我们在北京学习历史。" | hmmtag segment
  hmmtag segment --lexicon userdict.txt --to jsonl news.txt
  hmmtag segment -m thai.model --encoding tis-620 texts/ -o segmented/`,
		Flags: append([]cli.Flag{
			modelFlag("zh"),
			outputFlag("write to `PATH`, or with a final / to a folder of one file for each input"),
			toFlag("tokens, jsonl (with offsets), columns (B, M, E and S tags) or conllu", "tokens"),
			encodingFlag(),
			workersFlag(),
		}, lexiconFlags("keep the entries of a word list `FILE` whole")...),
		Action: runSegment,
	}
}

func runSegment(c *cli.Context) (err error) {
	f := filter{reader: corpus.Reader{Format: corpus.Lines, Content: corpus.Untagged, Encoding: c.String("encoding")}}
	if f.to, err = outputFormatOf(c); err != nil {
		return err
	}
	if f.to == corpus.Slash {
		return usagef("--to slash needs tags; use hmmtag tag -m zh")
	}
	if f.model, err = modelOf(c); err != nil {
		return err
	}
	segmenter, err := f.model.Segmenter()
	if err != nil {
		return err
	}
	lexicon, err := lexiconOf(c)
	if err != nil {
		return err
	}
	if f.to == "" || f.to == corpus.Tokens {
		f.convert = spacer(segmenter.With(lexicon))
	} else {
		t, err := f.model.With(tagger.Settings{Lexicon: lexicon})
		if err != nil {
			return err
		}
		f.convert = segmentWriter(t, f.to).all
	}
	return f.run(c, "segmenting")
}

// spacer writes the default format, which needs no sentences and so can take a whole block.
func spacer(s *tagger.Segmenter) func([]byte, *corpus.Block) ([]byte, error) {
	return func(dst []byte, block *corpus.Block) ([]byte, error) {
		text, resumes, continues := block.Text()
		if first, _, _ := strings.Cut(text, "\n"); resumes && strings.TrimFunc(first, tokenize.IsSpace) != "" {
			dst = append(dst, ' ')
		}
		if dst = s.AppendLines(dst, text); !continues && !strings.HasSuffix(text, "\n") {
			dst = append(dst, '\n')
		}
		return dst, nil
	}
}

func segmentWriter(t *tagger.Tagger, to corpus.Format) converter {
	w := corpus.Writer{Format: to}
	return func(dst []byte, line *corpus.Sentence) ([]byte, error) {
		for s := range t.Split(line) {
			if to == corpus.Tabular {
				s = characters(s)
			}
			dst = w.Append(dst, s)
		}
		return dst, nil
	}
}

// characters returns a sentence with a token for each unit that a segmenter keeps
// whole, tagged with its place in its word: B, M, E or S.
func characters(s *corpus.Sentence) *corpus.Sentence {
	out := &corpus.Sentence{Text: s.Text, Offset: s.Offset, CharOffset: s.CharOffset, Continues: s.Continues, Resumes: s.Resumes}
	for _, word := range s.Tokens {
		for rest := word.Form; rest != ""; {
			size, place := tokenize.Whole(rest), 0
			if len(rest) == len(word.Form) {
				place |= lattice.CutBefore
			}
			if size == len(rest) {
				place |= lattice.CutAfter
			}
			start := word.End - len(rest)
			out.Tokens = append(out.Tokens, corpus.Token{Form: rest[:size], Tag: "MEBS"[place : place+1], Start: start, End: start + size})
			rest = strings.TrimLeftFunc(rest[size:], tokenize.IsSpace)
		}
	}
	return out
}
