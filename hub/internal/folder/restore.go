package folder

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"flipside/hub/internal/disk"
	"flipside/hub/internal/files"
)

// Adopt makes a backup that was unpacked within the folder its data, and with ownFiles its files too. What was there moves to
// a folder within, whose path it returns, or "" if there was nothing.
func (f *Folder) Adopt(u Unpacked, ownFiles bool) (replaced string, err error) {
	replaced, err = os.MkdirTemp(f.path, "replaced-"+time.Now().Format(time.DateOnly)+"-")
	if err != nil {
		return "", err
	}
	names := []string{dataName}
	if ownFiles { // the data file goes last, so that if this is cut short the folder is never left without one for long
		names = []string{filesName, dataName}
	}
	for _, name := range names {
		for _, move := range [][2]string{{f.path, replaced}, {u.path, f.path}} {
			if err := os.Rename(filepath.Join(move[0], name), filepath.Join(move[1], name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return replaced, err
			}
		}
	}
	if os.Remove(replaced) == nil { // it was empty
		replaced = ""
	}
	return replaced, disk.SyncFolder(f.path)
}

// HasFiles reports whether the backup has any.
func (u Unpacked) HasFiles() bool {
	_, err := os.Stat(filepath.Join(u.path, filesName))
	return err == nil
}

// AddFiles gives a place those of the backup's files that it lacks. They never change, so none there need go. None counts as
// written before some time. Whether or not it fails, undo takes them out again.
func (u Unpacked) AddFiles(ctx context.Context, to files.Files, earliest time.Time) (undo func(), err error) {
	var added []string
	undo = func() {
		for _, name := range added {
			_ = to.Delete(context.WithoutCancel(ctx), name) // no key names it, so it is never shown
		}
		if folder, ok := to.(files.Folder); ok {
			folder.Prune()
		}
	}
	var waiting []files.File
	put := func() error {
		defer func() { waiting = nil }()
		return cmp.Or(to.Put(ctx, waiting...)...)
	}
	for _, kind := range files.Kinds() {
		there := map[string]bool{}
		if err := to.Walk(ctx, kind, func(f files.File) error { there[f.Name] = true; return nil }); err != nil {
			return undo, err
		}
		err := eachFile(ctx, files.Folder(filepath.Join(u.path, filesName)), kind, func(f files.File) error {
			if there[f.Name] {
				return nil
			}
			if f.Written.Before(earliest) {
				f.Written = earliest
			}
			added, waiting = append(added, f.Name), append(waiting, f)
			if len(waiting) < filesAtOnce {
				return nil
			}
			return put()
		})
		if err != nil {
			return undo, err
		}
	}
	return undo, put()
}
