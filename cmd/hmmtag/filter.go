package main

import (
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/internal/script"
	"github.com/hmmtag/hmmtag/tagger"
)

// A filter turns input into output a block at a time, on all cores and in order.
// Both tag and segment are filters.
type filter struct {
	reader corpus.Reader
	to     corpus.Format // empty to go by each input's format
	model  *tagger.Tagger
	// convert appends the output for a block. It may run on several goroutines at once.
	convert func(dst []byte, block *corpus.Block) ([]byte, error)

	warned atomic.Bool
}

// A converter appends the output for a sentence.
type converter func(dst []byte, s *corpus.Sentence) ([]byte, error)

func (convert converter) all(dst []byte, block *corpus.Block) ([]byte, error) {
	for s, err := range block.Sentences() {
		if err == nil {
			dst, err = convert(dst, s)
		}
		if err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// A job is a block of one input, and then the output for it. The last job of an
// input that has its own output file has no block.
type job struct {
	in     *input
	block  *corpus.Block
	first  bool
	output *[]byte
}

var outputBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (f *filter) run(c *cli.Context, activity string) error {
	files, err := findInputs(c.Args().Slice()...)
	if err != nil {
		return err
	}
	out, err := newDestination(c.String("output"), f.to, files, protected(c, files))
	if err != nil {
		return err
	}
	var bar *progress
	if typed := len(files) == 1 && files[0].stdin && isTerminal(os.Stdin); typed {
		if !c.IsSet("from") {
			f.reader.Format = corpus.Lines
		}
		notef("Waiting for input: type a sentence and press Enter. Ctrl-D ends (Ctrl-Z on Windows).")
	} else if c.IsSet("output") || !isTerminal(os.Stdout) {
		bar = newProgress(activity, files.size())
		defer bar.close()
	}
	err = parallel.Ordered(c.Context, numberOf(c, "workers"), f.jobs(files, bar, out.folder), f.work, func(j job) error {
		if j.block == nil {
			return out.endInput(j.in)
		}
		defer outputBuffers.Put(j.output)
		return out.write(j.in, *j.output)
	})
	if err != nil {
		return err
	}
	return out.end()
}

func (f *filter) jobs(files inputs, bar *progress, markEnds bool) func(func(job, error) bool) {
	return func(yield func(job, error) bool) {
		for i, in := range files {
			first := true
			for block, err := range files[i:i+1].blocks(f.reader, bar) {
				if !yield(job{in: in, block: &block, first: first}, err) || err != nil {
					return
				}
				first = false
			}
			if markEnds && !yield(job{in: in}, nil) {
				return
			}
		}
	}
}

func (f *filter) work(j job) (_ job, err error) {
	if j.block == nil {
		return j, nil
	}
	j.output = outputBuffers.Get().(*[]byte)
	text, _, _ := j.block.Text()
	room := slices.Grow((*j.output)[:0], 5*min(len(text), 64<<10)/2) // for words with tags; growing bit by bit would leave garbage
	if *j.output, err = f.convert(room, j.block); err == nil && j.first {
		f.checkScript(j)
	}
	if err == nil { // an error may quote the block
		j.block.Release()
	}
	return j, err
}

// checkScript warns, once, of an input that starts in a script that the model never learnt.
func (f *filter) checkScript(j job) {
	if foreign := script.Foreign(sampleOf(j.block), f.model.Info().Scripts); foreign != "" && !f.warned.Swap(true) {
		hint := "choose another model with -m"
		if foreign == "Han" {
			hint = "for Chinese, use -m zh"
		}
		notef("hmmtag: warning: %s is in the %s script, which the model never learnt; %s", j.in.name, foreign, hint)
	}
}

// sampleOf returns the start of a block's text, without tags or markup.
func sampleOf(block *corpus.Block) string {
	const size = 600
	if format := block.Format(); format == corpus.Text || format == corpus.Lines || format == corpus.Tokens {
		text, _, _ := block.Text()
		return text[:min(len(text), size)]
	}
	var sample []byte
	for s, err := range block.Sentences() {
		if err != nil {
			break
		}
		sample = append(sample, s.Text[:min(len(s.Text), size)]...)
		if len(sample) >= size {
			break
		}
	}
	return string(sample)
}

func toFlag(formats, defaultText string) cli.Flag {
	return &cli.StringFlag{Name: "to", Usage: "output `FORMAT`: " + formats, DefaultText: defaultText}
}

// outputFormatOf reads --to or else the extension of the output, and returns "" if
// neither names a format.
func outputFormatOf(c *cli.Context) (corpus.Format, error) {
	for _, format := range []corpus.Format{corpus.CoNLLU, corpus.JSONL} {
		if !c.IsSet("to") && strings.HasSuffix(strings.TrimSuffix(strings.ToLower(c.String("output")), ".gz"), extensions[format]) {
			return format, nil
		}
	}
	to, err := formatOf(c, "to")
	if err == nil && to != corpus.Tokens && to != to.Output() {
		return "", usagef("--to: the format %s can only be read; write slash, tokens, columns, conllu or jsonl", to)
	}
	return to, err
}
