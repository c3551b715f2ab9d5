package vocab

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestKey(t *testing.T) {
	variants := Variants{'國': '国'}
	for word, want := range map[string]string{
		"": "", "Plain": "Plain", "été": "été", "e\u0301te\u0301": "été", "don’t": "don't", "“‘”": `"'"`,
		"！Ａ１～。": "!A1~.", "10\u00A0000": "10 000", "a\u202Fb\u3000c": "a b c", "中國": "中国",
	} {
		if got := variants.Key(word); got != want {
			t.Errorf("Key(%q) = %q, want %q", word, got, want)
		}
	}
	if got := Variants(nil).Key("中國"); got != "中國" {
		t.Errorf("without variants, got %q", got)
	}
}

func TestShapeOf(t *testing.T) {
	for want, words := range map[Shape]string{
		Lower: "dog iPhone 'tis été 中国", Title: "Dog McCoy CDs Été", Upper: "I U.S. ÉTÉ", Number: "7 B2b mp3 ٣", Symbol: "... $ 👍",
	} {
		for word := range strings.FieldsSeq(words) {
			if got := ShapeOf(word); got != want {
				t.Errorf("ShapeOf(%q) = %d, want %d", word, got, want)
			}
		}
	}
}

func TestVocabularyNumbersInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var v Vocabulary
	want := map[string]int{}
	for range 5000 {
		name := strconv.Itoa(random.IntN(2000))
		id, known := want[name]
		if got, found := v.Find(name); got != id || found != known {
			t.Fatalf("Find(%q) = %d, %v; want %d, %v", name, got, found, id, known)
		}
		if !known {
			want[name] = len(want)
		}
		if got := v.Add(name); got != want[name] || v.Names[got] != name || v.Len() != len(want) {
			t.Fatalf("Add(%q) = %d of %d, want %d of %d", name, got, v.Len(), want[name], len(want))
		}
	}
}

func TestHashDependsOnSeedLengthAndEveryByte(t *testing.T) {
	words := []string{""}
	for length := 1; length <= 33; length++ {
		zeros := strings.Repeat("\x00", length)
		words = append(words, zeros)
		for i := range length {
			words = append(words, zeros[:i]+"a"+zeros[i+1:])
		}
	}
	seen := map[uint64]string{}
	for seed := range uint64(3) {
		for _, word := range words {
			hash := Hash(seed, word)
			if other, found := seen[hash]; found {
				t.Fatalf("%q and %q have the same hash", word, other)
			}
			seen[hash] = word
		}
	}
}

func TestIndexFindsExactlyItsEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// The mask sends every hash to the last slots, which overflow.
	for _, mask := range []uint64{0, 0xffff << 48} {
		for _, size := range []int{0, 1, 7, 100} {
			entries := make([]Entry, size)
			for i := range entries {
				entries[i] = Entry{Hash: random.Uint64() | mask, Number: uint32(i + 1)}
			}
			index := NewIndex(entries)
			for _, e := range entries {
				if got := index.Find(e.Hash); got != e.Number {
					t.Fatalf("entry %d of %d: found %d", e.Number, size, got)
				}
				if got := index.Find(e.Hash ^ 1); got != 0 {
					t.Fatalf("found %d for a hash that is not there", got)
				}
			}
		}
	}
	if got := Index(nil).Find(7); got != 0 {
		t.Errorf("found %d in no index", got)
	}
}
