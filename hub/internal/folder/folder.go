// Package folder is the data folder of a node that has no Redis: what lies where in it, the lock that keeps it to one
// process, its backups, and the socket through which a command reaches the node that has it.
package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"flipside/hub/internal/disk"
)

// What a folder holds.
const (
	dataName   = "flipside.db"
	filesName  = "files"
	placeName  = "flipside.files"
	lockName   = "flipside.lock"
	socketName = "flipside.sock"
)

// A Folder is one that no other process is writing to.
type Folder struct {
	path string
	lock *flock.Flock
}

// DataFile returns the path of the embedded store's file.
func (f *Folder) DataFile() string { return filepath.Join(f.path, dataName) }

// OwnFiles returns the place for things that never change, unless a node is given another.
func (f *Folder) OwnFiles() string { return filepath.Join(f.path, filesName) }

// FilesPlace returns where the folder's last node had its files, so that a command needn't be told.
func (f *Folder) FilesPlace() (string, error) {
	place, err := os.ReadFile(filepath.Join(f.path, placeName))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return cmp.Or(strings.TrimSpace(string(place)), f.OwnFiles()), err
}

// NoteFilesPlace is for FilesPlace. An empty place is the folder's own.
func (f *Folder) NoteFilesPlace(place string) (err error) {
	if place != "" && !strings.Contains(place, "://") {
		place, err = filepath.Abs(place)
	}
	switch noted, _ := f.FilesPlace(); { // one that can't be read is written anew
	case err != nil || noted == cmp.Or(place, f.OwnFiles()):
		return err
	case place == "":
		return os.Remove(filepath.Join(f.path, placeName))
	}
	return disk.Replace(filepath.Join(f.path, placeName), func(w io.Writer) error {
		_, err := fmt.Fprintln(w, place)
		return err
	})
}

// HasData returns an error unless a node has run on a folder, or is running there. It makes nothing, so a mistyped path
// leaves no trace.
func HasData(ctx context.Context, path string) error {
	_, err := os.Stat(filepath.Join(path, dataName))
	switch {
	case !errors.Is(err, os.ErrNotExist):
		return err
	case answers(ctx, path): // its file has been deleted, and a backup is the way to save it
		return nil
	}
	return fmt.Errorf("there is no %s in %s", dataName, path)
}
