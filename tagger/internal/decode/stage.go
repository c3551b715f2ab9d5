// Package decode runs one model on one sentence: it gathers the candidates of each word,
// limits them, and finds the best path, the confidences and the n best paths.
package decode

import (
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// temperature flattens the scores before they become probabilities. The terms
// of a score overlap, which leaves the raw posteriors too sure of themselves.
const temperature = 1.4

// A Stage is a model with what it needs to decode. It never changes.
type Stage struct {
	Model *model.Model

	words       *words.Model
	beam        lattice.Score // how far a path may fall behind before it is dropped
	temperature float64
	lexicon     *lexicon.Lexicon
	nameLists   []nameList
	limits      [][]tagset.State // by tag set of the lexicon: the states that it allows
}

// NewStage takes a model that has tags, and a lexicon that may be nil. Exact turns off the beam.
func NewStage(m *model.Model, l *lexicon.Lexicon, exact bool) (*Stage, error) {
	scorer, err := m.Words()
	if err != nil {
		return nil, err
	}
	s := &Stage{Model: m, words: scorer, beam: 9 * lattice.Nat / 2, temperature: temperature, lexicon: l}
	switch {
	case exact:
		s.beam = lattice.NoBeam
	case m.Meta.Scheme != "": // the best path so far may have no legal way on
		s.beam = 7 * lattice.Nat
	case m.Tagset.States.Len() > 1000: // with so many states, more depends on the next word
		s.beam = 5 * lattice.Nat
	}
	if m.Meta.Plain {
		s.temperature = 1
	}
	if own := m.Gazetteer(); own != nil {
		s.nameLists = append(s.nameLists, nameList{own, m.Meta.Trust})
	}
	if l == nil {
		return s, nil
	}
	s.limits, _ = l.Limits(m.Tagset, m.Meta.Task.Segments())
	if names := l.Gazetteer(m.Tagset); names != nil {
		s.nameLists = append(s.nameLists, nameList{gazetteer: names})
		for tags := range s.limits {
			if names.IsName(tags) {
				s.limits[tags] = nil
			}
		}
	}
	return s, nil
}
