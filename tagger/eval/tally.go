package eval

import (
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// A tally holds the counts for a part of the corpus.
type tally struct {
	*scorer
	columns                      corpus.Columns // of the gold tags
	sentences, words, unlabelled int

	table       table
	accuracy    byKnowledge
	lemmas      lemmaTally
	readings    []reading
	labelling   labelling
	alignment   alignment
	calibration calibration
	groups      groups    // of an induced model
	detail      *detail   // nil unless asked for
	baseline    *tally    // likewise
	mistakes    []Mistake // of this part alone

	scratch struct {
		sentence        corpus.Sentence
		passage         passage
		gold, predicted []string
	}
}

func (s *scorer) newTally() *tally {
	t := &tally{scorer: s, table: newTable(), readings: newReadings(s.Strict)}
	if s.Detail {
		t.detail = newDetail()
	}
	if s.commonestTag != nil {
		plain := *s
		plain.Detail, plain.OnMistake, plain.commonestTag = false, nil, nil
		t.baseline = plain.newTally()
	}
	return t
}

// merge adds a later part. It copies the strings that it keeps, since each would
// hold on to the whole block that it was read from.
func (t *tally) merge(o *tally) {
	if t.columns == nil {
		t.columns = o.columns
	}
	t.sentences += o.sentences
	t.words += o.words
	t.unlabelled += o.unlabelled
	t.labelling.merge(o.labelling)
	t.table.merge(o.table)
	t.accuracy.merge(&o.accuracy)
	t.lemmas.merge(o.lemmas)
	for i := range t.readings {
		t.readings[i].merge(&o.readings[i])
	}
	t.alignment.merge(&o.alignment)
	t.calibration.merge(&o.calibration)
	t.groups.merge(o.groups)
	if t.detail != nil {
		t.detail.merge(o.detail)
	}
	if t.baseline != nil {
		t.baseline.merge(o.baseline)
	}
}

// scored returns the part of a tag that the main scores are about.
func (s *scorer) scored(tag string) string {
	if s.ByColumn {
		tag, _, _ = strings.Cut(tag, "\t")
	}
	return tag
}

func (s *scorer) knows(word string) bool { return s.model != nil && s.model.Knows(word) }

func (t *tally) noteSentence(gold *corpus.Sentence) {
	t.columns = gold.Columns
	t.words += len(gold.Tokens)
	if !gold.Resumes {
		t.sentences++
	}
	if t.induced {
		t.groups.startSentence(gold.Text)
	}
}

// addSentence tallies the tags of a sentence whose words were given.
func (t *tally) addSentence(gold, predicted *corpus.Sentence) {
	t.noteSentence(gold)
	wanted, got := t.scratch.gold[:0], t.scratch.predicted[:0]
	firstMistake := len(t.mistakes)
	for i := range gold.Tokens {
		t.lemmas.count(gold.Tokens[i].Lemma, predicted.Tokens[i].Lemma, true)
		var c cell
		if gold.Tokens[i].Tag == "" {
			t.unlabelled++
		} else {
			c = t.addTag(place{gold, i}, place{predicted, i})
		}
		wanted, got = append(wanted, c.gold), append(got, c.predicted)
	}
	t.accuracy.endSentence()
	t.lemmas.endSentence(len(gold.Tokens))
	t.scratch.gold, t.scratch.predicted = wanted, got
	if t.listsEntities(wanted, got) {
		t.addEntityMistakes(firstMistake, entitiesOf(gold, wanted, nil), entitiesOf(predicted, got, nil), func(e extent) (first, last place) {
			return place{gold, e.start}, place{gold, e.end - 1}
		})
	}
	if !t.labelling.note(wanted) {
		return
	}
	for i := range t.readings {
		r := &t.readings[i]
		r.gold, r.predicted = r.read(r.gold, wanted, nil), r.read(r.predicted, got, nil)
		r.match([]extent{{end: len(wanted)}})
	}
}

// addTag tallies the tag of a labelled gold word.
func (t *tally) addTag(gold, predicted place) cell {
	c := cell{t.scored(gold.tag()), t.scored(predicted.tag())}
	right := c.gold == c.predicted
	t.table.add(c, 1)
	t.accuracy.count(t.knows(gold.form()), right)
	if confidence := predicted.sentence.Confidence; len(confidence) > 0 {
		t.calibration.add(confidence[predicted.index].Probability, right)
	}
	if t.induced {
		t.groups.add(groupCell{t.groups.current, c}, 1)
	}
	if t.detail != nil {
		t.detail.addTag(gold, c)
	}
	if !right && t.OnMistake != nil {
		t.mistakes = append(t.mistakes, newMistake(WrongTag, gold, gold, c))
	}
	return c
}

// byKnowledge is a ratio over all words, and over known and unknown ones.
type byKnowledge struct {
	all, known, unknown    ratio
	openKnown, openUnknown share // in the current sentence
}

func (b *byKnowledge) count(known, hit bool) {
	if known {
		b.openKnown.count(hit)
	} else {
		b.openUnknown.count(hit)
	}
}

func (b *byKnowledge) endSentence() {
	b.all.add(b.openKnown.plus(b.openUnknown))
	b.known.add(b.openKnown)
	b.unknown.add(b.openUnknown)
	b.openKnown, b.openUnknown = share{}, share{}
}

func (b *byKnowledge) merge(o *byKnowledge) {
	b.all.merge(o.all)
	b.known.merge(o.known)
	b.unknown.merge(o.unknown)
}

// scores leaves out a kind of word that did not occur.
func (b *byKnowledge) scores(known, unknown Metric) (scores []Score) {
	if b.known.tries > 0 {
		scores = append(scores, b.known.score(known))
	}
	if b.unknown.tries > 0 {
		scores = append(scores, b.unknown.score(unknown))
	}
	return scores
}
