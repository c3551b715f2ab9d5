//go:build !race

package tagger

import (
	"strings"
	"testing"
)

// The race detector makes pools drop what they hold.
func TestAppendTagsAllocatesNothing(t *testing.T) {
	tagger, words := english(t), strings.Fields("The children ran to the old station .")
	var tags []string
	if n := testing.AllocsPerRun(100, func() { tags = tagger.AppendTags(tags[:0], words) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
