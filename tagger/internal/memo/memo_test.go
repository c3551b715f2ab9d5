package memo

import (
	"strconv"
	"testing"
)

func TestATableOnlySavesWork(t *testing.T) {
	table, calls := new(Table), 0
	slots := uint64(len(table.slots))
	for _, hash := range []uint64{1, 1, 2, 1 + slots, 1, 2} {
		want := strconv.FormatUint(hash, 10)
		got := table.Get(hash, func() string {
			calls++
			return want
		})
		if got != want {
			t.Errorf("got %s for %s", got, want)
		}
	}
	if calls != 4 {
		t.Errorf("%d calls, want one for each hash and one after the clash", calls)
	}
}
