package flat

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestEqualsTheBuiltInMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var m, earlier Map[uint64, int32]
	want, wantEarlier := map[uint64]int32{}, map[uint64]int32{}
	for i := range 20000 {
		key := r.Uint64N(3000) << (r.IntN(3) * 16)
		if got := m.Get(key); got != want[key] {
			t.Fatalf("key %d has %d, want %d", key, got, want[key])
		}
		*m.At(key)++
		want[key]++
		if i == 500 {
			earlier, wantEarlier = m.Clone(), maps.Clone(want)
		}
	}
	if m.Len() != len(want) || !maps.Equal(maps.Collect(m.All()), want) || !maps.Equal(maps.Collect(earlier.All()), wantEarlier) {
		t.Error("the map or its clone has other keys or values")
	}
}
