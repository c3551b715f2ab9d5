package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/hmmtag/hmmtag/internal/atomicfile"
	"github.com/hmmtag/hmmtag/tagger"
)

// An output is standard output, or a file that appears whole or not at all. A
// file named .gz is compressed.
type output struct {
	io.Writer
	file *atomicfile.File
}

// createOutput opens path, or standard output for "" and "-". It refuses a path
// that is among the inputs. Unless it is committed, the file is dropped at exit.
func createOutput(path string, protected inputs) (*output, error) {
	if path == "" || path == "-" {
		if info, err := os.Stdout.Stat(); err == nil && protected.find(info) != nil {
			return nil, usagef("%s is also the standard output, and would grow as it is read; choose another output path", protected.find(info).name)
		}
		return &output{Writer: os.Stdout}, nil
	}
	if err := protected.refuseAsOutput(path); err != nil {
		return nil, err
	}
	watchSignals()
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	atExit(file.Discard)
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		zip, err := gzip.NewWriterLevel(file, gzip.BestSpeed)
		return &output{zip, file}, err
	}
	return &output{file, file}, nil
}

// refuseUnlessModel guards against "train -o *.conllu", where the model's name was forgotten.
func refuseUnlessModel(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return readError(path, err)
	}
	defer f.Close()
	if _, err := tagger.Load(io.LimitReader(f, 4096)); errors.Is(err, tagger.ErrNotModel) {
		return usagef("%s is not a model, so train will not replace it; give -o the name of the model to write", path)
	}
	return nil
}

func (o *output) discard() {
	exit.Lock()
	defer exit.Unlock()
	o.file.Discard()
}

func (o *output) commit() error {
	if o.file == nil {
		return nil
	}
	if zip, ok := o.Writer.(*gzip.Writer); ok {
		if err := zip.Close(); err != nil {
			return err
		}
	}
	exit.Lock()
	defer exit.Unlock()
	return o.file.Commit()
}

// exit holds what must be undone however the command ends.
var exit struct {
	sync.Mutex
	undo []func()
}

func atExit(undo func()) {
	watchSignals()
	exit.Lock()
	defer exit.Unlock()
	exit.undo = append(exit.undo, undo)
}

// cleanUp keeps the lock, so that nothing is committed afterwards.
func cleanUp() {
	exit.Lock()
	for _, undo := range exit.undo {
		undo()
	}
}

// watchSignals is put off until there is something to undo, to keep start-up short.
var watchSignals = sync.OnceFunc(func() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		cleanUp()
		notef("\nhmmtag: interrupted")
		// A shell ends its loop only if the signal itself ends the command.
		signal.Reset(s)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
			time.Sleep(100 * time.Millisecond) // it may be ignored, as in a background job
		}
		os.Exit(128 + int(s.(syscall.Signal)))
	}()
})
