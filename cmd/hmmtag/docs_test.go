package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n\\$ (.*?)\n```")

// TestDocs runs the commands of each page in order, beside a copy of testdata. The
// lines that a page shows below a command must be in its output.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a POSIX shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	commands := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		folder := t.TempDir()
		if err == nil {
			err = os.CopyFS(filepath.Join(folder, "testdata"), os.DirFS("../../testdata"))
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
			for example := range strings.SplitSeq(block[1], "\n$ ") {
				line, shown, _ := strings.Cut(example, "\n")
				command := exec.Command("sh", "-c", line)
				command.Dir, command.Env = folder, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
				output, err := command.CombinedOutput()
				commands++
				if err != nil {
					t.Errorf("%s: %s: %v\n%s", page, line, err, output)
				}
				for want := range strings.SplitSeq(shown, "\n") {
					want = strings.Trim(want, " …")
					if want != "..." && !strings.Contains(string(output), want) {
						t.Errorf("%s: %s does not print %q, but\n%s", page, line, want, output)
					}
				}
			}
		}
	}
	if commands < 20 {
		t.Errorf("found only %d commands", commands)
	}
}
