package train

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/chars"
	"github.com/hmmtag/hmmtag/tagger/internal/cluster"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// openingTokens bounds the text that is kept in memory to start from.
const openingTokens = 1 << 20

// An opening is the start of the unlabelled text.
type opening struct {
	sentences [][]int // their words
	classes   []int   // by word; 0 for none
}

// A splitBatch holds the keys of each sentence's words and, for a segmenter, the texts.
type splitBatch struct {
	sentences [][]string
	texts     []string
}

// findAbbreviations looks through the raw part of the unlabelled text, before that is split into words.
func (t *trainer) findAbbreviations() error {
	for s, err := range t.options.Unlabelled {
		if err := cmp.Or(err, t.ctx.Err()); err != nil {
			return err
		}
		if s.Raw != corpus.Tokenised {
			t.learnt.Evidence.AddText(s.Text)
		}
	}
	return nil
}

// readUnlabelled adds the words of the unlabelled text to the vocabulary, and
// sorts them into classes, which tell the guesser much about rare words.
func (t *trainer) readUnlabelled(splitter model.Splitter, classes int) (opening, error) {
	var text opening
	var units *chars.Counter
	if t.learnt.Meta.Task.Segments() {
		units = chars.NewCounter(t.learnt.Counts, t.learnt.Variants)
	}
	split := func(batch []*corpus.Sentence) (parts splitBatch, _ error) {
		for _, raw := range batch {
			if units != nil {
				parts.texts = append(parts.texts, unspaced(raw).Text)
			}
			for s := range splitter.Sentences(raw.Clone()) {
				keys := make([]string, len(s.Tokens))
				for i, token := range s.Tokens {
					keys[i] = t.learnt.Variants.Key(token.Form)
				}
				parts.sentences = append(parts.sentences, keys)
			}
		}
		return parts, nil
	}
	kept := 0
	err := parallel.Ordered(t.ctx, t.options.Workers, batches(t.options.Unlabelled, batchTokens), split, func(parts splitBatch) error {
		for _, text := range parts.texts {
			units.AddUnits(text)
		}
		for _, keys := range parts.sentences {
			t.learnt.Meta.BaumWelch.Tokens += len(keys)
			if !t.learnt.Meta.Task.Tags() {
				continue
			}
			ids := make([]int, len(keys))
			for i, key := range keys {
				ids[i] = t.learnt.Counts.Words.Add(key)
			}
			if kept < openingTokens {
				text.sentences = append(text.sentences, ids)
				kept += len(ids) + 1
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
func (t *trainer) cluster(text *opening, classes int) {
	const rare = 2
	names := t.learnt.Counts.Words.Names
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
			item = strconv.Itoa(int(shape))
			if shape == vocab.Lower {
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
	t.learnt.Counts.Classes, text.classes = new(counts.Table), make([]int, len(names))
	for word, item := range itemOf {
		text.classes[word] = classOf[item]
		if frequency[lowerOf[word]] > rare {
			*t.learnt.Counts.Classes.At(counts.NewKey(word, uint16(classOf[item]), 0)) = 1
		}
	}
}

// induce finds word classes in text alone. From a random start Baum-Welch finds
// poor ones, so it starts from clusters, and stops before it drifts away.
func (t *trainer) induce() error {
	c, meta := t.learnt.Counts, &t.learnt.Meta
	meta.Order, meta.Plain, meta.Induced = 1, true, true
	meta.Learnt, meta.BaumWelch = corpus.Columns{tagset.Nameless}, new(model.BaumWelch)
	if err := t.findAbbreviations(); err != nil {
		return err
	}
	splitter := model.RuleSplitter(t.learnt.TokenizerRules())
	text, err := t.readUnlabelled(splitter, t.options.States)
	if err != nil {
		return err
	}
	for class := range t.options.States {
		c.States.Add("C" + strconv.Itoa(class+1))
	}
	t.seed(text, func(word int) tagset.State { return tagset.State(text.classes[word]) })
	c.Classes = new(counts.Table) // the guesser would only repeat them
	_, err = t.reestimate(schedule{iterations: 2, weight: 1, floor: leastPosterior, base: counts.NewEvents(), splitter: splitter})
	return err
}

// seed counts the opening as if each word had the given state.
func (t *trainer) seed(text opening, stateOf func(word int) tagset.State) {
	var states []tagset.State
	for _, sentence := range text.sentences {
		states = states[:0]
		for _, word := range sentence {
			states = append(states, stateOf(word))
		}
		t.learnt.Counts.AddSentence(sentence, states, 1)
	}
}
