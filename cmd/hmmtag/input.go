package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/hmmtag/hmmtag/corpus"
)

// An input is a file to read, or standard input.
type input struct {
	name     string      // in messages
	relative string      // below the folder that it was found in
	info     fs.FileInfo // nil if unknown
	stdin    bool
	spooled  *io.SectionReader // a copy of a pipe
	inFolder bool
	reading  atomic.Pointer[reading] // nil until its format is known
}

type inputs []*input

// findInputs expands folders, less their hidden files. "-" is standard input, and
// so is no argument at all.
func findInputs(args ...string) (found inputs, err error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	if runtime.GOOS == "windows" {
		args = expandWildcards(args)
	}
	for _, arg := range args {
		if arg == "-" {
			info, _ := os.Stdin.Stat()
			found = append(found, &input{name: "stdin", relative: "stdin", info: info, stdin: true})
			continue
		}
		info, err := os.Stat(arg)
		if err != nil {
			return nil, readError(arg, err)
		}
		if !info.IsDir() {
			found = append(found, &input{name: arg, relative: filepath.Base(arg), info: info})
			continue
		}
		before := len(found)
		found, err = appendFolder(found, arg, "")
		if err != nil {
			return nil, err
		}
		if len(found) == before {
			return nil, fmt.Errorf("%s: the folder has no files", arg)
		}
	}
	return found, nil
}

// expandWildcards does for names such as *.txt what the shells of Windows leave to a program.
func expandWildcards(args []string) (expanded []string) {
	for _, arg := range args {
		matches, _ := filepath.Glob(strings.ReplaceAll(arg, "[", "[[]")) // a bracket is no wildcard there
		if len(matches) == 0 || !strings.ContainsAny(arg, "*?") {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

func appendFolder(found inputs, folder, relative string) (inputs, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, readError(folder, err)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		in := &input{name: filepath.Join(folder, entry.Name()), relative: filepath.Join(relative, entry.Name()), inFolder: true}
		in.info, _ = os.Stat(in.name) // reading it reports any fault
		if in.info == nil || !in.info.IsDir() {
			found = append(found, in)
			continue
		}
		found, err = appendFolder(found, in.name, in.relative)
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func readError(name string, err error) error {
	var path *fs.PathError
	if errors.As(err, &path) {
		err = path.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// read opens the input for use, and advances the bar, which may be nil.
func (in *input) read(bar *progress, use func(io.Reader) error) error {
	switch {
	case in.spooled != nil:
		return use(bar.reader(io.NewSectionReader(in.spooled, 0, in.spooled.Size())))
	case in.stdin:
		return use(bar.reader(os.Stdin))
	}
	flags := os.O_RDONLY
	if in.regular() {
		flags |= syscall.O_NONBLOCK // changes nothing, but spares package os four system calls a file
	}
	f, err := os.OpenFile(in.name, flags, 0)
	if err != nil {
		return readError(in.name, err)
	}
	defer f.Close()
	return use(bar.reader(f))
}

func (in *input) regular() bool { return in.info != nil && in.info.Mode().IsRegular() }

// size returns the bytes to read, or -1 if a pipe makes that unknown.
func (all inputs) size() (size int64) {
	for _, in := range all {
		switch {
		case in.spooled != nil:
			size += in.spooled.Size()
		case in.regular():
			size += in.info.Size()
		default:
			return -1
		}
	}
	return size
}

// spool copies pipes to temporary files, so that they can be read again.
func (all inputs) spool() error {
	for _, in := range all {
		if in.regular() && !in.stdin {
			continue
		}
		f, err := os.CreateTemp("", "hmmtag-")
		if err != nil {
			return err
		}
		if os.Remove(f.Name()) != nil { // Windows removes no open file
			atExit(func() { f.Close(); os.Remove(f.Name()) })
		}
		err = in.read(nil, func(r io.Reader) error {
			size, err := io.Copy(f, r)
			in.spooled = io.NewSectionReader(f, 0, size)
			return err
		})
		if err != nil {
			return fmt.Errorf("cannot keep a temporary copy of %s: %w", in.name, err)
		}
	}
	return nil
}

var errStopped = errors.New("the consumer has stopped")

// blocks reads the inputs one after the other.
func (all inputs) blocks(reader corpus.Reader, bar *progress) iter.Seq2[corpus.Block, error] {
	return func(yield func(corpus.Block, error) bool) {
		for _, in := range all {
			err := in.read(bar, func(r io.Reader) error {
				var this *reading
				for block, err := range reader.Blocks(in.name, r) {
					if err != nil {
						return err
					}
					if this == nil {
						this = &reading{block.Format(), block.Description(), block.Omitted()}
						in.reading.CompareAndSwap(nil, this)
					}
					if !yield(block, nil) {
						return errStopped
					}
				}
				in.reading.Store(this) // only a whole pass has whole counts
				return nil
			})
			if err != nil {
				if err != errStopped {
					yield(corpus.Block{}, err)
				}
				return
			}
		}
	}
}

// source returns the inputs as a corpus, with a progress bar for each pass.
// Pipes allow one pass only, unless they were spooled.
func (all inputs) source(reader corpus.Reader, activity string) corpus.Source {
	return func(yield func(*corpus.Sentence, error) bool) {
		bar := newProgress(activity, all.size())
		defer bar.close()
		corpus.Sentences(all.blocks(reader, bar))(yield)
	}
}

// refuseAsOutput returns an error if writing to path would destroy an input.
func (all inputs) refuseAsOutput(path string) error {
	if info, err := os.Stat(path); err == nil && all.find(info) != nil {
		return usagef("%s is also an input, and would be overwritten; choose another output path", path)
	}
	return nil
}

// find returns the input that is the given regular file, or nil.
func (all inputs) find(file fs.FileInfo) *input {
	for _, in := range all {
		if in.regular() && os.SameFile(file, in.info) {
			return in
		}
	}
	return nil
}

// namedBy returns the files that exist among the given paths, such as a model. They
// must not be overwritten either.
func namedBy(paths ...string) (found inputs) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found = append(found, &input{name: path, info: info})
		}
	}
	return found
}
