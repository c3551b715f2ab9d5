package chars

import (
	"math"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/smooth"
)

// bigrams estimate a unit u and its place s from the pair before, u₁ and s₁:
//
//	P(u, s | u₁, s₁) = discounted count + backoff(u₁, s₁) · lower
//	lower            = P(s, class u | s₁, class u₁) · P(u | s, class u)
//
// As Kneser-Ney has it, the lower order counts each distinct pair once.
type bigrams struct {
	units     []unitInfo
	alone     map[int]bool // the units that are always words by themselves
	pairs     counts.Table
	after     [][places]smooth.Estimate // by unit
	classes   [classes][classes][counts.Steps]float64
	emissions [][places]float64 // by unit
}

func newBigrams(events []counts.Event, units []unitInfo, alone map[int]bool) *bigrams {
	c := &bigrams{units: units, alone: alone, after: make([][places]smooth.Estimate, len(units))}
	contexts := make([][places][]counts.Event, len(units))
	once := make([][places]float64, len(units))
	var totals [classes][places]float64
	for _, e := range events {
		before, unit, step := e.Item(), e.State(), e.Neighbour()
		*c.pairs.At(e.Key) = e.Count
		contexts[before][step>>1] = append(contexts[before][step>>1], e)
		c.classes[units[before].class][units[unit].class][step] += min(1, e.Count)
		totals[units[before].class][step>>1] += min(1, e.Count)
		once[unit][step%places] += min(1, e.Count)
	}
	for unit := range contexts {
		for place, outcomes := range contexts[unit] {
			c.after[unit][place] = smooth.Discount(outcomes, pairDiscount)
		}
	}
	for before := range classes {
		for unit := range classes {
			for step, n := range c.classes[before][unit] {
				c.classes[before][unit][step] = (n + 0.1) / (totals[before][step>>1] + 0.1*2*classes)
			}
		}
	}
	c.estimateEmissions(once)
	return c
}

// estimateEmissions finds P(u | s, class u), backing off to P(u | class u).
func (c *bigrams) estimateEmissions(once [][places]float64) {
	var groups [classes][places][]counts.Event
	var classTotals [classes]float64
	sum := func(n [places]float64) float64 { return n[0] + n[1] + n[2] + n[3] }
	for unit, info := range c.units {
		for place, n := range once[unit] {
			groups[info.class][place] = append(groups[info.class][place], counts.Event{Count: n})
		}
		if sum(once[unit]) > 0 || unit < classes {
			classTotals[info.class] += sum(once[unit]) + unitPadding
		}
	}
	var estimates [classes][places]smooth.Estimate
	for class := range groups {
		for place, outcomes := range groups[class] {
			estimates[class][place] = smooth.Discount(outcomes, unitDiscount)
		}
	}
	c.emissions = make([][places]float64, len(c.units))
	for unit, info := range c.units {
		for place, n := range once[unit] {
			// A symbol that training never saw, such as an emoji, is a word by itself too.
			if place == single || !c.alone[unit] && (info.class != classSymbol || sum(once[unit]) > 0) {
				c.emissions[unit][place] = estimates[info.class][place].Probability(n, (sum(once[unit])+unitPadding)/classTotals[info.class])
			}
		}
	}
}

// ofUnit scores the two terms that depend on one unit: its emission, and the backoff
// of the step after it.
func (c *bigrams) ofUnit(unit Unit) (scores byPlace) {
	for place := range places {
		scores += inPlace(place, score(math.Log(c.emissions[unit][place]*c.after[unit][place].Backoff)))
	}
	return scores
}

// ofPair scores the rest of each step.
func (c *bigrams) ofPair(before, unit Unit) (scores [counts.Steps]int8) {
	for step, p := range c.classes[c.units[before].class][c.units[unit].class] {
		log := math.Log(p)
		if n := c.pairs.Get(counts.NewKey(int(before), uint16(unit), uint16(step))); n > 0 && c.emissions[unit][step%places] > 0 {
			log += c.after[before][step>>1].Bonus(n, p*c.emissions[unit][step%places])
		}
		scores[step] = pairScore(log)
	}
	return scores
}

// ofClasses scores a pair that training never saw.
func (c *bigrams) ofClasses(before, unit Unit) (scores [counts.Steps]int8) {
	for step, p := range c.classes[before][unit] {
		scores[step] = pairScore(math.Log(p))
	}
	return scores
}

// score converts a logarithm to the unit of a window, within 32 nats of zero.
func score(log float64) int16 {
	return int16(math.Round(float64(lattice.ScoreOf(log)) / lattice.Eighth))
}

func pairScore(log float64) int8 { return int8(min(max(score(log), math.MinInt8), math.MaxInt8)) }
