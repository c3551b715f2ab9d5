package main

import (
	"cmp"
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
  hmmtag segment --search --to jsonl news.txt
  hmmtag segment -m thai.model --encoding tis-620 texts/ -o segmented/`,
		Flags: append([]cli.Flag{
			modelFlag("zh"),
			outputFlag("write to `PATH`, or with a final / to a folder of one file for each input"),
			toFlag("tokens, jsonl (with offsets), columns (B, M, E and S tags) or conllu", "tokens"),
			switchFlag("search", "", "also give the known words inside longer ones, as a search index needs"),
			encodingFlag(),
			workersFlag(),
		}, lexiconFlags("keep the entries of a word list `FILE` whole, unless they cut through a likelier word")...),
		Action: runSegment,
	}
}

func runSegment(c *cli.Context) error {
	f := filter{reader: corpus.Reader{Format: corpus.Lines, Content: corpus.Untagged, Encoding: c.String("encoding")}}
	to, err := outputFormatOf(c)
	if err != nil {
		return err
	}
	f.to = cmp.Or(to, corpus.FormatOf(c.String("output")))
	if f.to == corpus.Slash || f.to == corpus.Spans {
		return usagef("--to %s needs tags; use hmmtag tag -m zh", f.to)
	}
	search := c.Bool("search")
	spaced := f.to == "" || f.to == corpus.Tokens
	if search && !spaced && f.to != corpus.JSONL {
		return usagef("--search gives words that overlap, which only --to tokens and --to jsonl can hold")
	}
	f.model, err = modelOf(c)
	if err != nil {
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
	segmenter = segmenter.With(lexicon)
	if spaced && !search {
		f.convert = spacer(segmenter)
		return f.run(c, "segmenting")
	}
	t, err := f.model.With(tagger.Settings{Lexicon: lexicon})
	if err != nil {
		return err
	}
	f.convert = func(dst []byte, j *job) ([]byte, error) {
		w := j.writer()
		switch {
		case spaced:
			w.Format = corpus.Tokens
			return searchWriter(segmenter, w).all(dst, j)
		case search:
			return bySentence(t, searchWriter(segmenter, w)).all(dst, j)
		}
		return bySentence(t, segmentWriter(w)).all(dst, j)
	}
	return f.run(c, "segmenting")
}

// spacer writes the default format, which needs no sentences and so can take a whole block.
func spacer(s *tagger.Segmenter) func([]byte, *job) ([]byte, error) {
	return func(dst []byte, j *job) ([]byte, error) {
		text, resumes, continues := j.block.Text()
		if first, _, _ := strings.Cut(text, "\n"); resumes && strings.TrimFunc(first, tokenize.IsSpace) != "" {
			dst = append(dst, ' ')
		}
		dst = s.AppendLines(dst, text)
		if !continues && !strings.HasSuffix(text, "\n") {
			dst = append(dst, '\n')
		}
		return dst, nil
	}
}

// bySentence splits a line into sentences with their words, and converts each.
func bySentence(t *tagger.Tagger, convert converter) converter {
	return func(dst []byte, line *corpus.Sentence) (_ []byte, err error) {
		for s := range t.Split(line) {
			dst, err = convert(dst, s)
			if err != nil {
				break
			}
		}
		return dst, err
	}
}

func segmentWriter(w corpus.Writer) converter {
	return func(dst []byte, s *corpus.Sentence) ([]byte, error) {
		if w.Format == corpus.Tabular || w.Format == corpus.CSV {
			s = characters(s)
		}
		return w.Append(dst, s), nil
	}
}

// searchWriter writes the words of a line or sentence with those inside them.
func searchWriter(segmenter *tagger.Segmenter, w corpus.Writer) converter {
	return func(dst []byte, s *corpus.Sentence) ([]byte, error) {
		found := *s
		found.Raw = corpus.Tokenised
		found.Tokens = segmenter.AppendSearchTokens(make([]corpus.Token, 0, len(s.Text)/4), s.Text)
		for i := range found.Tokens {
			found.Tokens[i].Start += s.Offset
			found.Tokens[i].End += s.Offset
		}
		return w.Append(dst, &found), nil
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
