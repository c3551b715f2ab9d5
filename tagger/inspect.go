package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

type (
	// Info describes a model and how it was trained. See [model.Info] for its fields.
	Info = model.Info
	// BaumWelch reports a re-estimation. See [model.BaumWelch] for its fields.
	BaumWelch = model.BaumWelch
	// A Feature is the Name of a column that a model uses as evidence, and how many Values it has.
	Feature = model.Feature
	// A TagCount is a Tag with its Count in training and its commonest Words.
	TagCount = model.TagCount
	// WordInfo says what a model makes of a Word out of context: whether it is Known, its
	// Tags, and the Clues behind a guess.
	WordInfo = decode.WordInfo
	// A WeighedTag is a Tag with its Probability.
	WeighedTag = decode.WeighedTag
	// A Clue is a Feature of an unknown word, the Tag that it favours, and by what Weight in nats.
	Clue = decode.Clue
	// A Choice is a State that was weighed for a word, with its Emission and Transition in
	// nats, its Probability given the sentence, and whether it was Chosen.
	Choice = decode.Choice
)

// Info describes the model, or the first of a chain.
func (t *Tagger) Info() Info { return t.first().Meta.Info.Clone() }

// Knows reports whether the training of the model, or the first of a chain, saw a word.
func (t *Tagger) Knows(word string) bool { return t.first().Knows(word) }

// Columns returns the columns of a file in which the tags belong.
func (t *Tagger) Columns() corpus.Columns { return slices.Clone(t.plan.columns) }

// Layers returns, for each model that has tags, the names of the layers that it can give.
func (t *Tagger) Layers() (names [][]string) {
	for _, step := range t.plan.steps {
		var own []string
		for _, layer := range step.layers {
			own = append(own, layer.name)
		}
		names = append(names, own)
	}
	return names
}

// BestColumn compares the start of a corpus with the first model. It returns the model's
// column that has the largest share of the corpus's tags, and that share, which is 0 if
// either has no tags.
func (t *Tagger) BestColumn(source corpus.Source) (column string, share float64, err error) {
	var sample tagset.Sample
	for s, err := range source {
		if err != nil {
			return "", 0, err
		}
		sample.Add(s)
		if sample.Enough() {
			break
		}
	}
	set := t.first().Tagset
	if fits := tagset.NewRouter(set).Fits(&sample); len(fits) > 0 {
		return set.Learnt[fits[0].To], fits[0].Share, nil
	}
	return "", 0, nil
}

// MissingTags returns the tags of a lexicon that no model has. They limit nothing.
func (t *Tagger) MissingTags(l *Lexicon) (missing []string) {
	if l == nil {
		return nil
	}
	for i, link := range t.links {
		_, own := l.Limits(link.model.Tagset, link.model.Meta.Task.Segments())
		if i > 0 {
			own = slices.DeleteFunc(own, func(tag string) bool { return !slices.Contains(missing, tag) })
		}
		missing = own
	}
	return missing
}

// Tags lists the tags, the commonest first. It fails only if the model is damaged.
func (t *Tagger) Tags() ([]TagCount, error) {
	if t.plan.steps == nil {
		return nil, nil
	}
	return t.lead().Model.TagCounts(t.plan.view)
}

// Word describes a word. The model must have tags.
func (t *Tagger) Word(word string) (WordInfo, error) {
	if t.plan.steps == nil {
		return WordInfo{Word: word, Known: t.Knows(word)}, ErrNoTags
	}
	return new(decode.Decoder).Word(t.lead(), t.plan.view, word), nil
}

// Explain returns the choices for each word of a sentence, or none if the model has no tags.
func (t *Tagger) Explain(sentence []string) [][]Choice {
	if t.plan.steps == nil {
		return nil
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	return w.decoder.Explain(t.lead(), sentence)
}

func (t *Tagger) lead() *decode.Stage { return t.plan.steps[t.plan.lead].stage }
