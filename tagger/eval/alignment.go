package eval

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// An alignment tallies predictions whose words may differ from the gold ones.
type alignment struct {
	tokens, sentences, words matches
	found                    byKnowledge // gold words that have a partner
	columns                  []column    // the scored one first
}

// A column tallies words together with one column of their tags.
type column struct {
	matches
	open                 counts // in the current sentence
	inGold, inPrediction bool   // some value was not blank
}

func (a *alignment) column(i int) *column {
	for len(a.columns) <= i {
		a.columns = append(a.columns, column{})
	}
	return &a.columns[i]
}

func (a *alignment) merge(o *alignment) {
	a.tokens.merge(o.tokens)
	a.sentences.merge(o.sentences)
	a.words.merge(o.words)
	a.found.merge(&o.found)
	for i, other := range o.columns {
		c := a.column(i)
		c.merge(other.matches)
		c.inGold, c.inPrediction = c.inGold || other.inGold, c.inPrediction || other.inPrediction
	}
}

// addPassage aligns a passage and tallies it. What is predicted counts in the
// gold sentence where it starts.
func (t *tally) addPassage(p *passage) {
	gold, predicted, a := &p.gold, &p.predicted, &t.alignment
	align(gold.words, predicted.words)
	a.tokens.addExtents(gold.tokens, predicted.tokens, gold.bounds, nil)
	a.sentences.addExtents(gold.bounds, predicted.bounds, gold.bounds, nil)
	g, next, firstMistake := 0, 0, len(t.mistakes)
	for i, s := range gold.sentences {
		t.noteSentence(s)
		words := counts{gold: len(s.Tokens)}
		for end := g + len(s.Tokens); g < end; g++ {
			t.addGoldWord(p, g)
			if gold.words[g].partner >= 0 {
				words.correct++
			}
		}
		for ; next < len(predicted.words) && (predicted.words[next].start < gold.words[g-1].end || i == len(gold.sentences)-1); next++ {
			words.predicted++
			t.addColumns("", p.scoredTag(predicted.words[next]), counts{predicted: 1})
		}
		a.words.add(words)
		t.lemmas.endSentence(words.predicted)
		a.found.endSentence()
		t.accuracy.endSentence()
		for i := range a.columns {
			a.columns[i].add(a.columns[i].open)
			a.columns[i].open = counts{}
		}
	}
	t.addAlignedSpans(p, firstMistake)
}

func (t *tally) addGoldWord(p *passage, g int) {
	w := p.gold.words[g]
	t.alignment.found.count(t.knows(w.form()), w.partner >= 0)
	if t.detail != nil {
		t.detail.addWord(w.form(), w.partner >= 0)
	}
	if w.partner < 0 && t.OnMistake != nil && (w.index == 0 || p.gold.words[g-1].partner >= 0) {
		t.mistakes = append(t.mistakes, p.wrongWords(g))
	}
	if w.partner >= 0 {
		t.lemmas.count(w.lemma(), p.predicted.words[w.partner].lemma(), true)
	} else {
		t.lemmas.count(w.lemma(), "", false)
	}
	if w.tag() == "" {
		t.unlabelled++
		return
	}
	got := ""
	if w.partner >= 0 && t.tags {
		partner := p.predicted.words[w.partner]
		got = partner.tag()
		t.addTag(w.place, partner.place)
	}
	t.addColumns(w.tag(), got, counts{gold: 1})
}

// scoredTag returns the tag of a predicted word, or none where the gold has none.
func (p *passage) scoredTag(w word) string {
	g := w.partner
	if g < 0 {
		g = p.gold.indexAt(w.start)
	}
	if p.gold.words[g].tag() == "" {
		return ""
	}
	return w.tag()
}

// addColumns adds c to each column that either tag has, and one correct word
// where they agree.
func (t *tally) addColumns(gold, predicted string, c counts) {
	for i := 0; gold != "" || predicted != ""; i++ {
		want, got := t.scored(gold), t.scored(predicted)
		column := t.alignment.column(i)
		column.open = column.open.plus(c)
		if want == got {
			column.open.correct++
		}
		column.inGold = column.inGold || want != "" && want != "_"
		column.inPrediction = column.inPrediction || got != "" && got != "_"
		gold, predicted = strings.TrimPrefix(gold[len(want):], "\t"), strings.TrimPrefix(predicted[len(got):], "\t")
	}
}

// addAlignedSpans matches spans by the text that they cover.
func (t *tally) addAlignedSpans(p *passage, firstMistake int) {
	wanted, got := t.scratch.gold[:0], t.scratch.predicted[:0]
	for _, w := range p.gold.words {
		wanted = append(wanted, t.scored(w.tag()))
	}
	t.scratch.gold = wanted
	areSpans := t.labelling.note(wanted)
	if !areSpans && t.OnMistake == nil {
		return
	}
	for _, w := range p.predicted.words {
		got = append(got, t.scored(p.scoredTag(w)))
	}
	t.scratch.predicted = got
	if t.listsEntities(wanted, got) {
		t.addEntityMistakes(firstMistake, p.gold.entities(wanted), p.predicted.entities(got), p.gold.locate)
	}
	if !areSpans {
		return
	}
	for i := range t.readings {
		r := &t.readings[i]
		r.gold, r.predicted = r.readAll(r.gold, wanted, &p.gold), r.readAll(r.predicted, got, &p.predicted)
		r.match(p.gold.bounds)
	}
}

// readAll reads the spans of each sentence, given the labels of all their words.
func (r *reading) readAll(dst []extent, labels []string, d *division) []extent {
	at := 0
	for _, s := range d.sentences {
		end := at + len(s.Tokens)
		dst, at = r.read(dst, labels[at:end], d.words[at:end]), end
	}
	return dst
}

// rows returns the table of the Universal Dependencies scorer, with a row for
// each of the named columns that both sides fill.
func (a *alignment) rows(names corpus.Columns, findsSentences bool, alignedTags int) []Row {
	rows := []Row{a.tokens.row("Tokens"), a.sentences.row("Sentences"), a.words.row("Words")}
	if !findsSentences {
		rows = slices.Delete(rows, 1, 2)
	}
	for i, c := range a.columns[:min(len(a.columns), len(names))] {
		if c.inGold && c.inPrediction {
			name := strings.ToUpper(names[i])
			if name == "TAG" || names[i:].Numbered() {
				name = "Tags"
			}
			row := c.row(name)
			aligned := share{row.Correct, alignedTags}.value()
			row.AlignedAccuracy = &aligned
			rows = append(rows, row)
		}
	}
	return rows
}
