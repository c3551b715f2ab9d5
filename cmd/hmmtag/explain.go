package main

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// explainer writes a table for each sentence, with a star on the chosen path.
func explainer(t *tagger.Tagger) converter {
	return func(dst []byte, raw *corpus.Sentence) ([]byte, error) {
		out := bytes.NewBuffer(dst)
		for s := range t.Split(raw) {
			var words []string
			for _, token := range s.Tokens {
				words = append(words, token.Form)
			}
			if len(words) == 0 {
				continue
			}
			table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "word\t  state\temission\ttransition\tprobability")
			for i, choices := range t.Explain(words) {
				word := strings.Join(strings.Fields(words[i]), " ")
				if !t.Knows(words[i]) {
					word += " (unknown)"
				}
				for _, choice := range choices {
					mark := ' '
					if choice.Chosen {
						mark = '*'
					}
					fmt.Fprintf(table, "%s\t%c %s\t%8.2f\t%10.2f\t%11.4f\n", word, mark, choice.State, choice.Emission, choice.Transition, choice.Probability)
					word = ""
				}
			}
			if err := table.Flush(); err != nil {
				return nil, err
			}
			out.WriteByte('\n')
		}
		return out.Bytes(), nil
	}
}
