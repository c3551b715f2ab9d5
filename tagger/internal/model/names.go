package model

import (
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// Gazetteer returns the names that a span model was trained with, or nil.
func (m *Model) Gazetteer() *lexicon.Gazetteer { return m.gazetteer() }

// Names returns the names that have been added, or nil.
func (k *Knowledge) Names() *lexicon.Lexicon { return parseNames(listNames(k.Counts)) }

// listNames returns the names as a model file has them: each, and then its type, before a NUL.
func listNames(c *counts.Counts) (list []byte) {
	for _, e := range c.Names.Sorted() {
		list = append(append(list, c.Entries.Names[e.Item()]...), 0)
		list = append(append(list, c.Tags.Names[e.State()]...), 0)
	}
	return list
}

func parseNames(list []byte) *lexicon.Lexicon {
	parts := strings.Split(string(list), "\x00")
	var entries []lexicon.Entry
	for i := 0; i+1 < len(parts); i += 2 {
		entries = append(entries, lexicon.Entry{Word: parts[i], Tags: parts[i+1 : i+2]})
	}
	if entries == nil {
		return nil
	}
	l, _ := lexicon.New(entries) // training has checked them; of a damaged list, none count
	return l
}

// trustInNames returns, by type, the share of the listed names in the corpus that were such spans.
func trustInNames(c *counts.Counts) map[string]float64 {
	const benefitOfDoubt = 2 // sightings
	trust := map[string]float64{}
	for run := range counts.ByItem(c.NameHits.Sorted()) {
		hits := c.NameHits.Get(counts.NewKey(run[0].Item(), 1, 0))
		trust[c.Tags.Names[run[0].Item()]] = (hits + benefitOfDoubt) / (counts.Total(run) + benefitOfDoubt)
	}
	return trust
}
