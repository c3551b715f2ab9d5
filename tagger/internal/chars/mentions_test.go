package chars

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

func withList(t *testing.T, m *Model, list string) Segmenter {
	entries, err := lexicon.ReadEntries("list", strings.NewReader(list), "")
	if err != nil {
		t.Fatal(err)
	}
	return Segmenter{m, withEntries(t, entries).Lexicon}
}

func TestEntriesAreEvidence(t *testing.T) {
	list := map[string]float64{"的": 59e6, "产品": 9000, "和": 500000, "服务": 9000, "务": 9000, "很": 90000, "好": 90000, "售后服务": 100}
	sentences := slices.Repeat([]string{"产品 和 服务 很 好", "服务 和 产品", "售后 服务 很 好", "他 和 我 的 服务"}, 6)
	withOwnList, without := trained(list, sentences...), trained(nil, sentences...)
	for _, test := range []struct {
		why, list, want string
		model           *Model
	}{
		{"no entry cuts through a likelier word", "和服", "产品 和 服务", withOwnList},
		{"nor with a low frequency", "和服 3 n", "产品 和 服务", withOwnList},
		{"nor if the model has no list", "和服", "产品 和 服务", without},
		{"but a high one can", "和服 50000000", "产品 和服 务", withOwnList},
		{"elsewhere it is whole", "和服", "我 的 和服 很 好", withOwnList},
		{"an entry joins words for free", "产品和服务", "产品和服务 很 好", withOwnList},
		{"the longer entry wins", "产品\n服务\n产品和服务", "产品和服务 很 好", withOwnList},
		{"the commoner entry wins", "甲乙 9000000\n乙丙 9", "甲乙 丙", withOwnList},
		{"whichever it is", "甲乙 9\n乙丙 9000000", "甲 乙丙", withOwnList},
		{"the later frequency counts", "甲乙 50000000\n甲乙 9\n乙丙 9000000", "甲 乙丙", withOwnList},
		{"an entry rarer than its parts says nothing", "很好 5", "产品 很 好", withOwnList},
		{"one commoner than its parts is whole", "很好 500", "产品 很好", withOwnList},
		{"repeating the model's list says nothing", "售后服务 100", "售后 服务", withOwnList},
		{"another frequency does", "售后服务 5", "售后服务", withOwnList},
		{"a frequency of 0 splits", "服务 0", "产品 和 服 务", withOwnList},
	} {
		got := withList(t, test.model, test.list).Segment(strings.ReplaceAll(test.want, " ", ""))
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %s", test.why, got, test.want)
		}
	}
}

func TestAGeneralDictionaryJoinsNoPhrases(t *testing.T) {
	m := trained(map[string]float64{"的": 59e6, "产品": 9000, "服务": 9000}, slices.Repeat([]string{"产品 服务 的 甲 乙 丙 的 三"}, 9)...)
	const own = "产品服务 5\n甲乙丙 5\n的三 5000\n"
	var general strings.Builder
	for i := range 200_000 {
		fmt.Fprintf(&general, "w%d 3\n", i)
	}
	for list, want := range map[string]string{own: "产品服务 的 甲乙丙 的三", own + general.String(): "产品 服务 的 甲乙丙 的 三"} {
		if got := strings.Join(withList(t, m, list).Segment("产品服务的甲乙丙的三"), " "); got != want {
			t.Errorf("with %d bytes of entries: got %s, want %s", len(list), got, want)
		}
	}
}

func TestSplitEntriesAreNeverWords(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	text, entries := randomChinese(r, 3000, " "), []lexicon.Entry{}
	for range 4 { // each round splits the words of the one before
		for _, word := range withEntries(t, entries).Segment(text) {
			if slices.ContainsFunc(entries, func(e lexicon.Entry) bool { return e.Word == word }) {
				t.Fatalf("%s is a word", word)
			}
		}
		for _, word := range withEntries(t, entries).Segment(text) {
			if tokenize.Whole(word) < len(word) && r.IntN(2) == 0 {
				entries = append(entries, lexicon.Entry{Word: word, Split: true})
			}
		}
	}
	if len(entries) < 100 {
		t.Errorf("only %d words were split", len(entries))
	}
}

func TestSearchEqualsBruteForce(t *testing.T) {
	r, parts := rand.New(rand.NewPCG(5, 5)), strings.Split("山水火木", "")
	list, listed, entries := map[string]float64{}, map[string]bool{}, []lexicon.Entry{}
	for range 40 {
		word := randomText(r, parts, 1+r.IntN(5))
		list[word], listed[word] = float64(1+r.IntN(1000)), true
	}
	for range 30 {
		e := lexicon.Entry{Word: randomText(r, parts, 2+r.IntN(5)), Split: r.IntN(4) == 0}
		entries, listed[e.Word] = append(entries, e), !e.Split
	}
	s := Segmenter{trained(list, "山水 火 木山水"), withEntries(t, entries).Lexicon}
	text := randomText(r, append(slices.Repeat(parts, 4), " ", "。"), 3000)
	words := s.AppendTokens(nil, text)
	var want []corpus.Token
	for _, word := range words {
		const char = len("山")
		for start := word.Start; start < word.End; start += char {
			for end := start + char; end <= word.End; end += char {
				if end-start == len(word.Form) || end-start > char && listed[text[start:end]] {
					want = append(want, corpus.Token{Form: text[start:end], Start: start, End: end})
				}
			}
		}
	}
	if got := s.AppendSearchTokens(nil, text); !slices.Equal(got, want) || len(got) < len(words)+200 {
		t.Errorf("got %d tokens for %d words, want %d, or others", len(got), len(words), len(want))
	}
}
