package train

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/lemma"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// addLexicon keeps the word list with the counts.
func (t *trainer) addLexicon() error {
	c, meta := t.learnt.Counts, &t.learnt.Meta
	meta.Entries += len(t.options.Lexicon)
	if meta.Entries > MaxEntries {
		return fmt.Errorf("the word list has more than the limit of %d entries", MaxEntries)
	}
	for _, e := range t.options.Lexicon {
		if err := e.Check(); err != nil {
			return err
		}
		key := t.learnt.Variants.Key(e.Word)
		t.learnt.Evidence.AddAbbreviations(key)
		if e.Split {
			if entry, found := c.Entries.Find(key); found {
				*c.Frequencies.At(counts.NewKey(entry, 0, 0)) = 0
			}
			continue
		}
		if meta.Task.Segments() {
			c.Frequencies.Add(counts.NewKey(c.Entries.Add(key), 0, 0), float64(min(cmp.Or(max(0, e.Frequency), chars.PlainFrequency), 1<<31)))
		}
		if !meta.Task.Tags() {
			continue
		}
		for _, tag := range e.Tags {
			if role, _ := spans.Split(tag); meta.Scheme != "" && role == 0 {
				*c.Names.At(counts.NewKey(c.Entries.Add(key), uint16(c.Tags.Add(tag)), 0)) = 1
			} else {
				*c.Listed.At(counts.NewKey(c.Words.Add(key), uint16(c.Tags.Add(tag)), 0)) = 1
			}
		}
		if c.Tags.Len() > MaxTags {
			return fmt.Errorf("the word list has more than the limit of %d tags", MaxTags)
		}
	}
	return nil
}

// learnFromLexicon starts from the words that have one tag, as if they were labelled.
func (t *trainer) learnFromLexicon() error {
	c, meta := t.learnt.Counts, &t.learnt.Meta
	if err := cmp.Or(t.addLexicon(), t.findAbbreviations()); err != nil {
		return err
	}
	if c.Tags.Len() == 0 {
		return errors.New("the word list has no tags; its lines should be word<TAB>tag")
	}
	meta.Learnt, meta.Scheme = corpus.Columns{tagset.Nameless}, schemeOf(c.Tags.Names)
	meta.BaumWelch = new(model.BaumWelch)
	for _, tag := range c.Tags.Names {
		if role, typ := spans.Split(tag); meta.Scheme != "" && typ != "" {
			c.States.AddSpanLabel(string(role) + "-" + typ)
		} else {
			c.States.Add(tag)
		}
	}
	listed, only := t.countListed()
	c.Merge(listed)
	splitter := model.RuleSplitter(t.learnt.Evidence.Rules(func(yield func(string, int) bool) {
		for _, word := range c.Words.Names {
			if !yield(word, 1) {
				return
			}
		}
	}))
	text, err := t.readUnlabelled(splitter, guessClasses)
	if err != nil {
		return err
	}
	t.seed(text, func(word int) tagset.State { return cmp.Or(only[word], tagset.Hidden) })
	_, err = t.reestimate(schedule{iterations: 10, weight: 1, floor: leastPosterior, base: listed, splitter: splitter})
	return err
}

// countListed gives every listed pair a small count, so that there is always something to
// start from. It also returns the state of each word that has only one.
func (t *trainer) countListed() (listed counts.Events, only map[int]tagset.State) {
	const listedCount = 0.02
	c := t.learnt.Counts
	var statesOf [][]tagset.State
	for _, tag := range c.Tags.Names {
		statesOf = append(statesOf, t.learnt.Tagset().Fitting(tag))
	}
	listed, only = counts.NewEvents(), map[int]tagset.State{}
	for tags := range counts.ByItem(c.Listed.Sorted()) {
		var states []tagset.State
		for _, tag := range tags {
			states = append(states, statesOf[tag.State()]...)
		}
		for _, state := range states {
			listed.Emissions.Add(counts.NewKey(tags[0].Item(), state, 0), listedCount/float64(len(states)))
		}
		if len(states) == 1 {
			only[tags[0].Item()] = states[0]
		}
	}
	return listed, only
}

// schemeOf returns the scheme that a set of tags belongs to, or "" if they mark no spans.
func schemeOf(tags []string) spans.Scheme {
	var letters []byte
	for _, tag := range tags {
		if role, _ := spans.Split(tag); role == 0 || len(tags) < 2 {
			return ""
		}
		letters = append(letters, tag[0])
	}
	has := func(some string) bool { return bytes.ContainsAny(letters, some) }
	switch {
	case has("LU"):
		return spans.BILOU
	case has("M"):
		return spans.BMES
	case has("ES"):
		return spans.BIOES
	case has("B"):
		return spans.BIO
	}
	return spans.IOB1
}

// addInflections counts what a dictionary says, once the states are known.
func (t *trainer) addInflections() {
	fitting := map[string][]tagset.State{}
	for _, i := range t.options.Inflections {
		states, done := fitting[i.Tag]
		if !done {
			states = t.learnt.Tagset().Fitting(i.Tag)
			fitting[i.Tag] = states
		}
		if i.Form == "" { // that a lemma exists is a fact about a tag, so one state says it
			states = states[:min(1, len(states))]
		}
		for _, state := range states {
			lemma.Count(t.learnt.Counts, t.learnt.Variants.Key(i.Form), i.Lemma, state)
		}
	}
}
