package tagger

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

// An expectation is the E step of Baum-Welch for a batch of sentences: the counts
// that the current model expects where the labels are missing.
type expectation struct {
	*pass
	events        counts.Events
	logLikelihood float64
	tokens        int

	labeller labeller
	ids      []int
	weights  []float64 // by token; counted marks one that is in the counts already
}

var counted = math.Inf(1)

// A pass is one iteration over all the data.
type pass struct {
	*trainer
	model    *Tagger // showing all its columns
	splitter *Tagger // the first model, so that the words stay the same
	weight   float64 // of an unlabelled token
	floor    float64 // events less likely than this are not counted
}

// run adds to total what is expected of a source, whose labels are read by l if it has any.
func (p *pass) run(total *expectation, source corpus.Source, l *labeller) error {
	return parallel.Ordered(p.ctx, p.Workers, parallel.Batches(source, 2*batchTokens, batchSize),
		func(batch []*corpus.Sentence) (*expectation, error) {
			e := &expectation{pass: p, events: counts.NewEvents()}
			if l != nil {
				e.labeller = labeller{learnt: l.learnt, known: l.known, single: l.single, spans: l.spans}
			}
			for _, s := range batch {
				if l == nil {
					e.unlabelled(s)
				} else if err := e.labelled(p.prepare(s)); err != nil {
					return nil, err
				}
			}
			return e, nil
		},
		func(e *expectation) error {
			total.events.Merge(e.events)
			total.logLikelihood += e.logLikelihood
			total.tokens += e.tokens
			return nil
		})
}

func (e *expectation) unlabelled(s *corpus.Sentence) {
	if e.model.chars != nil {
		e.boundaries(e.prepare(s).Text)
	}
	if e.model.words == nil {
		return
	}
	d := e.model.decoder()
	defer d.release()
	for s := range e.splitter.Split(s.Clone()) {
		for tokens := range slices.Chunk(s.Tokens, longestSentence) {
			d.startTokens(tokens)
			e.weights = e.weights[:0]
			for range tokens {
				e.weights = append(e.weights, e.weight)
			}
			e.states(d)
		}
	}
}

// labelled fills in the gaps of a sentence, with the labels around them held fixed.
func (e *expectation) labelled(s *corpus.Sentence) error {
	exact, err := e.labeller.labels(s)
	if err != nil || !slices.Contains(exact, "") {
		return err
	}
	d := e.model.decoder()
	defer d.release()
	for first := 0; first < len(exact); first += longestSentence {
		end := min(first+longestSentence, len(exact))
		d.startTokens(s.Tokens[first:end])
		e.weights = e.weights[:0]
		for i := first; i < end; i++ {
			weight := e.weight
			if state, _ := e.counts.States.Find(exact[i]); state != 0 {
				d.fix(i-first, []lattice.State{lattice.State(state)})
				weight = counted
			} else if given := e.labeller.given[i]; given != "" {
				d.fix(i-first, e.model.view.statesOf(given))
				weight = 1
			}
			e.weights = append(e.weights, weight)
		}
		e.states(d)
	}
	return nil
}

// temperature sharpens the posteriors. Flat ones smear the counts, and that feeds
// on itself from one iteration to the next. The textbook model keeps true
// Baum-Welch, whose likelihood never falls.
func (p *pass) temperature() float64 {
	if p.meta.Plain {
		return 1
	}
	return 0.7
}

// states counts the events of the decoder's sentence. An event weighs as much as
// the least trusted token in it.
func (e *expectation) states(d *decoder) {
	var logSum float64
	if !d.solve(func() (ok bool) {
		logSum, ok = d.sum(e.temperature())
		return ok
	}) {
		return // the labels contradict each other
	}
	if e.model.chars == nil {
		e.logLikelihood, e.tokens = e.logLikelihood+logSum*e.temperature(), e.tokens+len(d.forms)
	}
	e.ids = e.ids[:0]
	for _, form := range d.forms {
		id, _ := e.counts.Words.Find(e.variants.Key(form))
		e.ids = append(e.ids, id)
	}
	l, n := &d.lattice, len(d.forms)
	weight := func(first, last int) float64 { return slices.Min(e.weights[max(0, first):min(last+1, n)]) }
	state := func(position, candidate int) lattice.State {
		if position < 0 {
			return counts.Boundary
		}
		return l.States(position)[candidate]
	}
	for i := range n + 1 {
		if i < n && e.weights[i] != counted {
			for k, p := range l.Posteriors(i) {
				if p >= e.floor {
					e.events.Emissions.Add(counts.NewKey(e.ids[i], state(i, k), 0), e.weights[i]*p)
				}
			}
		}
		if w := weight(i-1, i); w != counted {
			l.Pairs(i, e.floor, func(j, k int, p float64) {
				if i < n {
					e.events.Before.Add(counts.NewKey(e.ids[i], state(i, k), state(i-1, j)), w*p)
				}
				if i > 0 {
					e.events.After.Add(counts.NewKey(e.ids[i-1], state(i-1, j), state(i, k)), w*p)
				}
			})
		}
		if w := weight(i-2, i); w != counted && i > 0 && e.meta.Order == 2 {
			l.Triples(i, e.floor, func(h, j, k int, p float64) {
				e.events.Trigrams.Add(counts.NewKey(int(state(i-2, h)), state(i-1, j), state(i, k)), w*p)
			})
		}
	}
}

// boundaries counts the events of the segmenter in a text.
func (e *expectation) boundaries(text string) {
	logSum, units := e.model.chars.Expect(text, e.events, e.weight, e.floor)
	e.logLikelihood += logSum
	e.tokens += units
}
