package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A destination is one output for all inputs, or a folder with one for each.
type destination struct {
	folder  bool
	paths   map[*input]string
	made    string // the folder that was last made
	current *output
}

// newDestination checks every path before anything is written.
func newDestination(path string, to corpus.Format, files, protected inputs) (d *destination, err error) {
	info, err := os.Stat(path)
	d = &destination{folder: err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1])}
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
	for _, in := range files {
		name := filepath.Join(path, outputName(in.relative, to))
		if other := owners[name]; other != nil {
			return nil, usagef("%s and %s would both be written to %s; name their common folder instead", other.name, in.name, name)
		}
		if old, err := os.Stat(name); err == nil {
			if err := bySize[old.Size()].refuseAsOutput(name); err != nil {
				return nil, err
			}
		}
		d.paths[in], owners[name] = name, in
	}
	return d, nil
}

var extensions = map[corpus.Format]string{corpus.CoNLLU: ".conllu", corpus.JSONL: ".jsonl", corpus.Tabular: ".tsv", corpus.Slash: ".txt", corpus.Tokens: ".txt"}

// outputName keeps an input's name, with an extension that suits the output.
func outputName(name string, to corpus.Format) string {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	old := filepath.Ext(name)
	if to == "" && strings.EqualFold(old, ".csv") {
		to = corpus.CSV.Output()
	}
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
		if d.current, err = createOutput(d.paths[in], nil); err != nil {
			return err
		}
	}
	if len(data) > 0 {
		_, err = d.current.Write(data)
	}
	return err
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
