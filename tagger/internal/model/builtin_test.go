//go:build amd64 && !race

package model

import (
	"bytes"
	"os"
	"testing"
)

// Other processors round differently, and the race detector would take minutes.
func TestBuiltInModelsFollowFromTheirCounts(t *testing.T) {
	for _, path := range []string{"en/en.model", "en/names/names.model", "zh/zh.model"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			stored, err := os.ReadFile("../../../models/" + path)
			if err != nil {
				t.Fatal(err)
			}
			m, err := Load(bytes.NewReader(stored))
			if err != nil {
				t.Fatal(err)
			}
			k, err := m.Knowledge()
			if err != nil {
				t.Fatal(err)
			}
			again, err := k.Finish(0)
			if err != nil || !bytes.Equal(again.File(), stored) {
				t.Errorf("compiling its counts gives another file (%v); raise tableLayout and rebuild the built-in models", err)
			}
		})
	}
}
