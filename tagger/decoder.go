package tagger

import (
	"slices"
	"sync"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/spans"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// longestSentence is how many tokens are decoded together. A longer sentence is
// decoded in pieces, so that memory is bounded.
const longestSentence = 1000

// beam returns how far a path may fall behind before it is dropped.
func (t *Tagger) beam() lattice.Score {
	switch {
	case t.settings.Exact:
		return lattice.NoBeam
	case t.meta.Scheme != "": // the best path so far may have no legal way on
		return 6 * lattice.Nat
	case len(t.states) > 1000: // with so many states, more depends on the next word
		return 5 * lattice.Nat
	}
	return 7 * lattice.Nat / 2
}

// A decoder holds the memory to tag one sentence at a time.
type decoder struct {
	*Tagger
	lattice    lattice.Lattice
	forms      []string
	candidates [][]words.Candidate // by word
	sequence   [][]words.Candidate // the same, and the boundary after them
	limited    []limited
	path       []int // by word: the index of its candidate

	scratch  words.Scratch
	arena    []words.Candidate // for the candidates of limited words
	ownForms []string
	tags     []string
	shares   []share
	spans    []spans.Span
	tokens   []tokenize.Token
}

// A limited word cannot have every state.
type limited struct {
	position int
	fixed    bool // by the input, and not just by a lexicon
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func (t *Tagger) decoder() *decoder {
	d := decoders.Get().(*decoder)
	d.Tagger = t
	return d
}

func (d *decoder) release() {
	d.forms = nil // the caller's
	decoders.Put(d)
}

// start looks up the words of a sentence, and limits those that the lexicon does.
func (d *decoder) start(forms []string) {
	d.forms, d.limited, d.arena = forms, d.limited[:0], d.arena[:0]
	d.sequence = append(d.words.AppendSentence(d.sequence[:0], forms, &d.scratch), d.words.Boundary())
	d.candidates = d.sequence[:len(forms)]
	for i := 0; d.limits != nil && i < len(forms); i++ {
		if allowed := d.limits[d.settings.Lexicon.TagSet(forms[i])]; allowed != nil {
			d.candidates[i], d.limited = d.allow(forms[i], allowed), append(d.limited, limited{i, false})
		}
	}
}

// startTokens is start for the forms of tokens.
func (d *decoder) startTokens(tokens []corpus.Token) {
	forms := resize(d.ownForms, len(tokens))
	for i := range tokens {
		forms[i] = tokens[i].Form
	}
	d.ownForms = forms
	d.start(forms)
}

// fix holds a word to the given shared states, unless there are none.
func (d *decoder) fix(i int, states []lattice.State) {
	if states != nil {
		d.candidates[i], d.limited = d.allow(d.forms[i], states), append(d.limited, limited{i, true})
	}
}

func (d *decoder) allow(word string, allowed []lattice.State) []words.Candidate {
	first := len(d.arena)
	d.arena = d.words.AppendAllowed(d.arena, word, allowed, &d.scratch)
	return d.arena[first:]
}

// decode finds the best path. It reports false if the fixed states admit none,
// and then the path is of each word's best candidate.
func (d *decoder) decode() bool {
	chain, start := &d.words.Chain, d.words.Boundary()[0]
	ok := d.solve(func() (ok bool) {
		if d.path, ok = d.lattice.Viterbi(chain, start, d.sequence, d.beam()); !ok {
			d.path, ok = d.lattice.Viterbi(chain, start, d.sequence, lattice.NoBeam)
		}
		return ok
	})
	if !ok {
		d.path = make([]int, len(d.candidates))
	}
	return ok
}

// sum runs forward-backward.
func (d *decoder) sum(temperature float64) (logSum float64, ok bool) {
	d.lattice.Lay(&d.words.Chain, d.words.Boundary()[0], d.sequence)
	return d.lattice.ForwardBackward(temperature)
}

// solve runs an algorithm until it finds a legal path. Free words always have
// a legal path. Where limited ones leave none, their neighbours get every state,
// and if that is not enough the lexicon gives way as well.
func (d *decoder) solve(run func() bool) bool {
	for attempt := range 3 {
		if run() {
			return true
		}
		if attempt < 2 {
			d.widen(attempt == 1)
		}
	}
	return false
}

func (d *decoder) widen(overLexicon bool) {
	wide := map[int]bool{}
	for _, l := range d.limited {
		wide[l.position-1], wide[l.position+1] = true, true
	}
	for _, l := range d.limited {
		wide[l.position] = overLexicon && !l.fixed
	}
	all := d.sharedStates()
	for i, form := range d.forms {
		if wide[i] {
			d.candidates[i] = d.allow(form, all)
		}
	}
}

// appendTags adds the tags of a path to dst.
func (d *decoder) appendTags(dst []string, path []int) []string {
	dst = slices.Grow(dst, len(d.candidates))
	tags, path, byState := dst[len(dst):][:len(d.candidates)], path[:len(d.candidates)], d.view.tags
	for i, candidates := range d.candidates {
		tags[i] = byState[candidates[path[i]].State]
	}
	for i := 1; d.view.touching != nil && i < len(tags); i++ {
		tags[i] = d.view.tag(d.candidates[i-1][path[i-1]].State, d.candidates[i][path[i]].State)
	}
	return dst[:len(dst)+len(tags)]
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
