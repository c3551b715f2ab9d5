package tagger

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
)

// tenth returns either every tenth sentence that has labels, or the rest of the
// corpus. Past a size that is plenty for a check, nothing more is held out.
func (t *trainer) tenth(held bool) corpus.Source {
	const plenty = 20000 // sentences
	return func(yield func(*corpus.Sentence, error) bool) {
		n := 0
		for s, err := range t.labelled {
			hasLabels := err == nil && (t.meta.Task != Tag || slices.ContainsFunc(s.Tokens, func(t corpus.Token) bool { return t.Tag != "" }))
			if hasLabels {
				n++
			}
			if (err != nil || (hasLabels && n%10 == 0 && n <= plenty) == held) && !yield(s, err) {
				return
			}
		}
	}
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

// check counts the right tags in each sentence of a corpus, or for a segmenter the
// words found.
func (t *trainer) check(model *Tagger, source corpus.Source, l *labeller) (m marks, err error) {
	if source == nil {
		return m, nil
	}
	for gold, err := range source {
		if err = cmp.Or(err, t.ctx.Err()); err != nil {
			return m, err
		}
		gold = t.prepare(gold)
		predicted, right := gold.Clone(), 0
		tags := make([]string, len(gold.Tokens))
		if model.chars != nil {
			predicted.Tokens, _ = chars.Segmenter{Model: model.chars}.AppendSentence(nil, gold.Text, 0, gold.Offset, true)
		}
		if model.words != nil {
			if _, err := l.labels(gold); err != nil {
				return m, err
			}
			tags = l.given
			if err := model.Annotate(predicted); err != nil {
				return m, err
			}
		}
		for i, token := range gold.Tokens {
			if model.words != nil && tags[i] == "" {
				continue
			}
			at, found := i, true
			if model.chars != nil {
				at, found = slices.BinarySearchFunc(predicted.Tokens, token.Start, func(t corpus.Token, start int) int { return t.Start - start })
			}
			if m.total++; found && predicted.Tokens[at].End == token.End && predicted.Tokens[at].Tag == firstValue(tags[i]) {
				right++
			}
		}
		m.right = append(m.right, right)
	}
	return m, nil
}

func firstValue(tag string) string {
	value, _, _ := strings.Cut(tag, "\t")
	return value
}

// significantLoss is a one-sided paired test at the 5% level, over sentences.
func significantLoss(before, after []int) bool {
	sum, squares := 0.0, 0.0
	for i := range min(len(before), len(after)) {
		gain := float64(after[i] - before[i])
		sum, squares = sum+gain, squares+gain*gain
	}
	return sum < -1.645*math.Sqrt(squares)
}
