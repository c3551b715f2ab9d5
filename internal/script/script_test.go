package script

import "testing"

func TestForeign(t *testing.T) {
	known := OfWords([]string{"some", "English", "words", "."})
	for text, want := range map[string]string{"我们在北京 OK 学习中文和数学": "Han", "He said 你好 to us": "", "12 + 3": "", "Moscow (Москва)": ""} {
		if got := Foreign(text, known); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestKanaTellJapaneseFromChinese(t *testing.T) {
	if got := Foreign("大学で経済を研究する学生が増加した。", []string{"Han"}); got != "Hiragana" {
		t.Errorf("got %q", got)
	}
}

func TestLacksSpaces(t *testing.T) {
	for text, want := range map[string]bool{"我们喝茶。": true, "我们 喝 茶 。": false, "北京": false, "ฉันชอบกินข้าวผัด มากที่สุด": true, "ฉัน ชอบ กิน ข้าวผัด": false, "Hello": false} {
		if LacksSpaces(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}
