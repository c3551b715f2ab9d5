package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger"
)

// A filter turns input into output a block at a time, on all cores and in order.
// Both tag and segment are filters.
type filter struct {
	reader corpus.Reader
	to     corpus.Format // empty to go by each input's format, and the name of its output
	model  *tagger.Tagger
	// convert appends the output for a job's block. It may run on several goroutines at once.
	convert func(dst []byte, j *job) ([]byte, error)

	out            *destination
	numbered       []byte // a buffer for the goroutine that is writing
	bad            *input // the last file of a folder that could not be read
	skipped        int    // how many of those there were
	begun          *input // the last file that had any output
	warned, hinted atomic.Bool
}

// A job is a block of one input, and then the output for it. The last job of an
// input has no block.
type job struct {
	filter   *filter
	in       *input
	block    *corpus.Block
	first    bool
	output   *[]byte
	err      error // in reading or converting
	needsIDs bool  // the output is CoNLL-U that was made from another format

	before <-chan struct{} // closed when all earlier jobs are written
	done   chan struct{}
}

// A converter appends the output for a sentence.
type converter func(dst []byte, s *corpus.Sentence) ([]byte, error)

func (convert converter) all(dst []byte, j *job) ([]byte, error) {
	for s, err := range j.block.Sentences() {
		if err == nil {
			dst, err = convert(dst, s)
		}
		if err == nil {
			dst, err = j.spill(dst)
		}
		if err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// maxOutput bounds what a job holds back. With --nbest, a block makes thousands of times its size.
const maxOutput = 4 << 20

// spill returns the output so far or, if that is large, waits for the job's turn, writes it,
// and returns the empty buffer.
func (j *job) spill(output []byte) ([]byte, error) {
	if len(output) < maxOutput {
		return output, nil
	}
	<-j.before
	return output[:0], j.filter.write(j, output)
}

var outputBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (f *filter) run(c *cli.Context, activity string) error {
	files, err := findInputs(c.Args().Slice()...)
	if err != nil {
		return err
	}
	f.out, err = newDestination(c.String("output"), f.to, files, protected(c, files))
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
	}
	err = parallel.Ordered(c.Context, numberOf(c, "workers"), f.jobs(files, bar), f.work, f.finish)
	bar.close()
	if err != nil {
		return err
	}
	if c.IsSet("from") {
		files.noteReadings()
	} else {
		files.noteReadings(corpus.Tabular, corpus.Slash)
	}
	if f.skipped < len(files) {
		err = f.out.end()
	}
	if err == nil && f.skipped > 0 {
		err = fmt.Errorf("%d of %d files could not be read", f.skipped, len(files))
	}
	return err
}

func (f *filter) jobs(files inputs, bar *progress) iter.Seq2[*job, error] {
	return func(yield func(*job, error) bool) {
		last := make(chan struct{})
		close(last)
		send := func(j *job) bool {
			j.filter, j.before, j.done = f, last, make(chan struct{})
			last = j.done
			return yield(j, nil)
		}
		for i, in := range files {
			first := true
			for block, err := range files[i:i+1].blocks(f.reader, bar) {
				if !send(&job{in: in, block: &block, first: first, err: err}) {
					return
				}
				first = false
			}
			if f.out.folder && !send(&job{in: in}) {
				return
			}
		}
	}
}

func (f *filter) work(j *job) (*job, error) {
	if j.block == nil || j.err != nil {
		return j, nil
	}
	j.output = outputBuffers.Get().(*[]byte)
	text, _, _ := j.block.Text()
	room := slices.Grow((*j.output)[:0], 5*min(len(text), 64<<10)/2) // for words with tags; growing bit by bit would leave garbage
	*j.output, j.err = f.convert(room, j)
	if j.err != nil { // it may quote the block, which therefore stays
		return j, nil
	}
	if j.first {
		f.checkScript(j)
		f.checkLines(j)
	}
	j.block.Release()
	return j, nil
}

// finish writes what a job made. Jobs come here in order.
func (f *filter) finish(j *job) (err error) {
	switch {
	case j.in == f.bad:
	case j.err != nil:
		err = f.skip(j.in, j.err)
	case j.block == nil:
		err = f.out.endInput(j.in)
	default:
		err = f.write(j, *j.output)
		if cap(*j.output) <= 2*maxOutput {
			outputBuffers.Put(j.output)
		}
	}
	if err == nil {
		close(j.done)
	}
	return err
}

func (f *filter) write(j *job, output []byte) error {
	if j.in == f.bad {
		return nil
	}
	f.begun = j.in
	if j.needsIDs {
		f.numbered = f.out.appendNumbered(f.numbered[:0], output)
		output = f.numbered
	}
	return f.out.write(j.in, output)
}

// skip names a bad file of a folder and lets the others go on, unless that would leave part
// of it in an output file. For any other fault it returns the error.
func (f *filter) skip(in *input, err error) error {
	malformed := errors.As(err, new(*corpus.ParseError))
	unopened := in.reading.Load() == nil
	partial := f.begun == in && !f.out.folder && f.out.current.file != nil
	if !in.inFolder && !f.out.folder || !malformed && !unopened || partial {
		return err
	}
	notef("hmmtag: %s", describe(err))
	f.bad = in
	f.skipped++
	if f.out.folder {
		f.out.dropInput()
	}
	return nil
}

// writer returns how the job's sentences are written: as --to says, or else as the name
// of the output does, or else as suits the input.
func (j *job) writer() corpus.Writer {
	path := j.filter.out.pathOf(j.in)
	from, named := j.block.Format(), corpus.FormatOf(path)
	w := corpus.Writer{Format: cmp.Or(j.filter.to, named, from.Output()), Separator: separatorByExtension(path)}
	// These are tables with tabs too, and lose nothing.
	if j.filter.to == "" && named == corpus.Tabular && (from == corpus.Texts || from == corpus.CoNLLU) {
		w.Format = from
	}
	if w.Format == corpus.CSV && from == corpus.Texts {
		w.Format = from
	}
	j.needsIDs = w.Format == corpus.CoNLLU && from != corpus.CoNLLU
	return w
}

func toFlag(formats, defaultText string) cli.Flag {
	return &cli.StringFlag{Name: "to", Usage: "output `FORMAT`: " + formats, DefaultText: defaultText}
}

// outputFormatOf reads --to, and returns "" if it is not given.
func outputFormatOf(c *cli.Context) (corpus.Format, error) {
	to, err := formatOf(c, "to")
	if to == corpus.Text || to == corpus.Lines {
		return "", usagef("--to: the format %s can only be read; write slash, tokens, columns, csv, conllu, jsonl or spans", to)
	}
	if to == corpus.Texts {
		to = corpus.CSV
	}
	return to, err
}
