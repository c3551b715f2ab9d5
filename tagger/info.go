package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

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
	Induced   bool           `json:"induced,omitempty"` // the tags are classes found in plain text

	Sentences int `json:"sentences"`
	Tokens    int `json:"tokens"`
	Words     int `json:"words"`              // distinct ones
	Hidden    int `json:"hidden,omitempty"`   // tokens that lacked all or part of their label
	Repaired  int `json:"repaired,omitempty"` // span labels that did not follow the scheme
	Entries   int `json:"entries,omitempty"`  // of word lists

	BaumWelch *BaumWelch `json:"baum_welch,omitempty"` // nil if the model is from counts alone

	Licence string `json:"licence,omitempty"`
	Format  int    `json:"format_version"`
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

// metadata is stored as JSON. Released models hold it, so it can only be added to.
type metadata struct {
	Info
	Learnt corpus.Columns `json:"learnt,omitempty"` // the columns of a state's label
	// Misfits counts the span labels that differ from each of spans.Schemes.
	Misfits [len(spans.Schemes)]int `json:"misfits,omitzero"`
	Tables  int                     `json:"tables"` // see tableLayout
}

// Info describes the model.
func (t *Tagger) Info() Info {
	info := t.meta.Info
	info.Columns, info.Scripts, info.Format = slices.Clone(info.Columns), slices.Clone(info.Scripts), modelfile.Version
	info.TagCounts = slices.Clone(info.TagCounts)
	if info.BaumWelch != nil {
		info.BaumWelch = new(*info.BaumWelch)
	}
	return info
}
