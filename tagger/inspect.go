package tagger

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// A TagCount is a tag with how often training saw it. Baum-Welch makes counts fractional.
type TagCount struct {
	Tag   string   `json:"tag"`
	Count float64  `json:"count"`
	Words []string `json:"words"` // the commonest
}

// Tags lists the tags, the commonest first. It fails only if the model is damaged.
func (t *Tagger) Tags() ([]TagCount, error) {
	const typical = 5
	k, err := t.knowledge()
	if err != nil || t.words == nil {
		return nil, err
	}
	var tags []TagCount
	number := map[string]int{}
	for _, tag := range t.view.tags[1:] {
		if _, seen := number[tag]; !seen {
			number[tag], tags = len(tags), append(tags, TagCount{Tag: tag})
		}
	}
	for run := range counts.ByItem(counts.Rekey(k.counts.Emissions.Sorted(), func(key counts.Key) (counts.Key, bool) {
		state := min(int(key.State()), len(t.view.tags)-1)
		return counts.Key(number[t.view.tags[state]])<<32 | counts.Key(key.Item()), true
	})) {
		tag := &tags[run[0].Item()]
		tag.Count = counts.Total(run)
		slices.SortStableFunc(run, func(a, b counts.Event) int { return cmp.Compare(b.Count, a.Count) })
		for _, e := range run[:min(len(run), typical)] {
			tag.Words = append(tag.Words, k.counts.Words.Names[uint32(e.Key)])
		}
	}
	slices.SortStableFunc(tags, func(a, b TagCount) int { return cmp.Compare(b.Count, a.Count) })
	return tags, nil
}

// Baseline returns a function that tags a word with its commonest tag in training,
// and an unknown word with the commonest tag of the words seen once.
func (t *Tagger) Baseline() (func(word string) string, error) {
	k, err := t.knowledge()
	if err != nil || t.words == nil {
		return nil, cmp.Or(err, ErrNoTags)
	}
	commonest := func(events []counts.Event) (best string) {
		sums := map[string]float64{}
		for _, e := range events {
			tag := t.view.tags[min(int(e.State()), len(t.view.tags)-1)]
			if sums[tag] += e.Count; sums[tag] > sums[best] {
				best = tag
			}
		}
		return best
	}
	emissions := k.counts.Emissions.Sorted()
	tags := map[string]string{}
	var once []counts.Event
	for run := range counts.ByItem(emissions) {
		if tags[k.counts.Words.Names[run[0].Item()]] = commonest(run); counts.Total(run) <= 1 {
			once = append(once, run...)
		}
	}
	unknown := cmp.Or(commonest(once), commonest(emissions))
	return func(word string) string { return cmp.Or(tags[t.variants.Key(word)], unknown) }, nil
}

// WordInfo says what a model makes of a word out of context.
type WordInfo struct {
	Word  string       `json:"word"`
	Known bool         `json:"known"`
	Tags  []WeighedTag `json:"tags"`            // with P(tag | word), the likeliest first
	Clues []Clue       `json:"clues,omitempty"` // for an unknown word, the strongest first
}

// A WeighedTag is a tag with its probability.
type WeighedTag struct {
	Tag         string  `json:"tag"`
	Probability float64 `json:"probability"`
}

// A Clue is something about an unknown word that the guess rests on.
type Clue struct {
	Feature string  `json:"feature"`
	Tag     string  `json:"tag"`    // the one that it favours most
	Weight  float64 `json:"weight"` // by how many nats, over the average
}

// Word describes a word. The model must have tags.
func (t *Tagger) Word(word string) (WordInfo, error) {
	info := WordInfo{Word: word, Known: t.Knows(word)}
	if t.words == nil {
		return info, ErrNoTags
	}
	d := t.decoder()
	defer d.release()
	candidates := t.words.Candidates(word, &d.scratch)
	d.shares = d.shares[:0]
	for k, p := range likelihoods(candidates) {
		d.addShare(t.view.tags[candidates[k].State], p)
	}
	for _, s := range d.shares {
		info.Tags = append(info.Tags, WeighedTag(s))
	}
	slices.SortStableFunc(info.Tags, func(a, b WeighedTag) int { return cmp.Compare(b.Probability, a.Probability) })
	if info.Known {
		return info, nil
	}
	name := func(s lattice.State) string { return t.view.tags[min(int(s), len(t.view.tags)-1)] }
	for _, clue := range t.words.Guesser.Clues(t.variants.Key(word), name) {
		mean, best := 0.0, slices.Max(clue.Scores)
		for _, score := range clue.Scores {
			mean += float64(score) / float64(len(clue.Scores))
		}
		info.Clues = append(info.Clues, Clue{clue.Description, name(t.words.Guesser.Open()[slices.Index(clue.Scores, best)]), (float64(best) - mean) / lattice.Nat})
	}
	slices.SortStableFunc(info.Clues, func(a, b Clue) int { return cmp.Compare(b.Weight, a.Weight) })
	return info, nil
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

// Explain returns the choices for each word of a sentence, or none if the model has no tags.
func (t *Tagger) Explain(sentence []string) (choices [][]Choice) {
	if t.words == nil {
		return nil
	}
	d := t.decoder()
	defer d.release()
	for piece := range slices.Chunk(sentence, longestSentence) {
		if d.start(piece); !d.decode() {
			return choices
		}
		d.sum(t.temperature())
		path := append([]int{0, 0}, d.path...)
		for i, candidates := range d.candidates {
			row, posteriors := make([]Choice, len(candidates)), d.lattice.Posteriors(i)
			for k, p := range likelihoods(candidates) {
				state, step := candidates[k].State, d.lattice.Step(i, path[i], path[i+1], k)
				label, _ := words.SplitName(t.states[state])
				emission := math.Log(p) - float64(t.words.Prior(state))/lattice.Nat
				transition := float64(step-lattice.Score(candidates[k].Note)+t.words.Prior(state)) / lattice.Nat
				if step < -lattice.NoBeam {
					transition = math.Inf(-1)
				}
				row[k] = Choice{t.stateName(label), emission, transition, posteriors[k], k == d.path[i]}
			}
			choices = append(choices, row)
		}
	}
	return choices
}
