// Package folder is the data folder of a node that has no Redis: what lies where in it, the lock that keeps it to one
// process, its backups, and the socket through which a command reaches the node that has it.
package folder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"flipside/hub/internal/files"

	"github.com/gofrs/flock"
)

// What a folder holds.
const (
	dataName   = "flipside.db"
	filesName  = "files"
	lockName   = "flipside.lock"
	socketName = "flipside.sock"
)

// ErrInUse is for a folder that another process has.
var ErrInUse = errors.New("another flipside is using it")

// A Folder is one that this process has to itself.
type Folder struct {
	path string
	lock *flock.Flock
}

// Lock takes a folder, and makes it if it is missing. It waits so long for another process to let go, which the system
// does for one that dies.
func Lock(path string, patience time.Duration) (*Folder, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	f := &Folder{path, flock.New(filepath.Join(path, lockName))}
	locked, err := f.lock.TryLock()
	for deadline := time.Now().Add(patience); err == nil && !locked && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
		locked, err = f.lock.TryLock()
	}
	if err == nil && !locked {
		err = ErrInUse
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Unlock lets go of the folder.
func (f *Folder) Unlock() { _ = f.lock.Unlock() } // closing the file lets go anyway

// DataFile returns the path of the embedded store's file.
func (f *Folder) DataFile() string { return filepath.Join(f.path, dataName) }

// Files returns the place for things that never change.
func (f *Folder) Files() files.Files { return files.Folder(filepath.Join(f.path, filesName)) }

// HasData returns an error unless a node has run on a folder. It makes nothing, so a mistyped path leaves no trace.
func HasData(path string) error {
	_, err := os.Stat(filepath.Join(path, dataName))
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no %s in %s", dataName, path)
	}
	return err
}
