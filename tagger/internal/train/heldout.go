package train

import (
	"cmp"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// splitTenth divides a corpus into every tenth sentence that has labels, and the rest.
// Past a size that is plenty for a check, nothing more is held out.
func (t *trainer) splitTenth(source corpus.Source) (rest, tenth corpus.Source) {
	const plenty = 20000 // sentences
	segments := t.learnt.Meta.Task.Segments()
	part := func(held bool) corpus.Source {
		return func(yield func(*corpus.Sentence, error) bool) {
			n := 0
			for s, err := range source {
				hasLabels := err == nil && (segments || slices.ContainsFunc(s.Tokens, func(t corpus.Token) bool { return t.Tag != "" }))
				if hasLabels {
					n++
				}
				isHeld := hasLabels && n%10 == 0 && n <= plenty
				if (err != nil || isHeld == held) && !yield(s, err) {
					return
				}
			}
		}
	}
	return part(false), part(true)
}

// marks are the results of a check.
type marks struct {
	right []int // by sentence
	total int
}

func (m marks) accuracy() float64 {
	right := 0
	for _, n := range m.right {
		right += n
	}
	return float64(right) / float64(max(1, m.total))
}

// check counts, in each sentence of a corpus that may be nil, the labelled words that a
// model finds and gives the right first column.
func (t *trainer) check(m *model.Model, source corpus.Source, l *tagset.Labeller) (result marks, err error) {
	if source == nil {
		return result, nil
	}
	task, split := m.Meta.Task, m.Splitter(nil)
	stage, _ := decode.NewStage(m, nil, false) // it is used only if the task has tags
	view := m.Tagset.View(m.Meta.Learnt[:min(1, len(m.Meta.Learnt))])
	var decoder decode.Decoder
	for gold, err := range source {
		if err := cmp.Or(err, t.ctx.Err()); err != nil {
			return result, err
		}
		found := gold.Tokens
		if task.Segments() {
			s := corpus.Sentence{Offset: gold.Offset}
			split(&s, gold.Text, 0, true)
			found = s.Tokens
		}
		var tags []string
		if task.Tags() {
			if err := l.Read(gold); err != nil {
				return result, err
			}
			tags = view.AppendTags(nil, decoder.Path(stage, decode.AppendForms(nil, found)))
		}
		right := 0
		for i, token := range gold.Tokens {
			if task.Tags() && l.Given[i] == "" {
				continue
			}
			at, same := i, true
			if task.Segments() {
				at, same = slices.BinarySearchFunc(found, token.Start, func(t corpus.Token, start int) int { return t.Start - start })
				same = same && found[at].End == token.End
			}
			result.total++
			if same && (!task.Tags() || tags[at] == tagset.Project(l.Given[i], []int{0})) {
				right++
			}
		}
		result.right = append(result.right, right)
	}
	return result, nil
}

// significantLoss is a one-sided paired test at the 5% level, over sentences.
func significantLoss(before, after []int) bool {
	sum, squares := 0.0, 0.0
	for i := range min(len(before), len(after)) {
		gain := float64(after[i] - before[i])
		sum += gain
		squares += gain * gain
	}
	return sum < -1.645*math.Sqrt(squares)
}
