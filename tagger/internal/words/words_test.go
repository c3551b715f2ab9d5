package words

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// count takes sentences of word/TAG. Words get states of their own from the given share.
func count(ownShare float64, sentences ...string) *counts.Counts {
	c := counts.New()
	counter := NewCounter(c, ownShare)
	for _, sentence := range sentences {
		var ids []int
		var states []tagset.State
		for _, item := range strings.Fields(sentence) {
			word, tag, _ := strings.Cut(item, "/")
			ids = append(ids, c.Words.Add(word))
			states = append(states, c.States.Add(tag))
		}
		counter.Add(ids, states, 1)
	}
	return c
}

func compile(c *counts.Counts) *Model {
	return Compile(c, Options{Order: 2, Smoothing: Tuned, EmissionWeight: 1, Rules: make([]lattice.Rule, c.States.Len())})
}

// A distribution holds the counts of the outcomes in one context.
type distribution map[string]float64

func (d distribution) total() (sum float64) {
	for _, n := range d {
		sum += n
	}
	return sum
}

func (d distribution) wittenBell(outcome string, k, lower float64) float64 {
	if len(d) == 0 {
		return lower
	}
	reserve := k * float64(len(d))
	return (d[outcome] + reserve*lower) / (d.total() + reserve)
}

// A plainModel works the formula of the package comment out from maps of strings. The boundary is "".
type plainModel struct {
	tags          distribution
	after, before map[string]distribution // by tag, by two tags, and by word and tag
}

func newPlainModel(sentences []string) *plainModel {
	m := &plainModel{distribution{}, map[string]distribution{}, map[string]distribution{}}
	add := func(table map[string]distribution, context, outcome string) {
		if table[context] == nil {
			table[context] = distribution{}
		}
		table[context][outcome]++
	}
	for _, sentence := range sentences {
		t2, t1, w1 := "", "", ""
		for i, item := range append(strings.Fields(sentence), "/") {
			w, t, _ := strings.Cut(item, "/")
			m.tags[t]++
			add(m.after, t1, t)
			add(m.before, t, t1)
			add(m.before, w+"/"+t, t1)
			if i > 0 {
				add(m.after, w1+"/"+t1, t)
				add(m.after, t2+" "+t1, t)
			}
			t2, t1, w1 = t1, t, w
		}
	}
	return m
}

func (m *plainModel) prior(tag string) float64 {
	padding := Tuned.Bigram / 30
	return (m.tags[tag] + padding) / (m.tags.total() + padding*float64(len(m.tags)))
}

// bigram is P(neighbour | tag) on one side, given the table of the other side too.
func (m *plainModel) bigram(side, other map[string]distribution, tag, neighbour string) float64 {
	pairs := 0
	for tag := range m.tags {
		pairs += len(other[tag])
	}
	lower := (m.prior(neighbour) + float64(len(other[neighbour]))) / float64(1+pairs)
	return side[tag].wittenBell(neighbour, Tuned.Bigram, lower)
}

// wordTerm is what a word in a state says of its neighbour on one side.
func (m *plainModel) wordTerm(side, other map[string]distribution, word, tag, neighbour string) float64 {
	own, bigram := side[word+"/"+tag], m.bigram(side, other, tag, neighbour)
	return (1 - own.total()/side[tag].total()) * math.Log(own.wittenBell(neighbour, Tuned.Word, bigram)/bigram)
}

// score sums all terms but log P(t | w).
func (m *plainModel) score(words, tags []string) (sum float64) {
	t2, t1, w1 := "", "", ""
	for i, t := range append(tags, "") {
		bigram := m.bigram(m.after, m.before, t1, t)
		sum += math.Log(bigram)
		if i > 0 {
			sum += trigramWeight * math.Log(m.after[t2+" "+t1].wittenBell(t, Tuned.Trigram, bigram)/bigram)
			sum += m.wordTerm(m.after, m.before, w1, t1, t)
		}
		if i < len(words) {
			sum += m.wordTerm(m.before, m.after, words[i], t, t1) - math.Log(m.prior(t))
			t2, t1, w1 = t1, t, words[i]
		}
	}
	return sum
}

