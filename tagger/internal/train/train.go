// Package train learns a model. It surveys a corpus, counts its labels, and fills in by
// Baum-Welch what the labels leave out.
package train

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// A trainer carries one training from the options to the model.
type trainer struct {
	ctx       context.Context
	options   Options
	smoothing words.Smoothing
	learnt    *model.Knowledge // so far
}

// Train learns a model from a labelled corpus, which may be nil if the options give other data.
// The options have passed their Check.
func Train(ctx context.Context, labelled corpus.Source, o Options) (*model.Model, error) {
	labelled, o.Unlabelled, o.Dev = repeatable(labelled), repeatable(o.Unlabelled), repeatable(o.Dev)
	if err := cmp.Or(checkNotEmpty(o.Unlabelled, "the unlabelled text"), checkNotEmpty(o.Dev, "the development corpus")); err != nil {
		return nil, err
	}
	t := &trainer{ctx: ctx, options: o, smoothing: words.Tuned}
	err := t.begin()
	switch {
	case err != nil:
	case o.States > 0:
		err = t.induce()
	case labelled == nil && o.Update == nil:
		err = t.learnFromLexicon()
	default:
		err = t.learnFromLabels(labelled)
	}
	if err != nil {
		return nil, err
	}
	if o.Vectors != nil {
		if err := t.learnPriors(); err != nil {
			return nil, err
		}
	}
	t.addInflections()
	t.learnt.Meta.Learnt = t.learnt.Tagset().Named()
	return t.learnt.Finish(o.Workers)
}

// begin sets up the knowledge that training adds to.
func (t *trainer) begin() (err error) {
	o := &t.options
	if o.Update != nil {
		t.learnt, err = o.Update.Knowledge()
		if err != nil {
			return err
		}
	} else {
		t.learnt = &model.Knowledge{Counts: counts.New(), Variants: o.Variants}
		t.learnt.Meta.Info = model.Info{Task: cmp.Or(o.Task, model.Tag), Order: cmp.Or(o.Order, 2), Plain: o.Plain}
		for _, name := range o.Features {
			t.learnt.Meta.Features = append(t.learnt.Meta.Features, model.Feature{Name: name})
		}
	}
	meta := &t.learnt.Meta
	meta.BaumWelch = nil
	meta.Language = cmp.Or(languageCode(o.Language), meta.Language)
	meta.Licence = cmp.Or(o.Licence, meta.Licence)
	meta.Stemmed = (o.Language != "" || meta.Stemmed) && !o.NoStems && guess.StemmerFor(meta.Language) != nil
	return nil
}

func (t *trainer) compile() *model.Model { return t.learnt.Compile(t.smoothing, t.options.Workers) }

// learnFromLabels counts the labels and, where some are missing, re-estimates.
// The corpus is nil if only other data is added to a model.
func (t *trainer) learnFromLabels(source corpus.Source) error {
	o := &t.options
	found, err := t.survey(source)
	if err != nil {
		return err
	}
	labelled, check := found.routed(source), found.routed(o.Dev)
	var c *counter
	if o.Unlabelled == nil { // then it takes counting to see whether any labels are missing
		c, err = t.countFirst(found, labelled)
		if err != nil {
			return err
		}
		complete := c.gaps+c.partial == 0
		if complete && (o.Dev != nil || o.Iterations > 0) {
			return fmt.Errorf("%w: Options.Dev and Options.Iterations are for Baum-Welch, which needs Options.Unlabelled text or gaps in the labels", ErrOptions)
		}
		if complete {
			return nil
		}
	}
	// Labels that lack only a column leave nothing to go wrong that a check could veto.
	training, heldOut := labelled, corpus.Source(nil)
	if check == nil && labelled != nil && (c == nil || c.gaps > 0) {
		training, heldOut = t.splitTenth(labelled)
		check = heldOut
	}
	if c == nil {
		c, err = t.countFirst(found, training)
	} else if heldOut != nil {
		c, err = t.countAgain(found, training)
	}
	if err != nil {
		return err
	}
	expected, err := t.reestimateChecked(c, training, check)
	if err != nil {
		return err
	}
	if report := t.learnt.Meta.BaumWelch; report.Rejected {
		c, err = t.countAgain(found, labelled)
		if err != nil {
			return err
		}
		t.learnt.Meta.BaumWelch = report
		return t.countPartial(c, labelled)
	}
	c.partial = 0
	if err := c.count(t.ctx, heldOut); err != nil {
		return err
	}
	t.learnt.Counts.Merge(expected)
	return t.countPartial(c, heldOut)
}

// countFirst adds a corpus to knowledge that has just begun.
func (t *trainer) countFirst(found *survey, source corpus.Source) (*counter, error) {
	meta := &t.learnt.Meta
	meta.Learnt, meta.Scheme = found.learnt, found.scheme
	meta.Unit = cmp.Or(found.unit, meta.Unit)
	if err := t.addLexicon(); err != nil {
		return nil, err
	}
	c := newCounter(t.learnt, &tagset.Labeller{Learnt: found.learnt, Needed: found.needed, Spans: found.scheme != ""})
	if err := c.countModelLabelled(t.ctx, found.routed(t.options.ModelLabelled)); err != nil {
		return nil, err
	}
	if err := c.count(t.ctx, source); err != nil {
		return nil, err
	}
	if meta.Task.Tags() && !t.learnt.HasEmissions() {
		return nil, fmt.Errorf("%w: its column %q is empty throughout", ErrNoLabels, meta.Learnt[0])
	}
	return c, nil
}

// countAgain forgets what has been counted, and counts a corpus.
func (t *trainer) countAgain(found *survey, source corpus.Source) (*counter, error) {
	if err := t.begin(); err != nil {
		return nil, err
	}
	return t.countFirst(found, source)
}
