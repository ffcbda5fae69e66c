package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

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

// Put writes each file whole, or not at all. They share the wait for the disk.
func (f Folder) Put(_ context.Context, files ...File) []error {
	errs := make([]error, len(files))
	var drafts []disk.Draft
	for i, file := range files {
		var d disk.Draft
		d, errs[i] = f.draft(file)
		if errs[i] == nil {
			drafts = append(drafts, d)
		}
	}
	err := disk.Commit(drafts...)
	for i := range errs {
		errs[i] = cmp.Or(errs[i], err)
	}
	return errs
}

func (f Folder) draft(file File) (disk.Draft, error) {
	path := f.path(file.Name)
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return disk.Draft{}, err
	}
	d, err := disk.NewDraft(path, func(w io.Writer) error {
		_, err := w.Write(file.Content)
		return err
	})
	if err == nil && !file.Written.IsZero() {
		_ = os.Chtimes(d.Temporary, file.Written, file.Written) // otherwise it is only kept for longer
	}
	return d, err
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

// Walk visits the files of a kind. It keeps to the folders that Put makes, as a link may lead to a disk with other things on it.
func (f Folder) Walk(ctx context.Context, kind Kind, visit func(File) error) error {
	folders, err := f.list(string(kind))
	if err != nil {
		return err
	}
	for _, folder := range slices.DeleteFunc(folders, func(name string) bool { return len(path.Base(name)) != 1 }) {
		names, err := f.list(folder)
		for i := 0; err == nil && i < len(names); i++ {
			err = cmp.Or(f.visit(names[i], visit), ctx.Err())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// list returns the names in a folder, which may be missing.
func (f Folder) list(folder string) (names []string, err error) {
	entries, err := os.ReadDir(f.path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, brokenLinkAbove(f.path(folder))
	}
	for _, entry := range entries {
		names = append(names, folder+"/"+entry.Name())
	}
	return names, err
}

// brokenLinkAbove returns ErrBrokenLink if that is why a path is missing.
func brokenLinkAbove(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path {
		return brokenLinkAbove(filepath.Dir(path))
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("%s %w", path, ErrBrokenLink)
	}
	return nil
}

func (f Folder) visit(name string, visit func(File) error) error {
	switch info, err := os.Stat(f.path(name)); {
	case errors.Is(err, fs.ErrNotExist): // it has just gone
		return nil
	case err != nil || !info.Mode().IsRegular():
		return err
	default:
		return visit(File{Name: name, Written: info.ModTime()})
	}
}

// Prune deletes the folders that Put has made, and that are empty.
func (f Folder) Prune() {
	for _, kind := range Kinds() {
		folders, _ := f.list(string(kind)) // then there is nothing to do
		for _, folder := range append(folders, string(kind)) {
			if info, err := os.Lstat(f.path(folder)); err == nil && info.IsDir() {
				_ = os.Remove(f.path(folder)) // which fails unless it is empty
			}
		}
	}
}

// Check returns why no file could be written, or nil.
func (f Folder) Check(context.Context) error {
	if err := makeFolder(string(f)); err != nil {
		return err
	}
	trial, err := os.CreateTemp(string(f), disk.DraftPrefix+"*")
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}
