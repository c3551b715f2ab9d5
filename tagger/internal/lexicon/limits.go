package lexicon

import (
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// Limits returns the shared states that each of the tag sets allows, nil for any, and
// the tags that no state has. See [Fitting].
func (l *Lexicon) Limits(set tagset.Set, segments bool) (limits [][]tagset.State, missing []string) {
	byTag := map[string][]tagset.State{}
	for _, tags := range l.TagSets() {
		var states []tagset.State
		for _, tag := range tags {
			fitting, done := byTag[tag]
			if !done {
				fitting = Fitting(set, tag, segments)
				byTag[tag] = fitting
			}
			if !done && fitting == nil {
				missing = append(missing, tag)
			}
			states = append(states, fitting...)
		}
		slices.Sort(states)
		limits = append(limits, slices.Compact(states))
	}
	slices.Sort(missing)
	return limits, missing
}
