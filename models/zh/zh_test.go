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
	if _, err := tagger.Load(strings.NewReader(data)); err != nil || len(data) > 22e6 {
		t.Errorf("%d bytes: %v", len(data), err)
	}
}

func TestWhatStaysWhole(t *testing.T) {
	for text, whole := range map[string][]string{
		"A15涨3.5%到1,200元":                  {"A15", "3.5%", "1,200"},
		"会C++，Python……好——吧":                {"C++", "，", "Python", "……", "——"},
		"下午3:30涨了5.2%":                     {"3:30", "5.2%"},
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

func TestWholeWordsInBothScripts(t *testing.T) {
	for _, want := range []string{
		"国务院 发布 了 关于 糖尿病 的 报告", "國務院 發布 了 關於 糖尿病 的 報告",
		"他 一声不吭 地 去 了 黑龙江省", "他 一聲不吭 地 去 了 黑龍江省",
		"1998年 以前 他 工作 了 30 年", "用 Java 制作 的 U盘 很 好", "共有 四百三十五 名 学生",
		"医生 建议 做 核磁共振", "她 笑 著 說 這 是 著名 的 作家",
	} {
		if got := strings.Join(Segmenter().Segment(strings.ReplaceAll(want, " ", "")), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTagsOfBothColumns(t *testing.T) {
	words := strings.Fields("咱们 能 去 北京 吗 ？")
	for column, want := range map[string]string{"upos": "PRON AUX VERB PROPN PART PUNCT", "xpos": "PN VV VV NR SP PU"} {
		shown, err := Tagger().With(tagger.Settings{Columns: corpus.Columns{column}})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(shown.Tag(words), " "); got != want {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
}

// A few words pair these treebank tags with PRON, which must not pass to listed words.
func TestListedWordsHaveTheUsualUniversalTag(t *testing.T) {
	if got := Tagger().Tag(strings.Fields("说 不 出 的 惆怅"))[4]; got != "ADJ" {
		t.Errorf("got %s", got)
	}
}

func TestUserDictionaryDoesNoHarm(t *testing.T) {
	for list, wants := range map[string][]string{
		"和服 3 n\n研究生\n大学 10": {"产品 和 服务", "她 穿 和服", "研究 生命 的 起源", "他 是 大学生"},
		"梅西\n躺平\n实体经济 5":     {"梅西 接 队友 传球", "只 想 躺平 刷 视频", "支持 实体经济 发展"},
		"研究生 1000000":        {"研究生 命 的 起源"},
		"黑龙江省 0":             {"黑龙江 省"},
	} {
		entries, err := tagger.ReadEntries("list", strings.NewReader(list), "")
		if err != nil {
			t.Fatal(err)
		}
		lexicon, err := tagger.NewLexicon(entries)
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if got := strings.Join(Segmenter().With(lexicon).Segment(strings.ReplaceAll(want, " ", "")), " "); got != want {
				t.Errorf("with %q: got %s, want %s", list, got, want)
			}
		}
	}
}

func Example_search() {
	for _, token := range Segmenter().AppendSearchTokens(nil, "去黑龙江省") {
		fmt.Println(token.Form, token.Start, token.End)
	}
	// Output:
	// 去 0 3
	// 黑龙江 3 12
	// 黑龙江省 3 15
	// 龙江 6 12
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
