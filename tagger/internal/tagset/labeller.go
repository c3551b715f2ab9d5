package tagset

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A Labeller turns the tags of a routed corpus into the labels of states.
type Labeller struct {
	Learnt corpus.Columns
	Needed corpus.Columns // the columns without which a label is only partial
	Spans  bool

	// For the last sentence, by token.
	Given []string // its tags in the learnt columns, blank where it lacks one; "" for none
	Exact []string // its labels, or "" where the corpus does not settle one

	found   []spans.Span
	scratch []string
}

// Fork returns a labeller with the same columns, for another goroutine.
func (l *Labeller) Fork() *Labeller {
	return &Labeller{Learnt: l.Learnt, Needed: l.Needed, Spans: l.Spans}
}

// Read sets Given and Exact.
func (l *Labeller) Read(s *corpus.Sentence) error {
	var places []int // of the learnt columns among the sentence's, unless they are the same
	if !slices.Equal(s.Columns, l.Learnt) {
		places = Set{Learnt: s.Columns}.places(l.Learnt)
	}
	l.Given = l.Given[:0]
	for i, token := range s.Tokens {
		tag := token.Tag
		if tag != "" && places != nil {
			tag = Project(tag, places)
		}
		if tag == blank || token.Tag == blank {
			tag = ""
		}
		if role, _ := spans.Split(tag); l.Spans && tag != "" && role == 0 {
			return s.Errorf(i, "found the label %q among span labels, expected O, or B-, I-, E- or S- and a type", tag)
		}
		if strings.ContainsFunc(tag, func(r rune) bool { return r == '\n' || r == 0 }) {
			return s.Errorf(i, "found the tag %q, expected one without line breaks", tag)
		}
		l.Given = append(l.Given, tag)
	}
	l.Exact = append(l.Exact[:0], l.Given...)
	if l.Spans {
		l.refineSpans()
	} else if slices.ContainsFunc(l.Needed, func(name string) bool { return lacks(s, name) }) {
		clear(l.Exact)
	}
	return nil
}

// lacks reports whether a sentence is without a column. CoNLL-U always has a field for XPOS.
func lacks(s *corpus.Sentence, column string) bool {
	at := slices.Index(s.Columns, column)
	return at < 0 || column == "xpos" && at > 0 && !slices.ContainsFunc(s.Tokens, func(t corpus.Token) bool {
		return t.Tag != "" && Project(t.Tag, []int{at}) != blank
	})
}

// refineSpans gives each label its BIOES role. A role depends on both neighbours,
// so it stays hidden next to a gap.
func (l *Labeller) refineSpans() {
	l.found = spans.Append(l.found[:0], l.Given)
	l.Exact = spans.BIOES.AppendLabels(l.Exact[:0], l.found, len(l.Given))
	for i, tag := range l.Given {
		besideGap := i > 0 && l.Given[i-1] == "" || i+1 < len(l.Given) && l.Given[i+1] == ""
		if tag == "" || tag != spans.Outside && besideGap {
			l.Exact[i] = ""
		}
	}
}

// CountMisfits adds, for each of [spans.Schemes], the labels of the last sentence that it
// would write otherwise.
func (l *Labeller) CountMisfits(misfits []int) {
	for n := range misfits {
		l.scratch = spans.Schemes[n].AppendLabels(l.scratch[:0], l.found, len(l.Given))
		for i, tag := range l.Given {
			if l.Exact[i] != "" && tag != l.scratch[i] {
				misfits[n]++
			}
		}
	}
}
