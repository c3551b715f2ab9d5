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
	NoStems  bool   // guess unknown words without stems, which saves a little training time and size
	Order    int    // how many tags before a tag bear on it: 1, or by default 2
	Plain    bool   // leave out all that ties a tag to neighbouring words, as textbooks do

	// Lexicon is a word list, used as evidence. With no labelled corpus it
	// supplies the tags.
	Lexicon []Entry
	// Features names further columns of the corpus, as [corpus.Sentence.Layer] does, to use as
	// evidence. Tagging then needs them too: from the input, or from an earlier model of a chain.
	Features corpus.Columns
	// Vectors, if set, give priors to the words that the corpus has seldom or never.
	Vectors *Vectors
	// Inflections add a dictionary to the lemmas of the corpus.
	Inflections []Inflection
	// Update is a model to add to, whose options then apply.
	Update *Tagger

	// ModelLabelled is a large text that a slower, better model has labelled. It counts for
	// less than the corpus, and teaches nothing about tokenising.
	ModelLabelled corpus.Source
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
	// OnProgress is told how far learning from the vectors has come.
	OnProgress func(done, total int)
	// Workers is how many cores to use, by default all. It never changes the model.
	Workers int

	// Variants maps characters to those that they count as, such as traditional
	// Chinese to simplified.
	Variants map[rune]rune
	// Licence is stored in the model, with any credit that its data is due.
	Licence string
}

// Vectors is a Reader of word vectors, with its Name for errors. It has the text format of
// word2vec, GloVe and fastText, the commonest words first, and may be gzipped. Training reads it
// once, and keeps the first 100,000 words and any of the corpus. The model holds no vectors.
type Vectors = train.Vectors

// An Inflection says that a Form has a Lemma where it has a Tag, of any one column. With no
// Form, it says only that such a lemma exists.
type Inflection = train.Inflection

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
		ModelLabelled: o.ModelLabelled, Features: o.Features, Vectors: o.Vectors, Inflections: o.Inflections, OnProgress: o.OnProgress,
	}
	if o.Update != nil {
		inner.Update = o.Update.first()
	}
	return inner
}
