// Package tagger trains hidden Markov taggers and tags with them: parts of speech,
// spans such as named entities, and the words of text written without spaces.
//
// [Train] and [Load] return a [Tagger], and the packages under models hold ready
// ones. A Tagger never changes, and any number of goroutines can share it.
package tagger

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// A Tagger is a model, with the [Settings] by which it tags.
type Tagger struct {
	*model
	settings Settings
	view     *view
	limits   [][]lattice.State // by tag set of the lexicon: the states that it allows
}

// Settings say how to use a model. The zero value suits most uses.
type Settings struct {
	// Columns chooses what a tag shows, from the columns that the model learnt,
	// with tabs between them. By default it shows the first.
	Columns corpus.Columns
	// Lexicon makes each of its entries one word, and limits the tags of that word.
	Lexicon *Lexicon
	// Exact turns off the beam, which is slower and seldom changes a tag.
	Exact bool

	// These apply to [Tagger.Annotate] and [Tagger.TagText].

	KeepTags   bool // hold the tags that tokens have, and fill in the rest
	Confidence bool // fill Sentence.Confidence
	NBest      int  // fill Sentence.Paths with up to so many, at most MaxNBest
}

// MaxNBest is the largest [Settings.NBest].
const MaxNBest = 1000

// ErrNoTags is the error for asking tags of a model that only segments.
var ErrNoTags = errors.New("the model only segments; use hmmtag segment, or train it with --task segment+tag")

// With returns a tagger that has other settings and shares the model.
func (t *Tagger) With(s Settings) (*Tagger, error) {
	if s.NBest < 0 || s.NBest > MaxNBest {
		return nil, fmt.Errorf("cannot list %d paths; the limit is %d", s.NBest, MaxNBest)
	}
	s.Columns = slices.Clone(s.Columns)
	v, err := t.newView(s.Columns)
	if err != nil {
		return nil, err
	}
	with := &Tagger{model: t.model, settings: s, view: v}
	if s.Lexicon != nil && t.words != nil {
		with.limits, _ = t.statesOfLexicon(s.Lexicon)
	}
	return with, nil
}

// Tag returns the tag of each word of a sentence. A model that only segments
// gives empty tags.
func (t *Tagger) Tag(words []string) []string {
	return t.AppendTags(make([]string, 0, len(words)), words)
}

// AppendTags adds the tag of each word to dst. For known words it allocates nothing.
func (t *Tagger) AppendTags(dst, words []string) []string {
	if t.words == nil {
		return append(dst, make([]string, len(words))...)
	}
	d := t.decoder()
	defer d.release()
	for piece := range slices.Chunk(words, longestSentence) {
		d.start(piece)
		d.decode()
		dst = d.appendTags(dst, d.path)
	}
	return dst
}

// TagText splits running text into sentences and words, and tags them. Offsets
// are into text, and each sentence stays valid.
func (t *Tagger) TagText(text string) iter.Seq[*corpus.Sentence] {
	return func(yield func(*corpus.Sentence) bool) {
		raw := sentences.Get().(*corpus.Sentence)
		defer sentences.Put(raw)
		raw.Reset()
		raw.Text, raw.Raw = text, corpus.RawParagraph
		for s := range t.Split(raw) {
			_ = t.Annotate(s) // no tags are held, so only a model without tags fails
			if !yield(s.Clone()) {
				return
			}
		}
	}
}

var sentences = sync.Pool{New: func() any { return new(corpus.Sentence) }}

// Knows reports whether training saw a word.
func (t *Tagger) Knows(word string) bool {
	if t.words == nil {
		return t.segmentedWord(word)
	}
	return len(t.words.Known(word)) > 0
}

// statesOfLexicon returns the states that each tag set allows, nil for any, and
// the tags that no state has.
func (m *model) statesOfLexicon(l *Lexicon) (limits [][]lattice.State, missing []string) {
	byTag := map[string][]lattice.State{}
	for _, tags := range l.TagSets() {
		var states []lattice.State
		for _, tag := range tags {
			if _, done := byTag[tag]; !done {
				if byTag[tag] = m.statesWith(tag); byTag[tag] == nil {
					missing = append(missing, tag)
				}
			}
			states = append(states, byTag[tag]...)
		}
		slices.Sort(states)
		limits = append(limits, slices.Compact(states))
	}
	slices.Sort(missing)
	return limits, missing
}

// MissingTags returns the tags of a lexicon that the model lacks. They limit nothing.
func (t *Tagger) MissingTags(l *Lexicon) []string {
	_, missing := t.statesOfLexicon(l)
	return missing
}

// Segmenter returns the model's segmenter, with the tagger's lexicon.
func (t *Tagger) Segmenter() (*Segmenter, error) {
	if t.chars == nil {
		return nil, ErrNoSegmenter
	}
	return &Segmenter{chars.Segmenter{Model: t.chars, Lexicon: t.settings.Lexicon}}, nil
}
