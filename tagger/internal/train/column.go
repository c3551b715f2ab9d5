package train

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// A NotTagsError says that the last column, which holds the tags by default, plainly does not.
type NotTagsError struct {
	Found  string // what it holds
	Better string // a column that looks like tags
}

func (e *NotTagsError) Error() string {
	return fmt.Sprintf("found %s in the last column, expected tags, which column %s seems to hold", e.Found, e.Better)
}

// checkColumn refuses a corpus whose tags were taken by default from a column of something else,
// if another would do. It also refuses a feature that gives the tags away.
func checkColumn(head []*corpus.Sentence, features corpus.Columns) error {
	first := head[0]
	for _, feature := range features {
		for _, column := range first.Columns {
			if !slices.ContainsFunc(head, func(s *corpus.Sentence) bool { return !slices.Equal(s.Layer(feature), s.Layer(column)) }) {
				return first.Errorf(0, "found the tags to be learnt in column %s, expected a feature other than them", feature)
			}
		}
	}
	if !slices.Equal(first.Columns, corpus.Columns{tagset.Nameless}) {
		return nil
	}
	found := otherThanTags(head, tagset.Nameless)
	for _, name := range slices.Backward(first.LayerNames()) {
		if found != "" && name != "lemma" && otherThanTags(head, name) == "" {
			return first.Errorf(0, "%w", &NotTagsError{found, name})
		}
	}
	return nil
}

// otherThanTags says what a column holds, or returns "" if that may be tags. Small whole
// numbers may be, unless they look like the heads of a dependency tree.
func otherThanTags(head []*corpus.Sentence, column string) string {
	var values, numbers, large, echoes, trees int
	for _, s := range head {
		roots, within := 0, 0
		for i, value := range s.Layer(column) {
			if value == "" || value == "_" {
				continue
			}
			values++
			if x, err := strconv.ParseFloat(value, 64); err == nil {
				numbers++
				if value == "0" {
					roots++
				}
				if strings.Contains(value, ".") || x > tagset.MaxStates {
					large++
				} else if x <= float64(len(s.Tokens)) && int(x) != i+1 {
					within++
				}
			} else if echoesForm(value, s.Tokens[i].Form) {
				echoes++
			}
		}
		if roots == 1 && within == len(s.Tokens) {
			trees++
		}
	}
	switch {
	case values == 0:
		return ""
	case 5*trees >= 4*len(head):
		return "the numbers of heads"
	case numbers == values && 2*large > values:
		return "measurements"
	case 2*echoes > values:
		return "lemmas, or the words again"
	}
	return ""
}

// echoesForm reports whether a value starts as its word does.
func echoesForm(value, form string) bool {
	n := min(len(form), 3)
	return len(value) >= n && strings.EqualFold(value[:n], form[:n]) && (n == 3 || len(value) == n)
}
