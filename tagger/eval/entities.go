package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// An entity is a span with its words.
type entity struct {
	extent
	words string
}

// listsEntities reports whether mistakes are wanted, and these labels mark spans.
func (t *tally) listsEntities(gold, predicted []string) bool {
	other := func(label string) bool {
		role, typ := spans.Split(label)
		return role == 0 && label != "" || strings.Contains(typ, "\t")
	}
	return (t.OnMistake != nil || t.detail != nil) && t.tags && !t.induced && !slices.ContainsFunc(gold, other) && !slices.ContainsFunc(predicted, other)
}

// entitiesOf reads a sentence's labels by conlleval's rules. If words is nil the entities
// count words, and otherwise they take the offsets of those.
func entitiesOf(s *corpus.Sentence, labels []string, words []word) (entities []entity) {
	for _, span := range spans.Append(nil, labels) {
		e := entity{extent{span.Start, span.End, span.Type}, formsOf(s.Tokens[span.Start:span.End])}
		if words != nil {
			e.start, e.end = words[span.Start].start, words[span.End-1].end
		}
		entities = append(entities, e)
	}
	return entities
}

// entities does as entitiesOf for each sentence, given the labels of all their words.
func (d *division) entities(labels []string) (entities []entity) {
	at := 0
	for _, s := range d.sentences {
		end := at + len(s.Tokens)
		entities = append(entities, entitiesOf(s, labels[at:end], d.words[at:end])...)
		at = end
	}
	return entities
}

// addEntityMistakes puts whole entities in place of the wrong labels among the mistakes from
// first on. locate finds the gold words of an extent.
func (t *tally) addEntityMistakes(first int, gold, predicted []entity, locate func(extent) (first, last place)) {
	var found []Mistake
	add := func(kind Kind, e entity, c cell) {
		first, last := locate(e.extent)
		found = append(found, newMistake(kind, first, last, c))
	}
	overlapped := 0 // how many of the predicted entities that are left overlap an earlier gold one
	for len(gold) > 0 || len(predicted) > 0 {
		if len(predicted) > 0 && (len(gold) == 0 || predicted[0].end <= gold[0].start) {
			if overlapped == 0 {
				add(Spurious, predicted[0], cell{spans.Outside, predicted[0].label})
			}
			predicted, overlapped = predicted[1:], max(0, overlapped-1)
			continue
		}
		want := gold[0]
		var got []string
		for _, e := range predicted {
			if e.start >= want.end {
				break
			}
			got = append(got, e.label+": "+e.words)
		}
		switch {
		case got == nil:
			add(Missed, want, cell{want.label, spans.Outside})
		case predicted[0].start != want.start || predicted[0].end != want.end:
			add(WrongBoundary, want, cell{want.label + ": " + want.words, strings.Join(got, " | ")})
		case predicted[0].label != want.label:
			add(WrongType, want, cell{want.label, predicted[0].label})
		}
		gold, overlapped = gold[1:], len(got)
	}
	if t.detail != nil {
		for _, m := range found {
			t.detail.addEntity(m)
		}
	}
	if t.OnMistake == nil || t.Strict && found == nil { // the labels may still be ill formed
		return
	}
	others := slices.DeleteFunc(t.mistakes[first:], func(m Mistake) bool { return m.Kind == WrongTag })
	t.mistakes = append(t.mistakes[:first+len(others)], found...)
	slices.SortStableFunc(t.mistakes[first:], func(a, b Mistake) int { return cmp.Compare(a.Line, b.Line) })
}
