package decode

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// WordInfo says what a model makes of a word out of context.
type WordInfo struct {
	Word   string       `json:"word"`
	Known  bool         `json:"known"`
	Primed bool         `json:"primed,omitempty"` // it is unknown, but its vector or another letter case has told of it
	Tags   []WeighedTag `json:"tags"`             // with P(tag | word), the likeliest first
	Clues  []Clue       `json:"clues,omitempty"`  // for an unknown word, the strongest first
}

// A WeighedTag is a tag with its probability.
type WeighedTag struct {
	Tag         string  `json:"tag"`
	Probability float64 `json:"probability"`
	Lemma       string  `json:"lemma,omitempty"` // of the word with that tag
}

// A Clue is something about an unknown word that the guess rests on.
type Clue struct {
	Feature string  `json:"feature"`
	Tag     string  `json:"tag"`    // the one that it favours most
	Weight  float64 `json:"weight"` // by how many nats, over the average
}

// Word describes a word in the tags of a view.
func (d *Decoder) Word(stage *Stage, view *tagset.View, word string) WordInfo {
	info := WordInfo{Word: word, Known: stage.words.Knows(word)}
	candidates := stage.words.Candidates(word, &d.scratch)
	d.shares = d.shares[:0]
	for k, p := range likelihoods(candidates) {
		d.addShare(view.Tag(candidates[k].State), p)
	}
	slices.SortStableFunc(d.shares, likelier)
	for _, s := range d.shares {
		info.Tags = append(info.Tags, WeighedTag{Tag: s.Tag, Probability: s.Probability})
	}
	if stage.Model.Meta.Lemmas {
		for i, tag := range info.Tags {
			likeliest := slices.IndexFunc(candidates, func(c words.Candidate) bool { return view.Tag(c.State) == tag.Tag })
			info.Tags[i].Lemma = stage.Model.Lemmas().Lemma(word, candidates[likeliest].State)
		}
	}
	if info.Known || stage.words.Primed(word) {
		info.Primed = !info.Known
		return info
	}
	last := tagset.State(stage.Model.Tagset.States.Len() - 1)
	name := func(s tagset.State) string { return view.Tag(min(s, last)) } // a damaged index may hold any
	guesser := &stage.words.Guesser
	for _, clue := range guesser.Clues(stage.Model.Key(word), name) {
		mean, best := 0.0, slices.Max(clue.Scores)
		for _, score := range clue.Scores {
			mean += float64(score) / float64(len(clue.Scores))
		}
		favoured := guesser.Open()[slices.Index(clue.Scores, best)]
		info.Clues = append(info.Clues, Clue{clue.Description, name(favoured), (float64(best) - mean) / lattice.Nat})
	}
	slices.SortStableFunc(info.Clues, func(a, b Clue) int { return cmp.Compare(b.Weight, a.Weight) })
	return info
}

// likelihoods returns P(state | word) among a word's candidates.
func likelihoods(candidates []words.Candidate) []float64 {
	p, total := make([]float64, len(candidates)), 0.0
	for k, c := range candidates {
		p[k] = math.Exp(float64(c.Note) / lattice.Nat)
		total += p[k]
	}
	for k := range p {
		p[k] /= total
	}
	return p
}

// A Choice is a state that the decoder weighed for a word. Scores are natural logarithms.
type Choice struct {
	State string // its columns joined by "+"; for a span, its BIOES role
	// Emission is log P(state | word) / P(state). Transition is the rest of the
	// step's score, coming from the two states chosen before; it is -Inf if illegal.
	Emission, Transition float64
	Probability          float64 // given the whole sentence
	Chosen               bool    // on the best path
}

// Explain returns the choices for each word of a sentence.
func (d *Decoder) Explain(stage *Stage, forms []string) (choices [][]Choice) {
	for piece := range slices.Chunk(forms, model.LongestSentence) {
		d.Start(stage, piece)
		if !d.decode() {
			return choices
		}
		d.Sum(stage.temperature)
		path := append([]int{0, 0}, d.path...)
		for i, candidates := range d.candidates {
			row, posteriors := make([]Choice, len(candidates)), d.Lattice.Posteriors(i)
			for k, p := range likelihoods(candidates) {
				state, step := candidates[k].State, d.Lattice.Step(i, path[i], path[i+1], k)
				emission := math.Log(p) - float64(stage.words.Prior(state))/lattice.Nat
				transition := float64(step)/lattice.Nat - emission
				if step < -lattice.NoBeam {
					transition = math.Inf(-1)
				}
				row[k] = Choice{stage.Model.Tagset.Describe(state), emission, transition, posteriors[k], k == d.path[i]}
			}
			choices = append(choices, row)
		}
	}
	return choices
}
