package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"flipside/hub/internal/disk"
	"flipside/hub/internal/folder"
)

// Backup copies a data folder to one file, whether or not a node is running on it. It replaces a file that is there
// only with a whole one.
func Backup(ctx context.Context, data, file string) error {
	if data == "" {
		return errors.New("there is no data folder to back up")
	}
	return disk.Replace(file, func(w io.Writer) error {
		return operate(ctx, Config{Data: data}, "/backup", w, func(s *storage) error { return s.backup(w) })
	})
}

func (s *storage) backup(w io.Writer) error { return s.folder.Backup(w, s.store.Embedded()) }

// Restore puts a backup in a data folder on which no node is running. It changes nothing unless the backup is whole.
// What was there is moved to a folder within, whose path it returns, or "" if there was nothing.
func Restore(data, file string) (replaced string, err error) {
	backup, err := os.Open(file)
	if err != nil {
		return "", err
	}
	defer backup.Close()
	into, err := folder.Lock(data, drainLimit)
	if errors.Is(err, folder.ErrInUse) {
		return "", fmt.Errorf("a node is running on %s; stop it first", data)
	}
	if err != nil {
		return "", err
	}
	defer into.Unlock()
	replaced, err = into.Restore(backup)
	switch {
	case err != nil && replaced == "":
		err = fmt.Errorf("can't restore %s: %w. Nothing was changed", file, err)
	case err != nil:
		err = fmt.Errorf("can't finish restoring %s: %w. Some of what was there is now in %s", file, err, replaced)
	}
	return replaced, err
}
