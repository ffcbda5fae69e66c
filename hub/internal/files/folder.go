package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"flipside/hub/internal/disk"
)

// A Folder is files below a path.
type Folder string

func openFolder(path string) (Files, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the files must be in a folder, and %s is a file", path)
	}
	path, err := filepath.Abs(path)
	return Folder(path), err
}

func (f Folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// Put writes a file whole, or not at all.
func (f Folder) Put(_ context.Context, name string, content []byte) error {
	path := f.path(name)
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return disk.Replace(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// makeFolder is os.MkdirAll, for folders that must outlast a power cut.
func makeFolder(path string) error {
	parent := filepath.Dir(path)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return err
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return disk.SyncFolder(parent)
}

// Get reads a file.
func (f Folder) Get(_ context.Context, name string) ([]byte, error) { return os.ReadFile(f.path(name)) }

// Delete deletes a file, if it is there.
func (f Folder) Delete(_ context.Context, name string) error {
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Sweep deletes the files below a folder that were written before some time.
func (f Folder) Sweep(ctx context.Context, below string, before time.Time) error {
	return filepath.WalkDir(f.path(below), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			err = removeIfOlder(path, before)
		}
		if errors.Is(err, fs.ErrNotExist) { // nothing has been put yet, or it was a draft
			err = nil
		}
		return errors.Join(err, ctx.Err())
	})
}

func removeIfOlder(path string, before time.Time) error {
	info, err := os.Lstat(path)
	if err != nil || !info.ModTime().Before(before) {
		return err
	}
	return os.Remove(path)
}

// Check returns why no file could be written, or nil.
func (f Folder) Check(context.Context) error {
	if err := makeFolder(string(f)); err != nil {
		return err
	}
	trial, err := os.CreateTemp(string(f), ".draft-*")
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}
