package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
)

// report is a summary, unless the gold corpus does not suit the prediction.
func (t *tally) report() (*Report, error) {
	switch {
	case t.words == 0:
		return nil, ErrEmpty
	case t.wordsAreTheTask():
	case t.unlabelled == t.words:
		return nil, ErrUnlabelled
	case !t.predictsTags():
		return nil, ErrNoPrediction
	}
	mismatch := t.checkTagSet()
	if mismatch != nil && t.model != nil && !t.segments {
		return nil, mismatch
	}
	if mismatch != nil && t.segments { // the words are still worth scoring
		without := *t.scorer
		without.tags = false
		t.scorer = &without
		mismatch = fmt.Errorf("%w, so only the words are scored", mismatch)
	}
	r := t.summary()
	if mismatch != nil {
		r.Notes = append(r.Notes, mismatch.Error())
	}
	return r, nil
}

func (t *tally) predictsTags() bool {
	return t.tags && (t.model != nil || len(t.alignment.columns) > 0 && t.alignment.columns[0].inPrediction)
}

// wordsAreTheTask holds for a segmenter, and for another tool that wrote no tags
// if the gold corpus has none either, or has other words.
func (t *tally) wordsAreTheTask() bool {
	return t.segments || t.model == nil && !t.predictsTags() && (t.unlabelled == t.words || !t.alignment.words.perfect())
}

// wordsWereGiven also holds for another tool whose words are all the gold ones.
func (t *tally) wordsWereGiven() bool {
	if t.model != nil {
		return t.Input == Words
	}
	return !t.wordsAreTheTask() && t.alignment.words.perfect()
}

func (t *tally) summary() *Report {
	r := &Report{Sentences: t.sentences, Tokens: t.words, detail: t.detail}
	var scored corpus.Columns // those whose tags can be right or wrong
	if t.predictsTags() && t.unlabelled < t.words {
		names := t.columns
		if !t.ByColumn || len(names) == 0 {
			names = corpus.Columns{cmp.Or(names.String(), "tag")}
		}
		r.Column, r.Unlabelled = names[0], t.unlabelled
		t.describeTags(r)
		if !t.induced {
			scored = names
		}
	}
	words := &t.accuracy
	if !t.wordsWereGiven() {
		words = &t.alignment.found
		t.scoreFoundWords(r, scored != nil)
	} else if scored != nil {
		r.add(Accuracy, words.all.score(Accuracy))
		if t.model != nil {
			r.add("", words.scores(KnownAccuracy, UnknownAccuracy)...)
		}
	}
	if t.model != nil {
		unknown := words.unknown.tries
		r.Unknown = &unknown
	}
	if t.Input != Words || t.model == nil {
		r.Alignment = t.alignment.rows(scored, t.model == nil || t.Input == Text, t.accuracy.all.tries)
	}
	t.describeLemmas(r)
	if t.baseline != nil && scored != nil {
		r.baseline = slices.DeleteFunc(t.baseline.summary().Scores, func(s Score) bool { // the words are the model's own
			return r.SpanRules == "" && slices.Contains([]Metric{Precision, Recall, F1, KnownRecall, UnknownRecall}, s.Metric)
		})
	}
	return r
}

// add appends scores. The first headline that is offered stands.
func (r *Report) add(headline Metric, scores ...Score) {
	r.Headline, r.Scores = cmp.Or(r.Headline, headline), append(r.Scores, scores...)
}

func (t *tally) scoreFoundWords(r *Report, tagged bool) {
	a, headline := &t.alignment, TaggedF1
	if t.wordsAreTheTask() || !tagged {
		headline = F1
	}
	if r.SpanRules == "" {
		r.add(headline, a.words.scores(Precision, Recall, F1)...)
		if t.model != nil {
			r.add("", a.found.scores(KnownRecall, UnknownRecall)...)
		}
	}
	if tagged {
		r.add("", a.column(0).scores(TaggedPrecision, TaggedRecall, TaggedF1)...)
	}
}

// describeTags fills in what rests on the tags alone: classes, spans and confusions.
func (t *tally) describeTags(r *Report) {
	table := t.table
	if t.induced && t.accuracy.all.tries > 0 {
		all := contingency(maps.Collect(t.table.all()))
		r.add(ManyToOne, t.groups.scores(all)...)
		r.classes, table = all.mapping(), newTable()
		for c, n := range all {
			table.add(cell{c.gold, r.classes[c.predicted]}, n)
		}
		r.Notes = append(r.Notes, "each class counts as the gold tag that it holds most often")
	}
	r.Tags, r.Confusions = table.rows(), table.confusions()
	for i := range r.Tags {
		r.Tags[i].Name = shown(r.Tags[i].Name)
	}
	if bins, expectedError := t.calibration.bins(); bins != nil && !t.induced {
		r.Calibration, r.CalibrationError = bins, &expectedError
	}
	if spans := t.spanReading(); spans != nil {
		r.add(F1, spans.total.scores(Precision, Recall, F1)...)
		r.SpanRules, r.Spans = spans.rules(), rowsOf(spans.byType)
	} else if t.Strict {
		r.Notes = append(r.Notes, "the gold tags are not span labels, so strict rules change nothing")
	}
}
