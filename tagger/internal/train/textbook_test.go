package train

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// textbook sets up Baum-Welch on the plain first-order model, with next to no
// smoothing. The labels that it starts from are noisy, so that nothing is pruned.
func textbook(t *testing.T) (*trainer, schedule, []*corpus.Sentence) {
	r := rand.New(rand.NewPCG(1, 2))
	var sentences []*corpus.Sentence
	for range 200 {
		var forms, tags []string
		for word := r.IntN(2); len(forms) < 2 || r.IntN(4) > 0; word = (word + 1 + r.IntN(2)) % 5 {
			tag := (word + r.IntN(2)*r.IntN(3)) % 3
			forms, tags = append(forms, "abcde"[word:word+1]), append(tags, "XYZ"[tag:tag+1])
		}
		sentences = append(sentences, corpus.NewSentence(forms, tags))
	}
	const tiny = 1e-5
	tr := &trainer{ctx: t.Context(), options: Options{Order: 1, Plain: true},
		smoothing: words.Smoothing{Bigram: tiny, Trigram: tiny, Word: tiny, Guess: tiny}}
	if err := cmp.Or(tr.begin(), tr.learnFromLabels(corpus.SourceOf(sentences...))); err != nil {
		t.Fatal(err)
	}
	tr.options.Unlabelled, tr.learnt.Meta.BaumWelch = corpus.SourceOf(sentences...), new(model.BaumWelch)
	return tr, schedule{iterations: 1, weight: 1, base: counts.NewEvents(), splitter: model.RuleSplitter("")}, sentences
}

// asHMM returns the counts as (π, A, B). The boundary is state 0, which emits a
// last symbol of its own and never leaves.
func asHMM(c *counts.Counts) *hmm.Model[int] {
	n, end := c.States.Len(), c.Words.Len()
	transition, emission := make([][]float64, n), make([][]float64, n)
	for i := range n {
		transition[i], emission[i] = make([]float64, n), make([]float64, end+1)
	}
	start := make([]float64, n)
	for k, count := range c.Before.All() {
		if k.Neighbour() == tagset.Boundary {
			start[k.State()] += count
		}
	}
	for k, count := range c.After.All() {
		transition[k.State()][k.Neighbour()] += count
	}
	for k, count := range c.Emissions.All() {
		emission[k.State()][k.Item()] += count
	}
	transition[0][0], emission[0][end] = 1, 1
	for _, row := range append(append([][]float64{start}, transition...), emission...) {
		total := 0.0
		for _, count := range row {
			total += count
		}
		for i := range row {
			row[i] /= total
		}
	}
	return must(hmm.New(start, transition, must(hmm.NewCategorical(emission))))
}

func symbols(c *counts.Counts, sentences []*corpus.Sentence) (sequences [][]int) {
	for _, s := range sentences {
		var sequence []int
		for _, token := range s.Tokens {
			sequence = append(sequence, c.Words.Add(token.Form))
		}
		sequences = append(sequences, append(sequence, c.Words.Len()))
	}
	return sequences
}

// Scores have steps of 1/1024 nat, which sets the tolerances below.

func TestTextbookPosteriorsEqualThoseOfPackageHMM(t *testing.T) {
	tr, _, sentences := textbook(t)
	general, m := asHMM(tr.learnt.Counts), tr.compile()
	stage, request := must(decode.NewStage(m, nil, false)), &decode.Request{View: m.Tagset.View(m.Meta.Learnt), Confidence: true}
	var d decode.Decoder
	for n, sequence := range symbols(tr.learnt.Counts, sentences) {
		s, gamma := sentences[n], must(general.Posterior(sequence))
		path := must(d.Annotate(stage, s, decode.AppendForms(nil, s.Tokens), request))
		for i, c := range s.Confidence {
			if want := gamma.Row(i)[path[i]]; math.Abs(c.Probability-want) > 2e-3 {
				t.Fatalf("sentence %d, token %d: got %v, want %v", n, i, c.Probability, want)
			}
		}
	}
}

func TestTextbookStepEqualsThatOfPackageHMM(t *testing.T) {
	tr, s, sentences := textbook(t)
	want := must(asHMM(tr.learnt.Counts).Refit(t.Context(), symbols(tr.learnt.Counts, sentences), hmm.Options{Iterations: 1, Tolerance: -1})).Model
	must(tr.reestimate(s))
	rows := func(m *hmm.Model[int]) [][]float64 {
		return append(append([][]float64{m.Start()}, m.Transition()[1:]...), m.Emission().(*hmm.Categorical).Probabilities()...)
	}
	for i, row := range rows(asHMM(tr.learnt.Counts)) {
		for j, got := range row {
			if math.Abs(got-rows(want)[i][j]) > 1e-3 {
				t.Errorf("row %d: got %v, want %v", i, row, rows(want)[i])
			}
		}
	}
}

func TestTextbookLikelihoodNeverFalls(t *testing.T) {
	tr, s, sentences := textbook(t)
	var reported, exact []float64
	tr.options.Iterations, tr.options.OnIteration = 12, func(_ int, logLikelihood float64) {
		general, sum := asHMM(tr.learnt.Counts), 0.0
		for _, sequence := range symbols(tr.learnt.Counts, sentences) {
			sum += must(general.Score(sequence))
		}
		reported, exact = append(reported, logLikelihood), append(exact, sum)
	}
	must(tr.reestimate(s))
	for i := 1; i < len(exact); i++ {
		if exact[i] < exact[i-1] || reported[i] < reported[i-1]-1e-3 {
			t.Fatalf("iteration %d: %v, reported as %v", i+1, exact, reported)
		}
	}
	if exact[len(exact)-1] < exact[0]+10 {
		t.Errorf("nothing was learnt: %v", exact)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
