package guess

import (
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/flat"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A numbering numbers hashes in the order in which it first meets them.
type numbering struct {
	ids    flat.Map[uint64, int32] // counted from 1
	hashes []uint64
}

func (n *numbering) number(hash uint64) int {
	id := n.ids.At(hash)
	if *id == 0 {
		n.hashes = append(n.hashes, hash)
		*id = int32(len(n.hashes))
	}
	return int(*id - 1)
}

// families counts the states of the words that share a lower-case form or a stem.
type families struct {
	numbering
	states [][]counts.Event
}

func newFamilies(words []Word, spellings []spelling) *families {
	f := new(families)
	f.ids.Grow(2 * len(words))
	events := make([]counts.Event, 0, 4*len(words))
	join := func(family feature, w Word) {
		hash := family.hash()
		id := f.number(hash)
		for _, e := range w.States {
			events = append(events, counts.Event{Key: counts.NewKey(id, e.State(), 0), Count: e.Count})
		}
	}
	for i, s := range spellings {
		join(feature{kindCaseFamily, s.lower, 0}, words[i])
		if stem := s.stem(); stem != "" {
			join(feature{kindStemFamily, stem, 0}, words[i])
			join(feature{kindStartFamily, s.lower[:min(len(s.lower), shortStart)], 0}, words[i])
			if len(s.lower) >= longStart {
				join(feature{kindStartFamily, s.lower[:longStart], 0}, words[i])
			}
			spellings[i].stemmer = func(string) string { return stem } // once is enough
		}
	}
	f.states = make([][]counts.Event, len(f.hashes))
	for states := range counts.ByItem(counts.Sort(events)) {
		f.states[states[0].Item()] = states
	}
	return f
}

// commonest returns a family's commonest state without the counts of one member, or 0.
func (f *families) commonest(hash uint64, without []counts.Event) int {
	if id := f.ids.Get(hash); id > 0 {
		return commonestOf(f.states[id-1], without)
	}
	return 0
}

func commonestOf(states, without []counts.Event) (state int) {
	most := 0.0
	for _, e := range states {
		if i := slices.IndexFunc(without, func(own counts.Event) bool { return own.State() == e.State() }); i >= 0 {
			e.Count -= without[i].Count
		}
		if e.Count > most {
			most, state = e.Count, int(e.State())
		}
	}
	return state
}

// appendEntries adds each family with its commonest state, for the index.
func (f *families) appendEntries(entries []vocab.Entry) []vocab.Entry {
	for id, hash := range f.hashes {
		if state := commonestOf(f.states[id], nil); state != 0 {
			entries = append(entries, vocab.Entry{Hash: hash, Number: uint32(state)})
		}
	}
	return entries
}
