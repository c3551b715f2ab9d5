package tagger

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// Train learns a model from a labelled corpus, which may be nil if the options
// give other data. Sources are read several times, and memory follows their
// vocabulary, not their length. The same data and options give the same bytes.
func Train(ctx context.Context, labelled corpus.Source, o Options) (*Tagger, error) {
	if err := o.Check(labelled != nil); err != nil {
		return nil, err
	}
	if err := checkNotEmpty(o.Unlabelled, "the unlabelled text"); err != nil {
		return nil, err
	}
	if err := checkNotEmpty(o.Dev, "the development corpus"); err != nil {
		return nil, err
	}
	t := &trainer{Options: o, ctx: ctx, labelled: labelled, smoothing: words.Tuned}
	var err error
	switch {
	case o.States > 0:
		err = t.induce()
	case labelled == nil && o.Update == nil:
		err = t.learnFromLexicon()
	default:
		err = t.learnFromLabels()
	}
	if err != nil {
		return nil, err
	}
	t.nameColumn()
	return t.finish(o.Workers)
}

// A trainer carries one training from the options to the model.
type trainer struct {
	Options
	*knowledge
	ctx       context.Context
	labelled  corpus.Source
	smoothing words.Smoothing
	column    string // of the model to update, that a corpus with one tag belongs in
	// Tokens that Baum-Welch has to fill in: with no label, and with part of one.
	gaps, partial int
}

func checkNotEmpty(source corpus.Source, name string) error {
	if source == nil {
		return nil
	}
	for s, err := range source {
		if err != nil || len(s.Tokens) > 0 || s.Raw != corpus.Tokenised && strings.TrimFunc(s.Text, tokenize.IsSpace) != "" {
			return err
		}
	}
	return fmt.Errorf("%s is empty", name)
}

// begin sets up the knowledge that training adds to.
func (t *trainer) begin() (err error) {
	t.knowledge = &knowledge{counts: counts.New(), variants: t.Variants}
	t.meta.Task, t.meta.Order, t.meta.Plain = cmp.Or(t.Task, Tag), cmp.Or(t.Order, 2), t.Plain
	if t.Update != nil {
		if t.knowledge, err = t.Update.knowledge(); err != nil {
			return err
		}
	}
	t.gaps, t.partial, t.meta.BaumWelch = 0, 0, nil
	t.meta.Language, t.meta.Licence = cmp.Or(languageCode(t.Language), t.meta.Language), cmp.Or(t.Licence, t.meta.Licence)
	t.meta.Stemmed = (t.Language != "" || t.meta.Stemmed) && !t.NoStems && guess.StemmerFor(t.meta.Language) != nil
	return t.addLexicon()
}

// addLexicon keeps the word list with the counts.
func (t *trainer) addLexicon() error {
	c := t.counts
	for _, e := range t.Lexicon {
		if err := e.Check(); err != nil {
			return err
		}
		key := t.variants.Key(e.Word)
		if t.meta.Task != Tag {
			const plainEntry = 100 // the frequency of an entry that gives none: in use, but not common
			c.Frequencies.Add(counts.NewKey(c.Entries.Add(key), 0, 0), float64(min(cmp.Or(max(0, e.Frequency), plainEntry), 1<<31)))
		}
		for _, tag := range e.Tags {
			if t.meta.Task == Segment {
				break
			}
			if *c.Listed.At(counts.NewKey(c.Words.Add(key), uint16(c.Tags.Add(tag)), 0)) = 1; c.Tags.Len() > MaxTags {
				return fmt.Errorf("the word list has more than the limit of %d tags", MaxTags)
			}
		}
	}
	if t.meta.Entries += len(t.Lexicon); t.meta.Entries > MaxEntries {
		return fmt.Errorf("the word list has more than the limit of %d entries", MaxEntries)
	}
	return nil
}

// learnFromLabels counts the labels and, where some are missing, re-estimates.
func (t *trainer) learnFromLabels() error {
	if t.Unlabelled == nil { // then it takes counting to see whether any are missing
		if _, err := t.countAfresh(t.labelled); err != nil {
			return err
		}
		if complete := t.gaps+t.partial == 0; complete && (t.Dev != nil || t.Iterations > 0) {
			return fmt.Errorf("%w: --dev and --iterations are for Baum-Welch, which needs --unlabeled text or gaps in the labels", ErrOptions)
		} else if complete {
			return nil
		}
	}
	// Labels that lack only a column leave nothing to go wrong that a check could veto.
	training, check, heldOut := t.labelled, t.Dev, corpus.Source(nil)
	if check == nil && t.labelled != nil && (t.Unlabelled != nil || t.gaps > 0) {
		training, heldOut = t.tenth(false), t.tenth(true)
		check = heldOut
	}
	c, err := t.countAfresh(training)
	if err != nil {
		return err
	}
	expected, err := t.reestimateChecked(c, training, check)
	if err != nil {
		return err
	}
	if report := t.meta.BaumWelch; report.Rejected {
		if c, err = t.countAfresh(t.labelled); err != nil {
			return err
		}
		t.meta.BaumWelch = report
		return t.countPartial(t.labelled, &c.labeller)
	}
	t.partial = 0
	if err := c.count(heldOut); err != nil {
		return err
	}
	t.counts.Merge(expected)
	return t.countPartial(heldOut, &c.labeller)
}

// countAfresh leaves the counts of a source alone, or added to the model to update.
func (t *trainer) countAfresh(source corpus.Source) (*counter, error) {
	if err := t.begin(); err != nil {
		return nil, err
	}
	c, err := t.newCounter()
	if err != nil {
		return nil, err
	}
	if err := c.count(source); err != nil {
		return nil, err
	}
	if t.meta.Task != Segment && !t.hasEmissions() {
		return nil, errNoLabels(t.meta.Learnt)
	}
	return c, nil
}

func errNoLabels(columns corpus.Columns) error {
	hint := "choose another with --column, or give untagged text to --unlabeled"
	if slices.Equal(columns, corpus.Columns{"upos", "xpos"}) {
		hint = "try --column xpos, or give untagged text to --unlabeled"
	}
	return fmt.Errorf("the corpus has no tags: its column %q is empty throughout; %s", columns[0], hint)
}

// nameColumn calls a nameless column of Universal Dependencies' tags "upos", so
// that CoNLL-U is read and written in the right place.
func (t *trainer) nameColumn() {
	if slices.Equal(t.meta.Learnt, corpus.Columns{"tag"}) && !slices.ContainsFunc(t.counts.States.Names[1:], func(name string) bool {
		label, _ := words.SplitName(name)
		return !slices.Contains(universalTags, label)
	}) {
		t.meta.Learnt = corpus.Columns{"upos"}
	}
}
