package tokenize

import (
	"strings"
	"testing"
)

func TestLayout(t *testing.T) {
	const full = "The ferry was late, and those who had waited on the quay since"
	en := New(learn(english))
	for _, text := range []string{
		"# Title\n¶text below\n¶## 2.1. Part two\n¶more",
		"Title\n¶=====\n¶text",
		"You need\n¶- tea\n¶* milk that is\n  fresh\n¶• cups",
		"Steps:\n¶1. boil it\n¶2. pour it. ¶Wait\n¶3) drink\n¶a) slowly",
		"| a | b |\n¶|---|---|\n¶| c | Yes. |\n¶| d | e |",
		"Run\n¶```sh\n¶make\n¶```\n¶and wait.",
		"He wrote\n¶> a line that\n> wraps.",
		"Getting started\n¶Download the installer from the site, and run it.",
		"Dear Ann,\n¶Thanks for the note that you sent me about the ferry.",
		"cheap flights to the far north\n¶pizza near me\n¶train a puppy\n¶play jazz",
		"SHARES FALL AS BANK RAISES ITS RATES\n¶MAN BITES DOG\n¶Why Towns Shrink",

		// None of these breaks was chosen.
		"I went to\nLondon with my friends and all of their children.",
		"It was Mr.\nHale who came with the news of the ferry that day.",
		"the cat sat on\nthe mat",
		"Did the ferry that we took last year\nleave\nbefore noon?",
		full + "\nNoon had gone home to their dinners long before it came in.",
		full + "\n- or so they said - went home.",
		"  " + full + "\n(2) had left.",
		full + "\n12. ¶Then they left.",
		full + "\n1984. ¶Then they left.",
	} {
		for _, lineBreak := range []string{"\n", "\r\n", "\r", " \n"} {
			checkSentences(t, en, strings.ReplaceAll(text, "\n", lineBreak))
		}
	}
}

func TestWrappingChangesNoSentence(t *testing.T) {
	en := New(learn(english))
	words := strings.Fields(strings.Repeat(prose, 3))
	want := sentences(en, strings.Join(words, " "))
	for width := 20; width <= 120; width++ {
		text, column := words[0], len(words[0])
		for _, word := range words[1:] {
			gap := " "
			column += 1 + len(word)
			if column > width {
				gap, column = "\n", len(word)
			}
			text += gap + word
		}
		for i, got := range sentences(en, text) {
			if forms(got) != forms(want[i]) {
				t.Fatalf("at width %d: got %q, want %q", width, forms(got), forms(want[i]))
			}
		}
	}
}
