package eval

import (
	"cmp"
	"hash/crc32"
	"maps"
	"math"
	"slices"
)

// Induced classes are scored by many-to-one accuracy and by V-measure (Rosenberg
// and Hirschberg 2007). Neither is a sum over sentences, so their intervals come
// from a jackknife that leaves out one group of sentences at a time.

const groupCount = 64

// groups counts cells for each group. A sentence's words choose its group, so
// that it does not matter which worker meets it.
type groups struct {
	counts  map[groupCell]int
	current uint32
}

type groupCell struct {
	group uint32
	cell
}

func (g *groups) startSentence(text string) {
	g.current = crc32.ChecksumIEEE([]byte(text)) % groupCount
}

func (g *groups) add(key groupCell, n int) {
	if g.counts == nil {
		g.counts = map[groupCell]int{}
	}
	g.counts[key] += n
}

func (g *groups) merge(o groups) {
	for key, n := range o.counts {
		g.add(groupCell{key.group, key.clone()}, n)
	}
}

// A contingency counts the words of each gold tag in each class.
type contingency map[cell]int

// mapping gives each class its commonest gold tag, or the first of several.
func (c contingency) mapping() map[string]string {
	best := map[string]string{}
	for at, n := range c {
		tag, seen := best[at.predicted]
		if !seen || cmp.Or(cmp.Compare(n, c[cell{tag, at.predicted}]), cmp.Compare(tag, at.gold)) > 0 {
			best[at.predicted] = at.gold
		}
	}
	return best
}

var clusterMetrics = [...]Metric{ManyToOne, VMeasure, Homogeneity, Completeness}

// measures returns the clusterMetrics, given the cells in a fixed order. With I
// the mutual information, homogeneity is I/H(tags), completeness I/H(classes),
// and V-measure their harmonic mean.
func (c contingency) measures(cells []cell) [len(clusterMetrics)]float64 {
	tags, classes, total := map[string]float64{}, map[string]float64{}, 0.0
	for at, n := range c {
		tags[at.gold] += float64(n)
		classes[at.predicted] += float64(n)
		total += float64(n)
	}
	var right, shared, ofTags, ofClasses float64
	for class, tag := range c.mapping() {
		right += float64(c[cell{tag, class}])
	}
	for _, at := range cells {
		if n := float64(c[at]); n > 0 {
			shared += n * math.Log(n*total/(tags[at.gold]*classes[at.predicted]))
			ofTags += n * math.Log(total/tags[at.gold])
			ofClasses += n * math.Log(total/classes[at.predicted])
		}
	}
	explained := func(entropy float64) float64 {
		if entropy == 0 {
			return 1
		}
		return max(0, min(1, shared/entropy))
	}
	return [...]float64{right / total, explained((ofTags + ofClasses) / 2), explained(ofTags), explained(ofClasses)}
}

// scores measures the classes of a table that was dealt into the groups.
func (g *groups) scores(all contingency) (scores []Score) {
	cells := slices.SortedFunc(maps.Keys(all), cell.compare)
	var without [groupCount]contingency
	for key, n := range g.counts {
		if without[key.group] == nil {
			without[key.group] = maps.Clone(all)
		}
		without[key.group][key.cell] -= n
	}
	var replicates [len(clusterMetrics)][]float64
	for _, rest := range without {
		if rest != nil {
			for i, value := range rest.measures(cells) {
				replicates[i] = append(replicates[i], value)
			}
		}
	}
	for i, value := range all.measures(cells) {
		half := 1.0
		if n := float64(len(replicates[i])); n > 1 {
			_, deviation := meanAndDeviation(replicates[i])
			half = z95 * deviation * (n - 1) / math.Sqrt(n)
		}
		scores = append(scores, Score{clusterMetrics[i], value, Interval{max(0, value-half), min(1, value+half)}})
	}
	return scores
}
