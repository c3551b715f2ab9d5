package corpus_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
)

// Convert word/TAG, whose format is recognised, to columns.
func Example() {
	w := corpus.Writer{Format: corpus.Tabular}
	for s, err := range (corpus.Reader{}).Sentences("tiny.txt", strings.NewReader("Add/VERB 1/2/NUM cup/NOUN\n")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s", w.Append(nil, s))
	}
	// Output:
	// Add	VERB
	// 1/2	NUM
	// cup	NOUN
}
