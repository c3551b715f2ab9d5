package kernel

// Normals stores a scalar, a vector and a lower triangle for each of several
// normal distributions, interleaved so that one vector load serves [Lanes] of
// them. Unless the triangles are full, only their diagonals are stored.
//
// As parameters, the three are the log density at the mean, the mean μ, and a
// matrix W such that |W(x-μ)|² is the fall in log density at x. As statistics,
// they are the moments of order 0, 1 and 2 about μ.
type Normals struct {
	width, dimensions int
	full              bool
	slots             int // values for each distribution
	values            []float64
}

// NewNormals returns zeroed storage for count distributions.
func NewNormals(count, dimensions int, full bool) *Normals {
	n := &Normals{width: Width(count), dimensions: dimensions, full: full, slots: 1 + 2*dimensions}
	if full {
		n.slots = 1 + dimensions + dimensions*(dimensions+1)/2
	}
	n.values = make([]float64, n.width*n.slots)
	return n
}

func (n *Normals) at(i, slot int) *float64 {
	return &n.values[(i/Lanes*n.slots+slot)*Lanes+i%Lanes]
}

// Scalar locates the scalar of distribution i.
func (n *Normals) Scalar(i int) *float64 { return n.at(i, 0) }

// Vector locates element r of the vector of distribution i.
func (n *Normals) Vector(i, r int) *float64 { return n.at(i, 1+r) }

// Triangle locates row r, column c of the triangle of distribution i.
func (n *Normals) Triangle(i, r, c int) *float64 {
	if n.full {
		return n.at(i, 1+n.dimensions+r*(r+1)/2+c)
	}
	return n.at(i, 1+n.dimensions+r)
}

// FirstColumn returns the first stored column of row r of a triangle. The last is r.
func (n *Normals) FirstColumn(r int) int {
	if n.full {
		return 0
	}
	return r
}

// Values returns all the stored values, in no useful order.
func (n *Normals) Values() []float64 { return n.values }

// LogDensities writes the log density of each point under each distribution.
func (n *Normals) LogDensities(table []float64, points [][]float64) {
	switch {
	case !vectorized:
		n.logDensities(table, points)
	case n.full:
		fullDensitiesAVX2(table, n.values, points, n.width, n.dimensions, n.slots)
	default:
		diagonalDensitiesAVX2(table, n.values, points, n.width, n.dimensions, n.slots)
	}
}

// AddMoments adds to sums the weighted moments of the points about each mean of n.
func (n *Normals) AddMoments(sums *Normals, weights []float64, points [][]float64) {
	switch {
	case !vectorized:
		n.addMoments(sums, weights, points)
	case n.full:
		fullMomentsAVX2(weights, n.values, points, n.width, n.dimensions, n.slots, sums.values)
	default:
		diagonalMomentsAVX2(weights, n.values, points, n.width, n.dimensions, n.slots, sums.values)
	}
}

func (n *Normals) logDensities(table []float64, points [][]float64) {
	for first := 0; first < n.width; first += Lanes {
		group := n.values[first*n.slots:]
		for t, x := range points {
			density, triangle := lanesAt(group, 0).values(), 1+n.dimensions
			for r := range x {
				var z lanes
				for c := n.FirstColumn(r); c <= r; c++ {
					z = z.plusProduct(lanesAt(group, triangle).values(), lanesAt(group, 1+c).distanceTo(x[c]))
					triangle++
				}
				density = density.plusProduct(z, lanes{-z.a, -z.b, -z.c, -z.d})
			}
			lanesAt(table[t*n.width+first:], 0).set(density)
		}
	}
}

func (n *Normals) addMoments(sums *Normals, weights []float64, points [][]float64) {
	ones := lanes{1, 1, 1, 1}
	for first := 0; first < n.width; first += Lanes {
		group, moments := n.values[first*n.slots:], sums.values[first*n.slots:]
		for t, x := range points {
			weight, triangle := lanesAt(weights[t*n.width+first:], 0).values(), 1+n.dimensions
			lanesAt(moments, 0).addProduct(weight, ones)
			for r := range x {
				weighted := lanes{}.plusProduct(weight, lanesAt(group, 1+r).distanceTo(x[r]))
				lanesAt(moments, 1+r).addProduct(weighted, ones)
				for c := n.FirstColumn(r); c <= r; c++ {
					lanesAt(moments, triangle).addProduct(weighted, lanesAt(group, 1+c).distanceTo(x[c]))
					triangle++
				}
			}
		}
	}
}

// lanes is a struct because the compiler keeps a struct in registers, but not an array.
type lanes struct{ a, b, c, d float64 }

func (s lanes) plusProduct(x, y lanes) lanes {
	return lanes{s.a + x.a*y.a, s.b + x.b*y.b, s.c + x.c*y.c, s.d + x.d*y.d}
}

// storedLanes is one slot of a group of distributions.
type storedLanes [Lanes]float64

func lanesAt(group []float64, slot int) *storedLanes { return (*storedLanes)(group[slot*Lanes:]) }

func (s *storedLanes) values() lanes { return lanes{s[0], s[1], s[2], s[3]} }

func (s *storedLanes) set(x lanes) { s[0], s[1], s[2], s[3] = x.a, x.b, x.c, x.d }

func (s *storedLanes) addProduct(x, y lanes) {
	s[0], s[1], s[2], s[3] = s[0]+x.a*y.a, s[1]+x.b*y.b, s[2]+x.c*y.c, s[3]+x.d*y.d
}

func (s *storedLanes) distanceTo(x float64) lanes {
	return lanes{x - s[0], x - s[1], x - s[2], x - s[3]}
}
