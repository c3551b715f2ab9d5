package train

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/decode"
	"github.com/hmmtag/hmmtag/tagger/internal/feature"
	"github.com/hmmtag/hmmtag/tagger/internal/lemma"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// The share of all tokens from which a word has states of its own. Span labels
// say little about a word, so there more words do.
const (
	ownShareForTags  = 0.01
	ownShareForSpans = 0.0025
)

// A counter adds labelled sentences to a model's knowledge.
type counter struct {
	learnt      *model.Knowledge
	labeller    *tagset.Labeller
	words       *words.Counter
	chars       *chars.Counter     // for a segmenter
	labels      int                // the different ones so far
	names       *lexicon.Lexicon   // of a span model
	gazetteer   *lexicon.Gazetteer // those of the types so far
	gazetteerOf int                // how many labels there were when that was made
	ensured     map[string]bool

	// Tokens that Baum-Welch has to fill in: with no label, and with part of one.
	gaps, partial int

	ids    []int
	states []tagset.State
	tokens []tokenize.Token
}

func newCounter(k *model.Knowledge, labeller *tagset.Labeller) *counter {
	c := &counter{learnt: k, labeller: labeller, names: k.Names(), ensured: map[string]bool{}}
	share := ownShareForTags
	if k.Meta.Plain {
		share = math.Inf(1)
	} else if labeller.Spans {
		share = ownShareForSpans
	}
	c.words = words.NewCounter(k.Counts, share)
	if k.Meta.Task.Segments() {
		c.chars = chars.NewCounter(k.Counts, k.Variants)
	}
	if labeller.Spans && k.Meta.Misfits == nil {
		k.Meta.Misfits = make([]int, len(spans.Schemes))
	}
	for range k.Counts.States.Shared() {
		c.labels++
	}
	return c
}

// count adds a corpus, which may be nil. Another goroutine reads it meanwhile.
func (c *counter) count(ctx context.Context, source corpus.Source) error {
	return c.each(ctx, source, c.add)
}

// countModelLabelled adds such text, which may be nil. Its gaps are not filled in.
func (c *counter) countModelLabelled(ctx context.Context, source corpus.Source) error {
	if source == nil {
		return nil
	}
	if c.learnt.Meta.Task.Tags() {
		if err := c.foresee(ctx, source); err != nil {
			return err
		}
	}
	err := c.each(ctx, source, func(s *corpus.Sentence) error {
		c.learnt.Meta.ModelLabelled += len(s.Tokens)
		return c.addTokens(s, 1)
	})
	c.gaps, c.partial = 0, 0
	return err
}

// foresee reads a large text once more, to settle which words own states.
func (c *counter) foresee(ctx context.Context, source corpus.Source) error {
	meta := &c.learnt.Meta
	hidden, misfits := meta.Hidden, slices.Clone(meta.Misfits)
	err := c.each(ctx, source, func(s *corpus.Sentence) error {
		c.findWords(s)
		if err := c.findStates(s); err != nil {
			return err
		}
		c.words.Foresee(c.ids, c.states)
		return nil
	})
	meta.Hidden, meta.Misfits = hidden, misfits // counting finds them again
	c.words.Settle()
	return err
}

func (c *counter) each(ctx context.Context, source corpus.Source, add func(*corpus.Sentence) error) error {
	if source == nil {
		return nil
	}
	err := parallel.Ordered(ctx, 1, batches(source, batchTokens),
		func(batch []*corpus.Sentence) ([]*corpus.Sentence, error) { return batch, nil },
		func(batch []*corpus.Sentence) error {
			for _, s := range batch {
				if s.Raw != corpus.Tokenised {
					return s.Errorf(0, "%w, expected a corpus with its words marked", ErrRawText)
				}
				if err := add(s); err != nil {
					return err
				}
			}
			return nil
		})
	if meta := &c.learnt.Meta; c.labeller.Spans { // the corpus follows the scheme from which the fewest labels differ
		meta.Repaired = slices.Min(meta.Misfits)
		meta.Scheme = spans.Schemes[slices.Index(meta.Misfits, meta.Repaired)]
	}
	return err
}

func (c *counter) add(s *corpus.Sentence) error {
	meta := &c.learnt.Meta
	if !s.Resumes {
		meta.Sentences++
	}
	meta.Tokens += len(s.Tokens)
	if meta.Task.Segments() {
		c.addBoundaries(s)
	} else {
		c.addEvidence(s)
	}
	err := c.addTokens(s, meta.Weight())
	for i := 0; meta.ModelLabelled > 0 && i < len(c.ids); i++ {
		*c.learnt.Counts.Checked.At(counts.NewKey(c.ids[i], 0, 0))++
	}
	return err
}

// addTokens counts the words of a sentence, and n times their states.
func (c *counter) addTokens(s *corpus.Sentence, n float64) error {
	c.findWords(s)
	if !c.learnt.Meta.Task.Tags() {
		return nil
	}
	if err := c.findStates(s); err != nil {
		return err
	}
	c.words.Add(c.ids, c.states, n)
	c.addLemmas(s)
	c.addNames(s)
	return c.addFeatures(s)
}

