package guess

import (
	"slices"
	"strings"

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
	stems  []string // by word, if there is a stemmer
}

func newFamilies(words []Word, o Options) *families {
	f := new(families)
	f.ids.Grow(len(words))
	events := make([]counts.Event, 0, 5*len(words)/4)
	join := func(family feature, w Word) {
		id := f.number(family.hash())
		for _, e := range w.States {
			events = append(events, counts.Event{Key: counts.NewKey(id, e.State(), 0), Count: e.Count})
		}
	}
	for _, w := range words {
		lower := strings.ToLower(w.Form)
		join(feature{kindCaseFamily, lower, 0}, w)
		if o.Stemmer != nil {
			stem := o.Stemmer.start(lower)
			join(feature{kindStemFamily, stem, 0}, w)
			f.stems = append(f.stems, stem)
		}
	}
	f.states = make([][]counts.Event, len(f.hashes))
	for states := range counts.ByItem(counts.Sort(events)) {
		if o.LeastUsers <= 1 || counts.Total(states) >= 2 {
			f.states[states[0].Item()] = states
		}
	}
	return f
}

// appendFeatures lists the features that a word would have if its own counts were unknown.
func (f *families) appendFeatures(dst []feature, w Word, stem string) []feature {
	s := spell(w.Form, w.Class, f.stems != nil)
	return s.appendFeatures(dst, func(family feature) int {
		if family == (feature{kindCaseFamily, s.lower, 0}) || family == (feature{kindStemFamily, stem, 0}) {
			return f.commonest(family.hash(), w.States)
		}
		return f.commonest(family.hash(), nil)
	})
}

// A Describer gives the guesser's features to other models. It is safe for concurrent use.
type Describer struct{ families *families }

// NewDescriber takes the known words.
func NewDescriber(words []Word) *Describer {
	return &Describer{newFamilies(words, Options{})}
}

// Features returns the hashes of the features of any word, with its own counts left out.
func (d *Describer) Features(w Word) (hashes []uint64) {
	for _, f := range d.families.appendFeatures(nil, w, "") {
		hashes = append(hashes, f.hash())
	}
	return hashes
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
