package folder

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrInUse is for a folder that another process has.
var ErrInUse = errors.New("another flipside is using it")

const (
	lockEvery = 20 * time.Millisecond
	// waitUnsaid is how long a wait can be before it is worth a word.
	waitUnsaid = time.Second
)

// A Use is how a process wants a folder.
type Use struct {
	// ReadOnly shares the folder with other readers, and makes nothing in it.
	ReadOnly bool
	// ForNode is how long to wait for a node, which may be stopping. ForOthers is the same for whatever doesn't answer as a
	// node, such as a backup. Zero there is for as long as it takes.
	ForNode, ForOthers time.Duration
	// Waiting, if not nil, is called once if that is long.
	Waiting func()
}

// Lock takes a folder, and to write makes it if it is missing. The system lets go for a process that dies.
func Lock(ctx context.Context, path string, use Use) (*Folder, error) {
	f := &Folder{path, flock.New(filepath.Join(path, lockName))}
	try := f.lock.TryLock
	if use.ReadOnly {
		f.lock = flock.New(f.lock.Path(), flock.SetFlag(os.O_RDONLY))
		try = f.lock.TryRLock
	} else if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	for began := time.Now(); ; {
		locked, err := try()
		switch waited := time.Since(began); {
		case locked || use.ReadOnly && errors.Is(err, fs.ErrNotExist): // a copy may have no lock, and then no node either
			return f, nil
		case err != nil:
			return nil, err
		case waited < use.ForNode:
		case answers(ctx, path), use.ForOthers > 0 && waited > use.ForOthers:
			return nil, ErrInUse
		case waited > waitUnsaid && use.Waiting != nil:
			use.Waiting()
			use.Waiting = nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockEvery):
		}
	}
}

// Unlock lets go of the folder.
func (f *Folder) Unlock() { _ = f.lock.Unlock() } // closing the file lets go anyway

// Abandon deletes a folder that holds nothing but its lock.
func (f *Folder) Abandon() {
	if entries, _ := os.ReadDir(f.path); len(entries) == 1 { // one that can't be read stays
		_ = errors.Join(os.Remove(f.lock.Path()), os.Remove(f.path)) // it does no harm where it is
	}
}
