package eval

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A reading tallies spans under one set of rules. The gold scheme is known only
// at the end of the corpus, so a strict run keeps a reading for each.
type reading struct {
	scheme spans.Scheme // empty for conlleval's rules
	total  matches
	byType map[string]counts

	gold, predicted []extent // waiting to be matched
	buffer          []spans.Span
}

func newReadings(strict bool) (readings []reading) {
	schemes := []spans.Scheme{""}
	if strict {
		schemes = spans.Schemes[:]
	}
	for _, scheme := range schemes {
		readings = append(readings, reading{scheme: scheme, byType: map[string]counts{}})
	}
	return readings
}

// read adds the spans of a sentence to dst. If words is nil they count words,
// and otherwise they take the offsets of those.
func (r *reading) read(dst []extent, labels []string, words []word) []extent {
	r.buffer = spans.Append(r.buffer[:0], labels)
	for _, span := range r.buffer {
		span = wellFormed(r.scheme, span, labels)
		if span.Start == span.End {
			continue
		}
		if words != nil {
			span.Start, span.End = words[span.Start].start, words[span.End-1].end
		}
		dst = append(dst, extent{span.Start, span.End, span.Type})
	}
	return dst
}

// wellFormed returns what seqeval's strict mode keeps of a span that conlleval
// finds, which may be nothing.
func wellFormed(scheme spans.Scheme, span spans.Span, labels []string) spans.Span {
	first, _ := spans.Split(labels[span.Start])
	last, _ := spans.Split(labels[span.End-1])
	ok := true
	switch scheme {
	case spans.BIO:
		ok = first == 'B' && last != 'E'
	case spans.BIOES, spans.BMES, spans.BILOU:
		for i := span.Start; i < span.End; i++ {
			ok = ok && labels[i][:2] == scheme.Prefix(i == span.Start, i == span.End-1, false)
		}
	case spans.IOB1: // B belongs only between two spans of one type
		label := func(i int) (role byte, typ string) {
			if i < 0 || i == len(labels) {
				return 'O', ""
			}
			return spans.Split(labels[i])
		}
		nextRole, nextType := label(span.End)
		ok = last == 'I' || last == 'B' && (nextRole != 'B' || nextType == span.Type)
		if _, before := label(span.Start - 1); first == 'B' && before != span.Type {
			span.Start++
		}
	}
	if !ok {
		return spans.Span{}
	}
	return span
}

// match tallies the spans that are waiting.
func (r *reading) match(sentences []extent) {
	for _, e := range r.gold {
		r.count(e.label, counts{gold: 1})
	}
	for _, e := range r.predicted {
		r.count(e.label, counts{predicted: 1})
	}
	r.total.addExtents(r.gold, r.predicted, sentences, func(e extent) { r.count(e.label, counts{correct: 1}) })
	r.gold, r.predicted = r.gold[:0], r.predicted[:0]
}

func (r *reading) count(typ string, c counts) { r.byType[typ] = r.byType[typ].plus(c) }

func (r *reading) merge(o *reading) {
	r.total.merge(o.total)
	for typ, c := range o.byType {
		r.count(strings.Clone(typ), c)
	}
}

func (r *reading) rules() string {
	if r.scheme == "" {
		return "conlleval"
	}
	return "strict " + string(r.scheme)
}

// A labelling is what the gold tags show of their scheme.
type labelling struct {
	other  bool  // some tag is no span label, so none is
	closed bool  // some label is E or S
	middle bool  // some is M
	unit   bool  // some is L or U
	inside share // of the spans, those that begin with I
}

// note takes in the gold tags of a sentence, and reports whether they can be spans.
func (l *labelling) note(tags []string) bool {
	for i := 0; i < len(tags) && !l.other; i++ {
		role, typ := spans.Split(tags[i])
		l.other = role == 0 && tags[i] != "" || strings.Contains(typ, "\t")
		l.closed = l.closed || role == 'E' || role == 'S'
		if typ != "" {
			l.middle = l.middle || tags[i][0] == 'M'
			l.unit = l.unit || tags[i][0] == 'L' || tags[i][0] == 'U'
		}
		if role == 'B' || role == 'I' && (i == 0 || !strings.HasSuffix(tags[i-1], tags[i][1:])) {
			l.inside.count(role == 'I')
		}
	}
	return !l.other
}

func (l *labelling) merge(o labelling) {
	*l = labelling{l.other || o.other, l.closed || o.closed, l.middle || o.middle, l.unit || o.unit, l.inside.plus(o.inside)}
}

func (l *labelling) scheme() spans.Scheme {
	switch {
	case l.unit:
		return spans.BILOU
	case l.middle:
		return spans.BMES
	case l.closed:
		return spans.BIOES
	case l.inside.value() > 0.5:
		return spans.IOB1
	}
	return spans.BIO
}

// spanReading returns the reading to report, or nil if the tags mark no spans.
func (t *tally) spanReading() *reading {
	switch {
	case t.labelling.other || t.induced || !slices.ContainsFunc(t.readings, func(r reading) bool { return len(r.byType) > 0 }):
		return nil
	case t.Strict:
		return &t.readings[slices.Index(spans.Schemes[:], t.labelling.scheme())]
	}
	return &t.readings[0]
}
