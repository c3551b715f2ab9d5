package script

import "testing"

func TestForeign(t *testing.T) {
	known := OfWords([]string{"some", "English", "words", "."})
	for text, want := range map[string]string{"我们在北京 OK 学习中文和数学": "Han", "He said 你好 to us": "", "12 + 3": ""} {
		if got := Foreign(text, known); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
