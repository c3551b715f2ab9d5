package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/tagger"
)

func parse(line string) (s sentence) {
	for _, field := range strings.Fields(line) {
		form, tag, _ := strings.Cut(field, "/")
		s = append(s, word{form, tag})
	}
	return s
}

func TestMendingAndTags(t *testing.T) {
	all := lists{
		"最佳": {frequency: 900}, "演员": {frequency: 900}, "毕业": {frequency: 900, tag: "v"}, "一种": {frequency: 9000, tag: "m"},
		"核磁共振": {frequency: 4, field: "medical"}, "学校": {frequency: 900},
	}
	usual := slices.Repeat([]sentence{parse("女/JJ 生/VV 于/P 最佳/JJ 学校/NN")}, 300)
	for labelled, want := range map[string]string{
		"最/AD 佳女/NN 演员/NN":     "最佳/ADJ 女/ADJ 演员/NOUN",
		"毕业于/VV 学校/NN":         "毕业/VERB 于/ADP 学校/NOUN",
		"核磁/NN 共振/VV":          "核磁共振/NOUN",
		"1949年/NT 30年/NT":      "1949年/NOUN 30/NUM 年/NOUN",
		"Web学校/VV B超/NN 生)/NR": "Web/NOUN 学校/NOUN B超/NOUN 生/VERB )/PUNCT",
		"一/CD 种/M":             "一/NUM 种/NOUN",
		"甲乙/NR 不是/AD 演员/NN":    "甲乙/PROPN 不/ADV 是/AUX 演员/NOUN",
		"要/VV 走/VV 要/VV 钱/NN":  "要/AUX 走/VERB 要/VERB 钱/NOUN",
	} {
		text := append([]sentence{parse(labelled)}, usual...)
		text[0] = part(newMender(all, text).mend(text[0]))
		retag(text, all)
		var got []string
		for i, w := range text[0] {
			got = append(got, w.form+"/"+universal(text[0], i))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", labelled, got, want)
		}
	}
}

func TestTheListLeavesOutWhatWouldMislead(t *testing.T) {
	all := lists{
		"三百": {frequency: 900, tag: "m"}, "三个": {frequency: 900, tag: "m"}, "很好": {frequency: 900},
		"Excel表格": {frequency: 4, field: "IT"}, "B超": {frequency: 3}, "惆怅": {frequency: 160, tag: "a"},
	}
	text := slices.Repeat([]sentence{parse("很/AD 好/VA 个/M")}, 30)
	want := []tagger.Entry{{Word: "B超", Frequency: 3}, {Word: "惆怅", Frequency: 160, Tags: []string{"ADJ+VA"}}}
	if got := newMender(all, text).entries(text); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
