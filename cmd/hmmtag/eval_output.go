package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/internal/records"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

// An evalOutput is all that becomes of a report. Its files are opened first, so
// that a bad path fails before any long work.
type evalOutput struct {
	errors, page *bufferedOutput // nil unless asked for
	minimum      float64
	toStdout     bool // one of those takes the place of the report
}

type bufferedOutput struct {
	*bufio.Writer
	out *output
}

func newEvalOutput(c *cli.Context, protected inputs) (o *evalOutput, err error) {
	o = new(evalOutput)
	if c.IsSet("min") {
		o.minimum, err = parseScore(c.String("min"))
		if err != nil {
			return nil, err
		}
	}
	if c.IsSet("errors") && c.IsSet("html") && samePath(c.String("errors"), c.String("html")) {
		return nil, usagef("--errors and --html cannot both be written to %s", c.String("html"))
	}
	open := func(flag string) (*bufferedOutput, error) {
		if !c.IsSet(flag) {
			return nil, nil
		}
		out, err := createOutput(c.String(flag), protected)
		if err != nil {
			return nil, err
		}
		o.toStdout = o.toStdout || out.file == nil
		if o.toStdout && c.Bool("json") {
			return nil, usagef("--%s and --json cannot both be written to standard output", flag)
		}
		return &bufferedOutput{bufio.NewWriter(out), out}, nil
	}
	o.page, err = open("html")
	if err != nil {
		return nil, err
	}
	o.errors, err = open("errors")
	if o.errors != nil {
		_, err = o.errors.WriteString("place\tkind\tgold\tpredicted\tbefore\tword\tafter\n")
	}
	return o, err
}

func samePath(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// parseScore reads a fraction, or a percentage: one with a % or above 1.
func parseScore(text string) (float64, error) {
	digits, percentage := strings.CutSuffix(text, "%")
	score, err := strconv.ParseFloat(digits, 64)
	if err == nil && (percentage || score > 1) {
		score, err = strconv.ParseFloat(digits+"e-2", 64) // dividing would round twice
	}
	if err != nil || !(0 <= score && score <= 1) {
		return 0, usagef("--min: found %q, expected a score such as 0.95 or 95%%", text)
	}
	return score, nil
}

func (o *evalOutput) writeMistake(m eval.Mistake) error {
	var row []byte
	for _, cell := range [...]string{m.File + ":" + strconv.Itoa(m.Line), string(m.Kind), m.Gold, m.Predicted, m.Before, m.Word, m.After} {
		if strings.ContainsAny(cell, "\t\r\n") { // JSON lets words hold these
			cell = strings.Join(strings.Fields(cell), " ")
		}
		row = append(records.AppendText(row, cell, '\t'), '\t')
	}
	row[len(row)-1] = '\n'
	_, err := o.errors.Write(row)
	return err
}

// write keeps the reports of a run that fails --min, since they say why.
func (o *evalOutput) write(c *cli.Context, report *eval.Report, title string) (err error) {
	if o.page != nil {
		if err := report.WriteHTML(o.page, title); err != nil {
			return err
		}
	}
	if err := cmp.Or(o.errors.commit(), o.page.commit()); err != nil {
		return err
	}
	if c.Bool("json") {
		err = show(c, report, nil)
	} else if !o.toStdout {
		err = report.WriteText(os.Stdout)
	}
	if headline, _ := report.Score(report.Headline); err == nil && headline.Value < o.minimum {
		return fmt.Errorf("%s is %.6g, below --min %s", report.Headline, headline.Value, c.String("min"))
	}
	return err
}

func (b *bufferedOutput) commit() error {
	if b == nil {
		return nil
	}
	if err := b.Flush(); err != nil {
		return err
	}
	return b.out.commit()
}
