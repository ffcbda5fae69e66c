package embedded

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"

	"go.etcd.io/bbolt"

	"flipside/hub/internal/disk"
)

// fileFormat is the format that this release writes: a bbolt file with three buckets. "about" has the format and the
// count of keys, both in decimal, and the calendar. "keys" has each key's value, and "parts" the items of the large ones.
// Format 1 is the same, without the calendar and the parts.
const fileFormat = 2

var (
	aboutBucket, keysBucket, partsBucket   = []byte("about"), []byte("keys"), []byte("parts")
	formatField, countField, calendarField = []byte("format"), []byte("count"), []byte("calendar")
)

// ErrUnreadable is for a data file that is damaged, or from a newer release.
var ErrUnreadable = errors.New("can't read the data file")

type file struct {
	db *bbolt.DB
	// raw is the file as bbolt has opened it.
	raw *os.File
	// allocated is how far the disk has given the file space. See reserve.go.
	allocated int64
	// wiped is set while the free pages are all zeros, and copying is read-locked by each snapshot. See wipe.go.
	wiped   bool
	copying sync.RWMutex
}

func writingOptions() *bbolt.Options {
	options := &bbolt.Options{FreelistType: bbolt.FreelistMapType} // it waits for any reader to finish
	if runtime.GOOS != "windows" {                                 // where the file itself would get this large
		options.InitialMmapSize = 512 << 20 // a larger map has to wait for any snapshot to end
	}
	return options
}

// openFile gives load every key. It writes nothing to a file that is there.
func openFile(path string, readOnly bool, load loader) (*file, calendar, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !readOnly {
		if err := createFile(path); err != nil {
			return nil, calendar{}, fmt.Errorf("can't make the data file %s: %w", path, err)
		}
	}
	saved, err := inspect(path, load)
	if err != nil {
		return nil, saved, err
	}
	f, options := new(file), writingOptions()
	if readOnly {
		options = readingOptions(true)
	}
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		f.raw, err = os.OpenFile(name, flag, mode)
		return f.raw, err
	}
	f.db, err = bbolt.Open(path, 0o600, options)
	if err != nil {
		return nil, saved, err
	}
	f.db.AllocSize = 1 << 20
	return f, saved, nil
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

// write makes all the changes, or none. If the file has them all already, it isn't written to.
func (f *file) write(changes []change, now calendar) error {
	return f.update(now, func(tx *bbolt.Tx) (differs bool, err error) {
		about, keys := tx.Bucket(aboutBucket), tx.Bucket(keysBucket)
		parts, err := tx.CreateBucketIfNotExists(partsBucket)
		if err != nil {
			return false, err
		}
		count := number(about, countField)
		for _, c := range changes {
			key := []byte(c.key)
			was, record := keys.Get(key), c.value.record(key)
			if bytes.Equal(was, record) {
				continue
			}
			if was != nil {
				count--
			}
			if record == nil {
				err = keys.Delete(key)
			} else {
				count++
				err = keys.Put(key, record)
			}
			if err := errors.Join(err, writeParts(parts, key, c.value)); err != nil {
				return false, err
			}
			differs = true
		}
		return differs, putNumber(about, countField, count)
	})
}

func (f *file) writeCalendar(now calendar) error {
	return f.update(now, func(*bbolt.Tx) (bool, error) { return true, nil })
}

// update runs a transaction, and commits it with the calendar if it has changed anything.
func (f *file) update(now calendar, change func(*bbolt.Tx) (bool, error)) error {
	tx, err := f.db.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit it does nothing
	if changed, err := change(tx); !changed || err != nil {
		return err
	}
	text, _ := json.Marshal(now) // it can't fail
	about, record := tx.Bucket(aboutBucket), value{kind: kindString, items: []string{string(text)}}
	if err := errors.Join(about.Put(calendarField, record.encode(calendarField)), putNumber(about, formatField, fileFormat)); err != nil {
		return err
	}
	f.wiped = false
	return tx.Commit()
}
