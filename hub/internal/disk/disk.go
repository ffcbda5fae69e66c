// Package disk writes files so that a crash, or a power cut, leaves each one either whole or as it was.
package disk

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// DraftPrefix begins the name of a file that is being written, or that a crash has left half written.
const DraftPrefix = ".draft-"

// fewFiles are synced one by one. For more it costs less to sync all that the disk has waiting, where the system can.
const fewFiles = 8

// Replace gives a path the content that write makes, readable by its owner alone. The draft lies beside it until then.
func Replace(path string, write func(io.Writer) error) error {
	d, err := NewDraft(path, write)
	if err != nil {
		return err
	}
	return Commit(d)
}

// A Draft is a file that has been written, and is to have a Path.
type Draft struct {
	Path string
	// Temporary is where it lies meanwhile.
	Temporary string
}

// NewDraft writes a draft beside a path. Unless it fails, Commit or Discard must follow.
func NewDraft(path string, write func(io.Writer) error) (Draft, error) {
	file, err := os.CreateTemp(filepath.Dir(path), DraftPrefix+"*")
	if err != nil {
		return Draft{}, err
	}
	d := Draft{path, file.Name()}
	if err := errors.Join(write(file), file.Close()); err != nil {
		Discard(d)
		return Draft{}, err
	}
	return d, nil
}

// Discard deletes drafts.
func Discard(drafts ...Draft) {
	for _, d := range drafts {
		_ = os.Remove(d.Temporary) // the caller has another error to tell
	}
}

// Commit gives drafts their paths, and returns once that would last. If it fails, some may have theirs, and the rest are gone.
func Commit(drafts ...Draft) error {
	unique := map[string]bool{}
	for _, d := range drafts {
		unique[filepath.Dir(d.Path)] = true
	}
	folders := slices.Collect(maps.Keys(unique))
	syncFiles := func() error { return each(drafts, func(d Draft) error { return syncPath(d.Temporary, os.O_WRONLY) }) }
	syncFolders := func() error { return each(folders, SyncFolder) }
	if len(drafts) > fewFiles && syncsDisks {
		syncFolders = func() error { return syncDisks(folders) }
		syncFiles = syncFolders
	}
	err := syncFiles()
	if err == nil {
		err = each(drafts, func(d Draft) error { return os.Rename(d.Temporary, d.Path) })
	}
	if err != nil {
		Discard(drafts...)
		return err
	}
	return syncFolders()
}

func each[T any](items []T, do func(T) error) error {
	for _, item := range items {
		if err := do(item); err != nil {
			return err
		}
	}
	return nil
}

// SyncFolder makes the names in a folder last.
func SyncFolder(path string) error {
	if runtime.GOOS == "windows" { // which has no way to ask for it
		return nil
	}
	return syncPath(path, os.O_RDONLY)
}

func syncPath(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
