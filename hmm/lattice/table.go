package lattice

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A table holds sparse rows of bonuses. Rows are laid over each other so that their
// entries interleave (row displacement; Tarjan and Yao 1979), so a look-up is one read,
// and memory follows the entries, however many states there are. A [Row] is where one starts.
//
//	 31      16 15       0
//	[  state   |  bonus   ]
type table []uint32

const noState = MaxState + 1

func (b Bonus) entry() uint32 { return uint32(b.State)<<16 | uint32(uint16(b.Score)) }

// at returns the bonus of a state in a row. No two rows start at one place, so an
// entry that names the state can only be the row's own.
func (t table) at(row Row, state State) Score {
	entry := t[uint(row)+uint(state)]
	bonus := Score(int16(entry))
	if State(entry>>16) != state {
		bonus = 0
	}
	return bonus
}

// holds reports whether a row of so many states lies within the table.
func (t table) holds(row Row, states int) bool { return int64(row)+int64(states) <= int64(len(t)) }

// pack lays out rows for so many states, and returns where each starts.
func pack(rows [][]Bonus, states int) (table, []Row) {
	order := make([]int, 0, len(rows))
	for i, row := range rows {
		if len(row) > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(len(rows[b])-len(rows[a]), a-b) })

	empty := Bonus{State: noState}.entry()
	t := slices.Repeat(table{empty}, states)
	var filled, taken bitset
	taken.set(0)
	starts := make([]Row, len(rows))
	start, widest := 0, 0
	for _, i := range order {
		row := rows[i]
		// Smaller rows go back to fill the gaps; rows of about one size move on.
		if widest == 0 || 4*len(row) <= 3*widest {
			start, widest = 0, len(row)
		}
		start = firstFit(row, start, filled, taken)
		taken.set(start)
		for len(t) < start+states {
			t = append(t, empty)
		}
		for _, bonus := range row {
			t[start+int(bonus.State)] = bonus.entry()
			filled.set(start + int(bonus.State))
		}
		starts[i] = Row(start)
	}
	return t, starts
}

// firstFit tries 64 places at a time.
func firstFit(row []Bonus, from int, filled, taken bitset) int {
	for ; ; from += 64 {
		blocked := taken.window(from)
		for _, c := range row {
			blocked |= filled.window(from + int(c.State))
			if blocked == math.MaxUint64 {
				break
			}
		}
		if blocked != math.MaxUint64 {
			return from + bits.TrailingZeros64(^blocked)
		}
	}
}

type bitset []uint64

func (b *bitset) set(i int) {
	for len(*b) <= i/64+1 {
		*b = append(*b, 0)
	}
	(*b)[i/64] |= 1 << (i % 64)
}

// window returns the 64 bits from i on.
func (b bitset) window(i int) uint64 {
	if i/64+1 >= len(b) {
		return 0
	}
	return b[i/64]>>(i%64) | b[i/64+1]<<(64-i%64)
}
