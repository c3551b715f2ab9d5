package lattice

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A Table holds sparse rows of bonuses by state, with 0 for every state that a row
// leaves out. Rows are laid over each other so that their entries interleave (row
// displacement; Tarjan and Yao 1979), so a look-up is one read and memory follows
// the entries, however many states there are. An entry is a state in its high half
// and a bonus in its low half.
type Table []uint32

// A Cell is one entry of a row.
type Cell struct {
	State State
	Score int16 // in a Table, not negative
}

// A Row is where a row starts in its table. Row 0 is empty.
type Row = uint32

// At returns the bonus of a state in a row. No two rows start at one place, so an
// entry that names the state can only be the row's own.
func (t Table) At(row Row, state State) Score { return Score(t.at(uint(row), uint(state))) }

func (t Table) at(row, state uint) int64 {
	bonus := int64(t[row+state]) ^ int64(state<<16)
	if bonus > math.MaxUint16 {
		bonus = 0
	}
	return bonus
}

// holds reports whether a row of so many states lies within the table.
func (t Table) holds(row Row, states int) bool { return int64(row)+int64(states) <= int64(len(t)) }

// Pack lays out rows whose cells are in order of state, for states below a limit,
// and returns where each starts. Equal rows are stored once.
func Pack(rows [][]Cell, states int) (Table, []Row) { return pack(rows, states, true) }

func pack(rows [][]Cell, states int, share bool) (Table, []Row) {
	order := make([]int32, 0, len(rows))
	twin := make([]int32, len(rows)) // the first row that is equal
	firsts := map[string]int32{}
	var key []byte
	for i, row := range rows {
		twin[i] = int32(i)
		if share {
			key = key[:0]
			for _, c := range row {
				key = binary.LittleEndian.AppendUint32(key, uint32(c.State)<<16|uint32(uint16(c.Score)))
			}
			if first, seen := firsts[string(key)]; seen {
				twin[i] = first
				continue
			}
			firsts[string(key)] = int32(i)
		}
		if len(row) > 0 {
			order = append(order, int32(i))
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(len(rows[b])-len(rows[a]), int(a-b)) })

	const empty = math.MaxUint32
	table := slices.Repeat(Table{empty}, states)
	var filled, taken bitset
	taken.set(0)
	starts := make([]Row, len(rows))
	start, widest := 0, 0
	for n, i := range order {
		row := rows[i]
		// Smaller rows go back to fill the gaps; rows of about one size move on.
		if n == 0 || 4*len(row) <= 3*len(rows[order[widest]]) {
			start, widest = 0, n
		}
		start = firstFit(row, start, filled, taken)
		taken.set(start)
		for len(table) < start+states {
			table = append(table, empty)
		}
		for _, c := range row {
			table[start+int(c.State)] = uint32(c.State)<<16 | uint32(max(0, c.Score))
			filled.set(start + int(c.State))
		}
		starts[i] = Row(start)
	}
	for i, first := range twin {
		starts[i] = starts[first]
	}
	return table, starts
}

// firstFit tries 64 places at a time.
func firstFit(row []Cell, from int, filled, taken bitset) int {
	for ; ; from += 64 {
		blocked := taken.window(from)
		for _, c := range row {
			if blocked |= filled.window(from + int(c.State)); blocked == math.MaxUint64 {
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
