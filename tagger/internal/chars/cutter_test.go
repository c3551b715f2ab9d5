package chars

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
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

func TestEntriesAreTheLeftmostAndLongest(t *testing.T) {
	r, entries := rand.New(rand.NewPCG(2, 2)), 0
	for _, s := range randomSegmenters(t, r)[1:] {
		text := randomChinese(r, 3000, " ")
		endOf := map[int]int{}
		for _, token := range s.AppendTokens(nil, text) {
			endOf[token.Start] = token.End
		}
		for rest := text; strings.TrimSpace(rest) != ""; {
			rest = strings.TrimLeft(rest, " ")
			at, length := len(text)-len(rest), s.Lexicon.LongestAt(rest)
			if length == 0 {
				length = tokenize.Whole(rest)
			} else if entries++; endOf[at] != at+length {
				t.Fatalf("the entry %q at %d is not a word", rest[:length], at)
			}
			rest = rest[length:]
		}
	}
	if entries < 3000 {
		t.Errorf("the texts have only %d entries", entries)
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
	for _, text := range []string{"我" + strings.Repeat("哈", 20000), strings.Repeat("。好", 10000)} {
		for c := range s.batches(text, 0, fullBatch) {
			if len(c.batch.Units) > 5000 {
				t.Fatalf("a batch has %d units", len(c.batch.Units))
			}
		}
		if words := s.Segment(text); len(slices.Compact(words[1:])) != 1 || strings.Join(s.Segment(text), "") != text {
			t.Errorf("an entry of %.9s... was cut", text)
		}
	}
}

var smallModel = sync.OnceValue(func() *Model {
	c := counts.New()
	for _, word := range []string{"学习", "公园"} {
		c.Frequencies.Add(counts.NewKey(c.Entries.Add(word), 0, 0), 9)
	}
	counter := NewCounter(c, nil)
	for _, sentence := range []string{"我们 学习 中文 。", "我 学 中文 ， 我们 学 Go 。", "公园 中 7 文"} {
		text, starts := "", []int{}
		for _, word := range strings.Fields(sentence) {
			starts = append(starts, len(text))
			text += word
		}
		counter.Add(text, starts)
	}
	return Compile(c, nil)
})

func withEntries(t *testing.T, entries []lexicon.Entry) Segmenter {
	l, err := lexicon.New(entries)
	if err != nil {
		t.Fatal(err)
	}
	return Segmenter{smallModel(), l}
}
