package tagger

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

var programWithOutput = regexp.MustCompile("(?s)```go\n(package main\n.*?)```\n\n```text\n(.*?)```")

func TestTheProgramsOfTheDocsPrintWhatTheyShow(t *testing.T) {
	programs := programWithOutput.FindAllSubmatch(must(os.ReadFile("../docs/library.md")), -1)
	if len(programs) == 0 {
		t.Fatal("found no programs")
	}
	for _, program := range programs {
		path := filepath.Join(t.TempDir(), "main.go")
		if err := os.WriteFile(path, program[1], 0o600); err != nil {
			t.Fatal(err)
		}
		output, err := exec.Command("go", "run", path).CombinedOutput()
		if err != nil || string(output) != string(program[2]) {
			t.Errorf("%s\nprints (%v)\n%s", program[1], err, output)
		}
	}
}
