package eval

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/hmmtag/hmmtag/corpus"
)

// report is a summary, unless the gold corpus does not suit the prediction.
func (t *tally) report() (*Report, error) {
	switch {
	case t.words == 0:
		return nil, ErrEmpty
	case t.unlabelled == t.words && !t.wordsAreTheTask():
		return nil, ErrUnlabelled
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
	if len(r.Scores) == 0 {
		return nil, ErrUnlabelled
	} else if mismatch != nil {
		r.Notes = append(r.Notes, mismatch.Error())
	}
	return r, nil
}

func (t *tally) predictsTags() bool {
	return t.tags && (t.model != nil || len(t.alignment.columns) > 0 && t.alignment.columns[0].inPrediction)
}

// wordsAreTheTask holds for a segmenter, and for another tool that wrote no tags.
func (t *tally) wordsAreTheTask() bool {
	return t.segments || t.model == nil && !t.predictsTags()
}

func (t *tally) summary() *Report {
	r := &Report{Sentences: t.sentences, Tokens: t.words, detail: t.detail}
	a := &t.alignment
	findsWords := t.wordsAreTheTask() || t.model != nil && t.Input != Words || !a.words.perfect()
	var names corpus.Columns
	var spans *reading
	if t.predictsTags() && t.unlabelled < t.words {
		if names = t.columns; !t.ByColumn || len(names) == 0 {
			names = corpus.Columns{cmp.Or(names.String(), "tag")}
		}
		r.Column, r.Unlabelled = names[0], t.unlabelled
		spans = t.describeTags(r)
	}
	scoresTags := names != nil && !t.induced

	switch {
	case spans != nil:
		r.Scores, r.Headline = spans.total.scores(Precision, Recall, F1), F1
		r.SpanRules, r.Spans = spans.rules(), rowsOf(spans.byType)
	case findsWords:
		r.Scores = append(r.Scores, a.words.scores(Precision, Recall, F1)...)
		if t.model != nil {
			r.Scores = append(r.Scores, a.found.scores(KnownRecall, UnknownRecall)...)
		}
		if t.wordsAreTheTask() || !scoresTags {
			r.Headline = cmp.Or(r.Headline, F1)
		}
	}
	words := &t.accuracy
	switch {
	case findsWords:
		if words = &a.found; scoresTags {
			r.Scores = append(r.Scores, a.column(0).scores(TaggedPrecision, TaggedRecall, TaggedF1)...)
			r.Headline = cmp.Or(r.Headline, TaggedF1)
		}
	case scoresTags:
		r.Scores, r.Headline = append(r.Scores, t.accuracy.all.score(Accuracy)), cmp.Or(r.Headline, Accuracy)
		if t.model != nil {
			r.Scores = append(r.Scores, t.accuracy.scores(KnownAccuracy, UnknownAccuracy)...)
		}
	}
	if t.model != nil {
		r.Unknown = new(words.unknown.tries)
	}
	if a.words.f1.tries > 0 {
		if t.induced {
			names = nil
		}
		r.Alignment = a.rows(names, t.model == nil || t.Input == Text, t.accuracy.all.tries)
	}
	if t.baseline != nil && scoresTags {
		r.baseline = t.baseline.summary().Scores
	}
	return r
}

// describeTags fills in what rests on the table of tags, and returns the spans
// that they mark, if any.
func (t *tally) describeTags(r *Report) *reading {
	table := t.table
	if t.induced && t.accuracy.all.tries > 0 {
		all := contingency(maps.Collect(t.table.all()))
		r.Scores, r.Headline, r.classes, table = t.groups.scores(all), ManyToOne, all.mapping(), newTable()
		for c, n := range all {
			table.add(cell{c.gold, r.classes[c.predicted]}, n)
		}
		r.Notes = append(r.Notes, "each class counts as the gold tag that it holds most often")
	}
	r.Tags, r.Confusions = table.rows(), table.confusions()
	spans := t.spanReading(r.Tags)
	for i := range r.Tags {
		r.Tags[i].Name = shown(r.Tags[i].Name)
	}
	if bins, expectedError := t.calibration.bins(); bins != nil && !t.induced {
		r.Calibration, r.CalibrationError = bins, &expectedError
	}
	if t.Strict && spans == nil {
		r.Notes = append(r.Notes, "the gold tags are not span labels, so strict rules change nothing")
	}
	return spans
}
