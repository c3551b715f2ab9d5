package train

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/internal/script"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// A survey is what the start of a labelled corpus, or the model to update, settles.
type survey struct {
	task   model.Task
	learnt corpus.Columns
	needed corpus.Columns // those that have values
	scheme spans.Scheme   // for a new span model any, until counting shows which
	unit   model.Unit

	router *tagset.Router            // nil for a model without tags
	routes map[string]corpus.Columns // by routeKey
}

func (v *survey) prepare(s *corpus.Sentence) *corpus.Sentence {
	if v.task.Segments() {
		return unspaced(s)
	}
	return s
}

// survey refuses a corpus that does not suit the task, and settles its columns and
// whether its labels mark spans. The corpus may be nil.
func (t *trainer) survey(source corpus.Source) (*survey, error) {
	meta := &t.learnt.Meta
	v := &survey{task: meta.Task, learnt: meta.Learnt, needed: meta.Columns, scheme: meta.Scheme, routes: map[string]corpus.Columns{}}
	if source != nil {
		head, sample, err := v.readHead(source)
		if err != nil {
			return nil, err
		}
		if err := v.checkSpaced(head); err != nil {
			return nil, err
		}
		if err := checkColumn(head, featureNames(meta)); err != nil && v.task.Tags() {
			return nil, err
		}
		if v.task.Tags() && t.options.Update == nil {
			v.adopt(sample)
		}
		if v.task == model.Tag && t.options.Update == nil {
			v.unit = unitOf(head)
		}
	}
	if v.task.Tags() {
		v.router = tagset.NewRouter(tagset.Set{States: t.learnt.Counts.States, Learnt: v.learnt})
	}
	return v, nil
}

// readHead returns the first sentences, and a sample of the tags of the first file, or of
// as many as it takes to find some.
func (v *survey) readHead(source corpus.Source) (head []*corpus.Sentence, sample *tagset.Sample, err error) {
	sample = new(tagset.Sample)
	for s, err := range source {
		if err != nil {
			return nil, nil, err
		}
		s = v.prepare(s)
		if len(head) > 0 && (!slices.Equal(s.Columns, head[0].Columns) || s.File != head[0].File && len(sample.Tags[0]) > 1) {
			break
		}
		head = append(head, s)
		sample.Add(s)
		if sample.Enough() || !v.task.Tags() && sample.Tokens > batchTokens {
			break
		}
	}
	if head == nil {
		return nil, nil, errors.New("the corpus has no sentences")
	}
	return head, sample, nil
}

// checkSpaced refuses a segmenter's corpus whose words are not marked.
func (v *survey) checkSpaced(head []*corpus.Sentence) error {
	const longestMeanWord = 9
	tokens, characters := 0, 0
	for _, s := range head {
		for _, token := range s.Tokens {
			tokens++
			characters += utf8.RuneCountInString(token.Form)
		}
	}
	if v.task.Segments() && characters > longestMeanWord*tokens {
		return head[0].Errorf(0, "%w, or words of %d characters on average, expected text with spaces between its words", ErrRawText, characters/tokens)
	}
	return nil
}

// adopt takes the columns of a new model from a sample.
func (v *survey) adopt(sample *tagset.Sample) {
	v.learnt = sample.Columns
	for i, column := range v.learnt {
		if len(sample.Tags[i]) > 0 && len(v.learnt) > 1 {
			v.needed = append(v.needed, column)
		}
	}
	if sample.MarksSpans() {
		v.scheme = spans.BIO
	}
}

// unitOf recognises a corpus that has a character a token, in a script without spaces.
func unitOf(head []*corpus.Sentence) model.Unit {
	units, unspaced, all := map[model.Unit]int{}, 0, 0
	for _, s := range head {
		for _, token := range s.Tokens {
			units[model.UnitOf(token.Form)]++
			if first, _ := utf8.DecodeRuneInString(token.Form); script.Unspaced(first) {
				unspaced++
			}
			all++
		}
	}
	switch {
	case 2*unspaced < all || 50*units[""] > all: // a few may be such as "[UNK]"
		return ""
	case units[model.Run] > 0:
		return model.Run
	}
	return model.Character
}
