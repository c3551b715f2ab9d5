package tokenize

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// forms joins the forms with |, or with + inside a multiword token.
func forms(tokens []Token) string {
	var out strings.Builder
	for i, token := range tokens {
		if token.Joined {
			out.WriteByte('+')
		} else if i > 0 {
			out.WriteByte('|')
		}
		out.WriteString(token.Form)
	}
	return out.String()
}

func sentences(t *Tokenizer, text string) [][]Token {
	var all [][]Token
	for pos := 0; pos < len(text); {
		var tokens []Token
		tokens, pos = t.AppendSentence(nil, text, pos)
		if len(tokens) > 0 {
			all = append(all, tokens)
		}
	}
	return all
}

func TestAppend(t *testing.T) {
	general, en, fr := New(""), New(learn(english)), New(learn(french))
	tests := []struct {
		t          *Tokenizer
		text, want string
	}{
		{general, " \n\uFEFF", ""},
		{general, "go\u2028now\u00A0ok", "go|now|ok"},
		{general, "Cap (Men's):4.5", "Cap|(|Men's|)|:|4.5"},
		{general, `''é'' "is" is`, `''|é|''|"|is|"|is`},
		{general, "a well-known and/or _very_ odd--thing", "a|well-known|and|/|or|_|very|_|odd|--|thing"},
		{general, "tea w/ milk, a/b, A/ B, on/ off", "tea|w/|milk|,|a|/|b|,|A|/|B|,|on|/|off"},
		{general, "Pay $1,200.50 (3.5%) by 10:30, 1/2/2020.", "Pay|$|1,200.50|(|3.5|%|)|by|10:30|,|1/2/2020|."},
		{general, "Mrs. J. Doe, Ph.D., e.g. here", "Mrs.|J.|Doe|,|Ph.D.|,|e.g.|here"},
		{general, "(see https://example.org/a_(b)?c=1), www.example.org.", "(|see|https://example.org/a_(b)?c=1|)|,|www.example.org|."},
		{general, "<a.b+c@mail.example.org>, @ann #go_lang", "<|a.b+c@mail.example.org|>|,|@ann|#go_lang"},
		{general, "wait... what?! :-) <3 note:Do", "wait|...|what|?!|:-)|<3|note|:|Do"},
		{general, "🇫🇷🇩🇪hi👩‍👩‍👧👍🏽 1️⃣", "🇫🇷|🇩🇪|hi|👩‍👩‍👧|👍🏽|1️⃣"},
		{general, "हिन्दी भाषा। a\xffb", "हिन्दी|भाषा|।|a|\xff|b"},
		{en, "I don't, she WON'T, it's Ann's", "I|do+n't|,|she|WO+N'T|,|it+'s|Ann+'s"},
		{en, "I don’t", "I|do+n’t"},
		{en, "Cannot e-mail a far-off bull's-eye", "Can+not|e-mail|a|far|-|off|bull+'s|-|eye"},
		{en, "Gen. Lee sat. Sat. came, etc.", "Gen.|Lee|sat|.|Sat.|came|,|etc|."},
		{en, "Yahoo! is here", "Yahoo!|is|here"},
		{fr, "L'été du port, dit-il", "L'|été|de+le|port|,|dit|-il"},
		{fr, "Du porte-clés d’aujourd'hui", "De+le|porte-clés|d’|aujourd'hui"},
		{fr, "l'e\u0301te\u0301 de\u0301c. 3", "l'|e\u0301te\u0301|de\u0301c.|3"},
		{fr, "12 500\u00A0000,5 en 2020 100", "12 500\u00A0000,5|en|2020|100"},
	}
	for _, test := range tests {
		if got := forms(test.t.Append(nil, test.text)); got != test.want {
			t.Errorf("Append(%q) = %q, want %q", test.text, got, test.want)
		}
		checkTokens(t, test.t, test.text)
	}
}

