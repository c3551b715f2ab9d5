package lattice

import (
	"math"
	"sync"
)

// sums holds the tables of forward-backward, with a value for each link. They
// are probabilities, not logs, rescaled at each position (Rabiner 1989, V.A).
type sums struct {
	weigh      weigher
	weight     []float64 // of the link itself, over its position's scale
	factors    []float64 // of the bonus for each three candidates, as forward met them
	alpha      []float64 // of all paths up to and including the link
	beta       []float64 // of all paths after it
	candidates []float64 // what Posteriors returns
}

// ForwardBackward sums over all paths, after dividing every score by the
// temperature. It returns the logarithm of the sum, or false if every path is
// forbidden. Posteriors and Triples then give the details.
//
//	αᵢ(j, k) = link(j, k) · Σₕ αᵢ₋₁(h, j) · bonus(h, j, k)
//	βᵢ₋₁(h, j) = Σₖ bonus(h, j, k) · link(j, k) · βᵢ(j, k)
func (l *Lattice) ForwardBackward(temperature float64) (logSum float64, ok bool) {
	l.weigh = weigher{powersOfTwo(), int64(math.Round(math.Log2E / temperature * (1 << 24)))}
	n := len(l.links)
	l.weight, l.alpha, l.beta = resize(l.weight, n), resize(l.alpha, n), resize(l.beta, n)
	if n == 0 {
		return 0, true
	}
	logSum, ok = l.forward()
	if ok {
		l.backward()
	}
	return logSum, ok
}

func (l *Lattice) forward() (logSum float64, ok bool) {
	links, weight, alpha, bonuses, weigh := l.links, l.weight, l.alpha, l.bonuses, l.weigh
	used := 0
	product := 1.0 // of the scales not yet in logSum
	var previous column
	for position, c := range l.columns {
		x, total := int(c.link), 0.0
		l.factors = resize(l.factors, used+int(c.width*c.before*previous.before))
		factors := l.factors
		for _, state := range l.states[c.state : c.state+c.width] {
			h := int(previous.link)
			for range c.before {
				sum := 0.0
				for end := h + int(previous.before); h < end; h++ {
					factors[used] = weigh.of(bonuses.at(links[h].ahead, state))
					sum += alpha[h] * factors[used]
					used++
				}
				if position == 0 {
					sum = 1
				}
				weight[x] = weigh.of(links[x].score)
				alpha[x] = sum * weight[x]
				total += alpha[x]
				x++
			}
		}
		if total < 1e-290 {
			return 0, false
		}
		for scale, y := 1/total, int(c.link); y < x; y++ {
			alpha[y] *= scale
			weight[y] *= scale
		}
		product *= total
		if product < 1e-15 || product > 1e15 {
			logSum += math.Log(product)
			product = 1
		}
		previous = c
	}
	return logSum + math.Log(product), true
}

func (l *Lattice) backward() {
	beta, weight, factors := l.beta, l.weight, l.factors
	last := int(l.columns[len(l.columns)-1].link)
	clear(beta[:last])
	for x := last; x < len(beta); x++ {
		beta[x] = 1
	}
	for position := len(l.columns) - 1; position > 0; position-- {
		c, previous := l.columns[position], l.columns[position-1]
		earlier := beta[previous.link:c.link]
		used := len(factors) - int(c.width)*len(earlier)
		x := int(c.link) - 1
		for k := range int(c.width) {
			left := int32(0) // of the links into the candidate before
			for h, factor := range factors[used+k*len(earlier):][:len(earlier)] {
				if left == 0 {
					x, left = x+1, previous.before
				}
				earlier[h] += factor * weight[x] * beta[x]
				left--
			}
		}
		factors = factors[:used]
	}
}

// Posteriors returns the probability of each candidate of a position.
func (l *Lattice) Posteriors(position int) []float64 {
	c := l.columns[position]
	l.candidates = resize(l.candidates, int(c.width))
	x := int(c.link)
	for k := range l.candidates {
		sum := 0.0
		for end := x + int(c.before); x < end; x++ {
			sum += l.alpha[x] * l.beta[x]
		}
		l.candidates[k] = sum
	}
	return l.candidates
}

// Pairs visits the links into a position whose probability is at least floor.
// Candidate k is the position's own, and j is that of the one before.
func (l *Lattice) Pairs(position int, floor float64, visit func(j, k int, p float64)) {
	c := l.columns[position]
	for k := range int(c.width) {
		for j := range int(c.before) {
			if p := l.alpha[c.at(j, k)] * l.beta[c.at(j, k)]; p >= floor {
				visit(j, k, p)
			}
		}
	}
}

// Triples does as Pairs for three candidates in a row. The position is not the first.
func (l *Lattice) Triples(position int, floor float64, visit func(i, j, k int, p float64)) {
	c, previous := l.columns[position], l.columns[position-1]
	l.Pairs(position, floor, func(j, k int, _ float64) {
		onward, state := l.weight[c.at(j, k)]*l.beta[c.at(j, k)], l.states[int(c.state)+k]
		for i := range int(previous.before) {
			h := previous.at(i, j)
			if p := l.alpha[h] * l.weigh.of(l.bonuses.at(l.links[h].ahead, state)) * onward; p >= floor {
				visit(i, j, k, p)
			}
		}
	})
}

// A weigher is exp(score/Nat/temperature) by table, right to 4 parts in 10,000.
type weigher struct {
	fractions *[Nat]uint64 // the bits of 2^(i/Nat)
	factor    int64        // log₂e / temperature, with 24 binary places
}

var powersOfTwo = sync.OnceValue(func() *[Nat]uint64 {
	var table [Nat]uint64
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i) / Nat))
	}
	return &table
})

func (w weigher) of(score Score) float64 {
	log2 := min((int64(score)*w.factor+1<<23)>>24, 400*Nat)
	bits := w.fractions[log2&(Nat-1)] + uint64(log2>>10)<<52
	if log2 < -900*Nat {
		bits = 0
	}
	return math.Float64frombits(bits)
}
