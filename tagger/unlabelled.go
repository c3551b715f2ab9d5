package tagger

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/cluster"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// sampleTokens bounds the text that is kept in memory to start from.
const sampleTokens = 1 << 20

// A sample is the start of the unlabelled text.
type sample struct {
	sentences [][]int // their words
	classes   []int   // by word; 0 for none
}

// A splitBatch holds the keys of each sentence's words and, for a segmenter, the texts.
type splitBatch struct {
	sentences [][]string
	texts     []string
}

// readUnlabelled adds the words of the unlabelled text to the vocabulary, and
// sorts them into classes, which tell the guesser much about rare words.
func (t *trainer) readUnlabelled(splitter *Tagger, classes int) (sample, error) {
	var text sample
	var units *chars.Counter
	if splitter.chars != nil {
		units = chars.NewCounter(t.counts, t.variants)
	}
	split := func(batch []*corpus.Sentence) (parts splitBatch, _ error) {
		for _, raw := range batch {
			if units != nil {
				parts.texts = append(parts.texts, t.prepare(raw).Text)
			}
			for s := range splitter.Split(raw.Clone()) {
				keys := make([]string, len(s.Tokens))
				for i, token := range s.Tokens {
					keys[i] = t.variants.Key(token.Form)
				}
				parts.sentences = append(parts.sentences, keys)
			}
		}
		return parts, nil
	}
	kept := 0
	err := parallel.Ordered(t.ctx, t.Workers, parallel.Batches(t.Unlabelled, batchTokens, batchSize), split, func(parts splitBatch) error {
		for _, text := range parts.texts {
			units.AddUnits(text)
		}
		for _, keys := range parts.sentences {
			if t.meta.BaumWelch.Tokens += len(keys); t.meta.Task == Segment {
				continue
			}
			ids := make([]int, len(keys))
			for i, key := range keys {
				ids[i] = t.counts.Words.Add(key)
			}
			if kept < sampleTokens {
				text.sentences, kept = append(text.sentences, ids), kept+len(ids)+1
			}
		}
		return nil
	})
	if err != nil {
		return text, err
	}
	if kept > 0 {
		t.cluster(&text, classes)
	}
	return text, nil
}

// cluster works on words in lower case. Too little is known of the rarest to place
// them one by one, so they go together by their shape and ending.
func (t *trainer) cluster(text *sample, classes int) {
	const rare = 2
	names := t.counts.Words.Names
	var lowers, items vocab.Vocabulary
	lowerOf, frequency := make([]int, len(names)), make([]int, len(names))
	for word, name := range names {
		lowerOf[word] = lowers.Add(strings.ToLower(name))
	}
	for _, sentence := range text.sentences {
		for _, word := range sentence {
			frequency[lowerOf[word]]++
		}
	}
	items.Add("") // the boundary
	itemOf := make([]int32, len(names))
	for word, name := range names {
		item := " " + lowers.Names[lowerOf[word]]
		if frequency[lowerOf[word]] <= rare {
			shape := vocab.ShapeOf(name)
			if item = strconv.Itoa(int(shape)); shape == vocab.Lower {
				ending := []rune(name)
				item += string(ending[max(0, len(ending)-2):])
			}
		}
		itemOf[word] = int32(items.Add(item))
	}
	sequence := []int32{0}
	for _, sentence := range text.sentences {
		for _, word := range sentence {
			sequence = append(sequence, itemOf[word])
		}
		sequence = append(sequence, 0)
	}
	classOf := cluster.Exchange(sequence, items.Len(), classes)
	t.counts.Classes, text.classes = new(counts.Table), make([]int, len(names))
	for word, item := range itemOf {
		if text.classes[word] = classOf[item]; frequency[lowerOf[word]] > rare {
			*t.counts.Classes.At(counts.NewKey(word, uint16(classOf[item]), 0)) = 1
		}
	}
}

// bareSplitter tokenises by the general rules alone.
func (t *trainer) bareSplitter() *Tagger {
	return (&model{meta: t.meta, variants: t.variants}).tagger()
}

