package tagger

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// Tag returns the tag of each word of a sentence. A model that only segments
// gives empty tags, and one that lacks its features does its best without.
func (t *Tagger) Tag(words []string) []string {
	return t.AppendTags(make([]string, 0, len(words)), words)
}

// AppendTags adds the tag of each word to dst. For known words it allocates nothing.
func (t *Tagger) AppendTags(dst, words []string) []string {
	p := &t.plan
	if p.steps == nil {
		return append(dst, make([]string, len(words))...)
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	if p.lead == 0 && p.direct() {
		return p.view.AppendTags(dst, w.decoder.Path(p.steps[0].stage, words))
	}
	s := corpus.NewSentence(words, nil)
	_ = w.annotate(p, &Settings{}, s, false) // only kept tags could make it fail
	for _, token := range s.Tokens {
		dst = append(dst, token.Tag)
	}
	return dst
}

// TagText splits running text into sentences and words, and tags them. Offsets
// are into text, and each sentence stays valid.
func (t *Tagger) TagText(text string) iter.Seq[*corpus.Sentence] {
	return func(yield func(*corpus.Sentence) bool) {
		buffer := sentences.Get().(*corpus.Sentence)
		defer sentences.Put(buffer)
		t.tagText(buffer, text, func(s *corpus.Sentence) bool { return yield(s.Clone()) })
	}
}

var sentences = sync.Pool{New: func() any { return new(corpus.Sentence) }}

// TagTextInto is a faster [Tagger.TagText] that yields every sentence in the same buffer,
// so each is valid until the next. For known words and no spans, it allocates nothing.
func (t *Tagger) TagTextInto(buffer *corpus.Sentence, text string) iter.Seq[*corpus.Sentence] {
	return func(yield func(*corpus.Sentence) bool) { t.tagText(buffer, text, yield) }
}

func (t *Tagger) tagText(buffer *corpus.Sentence, text string, yield func(*corpus.Sentence) bool) {
	buffer.Reset()
	buffer.Text, buffer.Raw = text, corpus.RawParagraph
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	for s := range t.Split(buffer) {
		if t.plan.steps != nil {
			_ = w.annotate(&t.plan, &t.settings, s, false) // only kept tags could make it fail
		}
		if !yield(s) {
			return
		}
	}
}

// Split finds the sentences and words of raw text from a [corpus.Reader], with the model's
// segmenter if it has one and otherwise with its tokenizer. A raw line gives one sentence,
// even if it is empty. A sentence that has its words is yielded as it is.
//
// The sentences take the place of s: each is valid until the next is asked for.
func (t *Tagger) Split(s *corpus.Sentence) iter.Seq[*corpus.Sentence] { return t.splitter.Sentences(s) }

// Annotate tags the tokens of a sentence in place, and fills its Layers, Spans, Confidence
// and Paths where they apply. It fails if the model has no tags, if the sentence is raw
// text or lacks a feature, or if tags are to be kept that the model lacks or cannot have in that order.
func (t *Tagger) Annotate(s *corpus.Sentence) error {
	if t.plan.steps == nil {
		return ErrNoTags
	}
	if s.Raw != corpus.Tokenised {
		return s.Errorf(0, "%w, expected words; Split finds them", ErrRawText)
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	return w.annotate(&t.plan, &t.settings, s, true)
}

// A workspace is the memory to annotate one sentence at a time.
type workspace struct {
	decoder decode.Decoder
	spans   []spans.Span

	// By token.
	forms, kept, tags []string
	shown             [][]string // for each column of the tags
	lemmas            []string
	features          [][]string      // for each feature of a step
	evidence          corpus.Sentence // holds the layers that later steps read
	text              []byte          // the composed tags
	ends              []int           // of each in text
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// annotate runs every step. Unless it is strict, a model does without features that are missing.
func (w *workspace) annotate(p *plan, settings *Settings, s *corpus.Sentence, strict bool) error {
	w.forms = decode.AppendForms(w.forms[:0], s.Tokens)
	w.shown = slices.Grow(w.shown[:0], len(p.shown))[:len(p.shown)]
	w.spans = w.spans[:0]
	w.evidence.Tokens = s.Tokens
	w.evidence.Layers = w.evidence.Layers[:0]
	s.Confidence, s.Paths = s.Confidence[:0], nil
	marksSpans := false
	for n, step := range p.steps {
		var request decode.Request
		if n == p.lead {
			request = decode.Request{View: p.view, Keep: w.keptTags(p, settings, s), Confidence: settings.Confidence, NBest: settings.NBest}
		}
		features, err := w.featuresOf(&step, s)
		if err != nil && strict {
			return err
		}
		request.Features = features
		path, err := w.decoder.Annotate(step.stage, s, w.forms, &request)
		if err != nil {
			return err
		}
		if n == p.lead {
			w.tags = p.view.AppendTags(w.tags[:0], path)
		}
		w.fillLayers(p, step.layers, s, path)
		if set := &step.stage.Model.Tagset; set.Scheme != "" {
			w.spans = set.AppendSpans(w.spans, path)
			marksSpans = true
		}
	}
	if marksSpans {
		slices.SortStableFunc(w.spans, func(a, b spans.Span) int { return cmp.Compare(a.Start, b.Start) })
		s.Spans = append(make([]spans.Span, 0, len(w.spans)), w.spans...)
	}
	w.setTags(p, s)
	return nil
}

// featuresOf returns the values of a step's features, or none if one is missing.
func (w *workspace) featuresOf(step *step, s *corpus.Sentence) ([][]string, error) {
	m := step.stage.Model
	w.features = w.features[:0]
	for n, source := range step.features {
		feature := m.Meta.Features[n]
		var values []string
		if source != "" {
			values = w.evidence.Layer(source)
		} else {
			values = s.Layer(feature.Name)
		}
		if len(values) != len(s.Tokens) {
			return nil, s.Errorf(0, "%w: the model needs column %s, which neither the input nor an earlier model has",
				ErrFeature, feature.Name)
		}
		if source == "" && isOtherColumn(m, n, values) {
			return nil, s.Errorf(0, "%w: found %q in column %s, expected such values as the model was trained on",
				ErrFeature, values[0], feature.Name)
		}
		w.features = append(w.features, values)
	}
	return w.features, nil
}

// isOtherColumn reports whether values cannot be of a model's feature: several differ, and it knows
// none. That is sure only for a feature of few values, as training has then seen nearly all.
func isOtherColumn(m *model.Model, feature int, values []string) bool {
	few := 20*m.Meta.Features[feature].Values < m.Meta.Tokens
	known := func(value string) bool { return m.Features().Knows(feature, value) }
	return few && !slices.ContainsFunc(values, known) && len(slices.Compact(slices.Sorted(slices.Values(values)))) >= 4
}

// keptTags returns what the tokens have of the lead's columns, if that is to be kept.
func (w *workspace) keptTags(p *plan, settings *Settings, s *corpus.Sentence) []string {
	w.kept = w.kept[:0]
	if !settings.KeepTags || p.places == nil {
		return w.kept
	}
	for i := range s.Tokens {
		tag := s.Tokens[i].Tag
		if !p.direct() && tag != "" {
			tag = tagset.Project(tag, p.places)
		}
		w.kept = append(w.kept, tag)
	}
	return w.kept
}

// fillLayers gives the sentence the wanted layers of a step, and notes those that a tag shows.
func (w *workspace) fillLayers(p *plan, layers []layer, s *corpus.Sentence, path []tagset.State) {
	for i := range layers {
		layer := &layers[i]
		if layer.evidence {
			layer.values(w.evidence.AddLayer(layer.name)[:0], w.forms, path)
		}
		if layer.wanted && layer.name == lemmaLayer {
			w.lemmas = layer.values(w.lemmas[:0], w.forms, path)
			for i, lemma := range w.lemmas {
				s.Tokens[i].Lemma = cmp.Or(s.Tokens[i].Lemma, lemma)
			}
		} else if layer.wanted {
			layer.values(s.AddLayer(layer.name)[:0], w.forms, path)
		} else if place := slices.Index(p.shown, layer.name); place >= 0 && !p.direct() {
			w.shown[place] = layer.values(w.shown[place][:0], w.forms, path)
		}
	}
}

func (w *workspace) setTags(p *plan, s *corpus.Sentence) {
	for i, kept := range w.kept {
		w.tags[i] = p.view.Keep(kept, w.tags[i])
	}
	if !p.direct() {
		w.compose(p, w.tags)
		for _, path := range s.Paths {
			w.compose(p, path.Tags)
		}
	}
	for i, tag := range w.tags {
		s.Tokens[i].Tag = tag
	}
	s.SetColumns(p.columns)
}

// compose turns the lead's tags into tags of all shown layers. They share one string.
func (w *workspace) compose(p *plan, tags []string) {
	for i, place := range p.places { // each column is cut off the front, and the last is what remains
		values := append(w.shown[place][:0], tags...)
		for n := 0; i < len(p.places)-1 && n < len(tags); n++ {
			values[n], tags[n], _ = strings.Cut(tags[n], "\t")
		}
		w.shown[place] = values
	}
	w.join(len(tags))
	// A lemma or a stem has the tabs and line breaks of its token, which would part columns and rows.
	if bytes.Count(w.text, []byte("\t")) > len(tags)*len(w.shown) || bytes.IndexByte(w.text, '\n') >= 0 || bytes.IndexByte(w.text, '\r') >= 0 {
		for _, values := range w.shown {
			for i, value := range values {
				values[i] = oneLine.Replace(value)
			}
		}
		w.join(len(tags))
	}
	all, start := string(w.text), 0
	for i, end := range w.ends {
		tags[i] = all[start : end-1]
		start = end
	}
}

var oneLine = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// join fills text with the shown values of each token, and a tab after each value.
func (w *workspace) join(tokens int) {
	text, ends := w.text[:0], w.ends[:0]
	for i := range tokens {
		for _, values := range w.shown {
			text = append(append(text, values[i]...), '\t')
		}
		ends = append(ends, len(text))
	}
	w.text, w.ends = text, ends
}
