package tagger

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

// temperature flattens the scores before they become probabilities. The terms
// of a score overlap, which leaves the raw posteriors too sure of themselves.
const temperature = 1.4

const (
	maxAlternatives  = 3
	leastAlternative = 0.005
	// Many state paths can spell one sequence of tags, so the search for the best
	// sequences looks at up to so many paths for each.
	pathsPerSequence = 20
)

// Annotate tags the tokens of a sentence in place, and fills its Spans, Confidence
// and Paths where they apply. It fails if the model has no tags, or if tags are to
// be kept that the model lacks or cannot have in that order.
func (t *Tagger) Annotate(s *corpus.Sentence) error {
	if t.words == nil {
		return ErrNoTags
	}
	d := t.decoder()
	defer d.release()
	s.Confidence, s.Paths, d.tags = s.Confidence[:0], nil, d.tags[:0]
	for first := 0; first < len(s.Tokens); first += longestSentence {
		if err := d.annotate(s, first, s.Tokens[first:min(first+longestSentence, len(s.Tokens))]); err != nil {
			return err
		}
	}
	for i := 0; t.settings.KeepTags && i < len(d.tags); i++ {
		d.tags[i] = t.view.keep(s.Tokens[i].Tag, d.tags[i])
	}
	tokens := s.Tokens[:len(d.tags)]
	for i, tag := range d.tags {
		tokens[i].Tag = tag
	}
	if s.Columns = t.view.columns; t.meta.Scheme != "" {
		d.spans = spans.Append(d.spans[:0], d.tags)
		s.Spans = append(make([]spans.Span, 0, len(d.spans)), d.spans...)
	}
	return nil
}

// annotate decodes the piece of a sentence that starts at token first.
func (d *decoder) annotate(s *corpus.Sentence, first int, tokens []corpus.Token) error {
	d.startTokens(tokens)
	for i := 0; d.settings.KeepTags && i < len(tokens); i++ {
		if tag := tokens[i].Tag; d.view.constrains(tag) {
			fixed := d.view.statesOf(tag)
			if fixed == nil {
				return s.Errorf(first+i, "the model has no tag %q to keep; hmmtag inspect lists its tags", corpus.OneTag(tag))
			}
			d.fix(i, fixed)
		}
	}
	if !d.decode() {
		return s.Errorf(first, "the tags to keep in this sentence make no well-formed %s sequence", d.meta.Scheme)
	}
	d.tags = d.appendTags(d.tags, d.path)
	if !d.settings.Confidence && d.settings.NBest == 0 {
		return nil
	}
	logSum, _ := d.sum(d.temperature())
	if d.settings.Confidence {
		s.Confidence = d.appendConfidence(s.Confidence, d.tags[first:])
	}
	if d.settings.NBest > 0 {
		s.Paths = joinPaths(s.Paths, d.bestPaths(logSum), d.settings.NBest)
	}
	return nil
}

func (m *model) temperature() float64 {
	if m.meta.Plain {
		return 1
	}
	return temperature
}

// A share is the probability of one tag at a position.
type share = corpus.Alternative

// appendConfidence sums the posteriors of the states of each tag.
func (d *decoder) appendConfidence(dst []corpus.Confidence, tags []string) []corpus.Confidence {
	alternatives := make([]corpus.Alternative, 0, len(tags)/2)
	for i, candidates := range d.candidates {
		d.shares = append(d.shares[:0], share{Tag: tags[i]})
		switch {
		case len(candidates) == 1:
			d.shares[0].Probability = 1
		case d.view.touching != nil && i > 0:
			d.lattice.Pairs(i, 0, func(j, k int, p float64) {
				d.addShare(d.view.tag(d.candidates[i-1][j].State, candidates[k].State), p)
			})
		default:
			for k, p := range d.lattice.Posteriors(i) {
				d.addShare(d.view.tag(counts.Boundary, candidates[k].State), p)
			}
		}
		first := len(alternatives)
		for _, other := range d.shares[1:] {
			if other.Probability >= leastAlternative {
				alternatives = append(alternatives, other)
			}
		}
		if len(alternatives) > first+1 {
			slices.SortStableFunc(alternatives[first:], func(a, b share) int { return cmp.Compare(b.Probability, a.Probability) })
			alternatives = alternatives[:min(len(alternatives), first+maxAlternatives)]
		}
		dst = append(dst, corpus.Confidence{
			Probability: min(1, d.shares[0].Probability), Alternatives: slices.Clip(alternatives[first:]), Unknown: !d.Knows(d.forms[i]),
		})
	}
	return dst
}

func (d *decoder) addShare(tag string, p float64) {
	for i := range d.shares {
		if d.shares[i].Tag == tag {
			d.shares[i].Probability += p
			return
		}
	}
	d.shares = append(d.shares, share{Tag: tag, Probability: p})
}

// bestPaths lists the best state paths, less those that repeat a sequence of tags.
func (d *decoder) bestPaths(logSum float64) (paths []corpus.Path) {
	seen, tried := map[string]bool{}, 0
	for path, score := range d.lattice.Best() {
		tags := d.appendTags(nil, path)
		if key := strings.Join(tags, "\n"); !seen[key] {
			seen[key] = true
			paths = append(paths, corpus.Path{Tags: tags, Probability: min(1, math.Exp(score/d.temperature()-logSum))})
		}
		// A path costs time and memory for each of its words.
		if tried++; len(paths) == d.settings.NBest || tried >= d.settings.NBest*pathsPerSequence || tried*len(path) > 1<<20 {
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
