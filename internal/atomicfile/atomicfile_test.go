package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheOldFileStaysUntilCommit(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(path, link); err != nil {
		t.Skip("no symbolic links:", err)
	}
	for _, want := range []string{"old", "new"} {
		f, err := Create(link)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := f.Write([]byte("new")); err != nil {
			t.Fatal(err)
		}
		if want == "new" {
			if err := f.Commit(); err != nil {
				t.Fatal(err)
			}
		}
		f.Discard()
		got, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if info, _ := os.Stat(path); string(got) != want || len(entries) != 2 || info.Mode().Perm() != 0o600 {
			t.Errorf("got %q among %d files with mode %v, want %q", got, len(entries), info.Mode(), want)
		}
	}
}
