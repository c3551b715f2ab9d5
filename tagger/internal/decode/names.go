package decode

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// A listed name is strong evidence, but the model can overrule it. These are the nats that each
// of its words gets for being in just that span, and for being in a longer one of any type.
const (
	nameBonus   = 8
	longerBonus = 6.5
)

// newStateCost is charged where a listed word would not have the state of its name by itself.
const newStateCost = 7 * lattice.Nat / 2

// A nameList is a gazetteer, with how far each type in it is to be trusted.
type nameList struct {
	gazetteer *lexicon.Gazetteer
	trust     map[string]float64 // from 0 to 1; a type that is not there has 1
}

// A listedWord is a word of a listed name.
type listedWord struct {
	position    int
	first, last bool // of the name
	state       tagset.State
	trust       float64
}

// findNames notes the words of the listed names, and makes sure that each has the state for that.
func (d *Decoder) findNames() {
	d.listed = d.listed[:0]
	states := d.stage.Model.Tagset.States
	for _, list := range d.stage.nameLists {
		d.names = list.gazetteer.AppendNames(d.names[:0], d.forms)
		for _, name := range d.names {
			for _, typ := range name.Types {
				trust, learnt := list.trust[typ]
				if !learnt {
					trust = 1
				}
				for i := name.Start; i < name.End; i++ {
					w := listedWord{position: i, first: i == name.Start, last: i == name.End-1, trust: trust}
					w.state = states.Find(spans.BIOES.Prefix(w.first, w.last, false) + typ)
					d.addCandidate(i, w.state)
					d.listed = append(d.listed, w)
				}
			}
		}
	}
}

func (d *Decoder) addCandidate(i int, state tagset.State) {
	first := len(d.arena)
	d.arena = append(d.arena, d.candidates[i]...)
	d.arena = d.stage.words.AppendMissing(d.arena, d.forms[i], d.candidates[i], []tagset.State{state}, newStateCost)
	d.candidates[i] = d.arena[first:]
}

// weighNames adds to each candidate the largest bonus that any name gives it.
func (d *Decoder) weighNames() {
	states := d.stage.Model.Tagset.States
	slices.SortStableFunc(d.listed, func(a, b listedWord) int { return a.position - b.position })
	for rest := d.listed; len(rest) > 0; {
		i, n := rest[0].position, 1
		for n < len(rest) && rest[n].position == i {
			n++
		}
		scores := d.scoresOf(i)
		for k, c := range d.candidates[i] {
			bonus := math.Inf(-1)
			for _, w := range rest[:n] {
				bonus = max(bonus, w.bonus(states.At(c.State)))
			}
			scores[k] += lattice.Score(bonus * lattice.Nat)
		}
		rest = rest[n:]
	}
}

func (w listedWord) bonus(m *tagset.Meaning) float64 {
	cutsName := m.OpensSpan() && !w.first || m.ClosesSpan() && !w.last
	switch {
	case m.Shared == w.state:
		return w.trust * nameBonus
	case m.Type != "" && cutsName: // or else a part of the name would gain by the rest
		return -w.trust * nameBonus
	case m.Type == "" || m.OpensSpan() == w.first && m.ClosesSpan() == w.last && (w.first || w.last):
		return 0
	}
	return w.trust * longerBonus
}
