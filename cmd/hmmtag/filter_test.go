package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Outputs far larger than a job may hold, and a text far larger than a block, come out whole and in order.
func TestLargeOutputsKeepTheirOrder(t *testing.T) {
	model := filepath.Join(t.TempDir(), "m")
	run := func(stdin string, args ...string) []byte {
		command := exec.Command("hmmtag", args...)
		command.Stdin = strings.NewReader(stdin)
		output, err := command.Output()
		if err != nil {
			t.Fatal(args, err)
		}
		return output
	}
	run("", "train", "-o", model, "../../testdata/names.tsv")
	const n = 30000
	text := strings.Repeat("Maria Lopez lives in é. ", n)
	output := run(`{"text":"a"}`+"\n"+`{"id":7,"text":"`+text+`"}`+"\n"+`{"text":"z"}`, "tag", "-m", model, "--workers", "3")
	lines := bytes.Split(output, []byte("\n"))
	if len(output) < 2*maxOutput || len(lines) != 4 || !bytes.HasPrefix(lines[2], []byte(`{"text":"z"`)) {
		t.Fatalf("got %d lines in %d bytes", len(lines)-1, len(output))
	}
	var object struct {
		ID            int
		Text          string
		Tokens, Spans []struct {
			Form, Text string
			Start, End int
		}
	}
	if err := json.Unmarshal(lines[1], &object); err != nil || object.ID != 7 || object.Text != text || len(object.Tokens) < 5*n || len(object.Spans) < n {
		t.Fatalf("got %d tokens and %d spans: %v", len(object.Tokens), len(object.Spans), err)
	}
	for _, part := range slices.Concat(object.Tokens, object.Spans) {
		if text[part.Start:part.End] != part.Form+part.Text {
			t.Fatalf("%+v has wrong offsets", part)
		}
	}
}

func TestWildcardsAreExpanded(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"[a] 1.txt", "[a] 2.txt", "b.csv"} {
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := expandWildcards([]string{"[a]*.txt", "-", "*.none"}), []string{"[a] 1.txt", "[a] 2.txt", "-", "*.none"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesThatDifferInCaseCollideOnlyWhereCaseIsIgnored(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "probe"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	_, absent := os.Stat(filepath.Join(folder, "PROBE"))
	files := inputs{{name: "x/a.txt", relative: "a.txt"}, {name: "y/A.txt", relative: "A.txt"}}
	if _, err := newDestination(filepath.Join(folder, "new")+"/", "", files, nil); (err != nil) != (absent == nil) {
		t.Errorf("got %v, where PROBE gives %v", err, absent)
	}
}
