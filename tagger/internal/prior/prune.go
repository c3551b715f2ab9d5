package prior

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/guess"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

const (
	leastDivergence = 0.3 // the nats by which a prior must differ from the guess, to be worth its room
	leastParts      = 8   // of [counts.PriorScale], for a state to be kept
)

// Prune drops the priors that say little more than the spelling does. With a large
// corpus, that is most of them.
func Prune(c *counts.Counts, words []guess.Word) {
	guesser := guess.Fit(words, c.States, guess.Options{LeastUsers: 3})
	var scratch guess.Scratch
	var primed vocab.Vocabulary
	kept := new(counts.Table)
	guessed := make([]float64, c.States.Len())
	for priors := range counts.ByItem(c.Priors.Sorted()) {
		form := c.Primed.Names[priors[0].Item()]
		scores := guesser.Scores(form, &scratch)
		top, total := slices.Max(scores), 0.0
		for i, state := range guesser.Open() {
			guessed[state] = math.Exp(float64(scores[i]-top) / lattice.Nat)
			total += guessed[state]
		}
		divergence, parts := 0.0, counts.Total(priors)
		for _, e := range priors {
			divergence += e.Count / parts * math.Log(e.Count/parts/max(guessed[e.State()]/total, 1e-4))
		}
		for i := 0; divergence >= leastDivergence && i < len(priors); i++ {
			if priors[i].Count >= leastParts {
				*kept.At(counts.NewKey(primed.Add(form), priors[i].State(), 0)) = priors[i].Count
			}
		}
	}
	c.Primed, c.Priors = primed, kept
}
