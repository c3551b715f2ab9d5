package tagset

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
)

// A Sample counts the tags at the start of a corpus, column by column.
type Sample struct {
	Columns corpus.Columns
	Tags    []map[string]int // by column
	Tokens  int
	opening []corpus.Token // the first few, with the tag of the first column
}

// openingTokens is enough for a sample that is too small to be judged by its tags alone.
const openingTokens = 100

// Add counts a sentence that has the same columns as any before.
func (s *Sample) Add(sentence *corpus.Sentence) {
	if s.Tags == nil {
		s.Columns = slices.Clone(sentence.Columns)
		if len(s.Columns) == 0 {
			s.Columns = corpus.Columns{Nameless}
		}
		for range s.Columns {
			s.Tags = append(s.Tags, map[string]int{})
		}
	}
	s.Tokens += len(sentence.Tokens)
	for _, token := range sentence.Tokens {
		if tag, _, _ := strings.Cut(token.Tag, "\t"); len(s.opening) < openingTokens && tag != "" && tag != blank {
			s.opening = append(s.opening, corpus.Token{Form: token.Form, Tag: tag})
		}
		rest := token.Tag
		for _, tags := range s.Tags {
			var value string
			value, rest, _ = strings.Cut(rest, "\t")
			if value != "" && value != blank {
				tags[value]++
			}
		}
	}
}

// Enough reports whether the sample shows what kind of tags the corpus has. A run of gaps,
// or of words outside any span, does not.
func (s *Sample) Enough() bool {
	const enough = 2000
	return s.Tokens > enough && len(s.Tags[0]) > 1 || s.Tokens > 100*enough
}

// Count returns how many tags of a column pass a test, and how many there are.
func (s *Sample) Count(column int, test func(tag string) bool) (passed, all int) {
	for tag, n := range s.Tags[column] {
		all += n
		if test(tag) {
			passed += n
		}
	}
	return passed, all
}

// MarksSpans reports whether nearly all tags are span labels, so that a stray label is
// an error and not a new tag.
func (s *Sample) MarksSpans() bool {
	other, all := s.Count(0, func(tag string) bool {
		role, _ := spans.Split(tag)
		return role == 0
	})
	inside := all - other - s.Tags[0][spans.Outside]
	return len(s.Columns) == 1 && inside > other && all >= 4*other
}

// ErrOtherTags is the error for a corpus with another tag set than the model's.
var ErrOtherTags = errors.New("found tags that the model, or the corpus before this file, hardly has, expected the same tag set")

// A Router finds which of a model's columns each column of a corpus belongs in.
type Router struct {
	learnt corpus.Columns
	known  []map[string]bool // by learnt column: the families of its tags
	// From a sample, not all tags are known. These count its first column.
	tags, tokens int
	opening      []corpus.Token // of the first sample
}

// NewRouter routes to the columns of a model, which may have no states yet.
func NewRouter(s Set) *Router {
	r := &Router{learnt: s.Learnt}
	for column := range s.Learnt {
		known := map[string]bool{}
		for _, m := range s.States.Shared() {
			known[Family(m.value(column))] = true
		}
		r.known = append(r.known, known)
	}
	return r
}

// Family makes the labels of a span type one, whatever their scheme.
func Family(tag string) string {
	if _, typ := spans.Split(tag); typ != "" {
		return "B-" + typ
	}
	return tag
}

// A Fit says what share of the tags of a sample's column a learnt column has.
type Fit struct {
	From, To int
	Share    float64
}

// Fits compares every column of a sample that has tags with every learnt one, best first.
func (r *Router) Fits(s *Sample) (fits []Fit) {
	for from := range s.Columns {
		for to, known := range r.known {
			if own, all := s.Count(from, func(tag string) bool { return known[Family(tag)] }); all > 0 {
				fits = append(fits, Fit{from, to, float64(own) / float64(all)})
			}
		}
	}
	slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(b.Share, a.Share) })
	return fits
}

// Route returns the learnt name for each column of a sample, or "" where it has no place.
// Several columns go by their names if they can, and otherwise by their tags.
func (r *Router) Route(s *Sample) (corpus.Columns, error) {
	fresh := len(r.known[0]) == 0
	least := 0.25 // any two tag sets may share their punctuation
	if r.tokens > 0 {
		least *= 1 - float64(r.tags)/float64(r.tokens) // about the share of tags that a sample has seen
	}
	fits := r.Fits(s)
	if !fresh && len(fits) > 0 && fits[0].Share < least || r.contradicts(s) {
		return nil, ErrOtherTags
	}
	names := make(corpus.Columns, len(s.Columns))
	named := slices.ContainsFunc(s.Columns, func(name string) bool { return slices.Contains(r.learnt, name) })
	switch {
	case named && (len(names) > 1 || fresh):
		copy(names, s.Columns)
	case fresh || len(fits) == 0:
		names[0] = r.learnt[0]
	default:
		for n, fit := range fits {
			if free := names[fit.From] == "" && !slices.Contains(names, r.learnt[fit.To]); free && (n == 0 || fit.Share >= 0.5) {
				names[fit.From] = r.learnt[fit.To]
			}
		}
	}
	r.learn(s, names, fresh)
	return names, nil
}

// contradicts reports whether a sample has a word of the first sample and yet none of the known
// tags, punctuation aside. Tiny files show in no other way that their tag sets differ.
func (r *Router) contradicts(s *Sample) bool {
	for column := range s.Columns {
		for tag := range s.Tags[column] {
			isKnown := func(known map[string]bool) bool { return known[Family(tag)] }
			if strings.ContainsFunc(tag, unicode.IsLetter) && slices.ContainsFunc(r.known, isKnown) {
				return false
			}
		}
	}
	return slices.ContainsFunc(s.opening, func(token corpus.Token) bool {
		return slices.ContainsFunc(r.opening, func(first corpus.Token) bool {
			return strings.EqualFold(first.Form, token.Form) && Family(first.Tag) != Family(token.Tag)
		})
	})
}

// learn adds the tags of a sample to those that later ones are compared with.
func (r *Router) learn(s *Sample, names corpus.Columns, fresh bool) {
	for from, name := range names {
		if to := slices.Index(r.learnt, name); to >= 0 {
			for tag := range s.Tags[from] {
				r.known[to][Family(tag)] = true
			}
		}
	}
	if fresh {
		r.opening = s.opening
	}
	if fresh || r.tokens > 0 {
		r.tags = len(r.known[0])
		r.tokens += max(s.Tokens, len(s.Tags[0]))
	}
}
