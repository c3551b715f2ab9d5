package main

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/textio"
)

// Help lists the flags without a category first, then the categories by name.
const (
	inputFlags = "Input:"
	otherFlags = "Other:"
)

// cli spells a repeatable flag twice, as "--dev FILE [ --dev FILE ]", which pushes all
// descriptions far to the right. Help has "--dev FILE ..." instead.
func init() {
	spell := cli.FlagStringer
	cli.FlagStringer = func(f cli.Flag) string {
		names, usage, _ := strings.Cut(spell(f), "\t")
		if once, _, repeats := strings.Cut(names, " [ "); repeats {
			names = once + " ..."
		}
		return names + "\t" + usage
	}
}

// A number is a flag's decimal value within bounds. cli's own would read 010 as 8.
type number struct{ value, least, most int }

func (n *number) String() string { return strconv.Itoa(n.value) }

func (n *number) Set(s string) error {
	value, err := strconv.Atoi(s)
	if err != nil || value < n.least || value > n.most {
		return fmt.Errorf("expected a whole number from %d to %d", n.least, n.most)
	}
	n.value = value
	return nil
}

// numberFlag declares a flag that numberOf reads. A default outside the bounds
// means that the flag is off, and help does not show it.
func numberFlag(name, category, usage string, n number) *cli.GenericFlag {
	flag := &cli.GenericFlag{Name: name, Category: category, Usage: usage, Value: &n}
	if n.value < n.least {
		flag.DefaultText = "off"
	}
	return flag
}

func numberOf(c *cli.Context, name string) int { return c.Generic(name).(*number).value }

func switchFlag(name, category, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Category: category, Usage: usage, DisableDefaultText: true}
}

func withDefaultText(flag *cli.GenericFlag, text string) cli.Flag {
	flag.DefaultText = text
	return flag
}

func workersFlag() cli.Flag {
	flag := numberFlag("workers", otherFlags, "use `N` cores; the results are the same for any N", number{0, 1, 1024})
	flag.Action = func(c *cli.Context, _ any) error { // reading and compiling have goroutines of their own
		runtime.GOMAXPROCS(min(numberOf(c, "workers"), runtime.GOMAXPROCS(0)))
		return nil
	}
	return withDefaultText(flag, "all")
}

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: usage, TakesFile: true}
}

func encodingFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "encoding", Category: inputFlags, Usage: "read the input as `NAME`, such as latin-1, gbk, big5 or shift-jis", DefaultText: "utf-8",
		Action: func(_ *cli.Context, name string) error {
			if _, err := textio.Lookup(name); err != nil {
				return usageError{err}
			}
			return nil
		},
	}
}

func fromFlag(defaultText string) cli.Flag {
	return &cli.StringFlag{Name: "from", Usage: "input `FORMAT`: text, lines, tokens, slash, columns, csv, texts, conllu or jsonl", DefaultText: defaultText}
}

func textColumnFlag() cli.Flag {
	return &cli.StringFlag{Name: "text-column", Category: inputFlags, Usage: "a spreadsheet has its texts in `COLUMN`, a heading or a number", DefaultText: `a heading such as "text"`}
}

func columnFlag(usage string, layers ...string) cli.Flag {
	names := strings.Join(append([]string{"upos", "xpos", "feats"}, layers...), ", ")
	return &cli.StringFlag{Name: "column", Usage: usage + " `COLUMN`: " + names + ", a heading, a number, or several joined by +"}
}

// formatOf reads a flag that names a format, and returns "" if it is not given.
func formatOf(c *cli.Context, name string) (corpus.Format, error) {
	if !c.IsSet(name) {
		return "", nil
	}
	format, err := corpus.ParseFormat(c.String(name))
	if err != nil {
		return "", usagef("--%s: %w", name, err)
	}
	return format, nil
}

// readerOf sets up a reader from --from, --column and --encoding.
func readerOf(c *cli.Context, content corpus.Content) (r corpus.Reader, err error) {
	r = corpus.Reader{Content: content, Encoding: c.String("encoding")}
	if c.IsSet("column") {
		r.Columns, err = corpus.ParseColumns(c.String("column"))
		if err != nil {
			return r, usagef("--column: %w", err)
		}
	}
	r.Format, err = formatOf(c, "from")
	if err != nil {
		return r, err
	}
	if r.Format == corpus.Spans {
		return r, usagef("--from: the format spans can only be written")
	}
	if content == corpus.Untagged && c.IsSet("text-column") {
		r.TextColumn = c.String("text-column")
		if r.Format != "" && r.Format != corpus.CSV && r.Format != corpus.Texts {
			return r, usagef("--text-column is for a spreadsheet, not --from %s", r.Format)
		}
	}
	return r, nil
}

// refuseTogether reports the first of others that is given along with the flag name.
func refuseTogether(c *cli.Context, name string, others ...string) error {
	for _, other := range others {
		if c.IsSet(name) && c.IsSet(other) {
			return usagef("--%s cannot be used with --%s", name, other)
		}
	}
	return nil
}
