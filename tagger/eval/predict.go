package eval

import (
	"bytes"
	"iter"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// predict runs the model on a paragraph of gold sentences, and tallies the result.
func (t *tally) predict(gold ...*corpus.Sentence) error {
	for i, s := range gold {
		if s.Raw != corpus.Tokenised {
			return s.Errorf(0, "found plain text, expected gold words")
		}
		if t.unspaced {
			gold[i] = s.Unspaced()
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

func (t *tally) predictTags(gold *corpus.Sentence) error {
	predicted := &t.scratch.sentence
	tokens, confidence := predicted.Tokens[:0], predicted.Confidence
	*predicted = *gold // a model may read features from its other columns
	predicted.Tokens, predicted.Confidence = tokens, confidence
	predicted.Columns, predicted.Layers, predicted.Spans = nil, nil, nil
	for _, token := range gold.Tokens {
		predicted.Tokens = append(predicted.Tokens, corpus.Token{Form: token.Form})
	}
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
		sentence.Tokens[i].Tag = s.commonestTag(token.Form)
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
