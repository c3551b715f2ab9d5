package zh

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func Example() {
	fmt.Println(Segmenter().Segment("我们在北京学习历史。"))
	fmt.Println(Segmenter().Segment("我們在臺北學習歷史。"))
	// Output:
	// [我们 在 北京 学习 历史 。]
	// [我們 在 臺北 學習 歷史 。]
}

func TestModelIsWholeAndSmall(t *testing.T) {
	if _, err := tagger.Load(strings.NewReader(data)); err != nil || len(data) > 15e6 {
		t.Errorf("%d bytes: %v", len(data), err)
	}
}

func TestWhatStaysWhole(t *testing.T) {
	for text, whole := range map[string][]string{
		"A15涨3.5%到1,200元":                  {"A15", "3.5%", "1,200"},
		"会C++，Python……好——吧":                {"，", "Python", "……", "——"},
		"用GitHub和İzmir":                    {"GitHub", "İzmir"},
		"看https://example.com/a?b=1，好👍🏽🇨🇳": {"https://example.com/a?b=1", "👍🏽", "🇨🇳"},
	} {
		words := Segmenter().Segment(text)
		if strings.Join(words, "") != text || slices.ContainsFunc(whole, func(w string) bool { return !slices.Contains(words, w) }) {
			t.Errorf("%s: got %q", text, words)
		}
		for s := range Tagger().TagText(text) {
			if !slices.EqualFunc(s.Tokens, words, func(t corpus.Token, word string) bool { return t.Form == word }) {
				t.Errorf("%s: with tags the words are %v", text, s.Tokens)
			}
		}
	}
}

func TestUnseenPunctuation(t *testing.T) {
	if got := Tagger().Tag(strings.Fields("他 说 ： “ 好 ” …… ——")); slices.ContainsFunc(got[2:], func(tag string) bool { return tag != "PUNCT" && tag != got[4] }) || got[4] == "PUNCT" {
		t.Errorf("got %v", got)
	}
}

func TestRareHanCharacter(t *testing.T) {
	if got := Segmenter().AppendTokens(nil, "𠮷田来了"); got[0] != (corpus.Token{Form: "𠮷田", End: 7}) {
		t.Errorf("got %v", got)
	}
}

func TestAMillionOfOneCharacter(t *testing.T) {
	text := strings.Repeat("哈", 1e6)
	if strings.Join(Segmenter().Segment(text), "") != text {
		t.Error("the text changed")
	}
}
