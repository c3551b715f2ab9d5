package tagger

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// The share of all tokens from which a word has states of its own. Span labels
// say little about a word, so there more words do.
const (
	ownShareForTags  = 0.01
	ownShareForSpans = 0.0025
)

// A counter adds labelled sentences to a trainer's counts.
type counter struct {
	*trainer
	labeller
	words   *words.Counter
	chars   *chars.Counter
	ensured map[string]bool

	ids    []int
	states []lattice.State
	tokens []tokenize.Token
}

// newCounter looks at the start of the corpus, to see what its labels are.
func (t *trainer) newCounter() (*counter, error) {
	c := &counter{trainer: t}
	if t.labelled != nil {
		if err := t.survey(); err != nil {
			return nil, err
		}
	}
	c.labeller = labeller{learnt: t.meta.Learnt, spans: t.meta.Scheme != ""}
	if t.Update != nil {
		c.known, c.single = t.Update.meta.Columns, t.column
	}
	share := ownShareForTags
	if t.meta.Plain {
		share = 2 // which no word reaches
	} else if c.spans {
		share = ownShareForSpans
	}
	c.words = words.NewCounter(t.counts, share)
	if t.meta.Task != Tag {
		c.chars = chars.NewCounter(t.counts, t.variants)
	}
	return c, nil
}

// prepare gives a segmenter's sentence its text without spaces.
func (t *trainer) prepare(s *corpus.Sentence) *corpus.Sentence {
	if t.meta.Task != Tag && s.Raw == corpus.Tokenised {
		return s.Unspaced()
	}
	return s
}

const batchTokens = 8192

func batchSize(s *corpus.Sentence) int { return max(len(s.Tokens), len(s.Text)/6) }

// count adds a corpus, which another goroutine reads meanwhile.
func (c *counter) count(source corpus.Source) error {
	if source == nil {
		return nil
	}
	err := parallel.Ordered(c.ctx, 1, parallel.Batches(source, batchTokens, batchSize),
		func(batch []*corpus.Sentence) ([]*corpus.Sentence, error) { return batch, nil },
		func(batch []*corpus.Sentence) error {
			for _, s := range batch {
				if err := c.add(s); err != nil {
					return err
				}
			}
			return nil
		})
	if c.spans { // the corpus follows the scheme from which the fewest labels differ
		c.meta.Repaired = slices.Min(c.meta.Misfits[:])
		c.meta.Scheme = spans.Schemes[slices.Index(c.meta.Misfits[:], c.meta.Repaired)]
	}
	return err
}

func (c *counter) add(s *corpus.Sentence) error {
	if s.Raw != corpus.Tokenised {
		return s.Errorf(0, "found raw text, expected a corpus with its words marked; give raw text to --unlabeled")
	}
	s = c.prepare(s)
	if !s.Resumes {
		c.meta.Sentences++
	}
	c.meta.Tokens += len(s.Tokens)
	c.ids = c.ids[:0]
	if c.chars != nil {
		for _, token := range s.Tokens {
			c.ids = append(c.ids, token.Start-s.Offset)
		}
		c.chars.Add(s.Text, c.ids)
		c.ids = c.ids[:0]
	} else {
		c.addEvidence(s)
	}
	for _, token := range s.Tokens {
		c.ids = append(c.ids, c.counts.Words.Add(c.variants.Key(token.Form)))
	}
	if c.meta.Task == Segment {
		return nil
	}
	labels, err := c.labels(s)
	if err != nil {
		return err
	}
	if c.spans {
		c.countMisfits(&c.meta.Misfits)
	}
	c.states = c.states[:0]
	for i, label := range labels {
		state := counts.Hidden
		if label == "" {
			if c.meta.Hidden++; c.given[i] == "" {
				c.gaps++
			} else {
				c.partial++
				c.ensureState(c.given[i])
			}
		} else {
			state = c.state(label)
		}
		if c.states = append(c.states, state); c.counts.States.Len() > MaxTags {
			return s.Errorf(i, "the corpus has more than the limit of %d different tags; is --column right?", MaxTags)
		}
	}
	c.words.Add(c.ids, c.states)
	return nil
}

// state numbers a label. A span's type gets all its roles at once, so that any
// word can be in it, and a span of any length is legal.
func (c *counter) state(label string) lattice.State {
	known := c.counts.States.Len()
	state := c.counts.States.Add(label)
	if _, typ := spans.Split(label); state == known && c.spans && typ != "" {
		for _, prefix := range []string{"S-", "B-", "I-", "E-"} {
			c.counts.States.Add(prefix + typ)
		}
	}
	return lattice.State(state)
}

// ensureState makes sure that some state agrees with what is given of a hidden label.
func (c *counter) ensureState(tag string) {
	if c.ensured[tag] {
		return
	}
	if c.ensured == nil {
		c.ensured = map[string]bool{}
	}
	c.ensured[tag] = true
	m := model{meta: c.meta, states: c.counts.States.Names}
	m.meta.Columns = m.meta.Learnt
	if v, _ := m.tagger().newView(m.meta.Learnt); v.statesOf(tag) == nil {
		c.state(tag)
	}
}

func (c *counter) addEvidence(s *corpus.Sentence) {
	c.tokens = c.tokens[:0]
	for _, t := range s.Tokens {
		c.tokens = append(c.tokens, tokenize.Token{Form: t.Form, Start: t.Start - s.Offset, End: t.End - s.Offset})
	}
	for _, m := range s.Multiwords {
		for i := m.Start + 1; i < m.End; i++ {
			c.tokens[i].Joined = true
		}
	}
	c.evidence.Add(s.Text, c.tokens)
}
