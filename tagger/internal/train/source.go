package train

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/internal/parallel"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// repeatable returns a source that fails if a pass starts otherwise than the first, or
// ends sooner than another. Then the source has not started again.
func repeatable(source corpus.Source) corpus.Source {
	if source == nil {
		return nil
	}
	var mutex sync.Mutex // a pass that was stopped may still be ending
	var first string
	most := 0
	agrees := func(n int, s *corpus.Sentence) bool {
		mutex.Lock()
		defer mutex.Unlock()
		if s == nil {
			return n >= most
		}
		if most == 0 {
			first = strings.Clone(s.Text)
		}
		most = max(most, n+1)
		return n > 0 || s.Text == first
	}
	return func(yield func(*corpus.Sentence, error) bool) {
		n := 0
		for s, err := range source {
			if err == nil && !agrees(n, s) {
				err = ErrOneShot
			}
			if !yield(s, err) || err != nil {
				return
			}
			n++
		}
		if !agrees(n, nil) {
			yield(nil, ErrOneShot)
		}
	}
}

func checkNotEmpty(source corpus.Source, name string) error {
	if source == nil {
		return nil
	}
	for s, err := range source {
		if err != nil || len(s.Tokens) > 0 || s.Raw != corpus.Tokenised && strings.TrimFunc(s.Text, tokenize.IsSpace) != "" {
			return err
		}
	}
	return fmt.Errorf("%s is empty", name)
}

// unspaced gives a segmenter's sentence its text without spaces.
func unspaced(s *corpus.Sentence) *corpus.Sentence {
	if s.Raw == corpus.Tokenised {
		return s.Unspaced()
	}
	return s
}

const batchTokens = 8192

func batches(source corpus.Source, tokens int) func(func([]*corpus.Sentence, error) bool) {
	return parallel.Batches(source, tokens, func(s *corpus.Sentence) int { return max(len(s.Tokens), len(s.Text)/6) })
}

// routed returns a labelled corpus as the model is to see it: for a segmenter without
// spaces, and with the columns of each file named as the model's that they belong in.
func (v *survey) routed(source corpus.Source) corpus.Source {
	if source == nil {
		return nil
	}
	return func(yield func(*corpus.Sentence, error) bool) {
		r := routing{survey: v, yield: yield}
		for s, err := range source {
			if err != nil {
				yield(nil, err)
				return
			}
			if !r.add(v.prepare(s)) {
				return
			}
		}
		r.flush()
	}
}

// A routing holds back the first sentences of each file, until they show its tags.
type routing struct {
	survey *survey
	yield  func(*corpus.Sentence, error) bool

	first   *corpus.Sentence // of the file
	route   corpus.Columns   // nil until it is known
	sample  tagset.Sample
	waiting []*corpus.Sentence
}

func (r *routing) add(s *corpus.Sentence) (more bool) {
	if r.survey.router == nil {
		return r.yield(s, nil)
	}
	if r.first == nil || s.File != r.first.File || !slices.Equal(s.Columns, r.first.Columns) {
		if !r.flush() {
			return false
		}
		r.first, r.sample = s, tagset.Sample{}
		r.route = r.survey.routes[routeKey(s)]
	}
	r.waiting = append(r.waiting, s)
	if r.route == nil {
		r.sample.Add(s)
	}
	return r.route == nil && !r.sample.Enough() || r.flush()
}

func routeKey(s *corpus.Sentence) string { return s.File + "\x00" + s.Columns.String() }

func (r *routing) flush() (more bool) {
	if len(r.waiting) > 0 && r.route == nil {
		route, err := r.survey.router.Route(&r.sample)
		if err != nil {
			r.yield(nil, r.first.Errorf(0, "%w", err))
			return false
		}
		r.route = route
		r.survey.routes[routeKey(r.first)] = route
	}
	for _, s := range r.waiting {
		if !slices.Equal(s.Columns, r.route) {
			renamed := *s // the caller's own must not change
			renamed.Columns = r.route
			s = &renamed
		}
		if !r.yield(s, nil) {
			return false
		}
	}
	r.waiting = r.waiting[:0]
	return true
}
