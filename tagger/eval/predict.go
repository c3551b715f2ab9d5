package eval

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// predict runs the model on a paragraph of gold sentences, and tallies the result.
func (t *tally) predict(gold ...*corpus.Sentence) error {
	for i, s := range gold {
		if s.Raw != corpus.Tokenised {
			return s.Errorf(0, "found plain text, expected gold words")
		}
		gold[i] = withColumns(s, t.shown)
		if t.unspaced {
			gold[i] = gold[i].Unspaced()
		}
	}
	if countWords(gold) == 0 {
		return nil
	}
	if t.Input == Words {
		return t.predictTags(gold[0])
	}
	return t.predictWords(gold)
}

// withColumns narrows gold tags to the columns that a model shows, if they have those and more,
// as they do when a reader of CoNLL-U gives UPOS with XPOS.
func withColumns(gold *corpus.Sentence, shown corpus.Columns) *corpus.Sentence {
	if len(shown) == 0 || slices.Equal(gold.Columns, shown) || slices.ContainsFunc(shown, func(name string) bool { return !slices.Contains(gold.Columns, name) }) {
		return gold
	}
	narrowed := gold.Clone()
	narrowed.Columns = shown
	for n, name := range shown {
		for i, value := range gold.Layer(name) {
			switch tag := &narrowed.Tokens[i].Tag; {
			case n == 0 && value == "_":
				*tag = ""
			case n == 0:
				*tag = value
			case *tag != "":
				*tag += "\t" + value
			}
		}
	}
	return narrowed
}

// unlabelledCopy returns a gold sentence without its tags and lemmas, in the tally's own memory.
// The copy keeps the other columns of the input, which a model may read as evidence.
func (t *tally) unlabelledCopy(gold *corpus.Sentence) *corpus.Sentence {
	s := &t.scratch.sentence
	tokens, layers, confidence := s.Tokens[:0], s.Layers[:0], s.Confidence[:0]
	for _, token := range gold.Tokens {
		tokens = append(tokens, corpus.Token{Form: token.Form, Start: token.Start, End: token.End})
	}
	*s = *gold
	s.Tokens, s.Layers, s.Confidence = tokens, layers, confidence
	s.Columns, s.Spans, s.Paths = nil, nil, nil
	for _, layer := range gold.Layers {
		copy(s.AddLayer(layer.Name), layer.Values)
	}
	return s
}

func (t *tally) predictTags(gold *corpus.Sentence) error {
	predicted := t.unlabelledCopy(gold)
	if err := t.model.Annotate(predicted); err != nil {
		return err
	}
	t.addSentence(gold, predicted)
	if t.baseline != nil {
		t.baseline.addSentence(gold, t.withCommonestTags(predicted))
	}
	return nil
}

func (t *tally) predictWords(gold []*corpus.Sentence) error {
	p := &t.scratch.passage
	p.reset()
	texts := make([]string, len(gold))
	for i, s := range gold {
		p.gold.add(s)
		texts[i] = s.Text
	}
	raw, between := &corpus.Sentence{Raw: corpus.RawLine}, " "
	if t.Input == Text {
		raw.Raw = corpus.RawParagraph
	}
	if t.segments {
		between = ""
	}
	raw.Text = strings.Join(texts, between)
	for s := range t.model.Split(raw) {
		if t.tags {
			if err := t.model.Annotate(s); err != nil {
				return err
			}
		}
		p.predicted.add(s.Clone())
	}
	if !bytes.Equal(p.gold.text, p.predicted.text) {
		return gold[0].Errorf(0, "the sentence's words do not spell its text, so it cannot be scored from raw text")
	}
	t.addPassage(p)
	if t.baseline != nil {
		for _, s := range p.predicted.sentences {
			t.withCommonestTags(s)
		}
		t.baseline.addPassage(p)
	}
	return nil
}

func (s *scorer) withCommonestTags(sentence *corpus.Sentence) *corpus.Sentence {
	for i, token := range sentence.Tokens {
		sentence.Tokens[i].Tag, sentence.Tokens[i].Lemma = s.commonestTag(token.Form), ""
	}
	sentence.Confidence = sentence.Confidence[:0]
	return sentence
}

// paragraphWords bounds the memory for a corpus that marks no paragraphs. The
// price is one sentence boundary given away in so many words.
const paragraphWords = 100_000

// paragraphs groups sentences into running text, or else yields each alone.
func paragraphs(gold corpus.Source, running bool) iter.Seq2[[]*corpus.Sentence, error] {
	return func(yield func([]*corpus.Sentence, error) bool) {
		var open []*corpus.Sentence
		words := 0
		for s, err := range gold {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(open) > 0 && (!running || words >= paragraphWords || s.File != open[0].File || s.StartsParagraph()) {
				if !yield(open, nil) {
					return
				}
				open, words = nil, 0
			}
			open, words = append(open, s), words+len(s.Tokens)
		}
		if len(open) > 0 {
			yield(open, nil)
		}
	}
}
