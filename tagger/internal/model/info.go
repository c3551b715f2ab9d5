package model

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A Task is what a model does.
type Task string

// The tasks, which package tagger explains.
const (
	Tag           Task = "tag"
	Segment       Task = "segment"
	SegmentAndTag Task = "segment+tag"
)

// Tags reports whether the task includes tagging.
func (t Task) Tags() bool { return t != Segment }

// Segments reports whether the task includes finding words.
func (t Task) Segments() bool { return t != Tag }

// Info describes a model and how it was trained.
type Info struct {
	Task      Task           `json:"task"`
	Language  string         `json:"language,omitempty"`
	Stemmed   bool           `json:"stemmed,omitempty"` // the guesser uses the language's stemmer
	Scripts   []string       `json:"scripts,omitempty"` // of the training words
	Columns   corpus.Columns `json:"columns,omitempty"`
	TagCounts []int          `json:"tag_counts,omitempty"` // how many tags each column has
	Scheme    spans.Scheme   `json:"scheme,omitempty"`     // empty unless the tags are span labels
	Order     int            `json:"order"`
	Plain     bool           `json:"plain,omitempty"`
	Induced   bool           `json:"induced,omitempty"`  // the tags are classes found in plain text
	Unit      Unit           `json:"unit,omitempty"`     // of the tokens, if they are characters
	Lemmas    bool           `json:"lemmas,omitempty"`   // the model lemmatises
	Features  []Feature      `json:"features,omitempty"` // the columns that it needs beside the words

	Sentences     int `json:"sentences"`
	Tokens        int `json:"tokens"`
	ModelLabelled int `json:"model_labelled,omitempty"` // further tokens, whose labels are another model's
	Words         int `json:"words"`                    // distinct ones
	Hidden        int `json:"hidden,omitempty"`         // tokens that lacked all or part of their label
	Repaired      int `json:"repaired,omitempty"`       // span labels that did not follow the scheme
	Entries       int `json:"entries,omitempty"`        // of word lists
	Primed        int `json:"primed,omitempty"`         // spellings that have priors from word vectors

	BaumWelch *BaumWelch `json:"baum_welch,omitempty"` // nil if the model is from counts alone

	Licence string `json:"licence,omitempty"`
	Format  int    `json:"format_version"`
}

// A Feature is a column of the input that a model uses as evidence.
type Feature struct {
	Name   string `json:"name"`
	Values int    `json:"values"` // the different ones in training
}

// BaumWelch reports a re-estimation.
type BaumWelch struct {
	Tokens     int `json:"tokens"` // of unlabelled text
	Iterations int `json:"iterations"`
	// HeldOut labels checked it, of which the shares Before and After were right.
	HeldOut int     `json:"held_out,omitempty"`
	Before  float64 `json:"before,omitempty"`
	After   float64 `json:"after,omitempty"`
	// Rejected says that the loss was significant, so the model keeps to the counts.
	Rejected bool `json:"rejected,omitempty"`
}

// Metadata is stored as JSON. Released models hold it, so it can only be added to.
type Metadata struct {
	Info
	Learnt corpus.Columns `json:"learnt,omitempty"` // the columns of a state's label
	// Misfits counts the span labels that differ from each of spans.Schemes.
	Misfits []int              `json:"misfits,omitempty"`
	Trust   map[string]float64 `json:"trust,omitempty"` // by type, in the names of the gazetteer
	Tables  int                `json:"tables"`          // see tableLayout
}

// Weight returns how many times a token of the corpus counts. Model-labelled ones count once.
func (m *Metadata) Weight() float64 {
	switch {
	case m.ModelLabelled == 0:
		return 1
	case m.Scheme != "": // most names are seen once, and more would make too much of that
		return 2
	}
	return 16
}

func (m *Metadata) valid() bool {
	return slices.Contains([]Task{Tag, Segment, SegmentAndTag}, m.Task) && (m.Order == 1 || m.Order == 2) &&
		(m.Scheme == "" || slices.Contains(spans.Schemes[:], m.Scheme)) && len(m.Misfits) <= len(spans.Schemes) &&
		len(m.TagCounts) == len(m.Columns) && (len(m.Columns) > 0 && len(m.Learnt) > 0) == m.Task.Tags()
}

// Clone returns a copy that shares no memory.
func (i Info) Clone() Info {
	i.Columns = slices.Clone(i.Columns)
	i.Scripts = slices.Clone(i.Scripts)
	i.TagCounts = slices.Clone(i.TagCounts)
	i.Features = slices.Clone(i.Features)
	if i.BaumWelch != nil {
		report := *i.BaumWelch
		i.BaumWelch = &report
	}
	return i
}
