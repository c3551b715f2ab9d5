// Package smooth estimates the probability of an outcome in a context, such as
// a tag after a tag, when most outcomes were never seen there.
//
// Both methods interpolate with a lower-order estimate q:
//
//	P(x) = kept(x)/total + backoff·q(x)
//
// so P(x)/q(x) is the constant backoff for every unseen x, and only seen
// outcomes need storing. Counts may be fractions, as Baum-Welch gives: an outcome
// counts towards the number of types as min(1, count).
package smooth

import (
	"math"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

// An Estimate is the distribution of one context.
type Estimate struct {
	discount float64 // taken from each whole count
	total    float64
	Backoff  float64 // the weight of the lower order
}

// Unseen is the estimate for a context without counts.
var Unseen = Estimate{total: 1, Backoff: 1}

func sizes(outcomes []counts.Event) (total, types float64) {
	for _, e := range outcomes {
		total += e.Count
		types += min(1, e.Count)
	}
	return total, types
}

// WittenBell expects more novelty where more types were seen (Witten and Bell
// 1991), here k times as much:
//
//	P(x) = (count(x) + k·types·q(x)) / (total + k·types)
func WittenBell(outcomes []counts.Event, k float64) Estimate {
	total, types := sizes(outcomes)
	if total == 0 {
		return Unseen
	}
	reserve := k * max(1, types)
	return Estimate{total: total + reserve, Backoff: reserve / (total + reserve)}
}

// Discount takes d < 1 from every count, as Kneser and Ney (1995) do:
//
//	P(x) = (count(x) - d + d·types·q(x)) / total
func Discount(outcomes []counts.Event, d float64) Estimate {
	total, types := sizes(outcomes)
	if total == 0 {
		return Unseen
	}
	padding := max(0, 1-total) // a fraction of one sighting says little
	return Estimate{discount: d, total: total + padding, Backoff: (d*types + padding) / (total + padding)}
}

// Probability returns P(x) for an outcome with the given count and q(x).
func (e Estimate) Probability(count, lower float64) float64 {
	return (count-e.discount*min(1, count))/e.total + e.Backoff*lower
}

// Bonus returns the logarithm of how much likelier its count makes an outcome.
func (e Estimate) Bonus(count, lower float64) float64 {
	return math.Log(e.Probability(count, lower) / (e.Backoff * lower))
}
