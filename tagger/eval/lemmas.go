package eval

// A lemmaTally counts lemmas, which are scored if both sides have any.
type lemmaTally struct {
	accuracy     ratio   // over the gold words that have a lemma
	row          matches // as the Universal Dependencies scorer counts: any lemma is right where the gold has none
	inPrediction bool

	// In the current sentence.
	open    share
	openRow counts
}

// count takes in a gold word, and the lemma of its partner if it has one.
func (l *lemmaTally) count(gold, predicted string, aligned bool) {
	l.inPrediction = l.inPrediction || predicted != ""
	if gold != "" {
		l.open.count(gold == predicted)
	}
	l.openRow.gold++
	if aligned && (gold == "" || gold == predicted) {
		l.openRow.correct++
	}
}

func (l *lemmaTally) endSentence(predictedWords int) {
	l.openRow.predicted = predictedWords
	l.accuracy.add(l.open)
	l.row.add(l.openRow)
	l.open, l.openRow = share{}, counts{}
}

func (l *lemmaTally) merge(o lemmaTally) {
	l.accuracy.merge(o.accuracy)
	l.row.merge(o.row)
	l.inPrediction = l.inPrediction || o.inPrediction
}

// describeLemmas adds their score to a report, and their row to its alignment.
func (t *tally) describeLemmas(r *Report) {
	if !t.lemmas.inPrediction || t.lemmas.accuracy.tries == 0 {
		return
	}
	r.add("", t.lemmas.accuracy.score(LemmaAccuracy))
	if r.Alignment != nil {
		row := t.lemmas.row.row("Lemmas")
		aligned := share{row.Correct, t.alignment.words.recall.hits}.value()
		row.AlignedAccuracy = &aligned
		r.Alignment = append(r.Alignment, row)
	}
}
