// Package feature scores further columns of the input, such as a part of speech, as
// observations beside the word.
//
// An observation o is the values of one column in a window around a token. It says of the
// token's state t what a narrower window p has not said already:
//
//	weight · log P(t | o) / P(t | p)
//
// Witten-Bell smoothing makes that one constant for all states that training did not see with
// o, which decides nothing, so only the bonuses of the others are stored.
package feature

import (
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// WordWeight tempers the word's own emission, which a feature partly repeats.
const WordWeight = 0.85

// A window is the tokens from first to last, counted from the one in hand.
type window struct {
	first, last int
	parent      int // the narrower window, or -1 for none
	weight      float64
}

// Released models hold counts by window, so new ones go last.
var windows = [...]window{
	{0, 0, -1, 0.35},
	{-1, 0, 0, 0.2},
	{0, 1, 0, 0.2},
	{-1, 1, 2, 0.2},
	{0, 2, 2, 0.3},
}

// margin is how far a window reaches beyond a sentence, where values are empty.
const margin = 2

// A Model is a set of read-only tables. The zero value knows nothing.
type Model struct {
	index   vocab.Index     // an observation leads to its row
	bonuses []lattice.Bonus // the rows, each after a bonus whose State is its length
}

// Bind saves or opens the tables.
func (m *Model) Bind(b modelfile.Binder) {
	modelfile.Bind(b, "feature.index", &m.index)
	modelfile.Bind(b, "feature.bonuses", &m.bonuses)
}

// hash stands for an observation, given the hashes of its values.
func hash(feature, window int, values []uint64) uint64 {
	h := uint64(feature*len(windows) + window)
	for _, value := range values {
		h = vocab.Mix(h, value)
	}
	return h
}

// Knows reports whether training saw a value of a feature.
func (m *Model) Knows(feature int, value string) bool {
	return m.index.Find(hash(feature, 0, []uint64{vocab.Hash(0, value)})) != 0
}

func (m *Model) row(hash uint64) []lattice.Bonus {
	at := int(m.index.Find(hash))
	if at == 0 || at >= len(m.bonuses) {
		return nil
	}
	return m.bonuses[at+1 : min(len(m.bonuses), at+1+int(m.bonuses[at].State))]
}

// A Scorer is the memory to score one sentence at a time.
type Scorer struct {
	model  *Model
	hashes [][]uint64 // by feature, then token, with margins
	scores []lattice.Score
}

// Start takes up a sentence: the values of each feature, by token.
func (s *Scorer) Start(m *Model, values [][]string, states int) {
	s.model = m
	s.scores = slices.Grow(s.scores[:0], states)[:states]
	s.hashes = slices.Grow(s.hashes[:0], len(values))[:len(values)]
	outside := vocab.Hash(0, "")
	for feature, column := range values {
		hashes := append(s.hashes[feature][:0], outside, outside)
		for _, value := range column {
			hashes = append(hashes, vocab.Hash(0, value))
		}
		s.hashes[feature] = append(hashes, outside, outside)
	}
}

// Scores returns what the features add to each shared state of a token.
func (s *Scorer) Scores(token int) []lattice.Score {
	scores := s.scores
	clear(scores)
	for feature, hashes := range s.hashes {
		for n := range windows {
			w := &windows[n]
			for _, bonus := range s.model.row(hash(feature, n, hashes[margin+token+w.first:margin+token+w.last+1])) {
				if int(bonus.State) < len(scores) {
					scores[bonus.State] += lattice.Score(bonus.Score)
				}
			}
		}
	}
	return scores
}
