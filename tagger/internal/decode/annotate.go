package decode

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

const (
	maxAlternatives  = 3
	leastAlternative = 0.005
	// Many state paths can spell one sequence of tags, so the search for the best
	// sequences looks at up to so many paths for each.
	pathsPerSequence = 20
)

// ErrUnknownTag is wrapped by the error for a tag to keep that the model lacks.
var ErrUnknownTag = errors.New("the model has no tag")

// A Request says what is wanted of a sentence besides its best path.
type Request struct {
	View       *tagset.View // of the tags in all that follows
	Features   [][]string   // the values of each of the model's features, by token; or none
	Keep       []string     // by token, the tags to hold; or none
	Confidence bool
	NBest      int
}

// Annotate returns the best path through the forms of s, and adds to its Confidence and Paths.
func (d *Decoder) Annotate(stage *Stage, s *corpus.Sentence, forms []string, r *Request) ([]tagset.State, error) {
	d.states = d.states[:0]
	for first := 0; first < len(forms); first += model.LongestSentence {
		d.Start(stage, forms[first:min(first+model.LongestSentence, len(forms))])
		for _, values := range r.Features {
			d.features = append(d.features, values[first:][:len(d.forms)])
		}
		if err := d.keep(s, first, r); err != nil {
			return nil, err
		}
		if !d.decode() {
			return nil, s.Errorf(first, "the tags to keep in this sentence make no well-formed %s sequence", stage.Model.Meta.Scheme)
		}
		d.states = d.appendStates(d.states, d.path)
		if !r.Confidence && r.NBest == 0 {
			continue
		}
		logSum, _ := d.Sum(stage.temperature)
		if r.Confidence {
			s.Confidence = d.appendConfidence(s.Confidence, r.View, d.states[first:])
		}
		if r.NBest > 0 {
			s.Paths = joinPaths(s.Paths, d.bestPaths(r.View, r.NBest, logSum), r.NBest)
		}
	}
	return d.states, nil
}

// keep fixes the words of the piece that starts at token first.
func (d *Decoder) keep(s *corpus.Sentence, first int, r *Request) error {
	for i := 0; len(r.Keep) > 0 && i < len(d.forms); i++ {
		if tag := r.Keep[first+i]; r.View.Constrains(tag) {
			states := r.View.StatesOf(tag)
			if states == nil {
				return s.Errorf(first+i, "%w %q to keep", ErrUnknownTag, corpus.OneTag(tag))
			}
			d.Fix(i, states)
		}
	}
	return nil
}

// A share is the probability of one tag at a position.
type share = corpus.Alternative

func likelier(a, b share) int { return cmp.Compare(b.Probability, a.Probability) }

func (d *Decoder) appendConfidence(dst []corpus.Confidence, view *tagset.View, path []tagset.State) []corpus.Confidence {
	alternatives := make([]corpus.Alternative, 0, len(path)/2)
	before := tagset.Boundary
	for i, state := range path {
		d.shares = append(d.shares[:0], share{Tag: view.TagAfter(before, state)})
		d.addPosteriors(view, i)
		first := len(alternatives)
		for _, other := range d.shares[1:] {
			if other.Probability >= leastAlternative {
				alternatives = append(alternatives, other)
			}
		}
		if len(alternatives) > first+1 {
			slices.SortStableFunc(alternatives[first:], likelier)
			alternatives = alternatives[:min(len(alternatives), first+maxAlternatives)]
		}
		dst = append(dst, corpus.Confidence{
			Probability: min(1, d.shares[0].Probability), Alternatives: slices.Clip(alternatives[first:]), Unknown: !d.stage.words.Knows(d.forms[i]),
		})
		before = state
	}
	return dst
}

// addPosteriors sums the posteriors of the states of each tag of word i.
func (d *Decoder) addPosteriors(view *tagset.View, i int) {
	switch candidates := d.candidates[i]; {
	case len(candidates) == 1:
		d.shares[0].Probability = 1
	case view.Contextual() && i > 0:
		d.Lattice.Pairs(i, 0, func(j, k int, p float64) {
			d.addShare(view.TagAfter(d.candidates[i-1][j].State, candidates[k].State), p)
		})
	default:
		for k, p := range d.Lattice.Posteriors(i) {
			d.addShare(view.Tag(candidates[k].State), p)
		}
	}
}

func (d *Decoder) addShare(tag string, p float64) {
	for i := range d.shares {
		if d.shares[i].Tag == tag {
			d.shares[i].Probability += p
			return
		}
	}
	d.shares = append(d.shares, share{Tag: tag, Probability: p})
}

// bestPaths lists the n best state paths, less those that repeat a sequence of tags.
func (d *Decoder) bestPaths(view *tagset.View, n int, logSum float64) (paths []corpus.Path) {
	seen, tried := map[string]bool{}, 0
	for path, score := range d.Lattice.Best() {
		tags := view.AppendTags(nil, d.appendStates(nil, path))
		if key := strings.Join(tags, "\n"); !seen[key] {
			seen[key] = true
			paths = append(paths, corpus.Path{Tags: tags, Probability: min(1, math.Exp(score/d.stage.temperature-logSum))})
		}
		tried++
		// A path costs time and memory for each of its words.
		if len(paths) == n || tried >= n*pathsPerSequence || tried*len(path) > 1<<20 {
			break
		}
	}
	return paths
}

// joinPaths returns the n best ways to follow a path of one piece with a path of the next.
func joinPaths(heads, tails []corpus.Path, n int) (paths []corpus.Path) {
	if heads == nil {
		return tails
	}
	for i, head := range heads {
		for _, tail := range tails[:min(len(tails), n/(i+1))] { // n better ones precede any other
			paths = append(paths, corpus.Path{Tags: slices.Concat(head.Tags, tail.Tags), Probability: head.Probability * tail.Probability})
		}
	}
	slices.SortStableFunc(paths, func(a, b corpus.Path) int { return cmp.Compare(b.Probability, a.Probability) })
	return paths[:min(len(paths), n)]
}
