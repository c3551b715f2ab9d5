package train

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/feature"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
)

// Limits on training, which package tagger explains.
const (
	MaxTags    = 10000
	MaxEntries = 3_000_000
	MaxClasses = 250
)

// Options are those of package tagger, which explains them.
type Options struct {
	Task               model.Task
	Language, Licence  string
	NoStems, Plain     bool
	Order              int
	Features           corpus.Columns
	Lexicon            []lexicon.Entry
	Inflections        []Inflection
	Vectors            *Vectors
	OnProgress         func(done, total int)
	Update             *model.Model
	ModelLabelled      corpus.Source
	Unlabelled, Dev    corpus.Source
	States, Iterations int
	OnIteration        func(iteration int, logLikelihood float64)
	Workers            int
	Variants           map[rune]rune
}

// Package tagger exports these errors.
var (
	ErrOptions  = errors.New("cannot train")
	ErrNoLabels = errors.New("the corpus has no tags")
	ErrRawText  = errors.New("found raw text")
	ErrOneShot  = errors.New("the source gave other sentences when it was read again, and training reads it several times")
	ErrFeature  = errors.New("a feature is missing")
	ErrManyTags = fmt.Errorf("found more than the limit of %d different tags", MaxTags)
)

// Check looks for contradictions, given whether there is a labelled corpus. It
// reads no data, and Train starts with it.
func (o *Options) Check(labelled bool) error {
	var old model.Metadata
	if o.Update != nil {
		old = o.Update.Meta
	}
	task, updating := cmp.Or(o.Task, old.Task, model.Tag), o.Update != nil
	for _, rule := range []struct {
		broken bool
		fault  string
	}{
		{task != model.Tag && task != model.Segment && task != model.SegmentAndTag, fmt.Sprintf("unknown task %q; expected tag, segment or segment+tag", task)},
		{o.Order < 0 || o.Order > 2, "the order is 1 or 2"},
		{o.Iterations < 0, "the number of iterations is negative"},
		{o.States < 0 || o.States == 1 || o.States > MaxClasses, fmt.Sprintf("the number of states is from 2 to %d", MaxClasses)},
		{o.States > 0 && o.Unlabelled == nil, "Options.States needs Options.Unlabelled text"},
		{o.States > 0 && (labelled || o.Lexicon != nil || updating || o.Dev != nil), "Options.States finds classes in text alone, and takes no labelled corpus, Options.Lexicon, Options.Dev or Options.Update"},
		{o.States > 0 && o.Order == 2, "Options.States makes a first-order model"},
		{!labelled && o.Unlabelled == nil && !(updating && (o.Lexicon != nil || o.Vectors != nil)), "there is no labelled corpus and no Options.Unlabelled text"},
		{!labelled && !updating && o.States == 0 && o.Lexicon == nil, "Options.Unlabelled text needs a labelled corpus, Options.Lexicon with tags, or Options.States"},
		{!labelled && !updating && task != model.Tag, "a segmenter needs a segmented corpus"},
		{!labelled && !updating && o.Dev != nil, "Options.Dev needs a labelled corpus to compare with"},
		{task == model.Segment && (o.Order != 0 || o.Plain), "Options.Order and Options.Plain are for taggers, not for the task segment"},
		{updating && task != old.Task, fmt.Sprintf("the model to update has the task %s", old.Task)},
		{updating && (cmp.Or(o.Order, old.Order) != old.Order || o.Plain && !old.Plain || o.Variants != nil), "a model to update keeps its own Options.Order, Options.Plain and character variants"},
		{len(o.Features) > feature.Most, fmt.Sprintf("the limit is %d features", feature.Most)},
		{o.Features != nil && (task != model.Tag || !labelled), "Options.Features needs a labelled corpus, and the task tag"},
		{updating && o.Features != nil && !slices.Equal(o.Features, featureNames(&old)), "a model to update keeps its own Options.Features"},
		{o.Vectors != nil && (!task.Tags() || o.States > 0), "Options.Vectors is for models that learn tags"},
		{o.ModelLabelled != nil && (!labelled || updating || task != model.Tag), "Options.ModelLabelled goes with a labelled corpus, for a new model with the task tag"},
		{updating && old.Induced && labelled, "the model to update has induced classes, not tags"},
	} {
		if rule.broken {
			return fmt.Errorf("%w: %s", ErrOptions, rule.fault)
		}
	}
	return nil
}

// languageCodes leads from the names and longer codes of the languages with
// stemmers to their two-letter codes.
var languageCodes = [...]string{
	"en english eng", "es spanish spa español", "fr french fra fre français", "hu hungarian hun magyar",
	"no norwegian nor nob nno norsk", "ru russian rus русский", "sv swedish swe svenska",
}

// languageCode tidies a language's name or code, such as "French" or "fr_CA".
func languageCode(language string) string {
	language, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(language)), "_", "-"), "-")
	for _, names := range languageCodes {
		if strings.Contains(names+" ", " "+language+" ") {
			return names[:2]
		}
	}
	return language
}

func featureNames(meta *model.Metadata) (names corpus.Columns) {
	for _, f := range meta.Features {
		names = append(names, f.Name)
	}
	return names
}

// Vectors is a file of word vectors, which package tagger explains.
type Vectors struct {
	Name   string
	Reader io.Reader
}

// An Inflection is a fact from a dictionary, which package tagger explains.
type Inflection struct{ Form, Tag, Lemma string }
