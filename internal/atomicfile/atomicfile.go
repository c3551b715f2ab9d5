// Package atomicfile writes a file so that a failure, a full disk or a kill
// leaves the earlier file whole.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A File collects output beside its destination until Commit moves it there.
// A device or a named pipe, which cannot be replaced, is written directly.
type File struct {
	file     *os.File
	path     string // as the user gave it, for messages
	target   string // what Commit replaces; empty when writing directly
	replaces bool
}

// Create starts a file that will take the place of path. As the shell's > does, it refuses a
// file that is write-protected, and follows a link even if that leads to no file yet.
func Create(path string) (*File, error) {
	f := &File{path: path, target: path}
	old, err := os.Stat(path)
	f.replaces = err == nil
	// /dev/stdout may lead to a regular file that the shell holds open.
	if f.replaces && (!old.Mode().IsRegular() || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")) {
		f.target = ""
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return f, f.describe(err)
	}
	mode := fs.FileMode(0o666)
	if f.replaces {
		mode = old.Mode().Perm()
		probe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, f.describe(err)
		}
		probe.Close()
	} else if !errors.Is(err, fs.ErrNotExist) { // such as a loop of links
		return nil, f.describe(err)
	}
	f.target, err = followLinks(path)
	if err != nil {
		return nil, f.describe(err)
	}
	temporary := filepath.Join(filepath.Dir(f.target), fmt.Sprintf(".hmmtag-%016x.tmp", rand.Uint64()))
	f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, f.describe(err)
	}
	if f.replaces {
		_ = f.file.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	return f, nil
}

// followLinks returns where a path leads. The links make no loop, as Stat has shown.
func followLinks(path string) (string, error) {
	for {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		if !filepath.IsAbs(next) {
			next = folder + string(filepath.Separator) + next // Join would resolve ".." before any link
		}
		path = next
	}
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.describe(err)
}

// Commit puts the file in place.
func (f *File) Commit() error {
	var err error
	if f.target != "" && f.replaces { // only then could a power cut lose something
		err = f.file.Sync()
	}
	if closeErr := f.file.Close(); err == nil {
		err = closeErr
	}
	if err == nil && f.target != "" {
		err = os.Rename(f.file.Name(), f.target)
		if err == nil {
			f.target = ""
		}
	}
	f.Discard()
	return f.describe(err)
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	f.file.Close()
	if f.target != "" {
		os.Remove(f.file.Name())
		f.target = ""
	}
}

// describe names the user's path in place of the temporary one.
func (f *File) describe(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
