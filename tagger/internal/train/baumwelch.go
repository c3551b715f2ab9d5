package train

import (
	"cmp"
	"errors"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// Re-estimation helps when labels are scarce and hurts when they are plenty
// (Merialdo 1994, Elworthy 1994). So the labelled counts always stay, and expected
// counts join them at a lower weight, for a few iterations.
const (
	fewIterations    = 3
	unlabelledWeight = 0.03
	// A long text weighs less for each token, so as not to drown the labels: as a
	// whole it counts for this many tokens, down to the least weight.
	textWeight  = 8000
	leastWeight = 0.003

	// leastPosterior keeps the tables of expected counts small.
	leastPosterior = 0.02

	// guessClasses is how many word classes are induced for the guesser.
	guessClasses = 40
)

// A schedule says how to run Baum-Welch.
type schedule struct {
	iterations int
	weight     float64       // of an unlabelled token
	floor      float64       // events less likely than this are not counted
	base       counts.Events // what the expected counts are added to
	labelled   corpus.Source // with gaps to fill, or nil
	labeller   *tagset.Labeller
	splitter   model.Splitter // one for all iterations, so that the words stay the same
}

// reestimate runs Baum-Welch from the current counts. It leaves them as the base
// plus the last expected counts, and returns those.
func (t *trainer) reestimate(s schedule) (expected counts.Events, err error) {
	iterations := cmp.Or(t.options.Iterations, s.iterations)
	t.learnt.Meta.BaumWelch.Iterations = iterations
	for iteration := 1; iteration <= iterations; iteration++ {
		total, err := t.expect(s, t.options.Unlabelled)
		if err != nil {
			return expected, err
		}
		expected = total.events
		t.learnt.Counts.Events = expected.Clone() // there are more of these, and cloning is quicker than merging
		t.learnt.Counts.Merge(s.base)
		if t.options.OnIteration != nil {
			t.options.OnIteration(iteration, total.logLikelihood/float64(max(1, total.tokens)))
		}
	}
	return expected, nil
}

// countPartial adds the labels of the source just counted that give only part of a state, which
// would otherwise be lost. Tokens with no label add nothing.
func (t *trainer) countPartial(c *counter, source corpus.Source) error {
	if c.partial == 0 {
		return nil
	}
	total, err := t.expect(schedule{floor: leastPosterior, labelled: source, labeller: c.labeller}, nil)
	if err == nil {
		t.learnt.Counts.Merge(total.events)
	}
	return err
}

// reestimateChecked returns the counts to add to those of the labels, and reports
// whether they lose significantly on the labels of check. A small check is too noisy to
// choose among iterations, so it only has this veto.
func (t *trainer) reestimateChecked(c *counter, training, check corpus.Source) (expected counts.Events, err error) {
	first, report := t.compile(), new(model.BaumWelch)
	t.learnt.Meta.BaumWelch = report
	s := schedule{iterations: fewIterations, floor: leastPosterior, base: t.learnt.Counts.Events, splitter: first.Splitter(nil)}
	if c.gaps+c.partial > 0 {
		s.labelled, s.labeller = training, c.labeller
	}
	before, err := t.check(first, check, c.labeller)
	if err != nil {
		return expected, err
	}
	if t.options.Dev != nil && before.accuracy() == 0 {
		return expected, errors.New("not one label of the development corpus is predicted; are its tags those of the training corpus?")
	}
	if t.options.Unlabelled != nil {
		if !first.Meta.Task.Segments() && first.Meta.Unit == "" {
			if err := t.findAbbreviations(); err != nil {
				return expected, err
			}
			s.splitter = model.RuleSplitter(t.learnt.TokenizerRules())
		}
		if _, err := t.readUnlabelled(s.splitter, guessClasses); err != nil {
			return expected, err
		}
	}
	s.weight = max(leastWeight, min(unlabelledWeight, textWeight/float64(max(1, report.Tokens))))
	expected, err = t.reestimate(s)
	if err != nil {
		return expected, err
	}
	if len(before.right) > 0 {
		after, err := t.check(t.compile(), check, c.labeller)
		if err != nil {
			return expected, err
		}
		report.HeldOut, report.Before, report.After = before.total, before.accuracy(), after.accuracy()
		report.Rejected = significantLoss(before.right, after.right)
	}
	t.learnt.Counts.Events = s.base
	return expected, nil
}
