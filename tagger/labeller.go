package tagger

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A labeller turns the tags of a corpus into the labels of states.
type labeller struct {
	learnt corpus.Columns
	known  corpus.Columns // the columns that a model being updated has values for
	single string         // the one of those that a corpus with a single column has, if known
	spans  bool

	// For the last sentence.
	given   []string // its tags in the learnt columns, blank where it lacks one
	exact   []string // what labels returned
	found   []spans.Span
	scratch []string
}

// labels returns the label of each token, or "" where the corpus does not settle it.
func (l *labeller) labels(s *corpus.Sentence) ([]string, error) {
	from, whole, err := l.columnsOf(s)
	if err != nil {
		return nil, err
	}
	l.given = l.given[:0]
	for i, token := range s.Tokens {
		tag := token.Tag
		if tag == blank {
			tag = ""
		}
		if tag != "" && from != nil {
			tag = project(tag, from)
		}
		if role, _ := spans.Split(tag); l.spans && tag != "" && role == 0 {
			return nil, s.Errorf(i, "found the label %q among span labels, expected O, or B-, I-, E- or S- and a type", tag)
		}
		if strings.ContainsFunc(tag, func(r rune) bool { return r == '\n' || r == 0 }) {
			return nil, s.Errorf(i, "found the tag %q, expected one without line breaks", tag)
		}
		l.given = append(l.given, tag)
	}
	l.exact = append(l.exact[:0], l.given...)
	if l.spans {
		l.refineSpans()
	} else if !whole {
		clear(l.exact)
	}
	return l.exact, nil
}

// columnsOf returns where each learnt column is among the sentence's own, or nil if
// they are the same, and whether the sentence has all that the model needs.
func (l *labeller) columnsOf(s *corpus.Sentence) (from []int, whole bool, err error) {
	nameless := func(c corpus.Columns) bool { return len(c) == 0 || len(c) == 1 && (c[0] == "tag" || c.Numbered()) }
	columns := s.Columns
	if len(columns) <= 1 && l.single != "" {
		columns = corpus.Columns{l.single}
	} else if nameless(columns) || nameless(l.learnt) && len(columns) == 1 {
		columns = l.learnt[:1]
	} else if nameless(l.learnt) {
		return []int{0}, true, nil
	}
	whole = true
	same := slices.Equal(columns, l.learnt)
	if !same || len(l.known) > 1 {
		for _, name := range l.learnt {
			at := slices.Index(columns, name)
			lacking := at < 0 || name == "xpos" && !slices.ContainsFunc(s.Tokens, func(t corpus.Token) bool {
				return t.Tag != "" && project(t.Tag, []int{at}) != blank
			})
			from, whole = append(from, at), whole && !(lacking && slices.Contains(l.known, name))
		}
		if slices.Max(from) < 0 {
			return nil, false, s.Errorf(0, "found the column %s, expected one of the model's: %s", columns, l.learnt)
		}
	}
	if same {
		from = nil
	}
	return from, whole, nil
}

// refineSpans gives each label its BIOES role. A role depends on both neighbours,
// so it stays hidden next to a gap.
func (l *labeller) refineSpans() {
	l.found = spans.Append(l.found[:0], l.given)
	l.exact = spans.BIOES.AppendLabels(l.exact[:0], l.found, len(l.given))
	for i, tag := range l.given {
		if tag == "" || tag != spans.Outside && (i > 0 && l.given[i-1] == "" || i+1 < len(l.given) && l.given[i+1] == "") {
			l.exact[i] = ""
		}
	}
}

// countMisfits adds the labels of the last sentence that each scheme would write otherwise.
func (l *labeller) countMisfits(misfits *[len(spans.Schemes)]int) {
	for n, scheme := range spans.Schemes {
		l.scratch = scheme.AppendLabels(l.scratch[:0], l.found, len(l.given))
		for i, tag := range l.given {
			if l.exact[i] != "" && tag != l.scratch[i] {
				misfits[n]++
			}
		}
	}
}
