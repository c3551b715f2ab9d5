package decode

import (
	"github.com/hmmtag/hmmtag/hmm/lattice"
)

// scoresOf returns the scores that evidence beside the word adds to the candidates of word i.
// They start at zero, so all limits must be set by then.
func (d *Decoder) scoresOf(i int) []lattice.Score {
	if len(d.sequence.Scores) == 0 {
		d.scores = d.scores[:0]
		for _, candidates := range d.candidates {
			first := len(d.scores)
			d.scores = append(d.scores, make([]lattice.Score, len(candidates))...)
			d.sequence.Scores = append(d.sequence.Scores, d.scores[first:])
		}
	}
	return d.sequence.Scores[i]
}

// weighEvidence scores the candidates, as they are now, by the features and the listed names.
func (d *Decoder) weighEvidence() {
	d.sequence.Scores = d.sequence.Scores[:0]
	if len(d.features) > 0 {
		d.weighFeatures()
	}
	d.weighNames()
}

func (d *Decoder) weighFeatures() {
	m := d.stage.Model
	d.scorer.Start(m.Features(), d.features, m.Tagset.States.Len())
	for i, candidates := range d.candidates {
		if len(candidates) == 1 {
			continue
		}
		byState, scores := d.scorer.Scores(i), d.scoresOf(i)
		for k, c := range candidates {
			scores[k] = byState[d.stage.words.Shared(c.State)]
		}
	}
}
