package tokenize_test

import (
	"fmt"
	"maps"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

func ExampleTokenizer_AppendSentence() {
	const text = "Mr. Hale paid\n$4.50. Why?"
	t := tokenize.New("")
	var tokens []tokenize.Token
	for pos := 0; pos < len(text); {
		tokens, pos = t.AppendSentence(tokens[:0], text, pos)
		for _, token := range tokens {
			fmt.Printf("[%s %d]", token.Form, token.Start)
		}
		fmt.Println()
	}
	// Output:
	// [Mr. 0][Hale 4][paid 9][$ 14][4.50 15][. 19]
	// [Why 21][? 24]
}

func ExampleEvidence() {
	var e tokenize.Evidence
	e.Add("du pain", []tokenize.Token{
		{Form: "de", Start: 0, End: 2},
		{Form: "le", Start: 0, End: 2, Joined: true},
		{Form: "pain", Start: 3, End: 7},
	})
	rules := e.Rules(maps.All(map[string]int{"de": 1, "le": 1, "pain": 1}))
	fmt.Println(tokenize.New(rules).Append(nil, "Du vin"))
	// Output: [{De 0 2 false} {le 0 2 true} {vin 3 6 false}]
}
