package chars

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

func randomText(r *rand.Rand, parts []string, n int) string {
	var text strings.Builder
	for range n {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

func TestUnitsAreWhatMustStayWhole(t *testing.T) {
	m, r := trained(nil), rand.New(rand.NewPCG(1, 1))
	parts := []string{"中", "文", "，", ",", ".", "。", "！", "…", "—", "a", "É", "１", "7", "%", "@", " ", "\n", "\u3000", "\u0301", "\ufe0f", "\u200d", "☺", "𠮷",
		"か", "\u3099", "한", "\u1100", "\u11a8", "ก", "\u0e33", "क", "\u094d", "\u0600", "\xe4", "\xb8", "\xe0\x80\xac"}
	var b Batch
	for range 3000 {
		text := randomText(r, parts, 1+r.IntN(12))
		var got, want []string
		for rest := strings.TrimLeftFunc(text, tokenize.IsSpace); rest != ""; {
			size := tokenize.Whole(rest)
			want, rest = append(want, rest[:size]), strings.TrimLeftFunc(rest[size:], tokenize.IsSpace)
		}
		for more := m.Read(&b, text, 0); more; more = m.Extend(&b, text) {
		}
		for i, unit := range b.Units {
			if part := text[b.Starts[i]:b.Starts[i+1]]; !slices.Contains(b.Gaps, i) {
				got = append(got, part)
				if unit != m.unit(part) {
					t.Fatalf("%q in %q is unit %d, want %d", part, text, unit, m.unit(part))
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

// plainMatches finds the matches of a text from its entries' costs, by the definition.
func plainMatches(text []rune, costs map[string]int) []uint32 {
	n := len(text)
	best, last, longest := make([]int, n+1), make([]int, n+1), make([][3]int, n) // that begins, ends and spans
	for end := 1; end <= n; end++ {
		best[end] = math.MaxInt
		for start := end - 1; start >= 0; start-- {
			cost, listed := costs[string(text[start:end])]
			if !listed && start == end-1 {
				cost = unlistedCost
			} else if !listed {
				continue
			}
			if best[start]+cost < best[end] {
				best[end], last[end] = best[start]+cost, start
			}
			size := min(end-start-1, 3)
			longest[start][0], longest[end-1][1] = max(longest[start][0], size), max(longest[end-1][1], size)
			for i := start + 1; i < end-1; i++ {
				longest[i][2] = max(longest[i][2], size)
			}
		}
	}
	matches := make([]uint32, n)
	for end := n; end > 0; end = last[end] {
		rarity := min(max(best[end]-best[last[end]]-rareFrom, 0)/rareStep, 3)
		for i := last[end]; i < end; i++ {
			matches[i] = uint32(rarity<<2 | longest[i][0]<<4 | longest[i][1]<<6 | longest[i][2]<<8)
		}
		matches[last[end]] |= Begins
		matches[end-1] |= Ends
	}
	return matches
}

func TestMatchesEqualBruteForce(t *testing.T) {
	r, parts := rand.New(rand.NewPCG(2, 2)), strings.Split("山水火木", "")
	list, costs := map[string]float64{}, map[string]int{}
	for range 60 {
		word, frequency := randomText(r, parts, 1+r.IntN(6)), float64(int(1)<<r.IntN(12))
		list[word], costs[word] = frequency, int(1+costPerNat*math.Log(1e6/frequency))
	}
	m := trained(list)
	var b Batch
	for range 500 {
		first, second := randomText(r, parts, 1+r.IntN(20)), randomText(r, parts, 1+r.IntN(20))
		text := first + " " + second
		m.Read(&b, text, 0)
		m.Extend(&b, text)
		m.match(&b)
		var got []uint32
		for i := range b.Units {
			if i != b.Gaps[0] {
				got = append(got, b.spots[i].match)
			}
		}
		if want := append(plainMatches([]rune(first), costs), plainMatches([]rune(second), costs)...); !slices.Equal(got, want) {
			t.Fatalf("%s: got %x, want %x", text, got, want)
		}
	}
}

// terms returns words of four characters that start at a code point, each with its halves.
func terms(first rune, n int) (words [][3]string) {
	for r := first; len(words) < n; r += 4 {
		left, right := string([]rune{r, r + 1}), string([]rune{r + 2, r + 3})
		words = append(words, [3]string{left + right, left, right})
	}
	return words
}

func TestListedTermsStayWholeOnlyIfTheCorpusKeepsThem(t *testing.T) {
	for _, keeps := range []bool{true, false} {
		list, sentences := map[string]float64{"的": 60e6}, []string{}
		for i, term := range terms('倀', 300) {
			list[term[0]] = 5
			if keeps && i > 0 {
				sentences = append(sentences, term[0]+" 的")
			} else if i > 0 {
				sentences = append(sentences, term[1]+" "+term[2]+" 的")
			}
		}
		unseen := terms('倀', 1)[0] // the corpus has only its halves, and often
		sentences = append(sentences, slices.Repeat([]string{unseen[1] + " 的", unseen[2] + " 的"}, 30)...)
		words := Segmenter{Model: trained(list, sentences...)}.Segment(unseen[0])
		if (len(words) == 1) != keeps {
			t.Errorf("keeps is %v, but the words are %v", keeps, words)
		}
	}
}

func TestOnlyALargeCorpusLosesItsRarePairs(t *testing.T) {
	r, sentences := rand.New(rand.NewPCG(3, 3)), []string{"甲乙", "丙丁", "丙丁", "丙丁"}
	has := func(m *Model, a, b rune) bool {
		key := pairKey(m.plane[a], m.plane[b])
		return m.pairs[m.slot(key)].key == key
	}
	if m := trained(nil, sentences...); !has(m, '甲', '乙') {
		t.Error("a small corpus lost a pair")
	}
	for range manyPairs / 90 {
		sentence := make([]rune, 100)
		for i := range sentence {
			sentence[i] = '耀' + r.Int32N(3000)
		}
		sentences = append(sentences, string(sentence))
	}
	if m := trained(nil, sentences...); has(m, '甲', '乙') || !has(m, '丙', '丁') {
		t.Error("a large corpus kept a rare pair, or lost a commoner one")
	}
}
