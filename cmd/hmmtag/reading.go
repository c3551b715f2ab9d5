package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A reading says how an input was read.
type reading struct {
	format      corpus.Format
	description string
	omitted     fmt.Stringer
}

// describe says how the files were read, and what was left out of them.
func (all inputs) describe() string {
	var parts, omissions []string
	for _, in := range all {
		r := in.reading.Load()
		if r == nil {
			continue
		}
		if len(all) <= 3 {
			parts = append(parts, in.name+" as "+r.description)
		} else if !slices.Contains(parts, r.description) {
			parts = append(parts, r.description)
		}
		if omitted := r.omitted.String(); omitted != "" {
			omissions = append(omissions, fmt.Sprintf(".\nLeft out of %s: %s", in.name, omitted))
		}
	}
	files := strings.Join(parts, ", ")
	if len(all) > 3 || len(parts) == 0 {
		files = fmt.Sprintf("%d files as %s", len(all), files)
	}
	return files + strings.Join(omissions, "")
}

// noteReadings tells the user of the files that lost something, and of those whose layout had
// to be worked out, or whose format is one of the surprising ones. A pipe is not worth a note for that.
func (all inputs) noteReadings(surprising ...corpus.Format) {
	var notable inputs
	for _, in := range all {
		r := in.reading.Load()
		if r == nil {
			continue
		}
		unnamed := slices.Contains(surprising, r.format) && corpus.FormatOf(in.name) != r.format
		if r.omitted.String() != "" || !in.stdin && (unnamed || r.description != string(r.format)) {
			notable = append(notable, in)
		}
	}
	if notable != nil {
		notef("Read %s.", notable.describe())
	}
}
