package tagger

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/corpus/tokenize"
)

func chinese(t testing.TB) *Tagger {
	return mustTrain(t, file("segmented.txt"), Options{Task: SegmentAndTag, Lexicon: []Entry{{Word: "学习"}, {Word: "公园", Frequency: 9}}})
}

func TestEveryCorpusFormatGivesOneSegmenter(t *testing.T) {
	var want []byte
	for format, content := range map[corpus.Format]string{
		corpus.Tokens: "我们 学 中文", corpus.Slash: "我们/r 学/v 中文/n", corpus.Tabular: "我\tB\n们\tE\n学\tS\n中\tB\n文\tE\n",
	} {
		got := mustTrain(t, text(format, content), Options{Task: Segment})
		if want == nil {
			want = saved(got)
		}
		if words := strings.Join(must(got.Segmenter()).Segment("我们学中文"), " "); words != "我们 学 中文" || string(saved(got)) != string(want) {
			t.Errorf("%s: got %s, or another model", format, words)
		}
	}
}

func TestEntriesComeOutWhole(t *testing.T) {
	entries := must(ReadEntries("list", strings.NewReader("Go 语言\n*ST海润 5 nz\nC++\n欢学\n学习中文\n中文\nHub和\n5%的\n书\tVERB\n他 v\n吗 zz\n"), ""))
	tagger := must(chinese(t).With(Settings{Lexicon: must(NewLexicon(entries))}))
	for text, want := range map[string][]string{
		"学Go  语言和C++的*ST海润": {"|Go  语言|", "|C++|", "|*ST海润|"},
		"喜欢学习中文":            {"|喜欢|学习中文|"},
		"GitHub和3.5%的":      {"|GitHub", "3.5%"},
	} {
		got := "|" + strings.Join(must(tagger.Segmenter()).Segment(text), "|") + "|"
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%s: got %s, want %s in it", text, got, part)
			}
		}
	}
	wantTags(t, tagger, "我 看 书", "PRON VERB VERB")
	wantTags(t, tagger, "他 看 书", "VERB VERB VERB") // by a tag of jieba's
	if missing := tagger.MissingTags(tagger.settings.Lexicon); !reflect.DeepEqual(missing, []string{"nz", "zz"}) {
		t.Errorf("missing tags: %v", missing)
	}
}

func TestTrainingHeedsJiebasTagsAndZeros(t *testing.T) {
	train := func(list string) *Tagger {
		return mustTrain(t, file("segmented.txt"), Options{Task: SegmentAndTag, Lexicon: must(ReadEntries("list", strings.NewReader(list), ""))})
	}
	tagger := train("甲乙 v\n丙丁 r\n")
	wantTags(t, tagger, "甲乙", "VERB")
	wantTags(t, tagger, "丙丁", "PRON")
	for list, want := range map[string]int{"甲乙 9\n": 2, "甲乙 9\n甲乙 0\n": 1} {
		segmenter := must(train(list).Segmenter()).With(must(NewLexicon([]Entry{{Word: "甲乙丙"}})))
		if got := segmenter.AppendSearchTokens(nil, "甲乙丙"); len(got) != want {
			t.Errorf("trained with %q, the tokens for search are %v", list, got)
		}
	}
}

func TestEntriesJoinTokens(t *testing.T) {
	lexicon := must(NewLexicon([]Entry{{Word: "New York", Tags: []string{"SYM", "NUM"}}, {Word: "Hey! Inc"}, {Word: "C++"}, {Word: "or"}}))
	var got []string
	for s := range must(english(t).With(Settings{Lexicon: lexicon})).TagText("New\nYork likes Hey! Inc and C++ for work. New\n\nYork") {
		got = append(got, strings.Join(formsOf(s), "|"))
		if len(got) == 1 && s.Tokens[0].Tag != "NUM" {
			t.Errorf("New York is %s", s.Tokens[0].Tag)
		}
	}
	if want := []string{"New\nYork|likes|Hey! Inc|and|C++|for|work|.", "New", "York"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestReadEntries(t *testing.T) {
	got, err := ReadEntries("list", strings.NewReader("\uFEFF云计算 5\r\n\r\nEdu Trust认证 2000 n \r\nice cream\t\r\nrun\tVERB\tNOUN\r\n42\r\n词\t7\tn"), "")
	want := []Entry{
		{Word: "云计算", Frequency: 5}, {Word: "Edu Trust认证", Frequency: 2000, Tags: []string{"n"}}, {Word: "ice cream", Tags: []string{}},
		{Word: "run", Tags: []string{"VERB", "NOUN"}}, {Word: "42"}, {Word: "词", Frequency: 7, Tags: []string{"n"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ReadEntries("list", strings.NewReader("a\n\tNOUN\n"), ""); err == nil || !strings.HasPrefix(err.Error(), "list:2: ") {
		t.Errorf("a line without a word gave %v", err)
	}
}

func TestChinesePunctuationEndsSentences(t *testing.T) {
	var got []string
	for s := range chinese(t).TagText("他很忙。“很好！”我们学习\n中文\n\n看书？？好") {
		got = append(got, s.Text)
	}
	if want := []string{"他很忙。", "“很好！”", "我们学习\n中文", "看书？？", "好"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

// Whatever the word list and the text, the words are the text less its white space.
func FuzzSegmentWithLexicon(f *testing.F) {
	f.Add("Go 语言\nC++ 3 n\n", "A15涨3.5%到1,200元，Go 语言用GitHub和İzmir。𠮷田来了👨‍👩‍👧")
	f.Add("哈哈哈\n。哈", strings.Repeat("哈", 5000)+"。哈")
	models := []*Tagger{chinese(f), english(f)}
	f.Fuzz(func(t *testing.T, list, text string) {
		entries, err := ReadEntries("list", strings.NewReader(list), "")
		if err != nil || !utf8.ValidString(text) {
			return
		}
		for _, model := range models {
			at := 0
			for s := range must(model.With(Settings{Lexicon: must(NewLexicon(entries))})).TagText(text) {
				for _, token := range s.Tokens {
					if token.Start < at || strings.TrimFunc(text[at:token.Start], tokenize.IsSpace) != "" || text[token.Start:token.End] != token.Form {
						t.Fatalf("token %+v after offset %d", token, at)
					}
					at = token.End
				}
			}
			if strings.TrimFunc(text[at:], tokenize.IsSpace) != "" {
				t.Fatalf("%q was lost", text[at:])
			}
		}
	})
}
