// Package eval scores tags, spans and word boundaries against a gold corpus.
//
// [Evaluate] runs a model, [Compare] scores the output of any tool, and
// [CrossValidate] trains and scores on one corpus. Each returns a [Report],
// which writes itself as text, JSON or HTML. Spans are read as conlleval reads
// them, and words that differ from the gold ones are aligned as the Universal
// Dependencies scorer aligns them. Gold tokens without a tag are not scored.
//
// Every tally is a sum of integers, so a report depends neither on the number
// of workers nor on how the corpus is cut into blocks, and memory does not grow
// with the corpus.
package eval

import (
	"context"
	"errors"
	"iter"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger"
)

// Input says how much of the gold corpus a model is shown.
type Input uint8

const (
	Usual Input = iota // Lines for a model that segments, and otherwise Words
	Words              // the gold words
	Lines              // the text of each sentence
	Text               // running text, in paragraphs where CoNLL-U marks them
)

// Options say how to score. The zero value suits most uses. Calibration is
// measured if the tagger is set to give confidences.
type Options struct {
	// Input applies to a model, and Task to the output of another tool. Where that
	// segments, words are the headline and may be given as characters tagged B, M, E, S.
	Input Input
	Task  tagger.Task
	// Strict counts only the spans that are well formed in the gold scheme.
	Strict bool
	// ByColumn scores a tag of several columns by its first, and gives each
	// further column a row in Report.Alignment. By default all must be right.
	ByColumn bool
	// Detail gathers what only the HTML page shows: a baseline, examples and
	// counts for each word. Memory then follows the vocabulary.
	Detail bool
	// OnMistake is told each mistake, in the order of the corpus. For spans, those
	// are whole entities and not labels.
	OnMistake func(Mistake) error
	// Workers is how many cores to use, by default all.
	Workers int
}

var (
	// ErrEmpty is the error for a gold corpus without words.
	ErrEmpty = errors.New("found no sentences to score")
	// ErrUnlabelled is the error for a gold corpus without tags.
	ErrUnlabelled = errors.New("the gold tags are empty throughout")
	// ErrNoPrediction is the error for another tool's output without tags.
	ErrNoPrediction = errors.New("the predicted tags are empty throughout")
	// ErrForeignTags is wrapped by the error for gold tags from another tag set.
	ErrForeignTags = errors.New("most gold tags are not the model's")
)

// Evaluate scores a model on a gold corpus, which it reads once.
func Evaluate(ctx context.Context, t *tagger.Tagger, gold corpus.Source, o Options) (*Report, error) {
	if gold == nil {
		return nil, ErrEmpty
	}
	s, err := newScorer(t, o)
	if err != nil {
		return nil, err
	}
	total, err := s.tallySource(ctx, gold)
	if err != nil {
		return nil, err
	}
	return total.report()
}

// EvaluateBlocks is a faster [Evaluate], since its workers also do the parsing.
func EvaluateBlocks(ctx context.Context, t *tagger.Tagger, gold iter.Seq2[corpus.Block, error], o Options) (*Report, error) {
	if gold == nil {
		return nil, ErrEmpty
	}
	if o.Input == Text { // paragraphs run across blocks
		return Evaluate(ctx, t, corpus.Sentences(gold), o)
	}
	s, err := newScorer(t, o)
	if err != nil {
		return nil, err
	}
	total, err := tallyAll(ctx, s, gold, func(part *tally, block corpus.Block) error {
		for sentence, err := range block.Sentences() {
			if err == nil {
				err = part.predict(sentence)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return total.report()
}

// A scorer holds what all tallies of a run share.
type scorer struct {
	Options
	model        *tagger.Tagger // nil when scoring another tool's output
	shown        corpus.Columns // of its tags
	unspaced     bool           // the script has no spaces
	segments     bool           // finding words is the task
	tags         bool           // tags are predicted
	induced      bool           // they are classes, which need mapping to the gold tags
	commonestTag func(word string) string
}

func newScorer(t *tagger.Tagger, o Options) (s *scorer, err error) {
	info := t.Info()
	s = &scorer{Options: o, model: t, shown: t.Columns(), tags: info.Task != tagger.Segment, induced: info.Induced}
	s.unspaced = findsWords(info.Task)
	s.segments = s.unspaced && o.Input != Words
	switch {
	case o.Input == Usual && s.segments:
		s.Input = Lines
	case o.Input == Usual:
		s.Input = Words
	case o.Input == Words && !s.tags:
		return nil, tagger.ErrNoTags
	}
	if s.induced && o.OnMistake != nil {
		return nil, errors.New("cannot list the mistakes of a model whose classes were induced, since they are not the gold tags")
	}
	if o.Detail && s.tags && !s.induced {
		s.commonestTag, err = baselineOf(t)
	}
	return s, err
}

func findsWords(task tagger.Task) bool { return task == tagger.Segment || task == tagger.SegmentAndTag }

// batchWords is about how many words a worker takes at a time.
const batchWords = 8192

func countWords(sentences []*corpus.Sentence) (n int) {
	for _, s := range sentences {
		n += len(s.Tokens)
	}
	return n
}

func (s *scorer) tallySource(ctx context.Context, gold corpus.Source) (*tally, error) {
	batches := parallel.Batches(paragraphs(gold, s.Input == Text), batchWords, countWords)
	return tallyAll(ctx, s, batches, func(part *tally, batch [][]*corpus.Sentence) error {
		for _, paragraph := range batch {
			if err := part.predict(paragraph...); err != nil {
				return err
			}
		}
		return nil
	})
}

// tallyAll gives each job a tally of its own, and sums them in order.
func tallyAll[Job any](ctx context.Context, s *scorer, jobs iter.Seq2[Job, error], work func(*tally, Job) error) (*tally, error) {
	total := s.newTally()
	return total, parallel.Ordered(ctx, s.Workers, jobs, func(job Job) (*tally, error) {
		part := s.newTally()
		return part, work(part, job)
	}, func(part *tally) error {
		total.merge(part)
		for _, m := range part.mistakes {
			if err := s.OnMistake(m); err != nil {
				return err
			}
		}
		return nil
	})
}
