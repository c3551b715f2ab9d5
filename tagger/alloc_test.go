//go:build !race

package tagger

import (
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
)

// The race detector makes pools drop what they hold.
func TestAppendTagsAllocatesNothing(t *testing.T) {
	tagger, words := english(t), strings.Fields("The children ran to the old station .")
	var tags []string
	if n := testing.AllocsPerRun(100, func() { tags = tagger.AppendTags(tags[:0], words) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAReusedSentenceAllocatesNothing(t *testing.T) {
	tagger, tagged := english(t), 0
	var reused corpus.Sentence
	if n := testing.AllocsPerRun(100, func() {
		for s := range tagger.TagTextInto(&reused, "The children ran to the old station.") {
			tagged = len(s.Tokens)
		}
	}); n != 0 || tagged != 8 {
		t.Errorf("%v allocations for %d tokens", n, tagged)
	}
}
