package folder

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/files"
)

// A backup is a .tar.gz of the data file and then the files, wherever those are. In that order, a game that moves from one
// to the other meanwhile is in both.

// WriteBackup writes a backup, while the store goes on working, and gives copied the name of each file in it. If it
// returns files.ErrBrokenLink, the backup has all else.
func WriteBackup(ctx context.Context, w io.Writer, store *embedded.Server, from files.Files, copied func(name string)) error {
	packed, _ := gzip.NewWriterLevel(stoppable{ctx, w}, gzip.BestSpeed) // the level is good
	archive := tar.NewWriter(packed)
	err := store.Snapshot(func(size int64, content io.WriterTo) error {
		if err := archive.WriteHeader(&tar.Header{Name: dataName, Size: size, Mode: 0o600, ModTime: time.Now()}); err != nil {
			return err
		}
		_, err := content.WriteTo(archive)
		return err
	})
	if err != nil {
		return err
	}
	var broken error
	for _, kind := range files.Kinds() {
		err := eachFile(ctx, from, kind, func(f files.File) error {
			if err := archive.WriteHeader(&tar.Header{Name: filesName + "/" + f.Name, Size: int64(len(f.Content)), Mode: 0o600, ModTime: f.Written}); err != nil {
				return err
			}
			copied(f.Name)
			_, err := archive.Write(f.Content)
			return err
		})
		if errors.Is(err, files.ErrBrokenLink) {
			broken = err
		} else if err != nil {
			return err
		}
	}
	if err := errors.Join(archive.Close(), packed.Close()); err != nil {
		return err
	}
	return broken
}

// eachFile visits the files of a kind, with their content.
func eachFile(ctx context.Context, from files.Files, kind files.Kind, visit func(files.File) error) error {
	return from.Walk(ctx, kind, func(f files.File) (err error) {
		if f.IsDraft() {
			return nil
		}
		f.Content, err = from.Get(ctx, f.Name)
		if errors.Is(err, fs.ErrNotExist) { // it has just gone
			return nil
		} else if err != nil {
			return err
		}
		return visit(f)
	})
}

// A stoppable writer fails once its context has ended.
type stoppable struct {
	ctx context.Context
	to  io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.to.Write(p)
}
