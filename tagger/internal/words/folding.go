package words

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Where letter case says nothing, a word is read as all its spellings together. A spelling that
// training never saw has only a guess, which counts at these weights.
const (
	smallGuess   = 0.6
	capitalGuess = 0.4
	besideKnown  = 0.3 // a further factor, if training saw another spelling
)

// A style is how a sentence uses letter case.
type style uint8

const (
	ordinary style = iota
	oneCase        // all in small letters, or all in capitals
	title          // most words have a capital, and all longer ones do
)

func styleOf(words []string) style {
	const longWord = 4 // bytes
	small, long, capital, shouted := 0, 0, 0, 0
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		switch {
		case unicode.IsLower(first):
			small++
			if len(word) >= longWord {
				long++
			}
		case unicode.IsUpper(first):
			capital++
			if !strings.ContainsFunc(word, unicode.IsLower) {
				shouted++
			}
		case unicode.IsLetter(first):
			return ordinary // the script has no case
		}
		if capital > 0 && long > 0 {
			return ordinary
		}
	}
	switch {
	case capital == 0 || small == 0 && shouted == capital && capital >= 2:
		return oneCase
	case capital >= 3 && capital > small:
		return title
	}
	return ordinary
}

// caseless reports whether letter case says nothing throughout a sentence. A title leaves only
// the commonest words small, which tells it from a list of names.
func (m *Model) caseless(words []string) bool {
	if style := styleOf(words); style != title {
		return style == oneCase
	}
	return !slices.ContainsFunc(words, func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		known := m.find(exact, word)
		return unicode.IsLower(first) && (len(known) == 0 || lattice.Score(known[0].Note) < m.weights[0].common)
	})
}

// opens reports whether word i of a sentence starts it, or something within it such as a quotation.
func (m *Model) opens(words []string, candidates [][]Candidate, i int) bool {
	if i > 0 && slices.ContainsFunc(candidates[i-1], func(c Candidate) bool { return m.kinds[c.State].opener }) && !hasLetter(words[i-1]) {
		return true
	}
	return !slices.ContainsFunc(words[:i], hasLetter)
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

// fold returns the candidates of a word whose case says nothing.
func (m *Model) fold(word string, s *Scratch) []Candidate {
	lower := strings.ToLower(m.Variants.Key(word))
	capital, upper := vocab.Capitalise(lower), strings.ToUpper(lower)
	if upper == lower {
		return m.Candidates(word, s)
	}
	s.mixture = s.mixture[:0]
	trust := 1.0
	if m.Knows(lower) || m.Knows(capital) || m.Knows(upper) {
		trust = besideKnown
	}
	m.mixSpelling(lower, trust*smallGuess, s)
	m.mixSpelling(capital, trust*capitalGuess, s)
	if upper != capital {
		m.mix(m.find(exact, upper), 1, s)
	}
	m.mix(m.find(mixedCase, lower), 1, s)
	return m.normalise(s)
}

func (m *Model) mixSpelling(form string, guessWeight float64, s *Scratch) {
	candidates, known := m.lookUp(exact, form)
	if len(candidates) == 0 {
		candidates = m.guess(form, s)
	}
	if known {
		guessWeight = 1
	}
	m.mix(candidates, guessWeight, s)
}

// A component is a state of a mixture, with the candidate that has given it most.
type component struct {
	shared     lattice.State
	candidate  Candidate
	base       lattice.Score // its Enter, less log P(state | word)
	mass, most float64
}

// mix adds the candidates of one spelling to the mixture in s.
func (m *Model) mix(candidates []Candidate, weight float64, s *Scratch) {
	if len(candidates) == 0 {
		return
	}
	total := 0.0
	s.sightings = s.sightings[:0]
	for i, c := range candidates {
		s.sightings = append(s.sightings, math.Exp(float64(c.Note)/lattice.Nat))
		total += s.sightings[i]
	}
	logTotal := math.Log(total)
	for i, c := range candidates {
		x, mass := s.componentOf(m.Shared(c.State)), weight*s.sightings[i]
		x.mass += mass
		if mass > x.most {
			x.candidate, x.most = c, mass
			x.base = lattice.Score(c.Enter) - m.weighed(float64(c.Note)/lattice.Nat-logTotal)
		}
	}
}

// componentOf returns that of a shared state, which may be new.
func (s *Scratch) componentOf(shared lattice.State) *component {
	for i := range s.mixture {
		if s.mixture[i].shared == shared {
			return &s.mixture[i]
		}
	}
	s.mixture = append(s.mixture, component{shared: shared})
	return &s.mixture[len(s.mixture)-1]
}

// normalise turns the mixture in s into candidates. Their reach is wide enough to keep the
// second tag of each spelling.
func (m *Model) normalise(s *Scratch) []Candidate {
	total := 0.0
	s.scored = s.scored[:0]
	for _, x := range s.mixture {
		total += x.mass
		s.scored = append(s.scored, scored{x.candidate.State, lattice.Score(lattice.ScoreOf(math.Log(x.mass)))})
	}
	logTotal := math.Log(total)
	s.guessed = s.guessed[:0]
	for _, chosen := range m.choose(s.scored, max(m.reach(), secondTag), MaxCandidates) {
		x := s.componentOf(m.Shared(chosen.state))
		if x.mass == 0 { // no spelling had the state, but the word needs it
			s.guessed = m.appendRare(s.guessed, vocab.Lower, chosen.state, chosen.score, 0)
			continue
		}
		c := x.candidate
		c.Note = clamp(chosen.score)
		c.Enter = clamp(x.base + m.weighed(float64(chosen.score)/lattice.Nat-logTotal))
		s.guessed = append(s.guessed, c)
	}
	return s.guessed
}
