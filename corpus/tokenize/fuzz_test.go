package tokenize

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// checkTokens checks what must hold for any text, read as one sentence or many.
func checkTokens(t *testing.T, tokenizer *Tokenizer, text string) {
	t.Helper()
	checkCover(t, text, tokenizer.Append(nil, text))
	checkCover(t, text, slices.Concat(sentences(tokenizer, text)...))
	if n := Whole(text); n > len(text) || n == 0 && text != "" {
		t.Fatalf("Whole(%q) = %d", text, n)
	}
}

// checkCover checks that the tokens are in order, hold their text, end between
// graphemes and leave out only white space.
func checkCover(t *testing.T, text string, tokens []Token) {
	t.Helper()
	boundaries := map[int]bool{}
	for g := graphemes.FromString(text); g.Next(); {
		boundaries[g.End()] = true
	}
	valid, end := utf8.ValidString(text), 0
	for i, token := range tokens {
		if token.Joined && i == 0 {
			t.Fatalf("%q: %v is joined to nothing", text, token)
		}
		if token.Joined && token.Start == tokens[i-1].Start && token.End == end {
			continue
		}
		if token.Start < end || token.End <= token.Start || strings.TrimFunc(text[end:token.Start], IsSpace) != "" {
			t.Fatalf("%q: %v does not follow offset %d", text, token, end)
		}
		fused := i+1 < len(tokens) && tokens[i+1].Start == token.Start
		if !fused && token.Form != text[token.Start:token.End] || IsSpace(firstRune(text[token.Start:])) {
			t.Fatalf("%q: wrong form in %v", text, token)
		}
		end = token.End
		if valid && !boundaries[end] && !IsSpace(firstRune(text[end:])) {
			t.Fatalf("%q: %v ends inside a grapheme", text, token)
		}
	}
	if strings.TrimFunc(text[end:], IsSpace) != "" {
		t.Fatalf("%q: nothing covers %q", text, text[end:])
	}
}

func randomText(random *rand.Rand) string {
	pieces := append(strings.Fields(`a B Mr Gen etc Yahoo du cannot don n't l' -il é 哈 。 ำ 1 000 , ; : ! ? " ' ’ - -- / _ ( ) D <3 http:// 👩 🏽 + ++ # @ $ * \ [ ] | > PM txt`),
		"`",
		" ", " ", " ", " ", ". ", "\n", "\r\n", "\u00A0", "\u200D", "\u00AD", "\u0600", "\u0D4E", "\uFE0F")
	pieces = append(pieces, awkward...)
	var text strings.Builder
	for range random.IntN(14) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestTokensCoverText(t *testing.T) {
	tokenizers := []*Tokenizer{New(""), New(learn(english)), New(learn(french))}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 30_000 {
		checkTokens(t, tokenizers[i%len(tokenizers)], randomText(random))
	}
}

// A full filter sends every word down the general path.
func TestFastPathAgrees(t *testing.T) {
	fast := New(learn(english + french))
	general := *fast
	for i := range general.listed {
		general.listed[i] = ^uint64(0)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 30_000 {
		text := randomText(random)
		if got, want := sentences(fast, text), sentences(&general, text); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}

func FuzzTokenize(f *testing.F) {
	f.Add("", prose)
	f.Add(learn(english), "I cannot—don’t—e-mail a@example.org :-) 👩‍👩‍👧\r\n\r\nOK?")
	f.Add(learn(french), "Du l'e\u0301te\u0301, dit-il : 10 000,5 \xff")
	f.Fuzz(func(t *testing.T, rules, text string) {
		tokenizer := New(rules)
		checkTokens(t, tokenizer, text)

		// Any corpus must give usable rules too.
		var e Evidence
		words := tokenizer.Append(nil, text)
		e.Add(text, words)
		e.AddText(text)
		e.AddAbbreviations(strings.Fields(text)...)
		checkTokens(t, New(e.Rules(func(yield func(string, int) bool) {
			for _, w := range words {
				if !yield(w.Form, minCount) {
					return
				}
			}
		})), text)
	})
}
