package eval

import "math"

// z95 is the normal quantile of a 95% interval.
const z95 = 1.959963984540054

// A share is so many hits in so many tries.
type share struct{ hits, tries int }

func (s *share) count(hit bool) {
	s.tries++
	if hit {
		s.hits++
	}
}

func (s share) plus(o share) share { return share{s.hits + o.hits, s.tries + o.tries} }

func (s share) value() float64 {
	if s.tries == 0 {
		return 0
	}
	return float64(s.hits) / float64(s.tries)
}

// A ratio is a share summed over sentences, with the moments that its variance
// needs: h stands for a sentence's hits and t for its tries.
type ratio struct {
	share
	sentences  int
	hh, ht, tt int64
}

func (r *ratio) add(s share) {
	if h, t := int64(s.hits), int64(s.tries); t > 0 {
		r.merge(ratio{s, 1, h * h, h * t, t * t})
	}
}

func (r *ratio) merge(o ratio) {
	*r = ratio{r.plus(o.share), r.sentences + o.sentences, r.hh + o.hh, r.ht + o.ht, r.tt + o.tt}
}

// interval treats sentences as the sample, since the mistakes of one sentence
// come together. The variance of a ratio v over n sentences is about
//
//	n/(n-1) · Σ(h - v·t)² / (Σt)²
//
// which is what a bootstrap would find, without its memory or its random numbers.
// The bounds are Wilson's for as many independent tries as would have that
// variance, so they stay within 0 and 1, and apart even for a perfect score.
func (r ratio) interval() Interval {
	if r.tries == 0 {
		return Interval{0, 1}
	}
	v, n, tries := r.value(), float64(r.sentences), float64(r.tries)
	effective := n // where the sentences show no variance, each counts once
	if squares := float64(r.hh) - 2*v*float64(r.ht) + v*v*float64(r.tt); n > 1 && squares > 1e-9 {
		effective = min(tries, v*(1-v)/(n/(n-1)*squares/(tries*tries)))
	}
	k := z95 * z95 / effective
	centre, half := (v+k/2)/(1+k), math.Sqrt(k*v*(1-v)+k*k/4)/(1+k)
	return Interval{max(0, min(v, centre-half)), min(1, max(v, centre+half))}
}

func (r ratio) score(m Metric) Score { return Score{m, r.value(), r.interval()} }

// counts are of things found: words, spans or tags.
type counts struct{ gold, predicted, correct int }

func (c counts) plus(o counts) counts {
	return counts{c.gold + o.gold, c.predicted + o.predicted, c.correct + o.correct}
}

func (c counts) precision() share { return share{c.correct, c.predicted} }
func (c counts) recall() share    { return share{c.correct, c.gold} }
func (c counts) f1() share        { return share{2 * c.correct, c.gold + c.predicted} }

func (c counts) row(name string) Row {
	return Row{Name: name, Gold: c.gold, Predicted: c.predicted, Correct: c.correct,
		Precision: c.precision().value(), Recall: c.recall().value(), F1: c.f1().value()}
}

// matches are counts summed over sentences.
type matches struct{ precision, recall, f1 ratio }

func (m *matches) add(c counts) {
	m.precision.add(c.precision())
	m.recall.add(c.recall())
	m.f1.add(c.f1())
}

func (m *matches) merge(o matches) {
	m.precision.merge(o.precision)
	m.recall.merge(o.recall)
	m.f1.merge(o.f1)
}

func (m *matches) perfect() bool { return m.f1.hits == m.f1.tries }

func (m *matches) scores(precision, recall, f1 Metric) []Score {
	return []Score{m.precision.score(precision), m.recall.score(recall), m.f1.score(f1)}
}

func (m *matches) row(name string) Row {
	row := counts{m.recall.tries, m.precision.tries, m.recall.hits}.row(name)
	row.Interval = m.f1.interval()
	return row
}

// addExtents matches two ordered lists, and counts each extent in the gold
// sentence where it starts. It tells found, unless nil, of each match.
func (m *matches) addExtents(gold, predicted, sentences []extent, found func(extent)) {
	for i, sentence := range sentences {
		starts := func(list []extent) bool {
			return len(list) > 0 && (list[0].start < sentence.end || i == len(sentences)-1)
		}
		var c counts
		for starts(gold) || starts(predicted) {
			switch {
			case starts(gold) && starts(predicted) && gold[0] == predicted[0]:
				if found != nil {
					found(gold[0])
				}
				gold, predicted = gold[1:], predicted[1:]
				c = c.plus(counts{1, 1, 1})
			case !starts(predicted) || starts(gold) && gold[0].start <= predicted[0].start:
				gold = gold[1:]
				c.gold++
			default:
				predicted = predicted[1:]
				c.predicted++
			}
		}
		m.add(c)
	}
}
