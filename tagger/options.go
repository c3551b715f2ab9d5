package tagger

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A Task is what a model does.
type Task string

const (
	Tag           Task = "tag"         // tag words, with parts of speech or span labels
	Segment       Task = "segment"     // find the words of text without spaces
	SegmentAndTag Task = "segment+tag" // both, one after the other
)

// Limits on training.
const (
	MaxTags    = 10000     // distinct labels, with all their columns
	MaxEntries = 3_000_000 // of word lists
	MaxStates  = 250       // classes to induce
)

// Options say how to train. The zero value trains the most accurate tagger.
type Options struct {
	Task     Task   // Tag by default
	Language string // a name or ISO code; it turns on a stemmer where one exists
	NoStems  bool   // leave the stemmer off all the same, which tags unknown words faster
	Order    int    // how many tags before a tag bear on it: 1, or by default 2
	Plain    bool   // leave out all that ties a tag to neighbouring words, as textbooks do

	// Lexicon is a word list, used as evidence. With no labelled corpus it
	// supplies the tags.
	Lexicon []Entry
	// Update is a model to add to, whose options then apply.
	Update *Tagger

	// Unlabelled is text, raw or tokenised, to learn from by Baum-Welch.
	Unlabelled corpus.Source
	// Dev holds labels that check Baum-Welch. By default a tenth of the labelled
	// corpus does so, and goes back in afterwards.
	Dev corpus.Source
	// States, with no labels at all, is the number of word classes to induce.
	States int
	// Iterations of Baum-Welch; by default as many as suit the data.
	Iterations int
	// OnIteration is told the log-likelihood of each iteration, for each token.
	// For words it is relative to a model of their frequencies alone.
	OnIteration func(iteration int, logLikelihood float64)
	// Workers is how many cores to use, by default all. It never changes the model.
	Workers int

	// Variants maps characters to those that they count as, such as traditional
	// Chinese to simplified.
	Variants map[rune]rune
	// Licence is stored in the model, with any credit that its data is due.
	Licence string
}

// ErrOptions is wrapped by the errors for options that are wrong or contradict each other.
var ErrOptions = errors.New("cannot train")

// Check looks for contradictions, given whether there is a labelled corpus. It
// reads no data, and Train starts with it.
func (o *Options) Check(labelled bool) error {
	var old metadata
	if o.Update != nil {
		old = o.Update.meta
	}
	task, updating := cmp.Or(o.Task, old.Task, Tag), o.Update != nil
	for _, rule := range []struct {
		broken bool
		fault  string
	}{
		{task != Tag && task != Segment && task != SegmentAndTag, fmt.Sprintf("unknown task %q; expected tag, segment or segment+tag", task)},
		{o.Order < 0 || o.Order > 2, "the order is 1 or 2"},
		{o.Iterations < 0, "the number of iterations is negative"},
		{o.States < 0 || o.States == 1 || o.States > MaxStates, fmt.Sprintf("the number of states is from 2 to %d", MaxStates)},
		{o.States > 0 && o.Unlabelled == nil, "--states needs --unlabeled text"},
		{o.States > 0 && (labelled || o.Lexicon != nil || updating || o.Dev != nil), "--states finds classes in text alone, and takes no labelled corpus, --lexicon, --dev or --update"},
		{o.States > 0 && o.Order == 2, "--states makes a first-order model"},
		{!labelled && o.Unlabelled == nil && !(updating && o.Lexicon != nil), "there is no labelled corpus and no --unlabeled text"},
		{!labelled && !updating && o.States == 0 && o.Lexicon == nil, "--unlabeled text needs a labelled corpus, a --lexicon with tags, or --states"},
		{!labelled && !updating && task != Tag, "a segmenter needs a segmented corpus"},
		{!labelled && !updating && o.Dev != nil, "--dev needs a labelled corpus to compare with"},
		{task == Segment && (o.Order != 0 || o.Plain), "--order and --plain are for taggers, not for --task segment"},
		{updating && task != old.Task, fmt.Sprintf("the model to update has the task %s", old.Task)},
		{updating && (cmp.Or(o.Order, old.Order) != old.Order || o.Plain && !old.Plain || o.Variants != nil), "a model to update keeps its own --order, --plain and character variants"},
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
