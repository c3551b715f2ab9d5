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

	perNat    = int(lattice.Nat / lattice.Eighth) // units of a window's scores
	joinBonus = perNat / 2                        // for each unit that an entry adds to its first

	// longestJoin is how many units entries may chain together across gaps, which bounds the memory.
	longestJoin = 16 * longestPiece
)

var logTotal, logPlain = math.Log(totalFrequency), math.Log(PlainFrequency)

// A mention is an entry of the user's lexicon that the text has.
type mention struct {
	span
	weight  lexicon.Weight
	penalty int16 // so far, if it must be split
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
	for _, m := range c.mentions {
		if m.weight == lexicon.Split || c.segmenter.Model.overrules(&c.batch, m) {
			continue
		}
		run := lattice.Run{Start: m.start, End: m.end, Floor: -int(float64(perNat) * m.cost()), Bonus: joinBonus * (m.end - m.start - 1)}
		c.runs = append(c.runs, run)
	}
	for {
		path := c.lattice.Cuts(windows, c.runs...)
		if !c.penaliseWholes(path, windows) {
			return path
		}
	}
}

// overrules reports whether the model's own word list, whose best split a scored batch has,
// leaves an entry with a frequency nothing to say. As in jieba, that is so if the entry only
// repeats that list, or is less likely than the words that it would replace.
func (m *Model) overrules(b *Batch, e mention) bool {
	const rounding = 0.1 // nats
	if !m.hasList() || e.weight == lexicon.Unknown {
		return false
	}
	last := b.spots[e.end-1]
	if last.word.length() == e.end-e.start {
		return math.Abs(e.cost()-float64(last.word.cost())/costPerNat) < rounding
	}
	replaced := float64(last.best)
	if e.start > 0 {
		replaced -= float64(b.spots[e.start-1].best)
	}
	return e.cost() > replaced/costPerNat+rounding
}

// penaliseWholes makes it dearer to leave uncut each entry that must be split, but is a
// word of the path. It reports whether there was one. As the penalty doubles, the entry
// gives way where the model minds least.
func (c *cutter) penaliseWholes(path []uint8, windows []lattice.Window) (found bool) {
	const most = int16(256 * perNat) // more than any model charges for a cut
	for i := range c.mentions {
		m := &c.mentions[i]
		if m.weight != lexicon.Split || m.penalty >= most || path[m.start] != Begins {
			continue
		}
		last := slices.IndexFunc(path[m.start:], func(place uint8) bool { return place&Ends != 0 })
		if m.start+last != m.end-1 {
			continue
		}
		m.penalty = max(2*m.penalty, int16(perNat/2))
		for unit := m.start + 1; unit < m.end; unit++ {
			for place := range Begins { // the two that continue a word
				score := &windows[unit].States[place]
				*score = max(*score, lattice.Barred+m.penalty) - m.penalty
			}
		}
		found = true
	}
	return found
}
