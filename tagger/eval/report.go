package eval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// A Metric names a score, and is its key in JSON.
type Metric string

const (
	Accuracy        Metric = "accuracy"
	KnownAccuracy   Metric = "known_accuracy"
	UnknownAccuracy Metric = "unknown_accuracy"
	LemmaAccuracy   Metric = "lemma_accuracy" // over the gold words that have a lemma

	// Of spans if there are any, and otherwise of words.
	Precision Metric = "precision"
	Recall    Metric = "recall"
	F1        Metric = "f1"

	// Where the words had to be found.
	KnownRecall     Metric = "known_recall"
	UnknownRecall   Metric = "unknown_recall"
	TaggedPrecision Metric = "tagged_precision" // word and tag must both be right
	TaggedRecall    Metric = "tagged_recall"
	TaggedF1        Metric = "tagged_f1"

	// For induced classes.
	ManyToOne    Metric = "many_to_one"
	VMeasure     Metric = "v_measure"
	Homogeneity  Metric = "homogeneity"
	Completeness Metric = "completeness"
)

// An Interval holds the lower and upper bounds of a score, at 95% confidence.
type Interval [2]float64

// A Score is a fraction from 0 to 1.
type Score struct {
	Metric   Metric
	Value    float64
	Interval Interval
}

// A Report holds the results of an evaluation. What does not apply is empty.
type Report struct {
	Scores   []Score `json:"-"`
	Headline Metric  `json:"headline"` // the score that sums up the task

	Column     string `json:"column,omitempty"` // of the gold tags
	Sentences  int    `json:"sentences"`
	Tokens     int    `json:"tokens"`            // gold words
	Unlabelled int    `json:"unlabelled"`        // those without a tag
	Unknown    *int   `json:"unknown,omitempty"` // scored words that the model never saw; nil without a model

	SpanRules  string      `json:"span_rules,omitempty"` // "conlleval", or "strict" and the scheme
	Spans      []Row       `json:"spans,omitempty"`      // by type
	Alignment  []Row       `json:"alignment,omitempty"`  // Tokens, Sentences, Words, the columns of the tags, and Lemmas
	Tags       []Row       `json:"tags,omitempty"`       // over the words that are right
	Confusions []Confusion `json:"confusions,omitempty"` // the commonest first

	CalibrationError *float64 `json:"calibration_error,omitempty"`
	Calibration      []Bin    `json:"calibration,omitempty"`

	Folds []Spread `json:"folds,omitempty"`
	Notes []string `json:"notes,omitempty"` // what to know before quoting a score

	baseline []Score
	detail   *detail
	classes  map[string]string // the gold tag of each induced class
}

// A Row scores one tag, one type of span or one level of an alignment.
type Row struct {
	Name      string  `json:"name"`
	Gold      int     `json:"gold"`
	Predicted int     `json:"predicted"`
	Correct   int     `json:"correct"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`

	// In an alignment only.
	Interval        Interval `json:"f1_interval,omitzero"`
	AlignedAccuracy *float64 `json:"aligned_accuracy,omitempty"` // of tags, on the words that are right
}

// A Confusion counts the words that got one tag in place of another.
type Confusion struct {
	Gold      string `json:"gold"`
	Predicted string `json:"predicted"`
	Count     int    `json:"count"`
}

func (c Confusion) cell() cell { return cell{c.Gold, c.Predicted} }

// A Bin holds the tags whose confidence lies in a range.
type Bin struct {
	From       float64 `json:"from"`
	To         float64 `json:"to"`
	Tokens     int     `json:"tokens"`
	Confidence float64 `json:"confidence"` // the mean
	Accuracy   float64 `json:"accuracy"`
}

// A Spread is a score over the folds of a cross-validation in which it applied.
type Spread struct {
	Metric    Metric    `json:"metric"`
	Mean      float64   `json:"mean"`
	Deviation float64   `json:"standard_deviation"`
	Values    []float64 `json:"values"`
}

// Score returns one of the Scores, and whether it applies.
func (r *Report) Score(m Metric) (Score, bool) { return findScore(r.Scores, m) }

func findScore(scores []Score, m Metric) (Score, bool) {
	if i := slices.IndexFunc(scores, func(s Score) bool { return s.Metric == m }); i >= 0 {
		return scores[i], true
	}
	return Score{}, false
}

// MarshalJSON makes each score a member of the report, and gathers their bounds
// under "intervals".
func (r *Report) MarshalJSON() ([]byte, error) {
	type fields Report // without this method
	out, intervals := bytes.NewBufferString("{"), map[Metric]Interval{}
	for _, s := range r.Scores {
		fmt.Fprintf(out, "%q:%v,", s.Metric, s.Value)
		intervals[s.Metric] = s.Interval
	}
	scores := out.Len()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false) // the caller's encoder decides
	if err := encoder.Encode(struct {
		Intervals map[Metric]Interval `json:"intervals"`
		*fields
	}{intervals, (*fields)(r)}); err != nil {
		return nil, err
	}
	return slices.Delete(out.Bytes(), scores, scores+1), nil // the second opening brace
}
