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
		if span = wellFormed(r.scheme, span, labels); span.Start == span.End {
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
	first, last := labels[span.Start][0], labels[span.End-1][0]
	ok := true
	switch scheme {
	case spans.BIO:
		ok = first == 'B' && last != 'E'
	case spans.BIOES:
		ok = first == 'S' || first == 'B' && last == 'E'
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

func isSpanLabel(tag string) bool {
	role, _ := spans.Split(tag)
	return role != 0 && !strings.Contains(tag, "\t")
}

// spanReading returns the reading to report, or nil unless every gold tag is a
// span label.
func (t *tally) spanReading(tags []Row) *reading {
	scheme, typed := spans.BIO, false
	for _, tag := range tags {
		if tag.Gold > 0 && !isSpanLabel(tag.Name) {
			return nil
		}
		role, typ := spans.Split(tag.Name)
		if typed = typed || typ != ""; tag.Gold > 0 && (role == 'E' || role == 'S') {
			scheme = spans.BIOES
		}
	}
	of := func(scheme spans.Scheme) *reading { return &t.readings[slices.Index(spans.Schemes[:], scheme)] }
	switch {
	case !typed || t.induced:
		return nil
	case !t.Strict:
		return &t.readings[0]
	case scheme == spans.BIO && t.opensInside.value() > 0.5:
		return of(spans.IOB1)
	}
	return of(scheme)
}

// noteOpenings counts how gold spans begin, which tells IOB1 from BIO.
func (t *tally) noteOpenings(labels []string) {
	if t.Strict {
		for _, span := range spans.Append(nil, labels) {
			t.opensInside.count(labels[span.Start][0] == 'I')
		}
	}
}
