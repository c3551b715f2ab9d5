package model

import (
	"cmp"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// A TagCount is a tag with how often training saw it. Baum-Welch makes counts fractional.
type TagCount struct {
	Tag   string   `json:"tag"`
	Count float64  `json:"count"`
	Words []string `json:"words"` // the commonest
}

// emissions returns the counts of words in the model's states, and the words.
func (m *Model) emissions() ([]counts.Event, []string, error) {
	k, err := m.Knowledge()
	if err != nil {
		return nil, nil, err
	}
	if k.Counts.States.Len() != m.Tagset.States.Len() {
		return nil, nil, modelfile.ErrDamaged
	}
	return k.Counts.Emissions.Sorted(), k.Counts.Words.Names, nil
}

// TagCounts lists the tags of a view, the commonest first.
func (m *Model) TagCounts(view *tagset.View) ([]TagCount, error) {
	const typical = 5
	emissions, words, err := m.emissions()
	if err != nil {
		return nil, err
	}
	var tags []TagCount
	number := map[string]int{}
	for state := range m.Tagset.States.Shared() {
		if _, seen := number[view.Tag(state)]; !seen {
			number[view.Tag(state)] = len(tags)
			tags = append(tags, TagCount{Tag: view.Tag(state)})
		}
	}
	byTagAndWord := func(key counts.Key) (counts.Key, bool) {
		return counts.Key(number[view.Tag(key.State())])<<32 | counts.Key(key.Item()), true // the word takes the place of both states
	}
	for run := range counts.ByItem(counts.Rekey(emissions, byTagAndWord)) {
		tag := &tags[run[0].Item()]
		tag.Count = counts.Total(run)
		slices.SortStableFunc(run, func(a, b counts.Event) int { return cmp.Compare(b.Count, a.Count) })
		for _, e := range run[:min(len(run), typical)] {
			tag.Words = append(tag.Words, words[uint32(e.Key)])
		}
	}
	slices.SortStableFunc(tags, func(a, b TagCount) int { return cmp.Compare(b.Count, a.Count) })
	return tags, nil
}

// Baseline returns a function that tags a word with its commonest tag in training,
// and an unknown word with the commonest tag of the words seen once.
func (m *Model) Baseline(view *tagset.View) (func(word string) string, error) {
	emissions, words, err := m.emissions()
	if err != nil {
		return nil, err
	}
	commonest := func(events []counts.Event) (best string) {
		sums := map[string]float64{}
		for _, e := range events {
			tag := view.Tag(e.State())
			sums[tag] += e.Count
			if sums[tag] > sums[best] {
				best = tag
			}
		}
		return best
	}
	tags := map[string]string{}
	var once []counts.Event
	for run := range counts.ByItem(emissions) {
		tags[words[run[0].Item()]] = commonest(run)
		if counts.Total(run) <= 1 {
			once = append(once, run...)
		}
	}
	unknown := cmp.Or(commonest(once), commonest(emissions))
	return func(word string) string { return cmp.Or(tags[m.Key(word)], unknown) }, nil
}
