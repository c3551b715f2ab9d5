package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
)

func example() []byte {
	w := NewWriter()
	Put(w, "pair", []uint16{1, 0x0302})
	return w.Bytes()
}

func TestLayout(t *testing.T) {
	zeros := func(n int) string { return strings.Repeat("\x00", n) }
	section := []byte("pair" + zeros(20) + "\x04" + zeros(7) + "\x01\x00\x02\x03" + zeros(12))
	want := binary.LittleEndian.AppendUint32([]byte("\x89hmmtag\x00"), Version)
	want = binary.LittleEndian.AppendUint32(want, crc32.Checksum(section, crc32.MakeTable(crc32.Castagnoli)))
	want = append(want, section...)
	if got := example(); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTablesSurviveSaving(t *testing.T) {
	type tables struct {
		text, empty []byte
		weights     []float64
	}
	bind := func(b Binder, to *tables) {
		Bind(b, "text", &to.text)
		Bind(b, "empty", &to.empty)
		Bind(b, strings.Repeat("w", nameSize), &to.weights)
	}
	for length := range 2*alignment + 1 {
		saved := tables{text: bytes.Repeat([]byte{7}, length), weights: []float64{0.5, -3}}
		w := NewWriter()
		bind(Binder{Save: w}, &saved)
		file, err := Open(w.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		var opened tables
		bind(Binder{Open: file}, &opened)
		if !bytes.Equal(opened.text, saved.text) || len(opened.empty) > 0 || !slices.Equal(opened.weights, saved.weights) {
			t.Errorf("saved %v, opened %v", saved, opened)
		}
		if got := Get[int32](file, "missing"); got != nil {
			t.Errorf("a missing section holds %v", got)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	withVersion := func(version uint32) []byte {
		data := example()
		binary.LittleEndian.PutUint32(data[len(magic):], version)
		return data
	}
	for _, test := range []struct {
		name string
		data []byte
		want error
	}{
		{"whole", example(), nil},
		{"empty", nil, ErrNotModel},
		{"a corpus", []byte("the/DET dog/NOUN barks/VERB"), ErrNotModel},
		{"half the magic", example()[:4], ErrDamaged},
		{"version 0", withVersion(0), ErrDamaged},
		{"newer", withVersion(Version + 1), ErrNewer},
	} {
		if err := Verify(test.data); !errors.Is(err, test.want) {
			t.Errorf("%s: Verify gives %v, want %v", test.name, err, test.want)
		}
		if _, err := Open(test.data); !errors.Is(err, test.want) {
			t.Errorf("%s: Open gives %v, want %v", test.name, err, test.want)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	for i := HeaderSize; i < len(example()); i++ {
		data := example()
		if _, err := Open(data[:i]); i > HeaderSize && !errors.Is(err, ErrDamaged) {
			t.Errorf("cut at %d: %v", i, err)
		}
		data[i] ^= 0x80
		if err := Verify(data); !errors.Is(err, ErrDamaged) {
			t.Errorf("byte %d changed: %v", i, err)
		}
		isSize := HeaderSize+nameSize <= i && i < HeaderSize+sectionHeadSize
		if _, err := Open(data); isSize && !errors.Is(err, ErrDamaged) {
			t.Errorf("byte %d of the size changed: %v", i, err)
		}
	}
}
