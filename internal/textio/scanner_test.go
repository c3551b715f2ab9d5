package textio

import (
	"strings"
	"testing"
)

func TestLinesAreCountedWhateverBecomesOfAChunk(t *testing.T) {
	want := 1
	for chunk, err := range Chunks("f", strings.NewReader(strings.Repeat("a line\n", 100000)), "", WholeLines) {
		if err != nil || chunk.Line != want {
			t.Fatalf("a chunk starts at line %d, want %d: %v", chunk.Line, want, err)
		}
		want += strings.Count(chunk.Text, "\n")
		clear(*chunk.memory) // as another reader may, once it is released
	}
	if want != 100001 {
		t.Errorf("the chunks end before line %d", want)
	}
}