func TestMultiwordOffsets(t *testing.T) {
	got := New(learn(english+french)).Append([]Token{{Form: "kept"}}, "du don’t")
	want := []Token{{Form: "kept"}, {"de", 0, 2, false}, {"le", 0, 2, true}, {"do", 3, 5, false}, {"n’t", 5, 10, true}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// checkSentences takes texts in which ¶ marks each place where a sentence ends and another starts.
func checkSentences(t *testing.T, tokenizer *Tokenizer, texts ...string) {
	t.Helper()
	for _, marked := range texts {
		text := strings.ReplaceAll(marked, "¶", "")
		var got, want []string
		for _, s := range sentences(tokenizer, text) {
			got = append(got, text[s[0].Start:s[len(s)-1].End])
		}
		for s := range strings.SplitSeq(marked, "¶") {
			want = append(want, strings.TrimSpace(s))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestAppendSentence(t *testing.T) {
	checkSentences(t, New(learn(english)),
		"One line\nwraps\r\nhere. ¶Two.",
		"Title\n\n¶One\r\n \t\r\n¶Two\r\r¶Three\u2029¶Four",
		"Mr. J. A. Smith met Gen.\nLee. ¶So did I. ¶Ann left.",
		`"What?" said he. ¶"Go!" ¶Oh! dear me.`,
		"(It rained.) ¶It stopped (!) at last.--¶We left.",
		"We had tea, jam, etc. ¶The rest left.",
		"1. Stir... and wait... ¶Serve. :) ¶Eat.",
		"« Oui. » ¶Non.",
		"你好。¶“好吗？”¶好！¶走",
		"It ended.¶Then example.org began.",
		`“Where?” Ann asked. ¶“Stop!” ¶Bo took her arm. ¶“Hmm. ¶Perhaps.”`,
		"It fell in 1805.[6] ¶It rose. [7] ¶So . . . it went.",
		"Heat it to 350°F. ¶Grease a pan. ¶P.S. The oven is new.",
		"She left the U.S. ¶I stayed in Salem, Mass., a week.",
		"Look in it. ¶.gitignore is there, and a != b.",
		"So good :) ¶The end is at http://example.org ¶The rest (in the box) ¶The tea ======== ¶Ann",
		"Ann Hale ¶1/31/2020 9:05 PM ¶Come on 2/1/2020 9:00 AM EST or on 2/2/2020 9:00 at the latest.",
	)
}

func TestTechnicalTokens(t *testing.T) {
	en := New(learn(english + "5|kg 6|m 7|cm\n"))
	for token := range strings.FieldsSeq(`C++ C++17 g++ C# .NET .gitignore *.txt /var/log /var/log/app.log ~/a-b/c ../x
		src/main.go example.org/a/b-c C:\Users\a.txt my-file2.txt os.path.join foo_bar() max_len2 --force --dry-run -rf
		v18.2.0 1.0.2-beta 3.x i18n 5ae94a5 $HOME @ann_b @ann.example.org #2020vision ’98 '70s </3 -> != 1.5e-9`) {
		for _, after := range []string{",", "."} {
			if got, want := forms(en.Append(nil, "use "+token+after)), "use|"+token+"|"+after; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
	for text, want := range map[string]string{
		"run `go vet ./...`, fmt.Println(a)": "run|`|go vet ./...|`|,|fmt.Println|(|a|)",
		"`Oh,' she said, `no way'":           "`|Oh|,|'|she|said|,|`|no|way|'",
		"odd--thing -the and/or 8kg #1":      "odd|--|thing|-|the|and|/|or|8|kg|#|1",
		"README.md's":                        "README.md+'s",
	} {
		if got := forms(en.Append(nil, text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlySpaceLeft(t *testing.T) {
	const text = "Go. \n\n "
	for _, from := range []int{3, len(text), len(text) + 1} {
		if tokens, next := New("").AppendSentence(nil, text, from); len(tokens) != 0 || next != len(text) {
			t.Errorf("from %d: got %v, %d", from, tokens, next)
		}
	}
}

func TestEndlessSentenceIsCut(t *testing.T) {
	got := sentences(New(learn(french)), strings.Repeat("a ", 1999)+"du b")
	if len(got) != 3 || len(got[0]) != 1000 || len(got[1]) != 999 || forms(got[2]) != "de+le|b" {
		t.Errorf("got %d sentences, the last %q", len(got), forms(got[len(got)-1]))
	}
}

// awkward holds pieces that, repeated, tempt a scanner to read text twice.
var awkward = []string{".", "?\"", "a", "a-", "a.", "1a", "a@", "-_", "^", ":)", "'s", "1 000 ", "www.", "\u0301", "🇫", "哈", "\xff", " ",
	"a\n", "\n- ", "`a", " /a", " -a", " .A", "[1]", "1/1/1 1:1 "}

// TestAwkwardInput would not finish if time were quadratic.
func TestAwkwardInput(t *testing.T) {
	tokenizer := New(learn(english + french))
	for _, piece := range awkward {
		text := "a." + strings.Repeat(piece, 100_000/len(piece)) + "a"
		all := sentences(tokenizer, text)
		if last := all[len(all)-1]; last[len(last)-1].End != len(text) {
			t.Errorf("%q: the last token is %v", piece, last[len(last)-1])
		}
	}
}

func TestWhole(t *testing.T) {
	for _, test := range []struct{ unit, rest string }{
		{"", ""}, {"哈", "哈"}, {"𠮷", "田"}, {"葛\U000E0100", "城"}, {"น้ำ", "ใจ"}, {"👩‍👩‍👧", "来"}, {"\xff", "a"},
		{"A15", "涨"}, {"GitHub", "和"}, {"İzmir", "。"}, {"e\u0301te\u0301", " a"},
		{"3.5%", "到"}, {"1,200", "元"}, {"１２．５％", "的"}, {"1", "，200"}, {"2008", ",12月"}, {"3", "."},
		{"3:30", "在"}, {"３：３０", "在"}, {"2008", "：12人"}, {"2024-01-05", "起"}, {"010-0000", "是"}, {"1990", "-1995"}, {"0.5", "-1"},
		{"C++", "和"}, {"C++17", "的"}, {"C#", "和"}, {"AI", "#"}, {"a", "+b"}, {"Python3.11", "和"}, {"1.2Gbps", "。"}, {"1", ".Open"},
		{"Wi-Fi", "-"}, {"COVID-19", "的"}, {"Node.js", "."}, {"it", ".Then"}, {"AT&T", "的"}, {"a_b", "_"}, {"......", "好"}, {"⋯⋯", "好"},
		{"https://example.org/a?b=1", "上"}, {"www.example.org", "，好"}, {"a.b@example.org", "是"},
	} {
		if got := Whole(test.unit + test.rest); got != len(test.unit) {
			t.Errorf("Whole(%q) = %d, want %d", test.unit+test.rest, got, len(test.unit))
		}
	}
}

const prose = `"I don't think, Mr. Hale, that the ferry will leave before noon," said the
keeper of the café; and he turned again to the window, where the rain had been
falling since the well-known bell rang 7 o'clock. Nobody answered him--what was
there to say? They waited, and the tide went slowly out over the flats. `

func TestNoAllocation(t *testing.T) {
	tokenizer := New(learn(english + french))
	text := prose + "Du l'e\u0301te\u0301 12 000 a@example.org 👍🏽"
	tokens := tokenizer.Append(nil, text)
	if n := testing.AllocsPerRun(10, func() { tokens = tokenizer.Append(tokens[:0], text) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func benchmarkText(b *testing.B, text string) {
	tokenizer := New(learn(english))
	b.SetBytes(int64(len(text)))
	var tokens []Token
	count := 0
	for b.Loop() {
		for pos := 0; pos < len(text); count += len(tokens) {
			tokens, pos = tokenizer.AppendSentence(tokens[:0], text, pos)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(count), "ns/token")
}

func BenchmarkProse(b *testing.B) { benchmarkText(b, strings.Repeat(prose, 100)) }

func BenchmarkAwkward(b *testing.B) {
	for _, piece := range awkward {
		b.Run(piece, func(b *testing.B) { benchmarkText(b, "a."+strings.Repeat(piece, 1<<20/len(piece))) })
	}
}

func BenchmarkWhole(b *testing.B) {
	text := strings.Repeat("今天天气很好，", 100)
	for b.Loop() {
		for pos := 0; pos < len(text); {
			pos += Whole(text[pos:])
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*utf8.RuneCountInString(text)), "ns/char")
}
