package eight

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAgainstPlainLoops(t *testing.T) {
	const alphabet = "\x01\t\x1f !,-az\x7f\x80\xac\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		text := make([]byte, 1+random.IntN(20))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		s := string(text)
		padded := append(text, make([]byte, 8)...)
		if want := Load(padded); Head(s) != want || Padded(s) != want {
			t.Fatalf("%q: Head is %x and Padded %x, want %x", s, Head(s), Padded(s), want)
		}
		if got, want := AppendSplit(nil, s, ','), strings.Split(s, ","); !slices.Equal(got, want) {
			t.Fatalf("%q is split as %q", s, got)
		}
		if got, want := SkipASCII(s, 0, '!'), slices.IndexFunc(padded, func(c byte) bool { return c < '!' || c >= 0x80 }); got != want {
			t.Fatalf("%q: SkipASCII stops at %d, want %d", s, got, want)
		}
		if got, want := First(Below(Head(s), ' ')), slices.IndexFunc(padded, func(c byte) bool { return c < ' ' }); got != min(8, want) {
			t.Fatalf("%q: the first control character is at %d, want %d", s, got, want)
		}
	}
}
