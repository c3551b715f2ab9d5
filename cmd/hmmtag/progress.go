package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// showsColour reports whether standard output is a terminal on which colour is welcome.
func showsColour() bool {
	return isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour()
}

// A progress is a bar on standard error that appears once work has taken a
// moment. It is nil, and does nothing, unless that is a terminal.
type progress struct {
	activity    string
	total, done int64
	start       time.Time
	bar         *progressbar.ProgressBar
}

// newProgress starts a bar of total steps, or a spinner if total is not positive.
func newProgress(activity string, total int64) *progress {
	if !isTerminal(os.Stderr) {
		return nil
	}
	if total <= 0 {
		total = -1
	}
	return &progress{activity: activity, total: total, start: time.Now()}
}

func (p *progress) add(n int) {
	if p == nil {
		return
	}
	p.done += int64(n)
	if p.bar == nil && time.Since(p.start) > 200*time.Millisecond {
		p.bar = progressbar.NewOptions64(p.total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(p.activity),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false))
	}
	if p.bar != nil {
		_ = p.bar.Set64(p.done) // a bar that cannot be drawn is no reason to stop
	}
}

// close wipes the bar.
func (p *progress) close() {
	if p != nil && p.bar != nil {
		_ = p.bar.Finish()
	}
}

// reader advances the bar by the bytes read from r.
func (p *progress) reader(r io.Reader) io.Reader {
	if p == nil {
		return r
	}
	return io.TeeReader(r, p)
}

func (p *progress) Write(b []byte) (int, error) {
	p.add(len(b))
	return len(b), nil
}
