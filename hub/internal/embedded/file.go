package embedded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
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

type file struct{ db *bbolt.DB }

func writingOptions() *bbolt.Options {
	// With no list of free pages in the file, there is none to be damaged, or to write with every save.
	options := &bbolt.Options{Timeout: time.Second, NoFreelistSync: true, FreelistType: bbolt.FreelistMapType}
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
	f := new(file)
	err := inspect(path, func() (err error) {
		if err := readFile(path, load); err != nil {
			return err
		}
		f.db, err = bbolt.Open(path, 0o600, writingOptions())
		return err
	})
	if err != nil {
		return nil, err
	}
	f.db.AllocSize = 1 << 20
	return f, nil
}

// Check returns ErrUnreadable, with the cause, unless a server could start from a file.
func Check(path string) error {
	return inspect(path, func() error { return readFile(path, func(string, *value) {}) })
}

// inspect words what goes wrong in reading a file. bbolt trusts its pages, and panics or faults on a damaged one.
func inspect(path string, read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged: its pages don't fit together")
		}
		if err != nil && !fromSystem(err) {
			err = fmt.Errorf("%w %s: %w", ErrUnreadable, path, err)
		}
	}()
	return read()
}

// fromSystem reports whether an error, such as a missing permission, says nothing of what a file holds.
func fromSystem(err error) bool {
	_, ok := errors.AsType[syscall.Errno](err)
	return ok
}

// createFile makes the file under another name first, so that one which is empty or half made is always damage.
func createFile(path string) error {
	draft := path + ".new"
	_ = os.Remove(draft) // a crash may have left one
	defer os.Remove(draft)
	db, err := bbolt.Open(draft, 0o600, &bbolt.Options{NoFreelistSync: true})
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

func readFile(path string, load func(string, *value)) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return errors.New("it is damaged: it is empty")
	}
	db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: time.Second})
	if fromSystem(err) {
		return err
	} else if err != nil {
		return fmt.Errorf("it is damaged, or is not flipside's: %w", err)
	}
	defer db.Close()
	return db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("it is damaged: it has been cut short, to %d of its %d bytes", info.Size(), tx.Size())
		}
		about, keys := tx.Bucket(aboutBucket), tx.Bucket(keysBucket)
		switch {
		case about != nil && number(about, formatField) > fileFormat:
			return fmt.Errorf("it is in format %d, from a newer release of flipside, and this one reads up to %d", number(about, formatField), fileFormat)
		case about == nil || keys == nil || number(about, formatField) < 1:
			return errors.New("it is damaged, or is not flipside's: it names no format")
		}
		return readKeys(keys, number(about, countField), load)
	})
}

func readKeys(keys *bbolt.Bucket, count int, load func(string, *value)) error {
	found, walk, search := 0, keys.Cursor(), keys.Cursor()
	for key, data := walk.First(); key != nil; key, data = walk.Next() {
		v := decode(key, data)
		if v == nil {
			return fmt.Errorf("it is damaged: the value of %.60q fails its checksum", key)
		}
		if sought, _ := search.Seek(key); !bytes.Equal(sought, key) {
			return fmt.Errorf("it is damaged: %.60q is out of its place", key)
		}
		load(string(key), v)
		found++
	}
	if found != count {
		return fmt.Errorf("it is damaged: it should have %d keys, and has %d", count, found)
	}
	return nil
}

// write makes all the changes, or none.
func (f *file) write(changes []change) error {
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

func (f *file) snapshot(write func(size int64, content io.WriterTo) error) error {
	return f.db.View(func(tx *bbolt.Tx) error { return write(tx.Size(), tx) })
}
