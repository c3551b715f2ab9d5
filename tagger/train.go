package tagger

import (
	"context"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/train"
)

// A Task is what a model does.
type Task = model.Task

const (
	Tag           = model.Tag           // tag words, with parts of speech or span labels
	Segment       = model.Segment       // find the words of text without spaces
	SegmentAndTag = model.SegmentAndTag // both, one after the other
)

// Limits on training.
const (
	MaxTags    = train.MaxTags    // distinct labels, with all their columns
	MaxEntries = train.MaxEntries // of word lists
	MaxStates  = train.MaxClasses // classes to induce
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

// Train learns a model from a labelled corpus, which may be nil if the options
// give other data. Sources are read several times, and memory follows their
// vocabulary, not their length. The same data and options give the same bytes.
func Train(ctx context.Context, labelled corpus.Source, o Options) (*Tagger, error) {
	if err := o.Check(labelled != nil); err != nil {
		return nil, err
	}
	return taggerOf(train.Train(ctx, labelled, o.inner()))
}

// Check looks for contradictions, given whether there is a labelled corpus. It
// reads no data, and Train starts with it.
func (o *Options) Check(labelled bool) error {
	if o.Update != nil && len(o.Update.links) > 1 {
		return ErrChain
	}
	inner := o.inner()
	return inner.Check(labelled)
}

func (o *Options) inner() train.Options {
	inner := train.Options{
		Task: o.Task, Language: o.Language, NoStems: o.NoStems, Order: o.Order, Plain: o.Plain, Lexicon: o.Lexicon,
		Unlabelled: o.Unlabelled, Dev: o.Dev, States: o.States, Iterations: o.Iterations, OnIteration: o.OnIteration,
		Workers: o.Workers, Variants: o.Variants, Licence: o.Licence,
	}
	if o.Update != nil {
		inner.Update = o.Update.first()
	}
	return inner
}
