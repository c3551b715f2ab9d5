package chars

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/smooth"
)

// A chain estimates a unit u and its place s from the pair before, u₁ and s₁:
//
//	P(u, s | u₁, s₁) = discounted count + backoff(u₁, s₁) · lower
//	lower            = P(s, class u | s₁, class u₁) · P(u | s, class u)
//
// As Kneser-Ney has it, the lower order counts each distinct pair once.
type chain struct {
	class     []int
	pairs     counts.Table
	after     map[counts.Key]smooth.Estimate // by unit and place
	classes   [classes][classes][counts.Steps]float64
	emissions [][places]float64
}

func newChain(events []counts.Event, class []int) *chain {
	c := &chain{class: class, pairs: make(counts.Table, len(events)), after: map[counts.Key]smooth.Estimate{}, emissions: make([][places]float64, len(class))}
	contexts := map[counts.Key][]counts.Event{}
	var units []counts.Event
	var totals [classes][places]float64
	for _, e := range events {
		before, unit, step := e.Pair()
		c.pairs[e.Key] = e.Count
		context := counts.NewKey(before, step>>1, 0)
		contexts[context] = append(contexts[context], e)
		once := min(1, e.Count)
		c.classes[class[before]][class[unit]][step] += once
		totals[class[before]][step>>1] += once
		units = append(units, counts.Event{Key: counts.PairKey(class[unit]*places+int(step&3), unit, 0), Count: once})
	}
	for context, outcomes := range contexts {
		c.after[context] = smooth.Discount(outcomes, pairDiscount)
	}
	for before := range classes {
		for unit := range classes {
			for step, n := range c.classes[before][unit] {
				c.classes[before][unit][step] = (n + 0.1) / (totals[before][step>>1] + 0.1*2*classes)
			}
		}
	}
	c.estimateEmissions(counts.Sort(units))
	return c
}

// estimateEmissions finds P(u | s, class u), backing off to P(u | class u).
func (c *chain) estimateEmissions(units []counts.Event) {
	var groups [classes * places][]counts.Event
	var classTotals [classes]float64
	seen, overall := make([][places]float64, len(c.class)), make([]float64, len(c.class))
	for _, e := range units {
		group, unit, _ := e.Pair()
		groups[group] = append(groups[group], e)
		seen[unit][group%places] = e.Count
		overall[unit] += e.Count
	}
	for unit, n := range overall {
		classTotals[c.class[unit]] += n + unitPadding
	}
	var estimates [classes * places]smooth.Estimate
	for group, outcomes := range groups {
		estimates[group] = smooth.Discount(outcomes, unitDiscount)
	}
	for unit, class := range c.class {
		for place, n := range seen[unit] {
			c.emissions[unit][place] = estimates[class*places+place].Probability(n, (overall[unit]+unitPadding)/classTotals[class])
		}
	}
}

func (c *chain) estimate(before int, step uint16) smooth.Estimate {
	if e, seen := c.after[counts.NewKey(before, step>>1, 0)]; seen {
		return e
	}
	return smooth.Unseen
}

// outOf, between and into add up to the logarithm of the estimate.

func (c *chain) outOf(before int) steps {
	return scoreSteps(func(step uint16) float64 { return math.Log(c.estimate(before, step).Backoff) })
}

func (c *chain) into(unit int) steps {
	return scoreSteps(func(step uint16) float64 { return math.Log(c.emissions[unit][step&3]) })
}

func (c *chain) between(before, unit int) steps {
	return scoreSteps(func(step uint16) float64 {
		p := c.classes[c.class[before]][c.class[unit]][step]
		if n := c.pairs[counts.PairKey(before, unit, step)]; n > 0 {
			return math.Log(p) + c.estimate(before, step).Bonus(n, p*c.emissions[unit][step&3])
		}
		return math.Log(p)
	})
}
