package eval

import (
	"context"
	"fmt"
	"math"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// CrossValidate cuts a corpus into k runs of sentences, and scores each with the
// model that train makes of the rest. Runs keep a document's sentences together,
// where dealing them out would let training see its names. The report pools all
// folds, and its Folds give the spread.
func CrossValidate(ctx context.Context, gold corpus.Source, k int, train func(rest corpus.Source) (*tagger.Tagger, error), o Options) (*Report, error) {
	if gold == nil {
		return nil, ErrEmpty
	}
	n := 0
	for _, err := range gold {
		if err != nil {
			return nil, err
		}
		n++
	}
	if k < 2 || k > n {
		return nil, fmt.Errorf("cannot make %d folds of %d sentences", k, n)
	}
	var total *tally
	values := map[Metric][]float64{}
	for fold := range k {
		inFold := func(i int) bool { return fold*n/k <= i && i < (fold+1)*n/k }
		t, err := train(subset(gold, func(i int) bool { return !inFold(i) }))
		if err != nil {
			return nil, err
		}
		s, err := newScorer(t, o)
		if err != nil {
			return nil, err
		}
		part, err := s.tallySource(ctx, subset(gold, inFold))
		if err != nil {
			return nil, err
		}
		for _, score := range part.summary().Scores {
			values[score.Metric] = append(values[score.Metric], score.Value)
		}
		if total == nil {
			total = s.newTally()
		}
		total.merge(part)
	}
	r := total.summary()
	for _, score := range r.Scores {
		if of := values[score.Metric]; len(of) > 1 {
			mean, deviation := meanAndDeviation(of)
			r.Folds = append(r.Folds, Spread{score.Metric, mean, deviation, of})
		}
	}
	if len(r.Scores) == 0 {
		return nil, ErrUnlabelled
	}
	return r, nil
}

func subset(source corpus.Source, keep func(index int) bool) corpus.Source {
	return func(yield func(*corpus.Sentence, error) bool) {
		i := 0
		for s, err := range source {
			if (err != nil || keep(i)) && !yield(s, err) {
				return
			}
			i++
		}
	}
}

// meanAndDeviation returns the mean and the sample standard deviation.
func meanAndDeviation(values []float64) (mean, deviation float64) {
	n := float64(len(values))
	for _, v := range values {
		mean += v
	}
	mean /= n
	for _, v := range values {
		deviation += (v - mean) * (v - mean)
	}
	return mean, math.Sqrt(deviation / (n - 1))
}
