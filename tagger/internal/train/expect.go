package train

import (
	"math"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// An expectation is the result of the E step of Baum-Welch: the counts that the current
// model expects where the labels are missing.
type expectation struct {
	events        counts.Events
	logLikelihood float64
	tokens        int
}

// An iteration is what all batches of one E step share.
type iteration struct {
	schedule    schedule
	learnt      *model.Knowledge
	stage       *decode.Stage // if the task has tags
	view        *tagset.View  // of all learnt columns
	chars       *chars.Model  // if it segments
	temperature float64
}

// expect runs the E step over the corpus with gaps and the unlabelled text, either of which may be nil.
func (t *trainer) expect(s schedule, unlabelled corpus.Source) (*expectation, error) {
	m := t.compile()
	// The temperature sharpens the posteriors. Flat ones smear the counts, and that feeds on
	// itself from one iteration to the next. The textbook model keeps true Baum-Welch, whose
	// likelihood never falls.
	it := &iteration{schedule: s, learnt: t.learnt, view: m.Tagset.View(m.Meta.Learnt), temperature: 0.7}
	if m.Meta.Plain {
		it.temperature = 1
	}
	it.stage, _ = decode.NewStage(m, nil, false) // what the task lacks is not used
	segmenter, _ := m.Segmenter(nil)
	it.chars = segmenter.Model

	total := &expectation{events: counts.NewEvents()}
	run := func(source corpus.Source, add func(*expecter, *corpus.Sentence) error) error {
		if source == nil {
			return nil
		}
		return parallel.Ordered(t.ctx, t.options.Workers, batches(source, 2*batchTokens),
			func(batch []*corpus.Sentence) (*expectation, error) { return it.expectBatch(batch, add) },
			func(e *expectation) error {
				total.events.Merge(e.events)
				total.logLikelihood += e.logLikelihood
				total.tokens += e.tokens
				return nil
			})
	}
	if err := run(s.labelled, (*expecter).addLabelled); err != nil {
		return nil, err
	}
	return total, run(unlabelled, (*expecter).addUnlabelled)
}

// An expecter works on one batch.
type expecter struct {
	it       *iteration
	result   *expectation
	labeller *tagset.Labeller
	decoder  decode.Decoder

	// For the sentence in hand, by token.
	forms   []string
	ids     []int
	weights []float64 // counted marks one that is in the counts already
}

var counted = math.Inf(1)

var expecters = sync.Pool{New: func() any { return new(expecter) }}

func (it *iteration) expectBatch(batch []*corpus.Sentence, add func(*expecter, *corpus.Sentence) error) (*expectation, error) {
	e := expecters.Get().(*expecter)
	defer expecters.Put(e)
	e.it, e.result = it, &expectation{events: counts.NewEvents()}
	if it.schedule.labelled != nil {
		e.labeller = it.schedule.labeller.Fork()
	}
	for _, s := range batch {
		if err := add(e, s); err != nil {
			return nil, err
		}
	}
	return e.result, nil
}

func (e *expecter) addUnlabelled(s *corpus.Sentence) error {
	task, schedule := e.it.learnt.Meta.Task, &e.it.schedule
	if task.Segments() {
		logSum, units := e.it.chars.Expect(unspaced(s).Text, e.result.events, schedule.weight, schedule.floor)
		e.result.logLikelihood += logSum
		e.result.tokens += units
	}
	if !task.Tags() {
		return nil
	}
	for s := range schedule.splitter.Sentences(s.Clone()) {
		for tokens := range slices.Chunk(s.Tokens, model.LongestSentence) {
			e.start(tokens)
			e.addStates()
		}
	}
	return nil
}

// addLabelled fills in the gaps of a sentence, with the labels around them held fixed.
func (e *expecter) addLabelled(s *corpus.Sentence) error {
	l := e.labeller
	if err := l.Read(s); err != nil || !slices.Contains(l.Exact, "") {
		return err
	}
	for first := 0; first < len(s.Tokens); first += model.LongestSentence {
		e.start(s.Tokens[first:min(first+model.LongestSentence, len(s.Tokens))])
		for i := range e.forms {
			if state := e.it.learnt.Counts.States.Find(l.Exact[first+i]); state != tagset.Boundary {
				e.decoder.Fix(i, []tagset.State{state})
				e.weights[i] = counted
			} else if given := l.Given[first+i]; given != "" {
				e.decoder.Fix(i, e.it.view.StatesOf(given))
				e.weights[i] = e.it.learnt.Meta.Weight()
			}
		}
		e.addStates()
	}
	return nil
}

// start takes up some tokens as unlabelled ones.
func (e *expecter) start(tokens []corpus.Token) {
	e.forms, e.ids, e.weights = e.forms[:0], e.ids[:0], e.weights[:0]
	for _, token := range tokens {
		id, _ := e.it.learnt.Counts.Words.Find(e.it.learnt.Variants.Key(token.Form))
		e.forms = append(e.forms, token.Form)
		e.ids = append(e.ids, id)
		e.weights = append(e.weights, e.it.schedule.weight)
	}
	e.decoder.Start(e.it.stage, e.forms)
}

// addStates counts the events of the sentence in hand. An event weighs as much as
// the least trusted token in it.
func (e *expecter) addStates() {
	logSum, ok := e.decoder.Sum(e.it.temperature)
	if !ok {
		return // the labels contradict each other
	}
	meta, events, floor := &e.it.learnt.Meta, e.result.events, e.it.schedule.floor
	l, n := &e.decoder.Lattice, len(e.forms)
	if !meta.Task.Segments() {
		e.result.logLikelihood += logSum * e.it.temperature
		e.result.tokens += n
	}
	weight := func(first, last int) float64 { return slices.Min(e.weights[max(0, first):min(last+1, n)]) }
	state := func(position, candidate int) tagset.State {
		if position < 0 {
			return tagset.Boundary
		}
		return l.States(position)[candidate]
	}
	for i := range n + 1 {
		if i < n && e.weights[i] != counted {
			for k, p := range l.Posteriors(i) {
				if p >= floor {
					events.Emissions.Add(counts.NewKey(e.ids[i], state(i, k), 0), e.weights[i]*p)
				}
			}
		}
		if w := weight(i-1, i); w != counted {
			l.Pairs(i, floor, func(j, k int, p float64) {
				if i < n {
					events.Before.Add(counts.NewKey(e.ids[i], state(i, k), state(i-1, j)), w*p)
				}
				if i > 0 {
					events.After.Add(counts.NewKey(e.ids[i-1], state(i-1, j), state(i, k)), w*p)
				}
			})
		}
		if w := weight(i-2, i); w != counted && i > 0 && meta.Order == 2 {
			l.Triples(i, floor, func(h, j, k int, p float64) {
				events.Trigrams.Add(counts.NewKey(int(state(i-2, h)), state(i-1, j), state(i, k)), w*p)
			})
		}
	}
}
