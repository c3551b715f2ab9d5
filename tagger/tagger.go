// Package tagger trains hidden Markov taggers and tags with them: parts of speech,
// spans such as named entities, and the words of text written without spaces.
//
// [Train] and [Load] return a [Tagger], and the packages under models hold ready
// ones. [Chain] runs several on the same sentences. A Tagger never changes, and any
// number of goroutines can share it.
package tagger

import (
	"fmt"
	"io"
	"slices"
	"unsafe"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
)

// A Tagger is a model or a chain of them, with the [Settings] by which it tags.
type Tagger struct {
	links    []link
	settings Settings
	splitter model.Splitter
	plan     plan
}

// A link is one model of a chain, with the settings that are its own.
type link struct {
	model   *model.Model
	lexicon *Lexicon
	exact   bool
}

// Settings say how to use a model. The zero value suits most uses.
type Settings struct {
	// Columns chooses the layers that a tag shows, with tabs between them. By default it
	// shows the first model's first.
	Columns corpus.Columns
	// Lexicon makes each of its entries one word, and limits the tags of that word. An
	// entry whose tag is a type of span is a name instead: strong evidence for such a span.
	Lexicon *Lexicon
	// Exact turns off the beam, which is slower and seldom changes a tag.
	Exact bool

	// The rest apply to [Tagger.Annotate], [Tagger.TagText] and [Tagger.TagTextInto].

	// Layers chooses which to fill besides the tags and spans, from [Tagger.Layers].
	// Nil is all but "stem". An empty list is none, which saves time.
	Layers []string

	KeepTags   bool // hold the tags that tokens have, and fill in the rest
	Confidence bool // fill Sentence.Confidence
	NBest      int  // fill Sentence.Paths with up to so many, at most MaxNBest
}

// MaxNBest is the largest [Settings.NBest].
const MaxNBest = 1000

// Load reads a model that Save wrote, by this release or any earlier one.
func Load(r io.Reader) (*Tagger, error) { return taggerOf(model.Load(r)) }

// Embedded opens a model that is part of the program, as go:embed gives it. Unlike
// Load it neither copies nor verifies the data, so a test should Load it once.
func Embedded(data string) (*Tagger, error) {
	return taggerOf(model.Open(unsafe.Slice(unsafe.StringData(data), len(data))))
}

func taggerOf(m *model.Model, err error) (*Tagger, error) {
	if err != nil {
		return nil, err
	}
	return newTagger([]link{{model: m}}, Settings{})
}

func newTagger(links []link, s Settings) (t *Tagger, err error) {
	var gazetteers []*lexicon.Gazetteer
	for _, l := range links {
		gazetteers = append(gazetteers, links[0].lexicon.Gazetteer(l.model.Tagset))
	}
	t = &Tagger{links: links, settings: s, splitter: links[0].model.Splitter(links[0].lexicon, gazetteers...)}
	t.plan, err = newPlan(links, s)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Chain returns a tagger that runs several in turn. The first finds the sentences and
// words and gives the tags, and its settings apply. Each other one adds its layers and
// spans, with its own Lexicon and Exact; its layer of nameless span labels is "ner".
func Chain(first *Tagger, others ...*Tagger) *Tagger {
	links := slices.Clone(first.links)
	for _, other := range others {
		links = append(links, other.links...)
	}
	t, _ := newTagger(links, first.settings) // what the first accepted, it still does
	return t
}

// With returns a tagger that has other settings and shares the model. In a chain, they
// apply to every model.
func (t *Tagger) With(s Settings) (*Tagger, error) {
	if s.NBest < 0 || s.NBest > MaxNBest {
		return nil, fmt.Errorf("cannot list %d paths; the limit is %d", s.NBest, MaxNBest)
	}
	s.Columns, s.Layers = slices.Clone(s.Columns), slices.Clone(s.Layers)
	links := make([]link, len(t.links))
	for i, l := range t.links {
		links[i] = link{l.model, s.Lexicon, s.Exact}
	}
	return newTagger(links, s)
}

func (t *Tagger) first() *model.Model { return t.links[0].model }

// Save writes the model, without the settings. A chain cannot be saved.
func (t *Tagger) Save(w io.Writer) error {
	if len(t.links) > 1 {
		return ErrChain
	}
	_, err := w.Write(t.first().File())
	return err
}

// Segmenter returns the first model's segmenter, with the tagger's lexicon.
func (t *Tagger) Segmenter() (*Segmenter, error) {
	inner, err := t.first().Segmenter(t.links[0].lexicon)
	if err != nil {
		return nil, err
	}
	return &Segmenter{inner}, nil
}
