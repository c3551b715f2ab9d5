package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/corpus"
)

// A destination is one output for all inputs, or a folder with one for each.
type destination struct {
	path      string
	folder    bool
	paths     map[*input]string
	made      string // the folder that was last made
	current   *output
	sentences int // that have been numbered in it
}

// newDestination checks every path before anything is written.
func newDestination(path string, to corpus.Format, files, protected inputs) (d *destination, err error) {
	info, err := os.Stat(path)
	d = &destination{path: path, folder: err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1])}
	if !d.folder {
		d.current, err = createOutput(path, protected)
		return d, err
	}
	bySize := map[int64]inputs{} // so that many files are not each compared with all
	for _, in := range protected {
		if in.info != nil {
			bySize[in.info.Size()] = append(bySize[in.info.Size()], in)
		}
	}
	d.paths = make(map[*input]string, len(files))
	owners := make(map[string]*input, len(files))
	folded := make(map[string]*input, len(files))
	foldsCase := sync.OnceValue(func() bool { return ignoresCase(path) })
	for _, in := range files {
		name := filepath.Join(path, outputName(in.relative, to))
		if other := owners[name]; other != nil {
			return nil, usagef("%s and %s would both be written to %s; name their common folder instead", other.name, in.name, name)
		}
		key := strings.ToLower(norm.NFC.String(name))
		if other := folded[key]; other != nil && foldsCase() {
			return nil, usagef("%s and %s would both be written to %s, as that folder ignores letter case; rename one", other.name, in.name, name)
		}
		folded[key] = in
		if old, err := os.Stat(name); err == nil {
			if err := bySize[old.Size()].refuseAsOutput(name); err != nil {
				return nil, err
			}
		}
		d.paths[in], owners[name] = name, in
	}
	return d, nil
}

// ignoresCase reports whether a folder, or the one that it will be made in, takes a and A for one name.
func ignoresCase(folder string) bool {
	probe, err := os.CreateTemp(folder, ".hmmtag-*.tmp")
	if parent := filepath.Dir(filepath.Clean(folder)); err != nil {
		return parent != folder && ignoresCase(parent)
	}
	defer os.Remove(probe.Name())
	probe.Close()
	_, err = os.Stat(filepath.Join(folder, strings.ToUpper(filepath.Base(probe.Name()))))
	return err == nil
}

var extensions = map[corpus.Format]string{
	corpus.CoNLLU: ".conllu", corpus.JSONL: ".jsonl", corpus.CSV: ".csv", corpus.Tabular: ".tsv",
	corpus.Spans: ".tsv", corpus.Slash: ".txt", corpus.Tokens: ".txt",
}

// separatorByExtension returns what a file's name promises between cells, or 0.
func separatorByExtension(name string) byte {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".csv":
		return ','
	case ".tsv":
		return '\t'
	}
	return 0
}

// pathOf returns where an input's output goes.
func (d *destination) pathOf(in *input) string { return cmp.Or(d.paths[in], d.path) }

// outputName keeps an input's name, with an extension that suits the output.
func outputName(name string, to corpus.Format) string {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	old := filepath.Ext(name)
	if extension := extensions[to]; to != "" && !strings.EqualFold(old, extension) {
		return strings.TrimSuffix(name, old) + extension
	}
	return name
}

func (d *destination) write(in *input, data []byte) (err error) {
	if d.current == nil {
		if folder := filepath.Dir(d.paths[in]); folder != d.made {
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return fmt.Errorf("cannot make the output folder: %w", err)
			}
			d.made = folder
		}
		d.current, err = createOutput(d.paths[in], nil)
		if err != nil {
			return err
		}
	}
	if len(data) > 0 {
		_, err = d.current.Write(data)
	}
	return err
}

// appendNumbered copies CoNLL-U that was made from another format, with an ID for each sentence.
// Only here, where all blocks pass in order, can they be counted.
func (d *destination) appendNumbered(dst, data []byte) []byte {
	if d.current == nil {
		d.sentences = 0
	}
	comment, copied := []byte("# text = "), 0
	for at := 0; ; at += len(comment) {
		found := bytes.Index(data[at:], comment)
		if found < 0 {
			return append(dst, data[copied:]...)
		}
		at += found
		if at == 0 || data[at-1] == '\n' {
			d.sentences++
			dst = append(append(dst, data[copied:at]...), "# sent_id = "...)
			dst = append(strconv.AppendInt(dst, int64(d.sentences), 10), '\n')
			copied = at
		}
	}
}

// dropInput gives up the file of one input in a folder.
func (d *destination) dropInput() {
	if d.current != nil {
		d.current.discard()
		d.current = nil
	}
}

// endInput completes the file of one input in a folder, even an empty one.
func (d *destination) endInput(in *input) error {
	if err := d.write(in, nil); err != nil {
		return err
	}
	return d.end()
}

func (d *destination) end() error {
	if d.current == nil {
		return nil
	}
	defer func() { d.current = nil }()
	return d.current.commit()
}
