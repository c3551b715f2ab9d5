package main

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/plot"
	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/internal/series"
)

// observationFlags returns the given flags and those that say how to read observations.
func observationFlags(flags ...cli.Flag) []cli.Flag {
	return append(flags,
		&cli.StringFlag{Name: "columns", Category: inputFlags,
			Usage: "read only `COLUMNS`: headings or numbers from 1, separated by commas", DefaultText: "all but dates and times"},
		&cli.StringFlag{Name: "sequence", Category: inputFlags, Usage: "rows with the same name in `COLUMN`, such as a patient's, make one sequence"},
		&cli.StringFlag{Name: "time", Category: inputFlags,
			Usage: "`COLUMN` says when: it is a plot's axis, and no observation", DefaultText: "any dates or times"},
		switchFlag("characters", inputFlags, "each character is a symbol, and each line or FASTA record a sequence"),
		switchFlag("header", inputFlags, "the first row is a header (above numbers, one is recognised anyway)"),
		&cli.StringFlag{Name: "separator", Category: inputFlags,
			Usage: "columns are separated by `NAME`: comma, semicolon, tab or space", DefaultText: "as in the file"},
		&cli.StringFlag{Name: "decimal", Category: inputFlags, Usage: "decimals follow a `MARK`: point or comma", DefaultText: "as in the file"},
		encodingFlag(),
	)
}

var (
	separatorsByName = map[string]records.Delimiter{
		"": 0, "comma": ',', ",": ',', "semicolon": ';', ";": ';', "tab": '\t', `\t`: '\t', "\t": '\t', "space": ' ', " ": ' ',
	}
	decimalMarksByName = map[string]byte{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}
)

// observationReader sets up a reader from observationFlags, for a model if there is one.
func observationReader(c *cli.Context, model *hmmfile.Model) (*series.Reader, error) {
	delimiter, ok := separatorsByName[c.String("separator")]
	if !ok {
		return nil, usagef("--separator is %q, expected comma, semicolon, tab or space", c.String("separator"))
	}
	decimal, ok := decimalMarksByName[c.String("decimal")]
	if !ok {
		return nil, usagef("--decimal is %q, expected point or comma", c.String("decimal"))
	}
	r := &series.Reader{
		Encoding: c.String("encoding"), Delimiter: delimiter, Decimal: decimal,
		Header: c.Bool("header"), Characters: c.Bool("characters"),
		Columns:  series.Columns{Label: c.String("labels"), Sequence: c.String("sequence"), Time: c.String("time")},
		KeepRows: c.Bool("with-input"), KeepTimes: c.IsSet("plot"),
	}
	if c.IsSet("columns") {
		for column := range strings.SplitSeq(c.String("columns"), ",") {
			r.Columns.Observed = append(r.Columns.Observed, strings.TrimSpace(column))
		}
	}
	if model != nil {
		r.Kind, r.Dimensions = series.Numbers, model.Dimensions()
		r.Usual = series.Columns{Observed: model.Columns, Sequence: model.SequenceColumn}
		if model.Symbolic != nil {
			r.Kind, r.Symbols = series.Symbols, series.NewAlphabet(model.Symbols)
		} else if r.Characters {
			return nil, usagef("--characters reads symbols, but the model emits numbers")
		}
	}
	return r, refuseTogether(c, "characters", "columns", "sequence", "time", "labels", "header", "separator", "decimal", "covariance", "components")
}

// A sequenceReader is the Sequences or Pieces method of a [series.Reader].
type sequenceReader func(file string, r io.Reader) iter.Seq2[*series.Sequence, error]

// eachSequence hands use what read finds in the inputs, and onLayout how it reads each file.
func (all inputs) eachSequence(read sequenceReader, onLayout func(*series.Layout), use func(*series.Sequence) error) error {
	bar := newProgress("reading", all.size())
	defer bar.close()
	for _, in := range all {
		err := in.read(bar, func(r io.Reader) error {
			var last *series.Sequence
			sequences, longest := 0, 0
			for s, err := range read(in.name, r) {
				if err != nil {
					return err
				}
				if last == nil {
					onLayout(s.Layout)
				}
				last = s
				sequences++
				longest = max(longest, s.Len())
				if err := use(s); err != nil {
					return s.Locate(err)
				}
			}
			noteOddRows(last, sequences > 2 && longest == 1)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// noteOddRows speaks up, after the last sequence of a file, where its rows may not have been meant as they were read.
func noteOddRows(last *series.Sequence, singleSteps bool) {
	l := last.Layout
	if l.Times != nil && plot.NewestFirst(l.FirstTimes) {
		notef("warning: %s has its newest rows first, so its steps run backwards in time; sort it from the oldest", l.File)
	}
	if l.EmptyRow > 0 {
		notef("%s:%d: a row of empty cells is read as a missing observation; only a blank line ends a sequence", l.File, l.EmptyRow)
	}
	switch {
	case singleSteps && (last.Name != "" || l.Characters):
		notef("warning: every sequence in %s has only one step", l.File)
	case singleSteps:
		notef("warning: %s has an empty line after every row, so each row is a sequence of its own", l.File)
	}
}

// isNotable reports whether a layout rests on a choice that the user should hear of.
func isNotable(l *series.Layout) bool { return l.Titles || l.MayNumberColumns }

func noteLayout(l *series.Layout) {
	text := "1 column"
	if l.Width > 1 {
		names := map[records.Delimiter]string{',': "commas", ';': "semicolons", '\t': "tabs", ' ': "spaces"}
		text = fmt.Sprintf("%d of %d columns, separated by %s", len(l.Observed), l.Width, names[l.Delimiter])
	}
	if l.Header != nil {
		text += fmt.Sprintf(", with a header on line %d (%s)", l.HeaderLine, series.Listed(l.Headings(l.Observed)))
	}
	if l.Titles {
		text += fmt.Sprintf("; the data begin on line %d", l.FirstLine)
	}
	if l.MayNumberColumns {
		text += fmt.Sprintf("; line %d is read as data, so give --header if it numbers the columns", l.FirstLine)
	}
	notef("%s: %s", l.File, text)
}
