package perfect

import "testing"

func TestEveryKeyHasASlotOfItsOwn(t *testing.T) {
	for _, n := range []uint64{0, 1, 2, 3, 10, 100, 30000} {
		for _, width := range []uint64{1, 7, 200, 1 << 16} { // as pairs of units have them
			keys := make([]uint64, n)
			for i := range n {
				keys[i] = i/width<<16 | i%width
			}
			h, slots := New(keys)
			taken := make([]bool, slots)
			for _, key := range keys {
				if taken[h.Slot(key, slots)] {
					t.Fatalf("%d keys, %d wide: two share a slot", n, width)
				}
				taken[h.Slot(key, slots)] = true
			}
			if slots > 3*len(keys)/2+4 {
				t.Errorf("%d keys, %d wide, take %d slots", n, width, slots)
			}
		}
	}
}
