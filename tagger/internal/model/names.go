package model

import (
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// Gazetteer returns the names that a span model was trained with, or nil.
func (m *Model) Gazetteer() *lexicon.Gazetteer { return m.gazetteer() }

// Names returns the names that have been added, or nil.
func (k *Knowledge) Names() *lexicon.Lexicon {
	return parseNames(listNames(k.Counts, k.Counts.Names.Sorted()))
}

// listNames returns the names as a model file has them: each, and then its type, before a NUL.
func listNames(c *counts.Counts, names []counts.Event) (list []byte) {
	for _, e := range names {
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

// NameKey returns the spelling under which the corpus's use of a name is counted, however it is tokenised.
func NameKey(name string) string { return strings.Join(strings.Fields(name), "") }

// judgeNames returns the names that the corpus does not mostly contradict and, by type, the
// share of their occurrences that were such spans.
func judgeNames(c *counts.Counts) (kept []counts.Event, trust map[string]float64) {
	const benefitOfDoubt = 2 // sightings
	hits, misses := map[string]float64{}, map[string]float64{}
	for _, name := range c.Names.Sorted() {
		var hit, missed float64
		if entry, found := c.Entries.Find(NameKey(c.Entries.Names[name.Item()])); found {
			hit = c.NameHits.Get(counts.NewKey(entry, name.State(), 1))
			missed = c.NameHits.Get(counts.NewKey(entry, name.State(), 0))
		}
		typ := c.Tags.Names[name.State()]
		if missed <= hit {
			kept = append(kept, name)
		}
		hits[typ] += min(1, hit) // each name once, so that a few common ones do not speak for the list
		misses[typ] += min(1, missed)
	}
	trust = map[string]float64{}
	for typ, n := range hits {
		trust[typ] = (n + benefitOfDoubt) / (n + misses[typ] + benefitOfDoubt)
	}
	return kept, trust
}
