package tagger

import (
	"cmp"
	"errors"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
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
	labeller   *labeller
}

// reestimate runs Baum-Welch from the current counts. It leaves them as the base
// plus the last expected counts, and returns those.
func (t *trainer) reestimate(s schedule, splitter *Tagger) (expected counts.Events, err error) {
	t.meta.BaumWelch.Iterations = cmp.Or(t.Iterations, s.iterations)
	for iteration := 1; iteration <= t.meta.BaumWelch.Iterations; iteration++ {
		p := t.newPass(splitter, s.weight, s.floor)
		total := &expectation{events: counts.NewEvents()}
		if s.labelled != nil {
			err = p.run(total, s.labelled, s.labeller)
		}
		if err == nil && t.Unlabelled != nil {
			err = p.run(total, t.Unlabelled, nil)
		}
		if err != nil {
			return expected, err
		}
		expected = total.events
		t.counts.Events = expected.Clone() // there are more of these, and cloning is quicker than merging
		t.counts.Merge(s.base)
		if t.OnIteration != nil {
			t.OnIteration(iteration, total.logLikelihood/float64(max(1, total.tokens)))
		}
	}
	return expected, nil
}

func (t *trainer) newPass(splitter *Tagger, weight, floor float64) *pass {
	model := t.compile(t.smoothing, t.Workers)
	model.meta.Columns = model.meta.Learnt
	model.view, _ = model.newView(t.meta.Learnt) // it has just been given these columns
	return &pass{t, model, splitter, weight, floor}
}

// countPartial adds the labels of the source just counted that give only part of a state, which
// would otherwise be lost. Tokens with no label add nothing.
func (t *trainer) countPartial(source corpus.Source, l *labeller) error {
	if t.partial == 0 {
		return nil
	}
	total := &expectation{events: counts.NewEvents()}
	err := t.newPass(nil, 0, leastPosterior).run(total, source, l)
	t.counts.Merge(total.events)
	return err
}

// reestimateChecked returns the counts to add to those of the labels, and reports
// whether they lose significantly on the labels of check. A small check is too noisy to
// choose among iterations, so it only has this veto.
func (t *trainer) reestimateChecked(c *counter, training, check corpus.Source) (counts.Events, error) {
	none, labelled := counts.NewEvents(), t.counts.Events
	first := t.compile(t.smoothing, t.Workers)
	first.rules = t.tokenizerRules()
	report := new(BaumWelch)
	t.meta.BaumWelch = report
	s := schedule{iterations: fewIterations, weight: unlabelledWeight, floor: leastPosterior, base: labelled}
	if t.gaps+t.partial > 0 {
		s.labelled, s.labeller = training, &c.labeller
	}
	before, err := t.check(first, check, &c.labeller)
	if err != nil {
		return none, err
	}
	if t.Dev != nil && before.accuracy() == 0 {
		return none, errors.New("not one label of the development corpus is predicted; are its tags those of the training corpus?")
	}
	if t.Unlabelled != nil {
		if _, err := t.readUnlabelled(first, guessClasses); err != nil {
			return none, err
		}
	}
	s.weight = max(leastWeight, min(s.weight, textWeight/float64(max(1, report.Tokens))))
	expected, err := t.reestimate(s, first)
	if err != nil {
		return none, err
	}
	after := before
	if len(before.right) > 0 {
		if after, err = t.check(t.compile(t.smoothing, t.Workers), check, &c.labeller); err != nil {
			return none, err
		}
		report.HeldOut, report.Before, report.After = before.total, before.accuracy(), after.accuracy()
	}
	t.counts.Events = labelled
	report.Rejected = significantLoss(before.right, after.right)
	return expected, nil
}
