package atomicfile

import (
	"errors"
	"io/fs"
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

func TestADanglingLinkIsFollowed(t *testing.T) {
	folder := t.TempDir()
	link := filepath.Join(folder, "link")
	if err := os.Symlink("file", link); err != nil {
		t.Skip("no symbolic links:", err)
	}
	f, err := Create(link)
	if err == nil {
		err = f.Commit()
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(folder, "file")); err != nil {
		t.Error(err)
	}
	if _, err := os.Readlink(link); err != nil {
		t.Error(err)
	}
}

func TestAProtectedFileIsRefused(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write to any file")
	}
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, nil, 0o444); err != nil {
		t.Fatal(err)
	}
	if _, err := Create(path); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v, want a lack of permission", err)
	}
}
