package tagger

import (
	"sync"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// longestSentence is how many tokens are decoded together. A longer sentence is
// decoded in pieces, so that memory is bounded.
const longestSentence = 1000

// Paths that fall this far behind are dropped. Spans need more room, since the
// best path so far may have no legal way on.
const (
	tagBeam  = 9 * lattice.Nat / 2
	spanBeam = 7 * lattice.Nat
)

// A decoder holds the memory to tag one sentence at a time.
type decoder struct {
	*Tagger
	lattice    lattice.Lattice
	candidates [][]words.Candidate // by word
	limited    []limited
	path       []int // by word: the index of its candidate

	scratch words.Scratch
	arena   []words.Candidate // for the candidates of limited words
	forms   []string
	tags    []string
	shares  []share
	tokens  []tokenize.Token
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
	d.reset()
	return d
}

func (d *decoder) release() { decoders.Put(d) }

func (d *decoder) reset() {
	d.candidates, d.forms, d.limited, d.arena = d.candidates[:0], d.forms[:0], d.limited[:0], d.arena[:0]
}

// add appends a word, which must have one of the fixed states if there are any.
func (d *decoder) add(word string, fixed []lattice.State) {
	d.forms = append(d.forms, word)
	allowed := fixed
	if allowed == nil && d.limits != nil {
		allowed = d.limits[d.settings.Lexicon.tagSet(word)]
	}
	switch {
	case allowed != nil:
		d.limited = append(d.limited, limited{len(d.candidates), fixed != nil})
		d.candidates = append(d.candidates, d.allow(word, allowed))
	case len(d.candidates) == 0:
		d.candidates = append(d.candidates, d.words.Opening(word, &d.scratch))
	default:
		d.candidates = append(d.candidates, d.words.Candidates(word, &d.scratch))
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
	beam := lattice.Score(tagBeam)
	if d.settings.Exact {
		beam = lattice.NoBeam
	} else if d.meta.Scheme != "" {
		beam = spanBeam
	}
	ok := d.solve(func() (ok bool) {
		if d.path, ok = d.lattice.Viterbi(beam); !ok {
			d.path, ok = d.lattice.Viterbi(lattice.NoBeam)
		}
		return ok
	})
	if !ok {
		d.path = make([]int, len(d.candidates))
	}
	return ok
}

// solve lays out the lattice and runs an algorithm on it. Free words always have
// a legal path. Where limited ones leave none, their neighbours get every state,
// and if that is not enough the lexicon gives way as well.
func (d *decoder) solve(run func() bool) bool {
	for attempt := range 3 {
		if d.words.Lay(&d.lattice, d.candidates); run() {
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
	before := counts.Boundary
	for i, candidates := range d.candidates {
		state := candidates[path[i]].State
		dst, before = append(dst, d.view.tag(before, state)), state
	}
	return dst
}
