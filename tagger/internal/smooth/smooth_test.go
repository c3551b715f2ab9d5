package smooth

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
)

func outcomes(seen ...float64) []counts.Event {
	events := make([]counts.Event, len(seen))
	for i, n := range seen {
		events[i].Count = n
	}
	return events
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func TestWorkedExamples(t *testing.T) {
	const q = 0.25
	for _, test := range []struct {
		name        string
		estimate    Estimate
		count, want float64
	}{
		{"Witten-Bell, seen", WittenBell(outcomes(3, 1), 2), 3, (3 + 2*2*q) / (4 + 2*2)},
		{"Witten-Bell, unseen", WittenBell(outcomes(3, 1), 2), 0, 2 * 2 * q / (4 + 2*2)},
		{"Witten-Bell, half a type", WittenBell(outcomes(3, 0.5), 1), 3, (3 + 1.5*q) / (3.5 + 1.5)},
		{"Witten-Bell, under one type", WittenBell(outcomes(0.5), 1), 0.5, (0.5 + q) / (0.5 + 1)},
		{"Witten-Bell, no counts", WittenBell(nil, 2), 0, q},
		{"discount, seen", Discount(outcomes(3, 1), 0.75), 3, (3 - 0.75 + 0.75*2*q) / 4},
		{"discount, unseen", Discount(outcomes(3, 1), 0.75), 0, 0.75 * 2 * q / 4},
		{"discount, under one sighting", Discount(outcomes(0.4), 0.75), 0.4, 0.1 + 0.9*q},
		{"discount, no counts", Discount(nil, 0.75), 0, q},
	} {
		if got := test.estimate.Probability(test.count, q); !near(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestBonusIsTheLogRatioToUnseen(t *testing.T) {
	// Three sightings come on top of the 2·2·0.25 = 1 that backing off gives.
	if got := WittenBell(outcomes(3, 1), 2).Bonus(3, 0.25); !near(got, math.Log(4)) {
		t.Errorf("got %v, want log 4", got)
	}
}

func TestProbabilitiesSumToOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lower := []float64{0.4, 0.3, 0.15, 0.1, 0.05}
	for range 500 {
		seen := make([]float64, len(lower))
		scale := math.Pow(10, float64(random.IntN(4)-1))
		for i := range random.IntN(len(seen) + 1) {
			seen[i] = scale * random.Float64()
		}
		for _, e := range []Estimate{WittenBell(outcomes(seen...), 3), Discount(outcomes(seen...), 0.8)} {
			sum := 0.0
			for i, q := range lower {
				sum += e.Probability(seen[i], q)
			}
			if !near(sum, 1) {
				t.Fatalf("%+v of %v sums to %v", e, seen, sum)
			}
		}
	}
}
