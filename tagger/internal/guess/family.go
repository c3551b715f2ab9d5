package guess

import (
	"slices"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// families counts the states of the words that share a lower-case form or a stem.
type families struct {
	ids    map[uint64]int
	hashes []uint64
	states [][]counts.Event
}

func newFamilies(words []Word, spellings []spelling) *families {
	f := &families{ids: make(map[uint64]int, 2*len(words))}
	var events []counts.Event
	join := func(family feature, w Word) {
		hash := family.hash()
		id, found := f.ids[hash]
		if !found {
			id = len(f.hashes)
			f.ids[hash], f.hashes = id, append(f.hashes, hash)
		}
		for _, e := range w.States {
			events = append(events, counts.Event{Key: counts.NewKey(id, e.State(), 0), Count: e.Count})
		}
	}
	for i, s := range spellings {
		join(feature{kindCaseFamily, s.lower, 0}, words[i])
		if stem := s.stem(); stem != "" {
			join(feature{kindStemFamily, stem, 0}, words[i])
			join(feature{kindStartFamily, start(s.lower), 0}, words[i])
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
func (f *families) commonest(hash uint64, without []counts.Event) (state int) {
	id, found := f.ids[hash]
	if !found {
		return 0
	}
	most := 0.0
	for _, e := range f.states[id] {
		if i := slices.IndexFunc(without, func(own counts.Event) bool { return own.State() == e.State() }); i >= 0 {
			e.Count -= without[i].Count
		}
		if e.Count > most {
			most, state = e.Count, int(e.State())
		}
	}
	return state
}

// entries lists each family with its commonest state, for the index.
func (f *families) entries() (entries []vocab.Entry) {
	for _, hash := range f.hashes {
		if state := f.commonest(hash, nil); state != 0 {
			entries = append(entries, vocab.Entry{Hash: hash, Number: uint32(state)})
		}
	}
	return entries
}
