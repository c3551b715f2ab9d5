package chars

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/lexicon"
)

func randomChinese(r *rand.Rand, n int, spaces ...string) string {
	parts := append(strings.Fields("我 们 学 习 中 文 我 们 学 习 中 文 公 园 ， , 。 Go 7 a 𠮷 é\u0301"), spaces...)
	var text strings.Builder
	for range n {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

// randomSegmenters returns one without a lexicon, and some with small and large ones.
func randomSegmenters(t *testing.T, r *rand.Rand) []Segmenter {
	all := []Segmenter{{Model: smallModel()}}
	all = append(all, Segmenter{all[0].Model, new(lexicon.Lexicon)})
	for _, size := range []int{5, 100, 2000} {
		for _, gap := range []string{"", " ", "\x00"} {
			entries := make([]lexicon.Entry, size)
			for i := range entries {
				entries[i].Word = randomChinese(r, 1) + randomChinese(r, r.IntN(4), gap)
				entries[i].Frequency = r.IntN(2) << r.IntN(24)
				entries[i].Split = r.IntN(8) == 0
			}
			all = append(all, withEntries(t, entries))
		}
	}
	return all
}

func TestBatchesOfAnySizeGiveTheSameWords(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, s := range randomSegmenters(t, r) {
		text := randomChinese(r, 3000, " ", "\n")
		var words []string
		for c := range s.batches(text, 0, 0) {
			for start, ends := range c.pieces() {
				for _, end := range ends {
					words, start = append(words, text[start:end]), end
				}
			}
		}
		if !slices.Equal(s.Segment(text), words) {
			t.Errorf("the words of %q depend on the batches", text)
		}
	}
}

func TestAppendLinesWritesWhatAWriterWould(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, s := range randomSegmenters(t, r) {
		for _, size := range []int{0, 1, 2, 5, 10, 2000} {
			text := randomChinese(r, size, " ", "\u00a0", "\n", "\r\n", "\n\n") + "\n"
			want := []byte("before")
			for line := range strings.Lines(text) {
				want = (&corpus.Writer{Format: corpus.Tokens}).Append(want, &corpus.Sentence{Tokens: s.AppendTokens(nil, line)})
			}
			if got := s.AppendLines([]byte("before"), text); string(got) != string(want) {
				t.Fatalf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestEntriesThatJoinPiecesDoNotMakeAnEndlessBatch(t *testing.T) {
	s := withEntries(t, []lexicon.Entry{{Word: "哈哈"}, {Word: "。好"}})
	const n = 4 * longestJoin
	for _, text := range []string{"我" + strings.Repeat("哈", n), strings.Repeat("。好", n)} {
		for c := range s.batches(text, 0, fullBatch) {
			if len(c.batch.Units) > longestJoin+2*longestPiece {
				t.Fatalf("a batch has %d units", len(c.batch.Units))
			}
		}
		if words := s.Segment(text); len(words) > n+20 || strings.Join(words, "") != text {
			t.Errorf("%.9s... has %d words, or changed", text, len(words))
		}
	}
}

// trained returns the model of a word list and some sentences.
func trained(list map[string]float64, sentences ...string) *Model {
	c := counts.New()
	for _, word := range slices.Sorted(maps.Keys(list)) {
		c.Frequencies.Add(counts.NewKey(c.Entries.Add(word), 0, 0), list[word])
	}
	counter := NewCounter(c, nil)
	for _, sentence := range sentences {
		text, starts := "", []int{}
		for _, word := range strings.Fields(sentence) {
			starts = append(starts, len(text))
			text += word
		}
		counter.Add(text, starts)
	}
	return Compile(c, nil)
}

var smallModel = sync.OnceValue(func() *Model {
	return trained(map[string]float64{"学习": 9, "公园": 9, "学中文": 5}, "我们 学习 中文 。", "我 学 中文 ， 我们 学 Go 。", "公园 中 7 文")
})

func withEntries(t *testing.T, entries []lexicon.Entry) Segmenter {
	l, err := lexicon.New(entries)
	if err != nil {
		t.Fatal(err)
	}
	return Segmenter{smallModel(), l}
}
