package decode

import (
	"slices"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/feature"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
	"github.com/hmmtag/hmmtag/tagger/internal/model"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
	"github.com/hmmtag/hmmtag/tagger/internal/words"
)

// A Decoder is the memory to decode one sentence at a time. The zero value is ready, and
// what its methods return is valid until the next sentence.
type Decoder struct {
	Lattice lattice.Lattice

	stage      *Stage
	forms      []string
	features   [][]string          // by feature, then word; none if they are not given
	sequence   lattice.Sequence    // it ends with the boundary
	candidates [][]words.Candidate // of the words in the sequence
	unlimited  [][]words.Candidate // the same before any was limited; until then empty
	limited    []limited
	names      []lexicon.Name
	listed     []listedWord
	path       []int // by word: the index of its candidate

	scratch words.Scratch
	scorer  feature.Scorer
	scores  []lattice.Score
	arena   []words.Candidate // for the candidates of limited words
	states  []tagset.State
	shares  []share
}

// A limited word cannot have every state.
type limited struct {
	position int
	fixed    bool // by the input, and not just by a lexicon
}

// Path returns the state of each word on the best path.
func (d *Decoder) Path(stage *Stage, forms []string) []tagset.State {
	d.states = d.states[:0]
	for piece := range slices.Chunk(forms, model.LongestSentence) {
		d.Start(stage, piece)
		d.decode()
		d.states = d.appendStates(d.states, d.path)
	}
	return d.states
}

// Start looks up at most [model.LongestSentence] words, and limits those that the lexicon does.
func (d *Decoder) Start(stage *Stage, forms []string) {
	d.stage, d.forms, d.features = stage, forms, d.features[:0]
	d.limited, d.arena, d.unlimited = d.limited[:0], d.arena[:0], d.unlimited[:0]
	boundary := stage.words.Boundary()
	d.sequence.Start = boundary[0]
	d.sequence.Candidates = append(stage.words.AppendSentence(d.sequence.Candidates[:0], forms, !stage.Model.Meta.Plain, &d.scratch), boundary)
	d.candidates = d.sequence.Candidates[:len(forms)]
	d.findNames()
	for i := 0; stage.limits != nil && i < len(forms); i++ {
		if allowed := stage.limits[stage.lexicon.TagSet(forms[i])]; allowed != nil {
			d.allow(i, allowed)
			d.limited = append(d.limited, limited{position: i})
		}
	}
}

// Fix holds word i to the given shared states, unless there are none.
func (d *Decoder) Fix(i int, states []tagset.State) {
	if states != nil {
		d.allow(i, states)
		d.limited = append(d.limited, limited{position: i, fixed: true})
	}
}

func (d *Decoder) allow(i int, allowed []tagset.State) {
	if len(d.unlimited) == 0 {
		d.unlimited = append(d.unlimited, d.candidates...)
	}
	first := len(d.arena)
	d.arena = d.stage.words.AppendAllowed(d.arena, d.forms[i], d.unlimited[i], allowed)
	d.candidates[i] = d.arena[first:]
}

// decode finds the best path. It reports false if the fixed states admit none,
// and then the path is of each word's best candidate.
func (d *Decoder) decode() bool {
	chain := &d.stage.words.Chain
	ok := d.solve(func() (ok bool) {
		d.path, ok = d.Lattice.Viterbi(chain, &d.sequence, d.stage.beam)
		if !ok {
			d.path, ok = d.Lattice.Viterbi(chain, &d.sequence, lattice.NoBeam)
		}
		return ok
	})
	if !ok {
		d.path = make([]int, len(d.candidates))
	}
	return ok
}

// Sum runs forward-backward on the Lattice. It reports false if the fixed states admit no path.
func (d *Decoder) Sum(temperature float64) (logSum float64, ok bool) {
	ok = d.solve(func() bool {
		d.Lattice.Lay(&d.stage.words.Chain, &d.sequence)
		logSum, ok = d.Lattice.ForwardBackward(temperature)
		return ok
	})
	return logSum, ok
}

// solve runs an algorithm until it finds a legal path. Free words always have
// a legal path. Where limited ones leave none, their neighbours get every state,
// and if that is not enough the lexicon gives way as well.
func (d *Decoder) solve(run func() bool) bool {
	for _, overLexicon := range []bool{false, true} {
		d.weighEvidence()
		if run() {
			return true
		}
		d.widen(overLexicon)
	}
	d.weighEvidence()
	return run()
}

func (d *Decoder) widen(overLexicon bool) {
	wide := map[int]bool{}
	for _, l := range d.limited {
		wide[l.position-1], wide[l.position+1] = true, true
	}
	for _, l := range d.limited {
		wide[l.position] = overLexicon && !l.fixed
	}
	all := d.stage.Model.Tagset.Where(func(*tagset.Meaning) bool { return true })
	for i := range d.forms {
		if wide[i] {
			d.allow(i, all)
		}
	}
}

// appendStates adds the states of a path to dst.
func (d *Decoder) appendStates(dst []tagset.State, path []int) []tagset.State {
	for i, candidates := range d.candidates {
		dst = append(dst, candidates[path[i]].State)
	}
	return dst
}

// AppendForms adds the form of each token to dst.
func AppendForms(dst []string, tokens []corpus.Token) []string {
	for i := range tokens {
		dst = append(dst, tokens[i].Form)
	}
	return dst
}
