package embedded

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"flipside/hub/internal/disk"
)

// fileFormat is the format that this release writes: a bbolt file with two buckets. "about" has the format and the
// count of keys, both in decimal, and "keys" has each key's value.
const fileFormat = 1

var (
	aboutBucket, keysBucket = []byte("about"), []byte("keys")
	formatField, countField = []byte("format"), []byte("count")
)

// ErrUnreadable is for a data file that is damaged, or from a newer release.
var ErrUnreadable = errors.New("can't read the data file")

type file struct {
	db *bbolt.DB
	// raw is the file as bbolt has opened it.
	raw *os.File
	// wiped is set while the free pages are all zeros, and copying is read-locked by each snapshot. See wipe.go.
	wiped   bool
	copying sync.RWMutex
}

func writingOptions() *bbolt.Options {
	options := &bbolt.Options{Timeout: time.Second, FreelistType: bbolt.FreelistMapType}
	if runtime.GOOS != "windows" { // where the file itself would get this large
		options.InitialMmapSize = 512 << 20 // a larger map has to wait for any snapshot to end
	}
	return options
}

// openFile gives load every key. It writes nothing to a file that is there, unless it has read all of it.
func openFile(path string, load func(string, *value)) (*file, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createFile(path); err != nil {
			return nil, fmt.Errorf("can't make the data file %s: %w", path, err)
		}
	}
	if err := inspect(path, load); err != nil {
		return nil, err
	}
	f, options := new(file), writingOptions()
	options.OpenFile = func(name string, flag int, mode os.FileMode) (*os.File, error) {
		opened, err := os.OpenFile(name, flag, mode)
		if flag&os.O_RDWR != 0 { // a snapshot opens it again, only to read
			f.raw = opened
		}
		return opened, err
	}
	db, err := bbolt.Open(path, 0o600, options)
	if err != nil {
		return nil, err
	}
	f.db, db.AllocSize = db, 1<<20
	return f, nil
}

// createFile makes the file under another name first, so that one which is empty or half made is always damage.
func createFile(path string) error {
	draft := path + ".new"
	_ = os.Remove(draft) // a crash may have left one
	defer os.Remove(draft)
	db, err := bbolt.Open(draft, 0o600, nil)
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bbolt.Tx) error {
		about, err := tx.CreateBucket(aboutBucket)
		if err != nil {
			return err
		}
		_, err = tx.CreateBucket(keysBucket)
		return errors.Join(err, putNumber(about, formatField, fileFormat), putNumber(about, countField, 0))
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return disk.SyncFolder(filepath.Dir(path))
}

func putNumber(b *bbolt.Bucket, field []byte, n int) error {
	return b.Put(field, []byte(strconv.Itoa(n)))
}

// number returns -1 for a field that holds none.
func number(b *bbolt.Bucket, field []byte) int {
	n, err := strconv.Atoi(string(b.Get(field)))
	if err != nil {
		return -1
	}
	return n
}

// write makes all the changes, or none.
func (f *file) write(changes []change) error {
	f.wiped = false
	return f.db.Update(func(tx *bbolt.Tx) error {
		about, keys := tx.Bucket(aboutBucket), tx.Bucket(keysBucket)
		count := number(about, countField)
		for _, c := range changes {
			key := []byte(c.key)
			if keys.Get(key) != nil {
				count--
			}
			var err error
			if c.value == nil {
				err = keys.Delete(key)
			} else {
				count++
				err = keys.Put(key, c.value.encode(key))
			}
			if err != nil {
				return err
			}
		}
		return putNumber(about, countField, count)
	})
}

func (f *file) unsaved(cause error) error {
	return fmt.Errorf("%w %s: %w", ErrUnsaved, f.db.Path(), cause)
}
