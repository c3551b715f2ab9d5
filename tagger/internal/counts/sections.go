package counts

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A domain is the type of one part of a key: what it numbers. Model files hold these
// numbers, so new ones go last.
type domain byte

const (
	unused domain = iota
	word
	state
	tag
	unit
	entry
	class
	match
	step
	inflection
	observation
	primed
)

// Limits on what keys can name.
const (
	MaxClasses = 256
	MaxMatches = 1 << 12
	Steps      = 8
)

// size returns how many things a domain has.
func (c *Counts) size(d domain) int {
	return [...]int{
		unused: 1, word: c.Words.Len(), state: c.States.Len(), tag: c.Tags.Len(), unit: min(c.Units.Len(), math.MaxUint16),
		entry: c.Entries.Len(), class: MaxClasses, match: MaxMatches, step: Steps,
		inflection: c.Inflections.Len(), observation: c.Observations.Len(), primed: c.Primed.Len(),
	}[d]
}

// A tableSection is a table as a model file names it, with the types of its keys' item,
// state and neighbour. A file that lacks a section has an empty table.
type tableSection struct {
	name  string
	table **Table
	key   [3]domain
}

func (c *Counts) tables() []tableSection {
	return []tableSection{
		{"emissions", &c.Emissions, [3]domain{word, state}},
		{"before", &c.Before, [3]domain{word, state, state}},
		{"after", &c.After, [3]domain{word, state, state}},
		{"trigrams", &c.Trigrams, [3]domain{state, state, state}},
		{"pairs", &c.Pairs, [3]domain{unit, unit, step}},
		{"matches", &c.Matches, [3]domain{match, step}},
		{"listed", &c.Listed, [3]domain{word, tag}},
		{"classes", &c.Classes, [3]domain{word, class}},
		{"frequencies", &c.Frequencies, [3]domain{entry}},
		{"lemmas", &c.Lemmas, [3]domain{inflection, state}},
		{"features", &c.Features, [3]domain{observation, state}},
		{"checked", &c.Checked, [3]domain{word}},
		{"priors", &c.Priors, [3]domain{primed, state}},
		{"names", &c.Names, [3]domain{entry, tag}},
		{"name hits", &c.NameHits, [3]domain{entry, tag, class}},
	}
}

// A vocabularySection is a vocabulary as a model file names it.
type vocabularySection struct {
	name       string
	vocabulary *vocab.Vocabulary
}

// vocabularies lists them with the names of the states, which are strings only in a file.
func (c *Counts) vocabularies(states *vocab.Vocabulary) []vocabularySection {
	return []vocabularySection{
		{"words", &c.Words}, {"states", states}, {"tags", &c.Tags}, {"units", &c.Units}, {"entries", &c.Entries},
		{"inflections", &c.Inflections}, {"observations", &c.Observations}, {"primed", &c.Primed},
	}
}

// sound sets the states from their names, and reports whether every key lies within its domains.
func (c *Counts) sound(states []string) (ok bool) {
	c.States, ok = tagset.ParseStates(states)
	if !ok || c.Units.Len() > math.MaxUint16 {
		return false
	}
	for _, section := range c.tables() {
		items, states, neighbours := c.size(section.key[0]), c.size(section.key[1]), c.size(section.key[2])
		for k := range (*section.table).All() {
			if k.Item() >= items || int(k.State()) >= states || int(k.Neighbour()) >= neighbours {
				return false
			}
		}
	}
	return true
}