// induce finds word classes in text alone. From a random start Baum-Welch finds
// poor ones, so it starts from clusters, and stops before it drifts away.
func (t *trainer) induce() error {
	if err := t.begin(); err != nil {
		return err
	}
	t.meta.Order, t.meta.Plain, t.meta.Induced, t.meta.Learnt, t.meta.BaumWelch = 1, true, true, corpus.Columns{"tag"}, new(BaumWelch)
	splitter := t.bareSplitter()
	text, err := t.readUnlabelled(splitter, t.States)
	if err != nil {
		return err
	}
	for class := range t.States {
		t.counts.States.Add("C" + strconv.Itoa(class+1))
	}
	t.seed(text, func(word int) lattice.State { return lattice.State(text.classes[word]) })
	t.counts.Classes = new(counts.Table) // the guesser would only repeat them
	_, err = t.reestimate(schedule{iterations: 2, weight: 1, floor: leastPosterior, base: counts.NewEvents()}, splitter)
	return err
}

// seed counts the sample as if each word had the given state.
func (t *trainer) seed(text sample, stateOf func(word int) lattice.State) {
	var states []lattice.State
	for _, sentence := range text.sentences {
		states = states[:0]
		for _, word := range sentence {
			states = append(states, stateOf(word))
		}
		t.counts.AddSentence(sentence, states)
	}
}

// learnFromLexicon starts from the words that have one tag, as if they were labelled.
func (t *trainer) learnFromLexicon() error {
	if err := t.begin(); err != nil {
		return err
	}
	if t.counts.Tags.Len() == 0 {
		return errors.New("the word list has no tags; its lines should be word<TAB>tag")
	}
	t.meta.Learnt, t.meta.BaumWelch = corpus.Columns{"tag"}, new(BaumWelch)
	t.meta.Scheme = schemeOf(t.counts.Tags.Names)
	c := &counter{trainer: t, labeller: labeller{spans: t.meta.Scheme != ""}}
	for _, tag := range t.counts.Tags.Names {
		c.state(tag)
	}
	var statesOf [][]lattice.State
	for _, tag := range t.counts.Tags.Names {
		statesOf = append(statesOf, (&model{meta: t.meta, states: t.counts.States.Names}).statesWith(tag))
	}
	// Every listed pair gets a small count, so that there is always something to start from.
	const listedCount = 0.02
	listed, only := counts.NewEvents(), map[int]lattice.State{}
	for tags := range counts.ByItem(t.counts.Listed.Sorted()) {
		var states []lattice.State
		for _, tag := range tags {
			states = append(states, statesOf[tag.State()]...)
		}
		for _, state := range states {
			listed.Emissions.Add(counts.NewKey(tags[0].Item(), state, 0), listedCount/float64(len(states)))
		}
		if len(states) == 1 {
			only[tags[0].Item()] = states[0]
		}
	}
	t.counts.Merge(listed)
	splitter := t.bareSplitter()
	splitter.rules = t.evidence.Rules(func(yield func(string, int) bool) {
		for _, word := range t.counts.Words.Names {
			if !yield(word, 1) {
				return
			}
		}
	})
	text, err := t.readUnlabelled(splitter, guessClasses)
	if err != nil {
		return err
	}
	t.seed(text, func(word int) lattice.State { return cmp.Or(only[word], counts.Hidden) })
	_, err = t.reestimate(schedule{iterations: 10, weight: 1, floor: leastPosterior, base: listed}, splitter)
	return err
}

// schemeOf returns the scheme that a set of tags belongs to, or "" if they mark no spans.
func schemeOf(tags []string) spans.Scheme {
	var roles []byte
	for _, tag := range tags {
		role, _ := spans.Split(tag)
		roles = append(roles, role)
	}
	switch {
	case slices.Contains(roles, 0) || len(roles) < 2:
		return ""
	case slices.Contains(roles, 'E') || slices.Contains(roles, 'S'):
		return spans.BIOES
	case slices.Contains(roles, 'B'):
		return spans.BIO
	}
	return spans.IOB1
}
