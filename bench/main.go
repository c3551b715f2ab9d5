// Command bench runs hmmtag beside its peers, and prints the tables of
// docs/performance.md. It needs Linux, Go, micromamba and npm.
//
//	go run -C bench . -corpora FOLDER [accuracy] [speed] [training] [growth] [hmm] [engines]
//
// With the argument check it needs only Go, and holds our accuracy to what that page says.
package main

import (
	"embed"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed peers
var peerScripts embed.FS

// A bench knows where everything is. Any fault ends the run, since a table with a
// hole in it would mislead.
type bench struct {
	corpora, peers, scratch string
	hmmtag, python          string

	checking bool               // so no peer runs
	figures  map[string]float64 // our scores so far, by name
}

func main() {
	log.SetFlags(0)
	b := bench{figures: map[string]float64{}}
	flag.StringVar(&b.corpora, "corpora", "", "the `folder` of corpora that docs/performance.md describes")
	flag.StringVar(&b.peers, "peers", filepath.Join(must(os.UserCacheDir()), "hmmtag-peers"), "the `folder` to install the peers in")
	flag.Parse()
	if b.corpora == "" {
		log.Fatal("usage: go run -C bench . -corpora FOLDER [check | accuracy speed training growth hmm engines]")
	}
	b.corpora, b.scratch = must(filepath.Abs(b.corpora)), must(os.MkdirTemp("", "hmmtag-bench-"))
	defer os.RemoveAll(b.scratch)
	b.hmmtag, b.checking = b.temp("hmmtag"), flag.Arg(0) == "check"
	run("env", "CGO_ENABLED=0", "go", "build", "-C", "..", "-o", b.hmmtag, "./cmd/hmmtag")
	if b.checking {
		b.check()
		return
	}
	b.install()
	for _, part := range []struct {
		name string
		run  func()
	}{{"accuracy", b.accuracy}, {"speed", b.speed}, {"training", b.training}, {"growth", b.growth}, {"hmm", b.hmm}, {"engines", b.engines}} {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), part.name) {
			part.run()
		}
	}
}

func (b *bench) install() {
	if _, err := os.Stat(b.tool("spacy")); err != nil {
		run("micromamba", "create", "-y", "-p", filepath.Join(b.peers, "env"), "-c", "conda-forge",
			"python=3.12", "python-crfsuite=0.9.12", "hmmlearn=0.3.3", "spacy=3.8", "spacy-model-en_core_web_sm=3.8",
			"jieba", "pyspark", "openjdk=21", "parallel", "time")
	}
	if _, err := os.Stat(filepath.Join(b.peers, "node_modules")); err != nil {
		run("npm", "install", "--prefix", b.peers, "@node-rs/jieba@2.0.3")
	}
	for _, script := range must(peerScripts.ReadDir("peers")) {
		write(filepath.Join(b.peers, script.Name()), must(peerScripts.ReadFile("peers/"+script.Name())))
	}
	b.python = b.tool("python")
}

func (b *bench) tool(name string) string   { return filepath.Join(b.peers, "env", "bin", name) }
func (b *bench) script(name string) string { return filepath.Join(b.peers, name) }
func (b *bench) corpus(name string) string { return filepath.Join(b.corpora, name) }
func (b *bench) temp(name string) string   { return filepath.Join(b.scratch, name) }

func (b *bench) hmm() {
	heading("HMM library", "model", "operation", "ns an observation", "hmmlearn", "times as fast", "command over library", "two cores")
	for _, t := range must(hmmTimings(b.python, b.hmmtag, b.scratch)) {
		twoCores := ""
		if t.twoCores > 0 {
			twoCores = fmt.Sprintf("%.1f", t.ours/t.twoCores)
		}
		row("%s|%s|%.0f|%.0f|%.1f|%.1f|%s", t.model, t.operation, t.ours, t.peer, t.peer/t.ours, t.command/t.ours, twoCores)
	}
}

func heading(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
}

// row prints a line of a table, from a format with "|" between its cells.
func row(format string, args ...any) {
	fmt.Printf("| "+strings.ReplaceAll(format, "|", " | ")+" |\n", args...)
}
