package chars

// A user's word list is strong evidence, and not a knife. An entry may join the words that
// it covers for free, but pays what the model charges for the cuts at its two ends. Where
// its frequency makes it likelier than the model finds its characters, it scores by that.

import (
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

// PlainFrequency is that of an entry that gives none: in use, but not common.
const PlainFrequency = 100

const (
	totalFrequency = 60e6 // the words that frequencies are counted in, as in jieba's list

	perNat = float64(lattice.Nat / lattice.Eighth) // units of a window's scores

	// An entry's bonus, in nats for each unit after its first, so that it beats the entries
	// inside it. It is larger if the entry cuts no listed word, but only the model's guesses.
	joinBonus, spareBonus = 0.5, 3

	// An entry that cuts a listed word, but is likelier by frequency, gains so many times its
	// lead. The characters make the model far surer of that word than its frequency does.
	leadWeight, mostLead = 10, 4

	// A dictionary of the whole language is full of phrases, and has a standard of its own. So
	// its entries must be this many nats likelier than their parts, and those with numerals count
	// for nothing: it has a few of the endless quantities, which would cut the rest (三百 二十个).
	generalMargin = 7

	// longestJoin is how many units entries may chain together across gaps, which bounds the memory.
	longestJoin = 4 * longestPiece
)

var logTotal, logPlain = math.Log(totalFrequency), math.Log(PlainFrequency)

// A mention is an entry of the user's lexicon that the text has.
type mention struct {
	span
	weight lexicon.Weight
	isCut  bool // it is never one word, and the lattice now says so
}

// cost returns -log P(entry), in nats.
func (m mention) cost() float64 {
	if m.weight == lexicon.Unknown {
		return logTotal - logPlain
	}
	return max(0, logTotal-m.weight.LogFrequency())
}

// findMentions looks for entries at every unit, and extends the batch to hold them.
func (c *cutter) findMentions() {
	b := &c.batch
	first, reach := 0, 0 // the units that are joined across gaps so far
	for i, piece := 0, 0; i < len(b.Units); i++ {
		if i == b.Gaps[piece] {
			piece++
			if reach <= i {
				first = i
			}
			continue
		}
		end := i + 1
		for match := range c.segmenter.Lexicon.MatchesAt(c.text[b.Starts[i]:]) {
			offset := b.Starts[i] + match.Length
			if gap := b.Gaps[piece]; offset > b.Starts[gap] && gap-first > longestJoin {
				break
			}
			for more := true; more && b.End() < offset; {
				more = c.segmenter.Model.Extend(b, c.text)
			}
			for end < len(b.Units) && b.Starts[end] < offset {
				end++
			}
			if b.Starts[end] == offset { // and not inside a number or a Latin word
				c.mentions = append(c.mentions, mention{span: span{i, end}, weight: match.Weight})
				reach = max(reach, end)
			}
		}
	}
}

// decodeWithMentions returns the place of each unit, given the model's scores.
func (c *cutter) decodeWithMentions(windows []lattice.Window) []uint8 {
	c.runs = c.runs[:0]
	general, margin := c.segmenter.Lexicon.IsGeneral(), 0.0
	if general {
		margin = generalMargin
	}
	for _, m := range c.mentions {
		if m.weight == lexicon.Split || general && m.weight != lexicon.Unknown && c.hasNumeral(m.span) {
			continue
		}
		if bonus, heeded := c.segmenter.Model.weigh(&c.batch, m, margin); heeded {
			c.runs = append(c.runs, lattice.Run{Start: m.start, End: m.end, Floor: -int(perNat * m.cost()), Bonus: int(perNat * bonus)})
		}
	}
	for {
		path := c.lattice.Cuts(windows, c.runs...)
		if !c.splitWholes(path, windows) {
			return path
		}
	}
}

func (c *cutter) hasNumeral(s span) bool {
	infos := c.segmenter.Model.units
	return slices.ContainsFunc(c.batch.Units[s.start:s.end], func(u Unit) bool { return infos[u].class == classNumeral })
}

// weigh returns the bonus of an entry in nats, by how it fares against the best split of the
// model's own list, which a scored batch has. As in jieba, an entry with a frequency has
// no effect if it only repeats that list, or is not likelier than the words that it would
// join. Both are judged with a margin.
func (m *Model) weigh(b *Batch, e mention, margin float64) (bonus float64, heeded bool) {
	const rounding = 0.1 // nats
	joins := float64(e.end - e.start - 1)
	if !m.hasList() {
		return joinBonus * joins, true
	}
	last, counted := b.spots[e.end-1], e.weight != lexicon.Unknown
	if counted && last.word.length() == e.end-e.start {
		if math.Abs(e.cost()-nats(last.word.cost())) < margin+rounding {
			return 0, false
		}
	} else if counted && e.cost()+margin > b.costTo(e.end)-b.costTo(e.start)+rounding {
		return 0, false
	}
	if b.spots[e.start].match&Begins != 0 && last.match&Ends != 0 {
		return spareBonus * joins, true
	}
	if counted {
		bonus = leadWeight * min(max(0, m.lead(b, e)), mostLead)
	}
	return bonus + joinBonus*joins, true
}

// lead returns how many nats likelier the list's best split would be with an entry. It
// takes what the entry leaves of the last word that it cuts for single characters.
func (m *Model) lead(b *Batch, e mention) float64 {
	cost, end := b.costTo(e.start)+e.cost(), e.end
	for ; end < len(b.Units) && b.spots[end].match&Begins == 0; end++ {
		cost += nats(m.units[b.Units[end]].cost)
	}
	return b.costTo(end) - cost
}

// costTo returns the nats of the list's best split of so many units.
func (b *Batch) costTo(units int) float64 {
	if units == 0 {
		return 0
	}
	return nats(b.spots[units-1].best)
}

func nats(cost uint32) float64 { return float64(cost) / costPerNat }

// splitWholes demands a cut in each entry that is never one word, but is a word of the path.
// It reports whether there was one.
func (c *cutter) splitWholes(path []uint8, windows []lattice.Window) (found bool) {
	for i := range c.mentions {
		m := &c.mentions[i]
		if m.weight != lexicon.Split || m.isCut || path[m.start] != Begins {
			continue
		}
		last := slices.IndexFunc(path[m.start:], func(place uint8) bool { return place&Ends != 0 })
		if m.start+last == m.end-1 {
			w := &windows[cheapestCut(path, windows, m.span)]
			w.States[0], w.States[Ends] = lattice.Barred, lattice.Barred
			m.isCut, found = true, true
		}
	}
	return found
}

// cheapestCut returns the unit of a word before which one more cut costs the path least.
func cheapestCut(path []uint8, windows []lattice.Window, word span) (unit int) {
	best := math.MinInt
	for cut := word.start + 1; cut < word.end; cut++ {
		gain := 0
		for i := cut - 1; i <= cut+1; i++ { // the three steps that see the cut
			step := path[i] | Begins<<1
			if i > 0 {
				step = path[i] | path[i-1]&Begins<<1
			}
			gain += stepScore(&windows[i], step|Ends<<(i+1-cut)) - stepScore(&windows[i], step)
		}
		if gain > best {
			best, unit = gain, cut
		}
	}
	return unit
}

func stepScore(w *lattice.Window, step uint8) int {
	return int(w.Steps[step]) + int(w.States[step%places])
}
