package en

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger"
)

func Example() {
	t := Tagger()
	fmt.Println(t.Tag([]string{"They", "need", "a", "table"}))
	for s := range t.TagText("They don’t sell books.") {
		for _, token := range s.Tokens {
			fmt.Println(token.Form, token.Tag, token.Start, token.End)
		}
	}
	// Output:
	// [PRON VERB DET NOUN]
	// They PRON 0 4
	// do AUX 5 7
	// n’t PART 7 12
	// sell VERB 13 17
	// books NOUN 18 23
	// . PUNCT 23 24
}

func TestModelIsWholeAndSmall(t *testing.T) {
	if _, err := tagger.Load(strings.NewReader(data)); err != nil || len(data) > 17e6 {
		t.Errorf("%d bytes: %v", len(data), err)
	}
}
