package feature

import (
	"math"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/smooth"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Most is the limit on features.
const Most = 32

// novelty is the k of the Witten-Bell estimates.
const novelty = 1.5

// An observation is named, in the counts, by a byte for its feature, one for its window, and
// each of its values after a NUL.
type observation struct {
	feature, window int
	values          []string
}

func (o observation) name() string {
	return string([]byte{byte(o.feature), byte(o.window), 0}) + strings.Join(o.values, "\x00")
}

func parse(name string) (o observation, ok bool) {
	if len(name) < 3 || int(name[1]) >= len(windows) {
		return o, false
	}
	o = observation{int(name[0]), int(name[1]), strings.Split(name[3:], "\x00")}
	return o, len(o.values) == windows[o.window].last-windows[o.window].first+1
}

// narrow returns what the parent window has of an observation.
func (o observation) narrow() observation {
	own := windows[o.window]
	parent := windows[own.parent]
	return observation{o.feature, own.parent, o.values[parent.first-own.first : parent.last-own.first+1]}
}

func (o observation) hash() uint64 {
	var values []uint64
	for _, value := range o.values {
		values = append(values, vocab.Hash(0, value))
	}
	return hash(o.feature, o.window, values)
}

// Count adds a sentence: the values of each feature, and the shared states, by token.
func Count(c *counts.Counts, values [][]string, states []tagset.State) {
	outside := make([]string, margin)
	for feature, column := range values {
		column = slices.Concat(outside, column, outside)
		for token, state := range states {
			if state == tagset.Hidden {
				continue
			}
			for n, w := range windows {
				o := observation{feature, n, column[margin+token+w.first : margin+token+w.last+1]}
				*c.Features.At(counts.NewKey(c.Observations.Add(o.name()), state, 0))++
			}
		}
	}
}

// Values returns how many different values each of so many features has had.
func Values(c *counts.Counts, features int) []int {
	values := make([]int, features)
	for _, name := range c.Observations.Names {
		if o, ok := parse(name); ok && o.window == 0 && o.feature < features {
			values[o.feature]++
		}
	}
	return values
}

// Compile derives the tables for so many features.
func Compile(c *counts.Counts, features int) Model {
	events := c.Features.Sorted()
	e := estimator{counts: c, prior: slices.Repeat([]float64{0.1}, c.States.Len()), estimates: make([]smooth.Estimate, c.Observations.Len())}
	for _, event := range events {
		e.prior[event.State()] += event.Count
	}
	e.total = counts.Total(events) + 0.1*float64(len(e.prior))
	for run := range counts.ByItem(events) {
		e.estimates[run[0].Item()] = smooth.WittenBell(run, novelty)
	}

	m := Model{bonuses: []lattice.Bonus{{}}}
	var entries []vocab.Entry
	share := 1 / math.Sqrt(float64(features)) // columns tend to repeat each other
	for run := range counts.ByItem(events) {
		o, ok := parse(c.Observations.Names[run[0].Item()])
		if !ok {
			continue
		}
		first, lower := len(m.bonuses), e.lower(o)
		m.bonuses = append(m.bonuses, lattice.Bonus{State: lattice.State(len(run))})
		for _, event := range run {
			bonus := e.estimates[event.Item()].Bonus(event.Count, lower(event.State()))
			m.bonuses = append(m.bonuses, lattice.Bonus{State: event.State(), Score: lattice.ScoreOf(share * windows[o.window].weight * bonus)})
		}
		entries = append(entries, vocab.Entry{Hash: o.hash(), Number: uint32(first)})
	}
	m.index = vocab.NewIndex(entries)
	return m
}

// An estimator gives P(state | observation).
type estimator struct {
	counts    *counts.Counts
	prior     []float64 // by state: its count
	total     float64
	estimates []smooth.Estimate // by observation
}

// lower returns the distribution that an observation backs off to.
func (e *estimator) lower(o observation) func(tagset.State) float64 {
	if windows[o.window].parent >= 0 {
		parent := o.narrow()
		if id, found := e.counts.Observations.Find(parent.name()); found {
			lower := e.lower(parent)
			return func(state tagset.State) float64 {
				return e.estimates[id].Probability(e.counts.Features.Get(counts.NewKey(id, state, 0)), lower(state))
			}
		}
	}
	return func(state tagset.State) float64 { return e.prior[state] / e.total }
}