// addLemmas counts the lemmas of the tokens that have their state. The word "_" seems to have
// one even in a corpus without any.
func (c *counter) addLemmas(s *corpus.Sentence) {
	known := c.learnt.Counts
	for i, token := range s.Tokens {
		if token.Lemma != "" && token.Lemma != "_" && c.states[i] != tagset.Hidden && !c.labeller.Spans {
			lemma.Count(known, known.Words.Names[c.ids[i]], token.Lemma, c.states[i])
		}
	}
}

// addNames counts how often the listed names are spans of their types.
func (c *counter) addNames(s *corpus.Sentence) {
	known := c.learnt.Counts
	if known.Names.Len() == 0 || slices.Contains(c.states, tagset.Hidden) {
		return
	}
	if c.gazetteerOf != c.labels { // there is a new type
		c.gazetteer, c.gazetteerOf = c.names.Gazetteer(c.learnt.Tagset()), c.labels
	}
	if c.gazetteer == nil {
		return
	}
	gold := c.learnt.Tagset().AppendSpans(nil, c.states)
	forms := decode.AppendForms(nil, s.Tokens)
	for _, name := range c.gazetteer.AppendNames(nil, forms) {
		// Within a longer span, or one of its other types, a name says nothing of the list.
		at := slices.IndexFunc(gold, func(g spans.Span) bool { return g.Start <= name.Start && name.End <= g.End })
		if at >= 0 && gold[at].End-gold[at].Start > name.End-name.Start {
			continue
		}
		types, hit := name.Types, uint16(0)
		if at >= 0 && slices.Contains(types, gold[at].Type) {
			types, hit = []string{gold[at].Type}, 1
		}
		entry := known.Entries.Add(model.NameKey(c.learnt.Variants.Key(strings.Join(forms[name.Start:name.End], ""))))
		for _, typ := range types {
			*known.NameHits.At(counts.NewKey(entry, uint16(known.Tags.Add(typ)), hit))++
		}
	}
}

func (c *counter) addFeatures(s *corpus.Sentence) error {
	var values [][]string
	for _, f := range c.learnt.Meta.Features {
		column := s.Layer(f.Name)
		if len(column) != len(s.Tokens) {
			return s.Errorf(0, "%w: found no column %s", ErrFeature, f.Name)
		}
		values = append(values, column)
	}
	feature.Count(c.learnt.Counts, values, c.states)
	return nil
}

// findWords sets the number of each token's word.
func (c *counter) findWords(s *corpus.Sentence) {
	c.ids = c.ids[:0]
	for _, token := range s.Tokens {
		c.ids = append(c.ids, c.learnt.Counts.Words.Add(c.learnt.Variants.Key(token.Form)))
	}
}

// findStates sets the shared state of each token, or Hidden.
func (c *counter) findStates(s *corpus.Sentence) error {
	l := c.labeller
	if err := l.Read(s); err != nil {
		return err
	}
	l.CountMisfits(c.learnt.Meta.Misfits)
	c.states = c.states[:0]
	for i, label := range l.Exact {
		state := tagset.Hidden
		switch {
		case label != "":
			state = c.state(label)
		case l.Given[i] == "":
			c.gaps++
		default:
			c.partial++
			c.ensureState(l.Given[i])
		}
		if state == tagset.Hidden {
			c.learnt.Meta.Hidden++
		}
		c.states = append(c.states, state)
		if c.labels > MaxTags || c.learnt.Counts.States.Len() > tagset.MaxStates {
			return s.Errorf(i, "%w", ErrManyTags)
		}
	}
	return nil
}

// state numbers a label.
func (c *counter) state(label string) (state tagset.State) {
	states := c.learnt.Counts.States
	known := states.Len()
	if c.labeller.Spans {
		state = states.AddSpanLabel(label)
	} else {
		state = states.Add(label)
	}
	c.labels += states.Len() - known
	return state
}

// ensureState makes sure that some state agrees with what is given of a hidden label.
func (c *counter) ensureState(tag string) {
	if c.ensured[tag] {
		return
	}
	c.ensured[tag] = true
	set := c.learnt.Tagset()
	if role, typ := spans.Split(tag); c.labeller.Spans && typ != "" {
		c.state(string(role) + "-" + typ)
	} else if set.View(set.Learnt).StatesOf(tag) == nil {
		c.state(tag)
	}
}

// addBoundaries counts where the words of a segmenter's sentence start.
func (c *counter) addBoundaries(s *corpus.Sentence) {
	c.ids = c.ids[:0]
	for _, token := range s.Tokens {
		c.ids = append(c.ids, token.Start-s.Offset)
	}
	c.chars.Add(s.Text, c.ids)
}

// addEvidence notes how the sentence was tokenised.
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
	c.learnt.Evidence.Add(s.Text, c.tokens)
}