func TestCompiledScoresFollowTheFormula(t *testing.T) {
	// A tag follows from the two before it, or from the word before it, or by chance.
	r := rand.New(rand.NewPCG(1, 1))
	var sentences []string
	for range 400 {
		var items []string
		t2, t1, w1 := 0, 0, 0
		for range 2 + r.IntN(5) {
			tag := []int{(t2 + 2*t1 + 1) % 4, w1 % 4, r.IntN(4)}[r.IntN(5)/2]
			word := (tag + r.IntN(3)*r.IntN(4)) % 7
			items = append(items, "abcdefg"[word:word+1]+"/"+"WXYZ"[tag:tag+1])
			t2, t1, w1 = t1, tag, word
		}
		sentences = append(sentences, strings.Join(items, " "))
	}
	c, plain := count(math.Inf(1), sentences...), newPlainModel(sentences)
	m, compared := compile(c), 0
	for _, sentence := range []string{"a b c", "g a", "d d e f", "c"} {
		words := strings.Fields(sentence)
		candidates := m.AppendSentence(nil, words, false, new(Scratch))
		var l lattice.Lattice
		l.Lay(&m.Chain, &lattice.Sequence{Start: m.Boundary()[0], Candidates: append(candidates, m.Boundary())})
		for path, got := range l.Best() {
			var tags []string
			want := 0.0
			for i, word := range words {
				chosen, total := candidates[i][path[i]], 0.0
				for _, other := range candidates[i] {
					total += sightings(other)
				}
				tags = append(tags, c.States.At(chosen.State).Values[0])
				seen := plain.before[word+"/"+tags[i]].total()
				if guessed := sightings(chosen) - seen; guessed < -0.01*seen || guessed > Tuned.Guess+0.01*seen {
					t.Fatalf("%s/%s has %v sightings, and was seen %v times", word, tags[i], sightings(chosen), seen)
				}
				want += math.Log(sightings(chosen) / total)
			}
			want += plain.score(words, tags)
			// Each of a step's three bonuses is dropped if it is below a 32nd of a nat.
			if math.Abs(got-want) > 0.04*float64(len(words)+1) {
				t.Fatalf("%v as %v scores %.3f, want %.3f", words, tags, got, want)
			}
			compared++
		}
	}
	if compared < 50 {
		t.Errorf("only %d paths were compared", compared)
	}
}

func TestCommonWordsOwnStates(t *testing.T) {
	c := count(0.01, slices.Repeat([]string{"of/P x/N", "in/P y/N", "at/P only/Q"}, 100)...)
	m := compile(c)
	for word, owner := range map[string]string{"of": "of", "in": "in", "only": "", "unseen": ""} {
		if got := c.States.At(m.Candidates(word, new(Scratch))[0].State).Owner; got != owner {
			t.Errorf("the best state of %q belongs to %q", word, got)
		}
	}
}

func TestStyleOf(t *testing.T) {
	for sentence, want := range map[string]style{
		"She spoke to Miss Brown .": ordinary, "she spoke to me": oneCase, "SHE SPOKE , 2 TIMES": oneCase, "IBM": ordinary,
		"Markets Fall as Rates Rise": title, "Thank you": ordinary, "I am OK": ordinary, "我们 用 go": ordinary,
	} {
		if got := styleOf(strings.Fields(sentence)); got != want {
			t.Errorf("%s: got %v, want %v", sentence, got, want)
		}
	}
}

func TestOpeningCapitalsCountForTheSmallWord(t *testing.T) {
	c := count(math.Inf(1), "Stop/V it/P", "Ann/N saw/V Bob/N", "we/P saw/V Eve/N", "Go/V go/V")
	got := map[string]float64{}
	for _, w := range Types(c) {
		got[w.Form] = counts.Total(w.States)
	}
	for form, want := range map[string]float64{"Stop": 0, "stop": 1, "Ann": 1, "ann": 0, "Go": 0, "go": 2} {
		if got[form] != want {
			t.Errorf("%s has the count %v, want %v", form, got[form], want)
		}
	}
}

func TestFoldingAddsUpTheSpellings(t *testing.T) {
	c := count(math.Inf(1), slices.Repeat([]string{"a/D rose/N", "a/D rose/N", "a/D rose/N", "a/D Rose/P", "a/D iPod/Q"}, 20)...)
	m := compile(c)
	rose := m.fold("ROSE", new(Scratch))
	if c.States.At(rose[0].State).Values[0] != "N" || math.Abs(sightings(rose[0])/sightings(rose[1])-3) > 0.2 {
		t.Errorf("ROSE has %+v", rose)
	}
	if best := m.fold("ipod", new(Scratch))[0]; c.States.At(best.State).Values[0] != "Q" {
		t.Errorf("ipod has %+v", best)
	}
}

func sightings(c Candidate) float64 { return math.Exp(float64(c.Note) / lattice.Nat) }
