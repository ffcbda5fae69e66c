package embedded

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
)

var errPages = errors.New("it is damaged: its pages don't fit together")

// Check returns ErrUnreadable, with the cause, unless a server could start from a file.
func Check(path string) error {
	_, err := inspect(path, func(string, *value, bool) {})
	return err
}

// A loader is given a key and its value, and whether the file had that apart.
type loader func(key string, v *value, wasApart bool)

// inspect gives load every key, and words what is wrong with the file. bbolt trusts its pages, and panics or faults on a damaged one.
func inspect(path string, load loader) (saved calendar, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errPages
		}
		if err != nil && !fromSystem(err) {
			err = fmt.Errorf("%w %s: %w", ErrUnreadable, path, err)
		}
	}()
	err = readFile(path, load, &saved)
	return saved, err
}

// fromSystem reports whether an error, such as a missing permission, says nothing of what a file holds.
func fromSystem(err error) bool {
	_, ok := errors.AsType[syscall.Errno](err)
	return ok
}

func readFile(path string, load loader, saved *calendar) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return errors.New("it is damaged: it is empty")
	}
	err = view(path, false, func(tx *bbolt.Tx) error {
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
		if data := about.Get(calendarField); data != nil {
			if v := decode(calendarField, data); v == nil || json.Unmarshal([]byte(v.items[0]), saved) != nil {
				return errors.New("it is damaged: its calendar fails its checksum")
			}
		}
		return readKeys(keys, tx.Bucket(partsBucket), number(about, countField), load)
	})
	if err != nil {
		return err
	}
	return view(path, true, checkPages)
}

// readingOptions are for reading only. The list of free pages is read as a file opens, so ask for that only once it is
// known to be all there.
func readingOptions(freePages bool) *bbolt.Options {
	return &bbolt.Options{ReadOnly: true, PreLoadFreelist: freePages, Timeout: time.Second}
}

func view(path string, freePages bool, read func(*bbolt.Tx) error) error {
	db, err := bbolt.Open(path, 0, readingOptions(freePages))
	if fromSystem(err) {
		return err
	} else if err != nil {
		return fmt.Errorf("it is damaged, or is not flipside's: %w", err)
	}
	defer db.Close()
	return db.View(read)
}

func readKeys(keys, parts *bbolt.Bucket, count int, load loader) error {
	found, walk := 0, keys.Cursor()
	for key, data := walk.First(); key != nil; key, data = walk.Next() {
		v := decode(key, data)
		wasApart := v != nil && v.kind&apart != 0
		if wasApart {
			v = readParts(parts, key, v)
		}
		if v == nil {
			return fmt.Errorf("it is damaged: the value of %.60q fails its checksum", key)
		}
		if keys.Get(key) == nil {
			return fmt.Errorf("it is damaged: %.60q is out of its place", key)
		}
		load(string(key), v, wasApart)
		found++
	}
	if found != count {
		return fmt.Errorf("it is damaged: it should have %d keys, and has %d", count, found)
	}
	return nil
}

// checkPages finds damage that has cost no key yet, and would with the next write. bbolt's own check runs where a fault
// can't be recovered from, so it comes last, and is given no length that hasn't been tried.
func checkPages(tx *bbolt.Tx) (err error) {
	pages := int(tx.Size()) / tx.DB().Info().PageSize
	for id := 2; id < pages; id++ { // the first two have checksums
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type != "free" {
			if page.OverflowCount < 0 || page.OverflowCount >= pages-id {
				return errPages
			}
			id += page.OverflowCount
		}
	}
	for range tx.Check(bbolt.WithKVStringer(silent{})) {
		err = errPages
	}
	return err
}

// silent keeps bbolt from quoting a key whose length is damaged.
type silent struct{}

func (silent) KeyToString([]byte) string   { return "" }
func (silent) ValueToString([]byte) string { return "" }
