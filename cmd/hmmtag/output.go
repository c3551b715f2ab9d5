package main

import (
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/klauspost/compress/gzip"

	"github.com/hmmtag/hmmtag/internal/atomicfile"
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
		os.Exit(128 + int(s.(syscall.Signal)))
	}()
})
