package folder

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flipside/hub/internal/disk"
	"flipside/hub/internal/embedded"
)

const (
	unpackedPrefix = ".restoring-"
	// filesAtOnce share a wait for the disk.
	filesAtOnce = 256
)

// An Unpacked is a backup that has been found whole, in a folder that must be discarded.
type Unpacked struct{ path string }

// Unpack reads a backup into a new folder within another. It first clears away any that a killed restore has left there.
func Unpack(ctx context.Context, backup io.Reader, within string) (Unpacked, error) {
	left, _ := fs.Glob(os.DirFS(within), unpackedPrefix+"*") // the pattern is good
	for _, name := range left {
		Unpacked{filepath.Join(within, name)}.Discard()
	}
	path, err := os.MkdirTemp(within, unpackedPrefix)
	if err != nil {
		return Unpacked{}, err
	}
	// A read of a terminal or a pipe can't be interrupted, but one of this can.
	piped, pipe := io.Pipe()
	defer piped.Close()
	defer context.AfterFunc(ctx, func() { pipe.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(pipe, backup)
		pipe.CloseWithError(err)
	}()
	u := Unpacked{path}
	err = u.read(piped)
	if err == nil {
		err = embedded.Check(u.DataFile())
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		u.Discard()
		return Unpacked{}, err
	}
	return u, nil
}

// DataFile returns the path of the backup's data file.
func (u Unpacked) DataFile() string { return filepath.Join(u.path, dataName) }

// Discard deletes what is left of it.
func (u Unpacked) Discard() { _ = os.RemoveAll(u.path) } // the next restore tries again

func notWhole(cause error) error {
	return fmt.Errorf("it is not a whole backup of flipside: %w", cause)
}

func (u Unpacked) read(backup io.Reader) error {
	packed, err := gzip.NewReader(backup)
	if err != nil {
		return notWhole(err)
	}
	archive, hasData := tar.NewReader(packed), false
	var drafts []disk.Draft
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && hasData:
			if _, err := io.Copy(io.Discard, packed); err != nil { // the checksum comes last
				return notWhole(err)
			}
			return disk.Commit(drafts...)
		case errors.Is(err, io.EOF):
			return notWhole(errors.New("it has no " + dataName))
		case err != nil:
			return notWhole(err)
		case header.Typeflag == tar.TypeDir:
			continue
		case header.Typeflag != tar.TypeReg || !fs.ValidPath(header.Name) || !filepath.IsLocal(header.Name),
			header.Name != dataName && !strings.HasPrefix(header.Name, filesName+"/"):
			return notWhole(fmt.Errorf("it holds %.60q", header.Name))
		}
		hasData = hasData || header.Name == dataName
		d, err := u.draft(header, archive)
		drafts = append(drafts, d)
		if err == nil && len(drafts) == filesAtOnce {
			drafts, err = nil, disk.Commit(drafts...)
		}
		if err != nil {
			return err
		}
	}
}

// draft keeps the time at which a file was written, which says when it is swept.
func (u Unpacked) draft(header *tar.Header, content io.Reader) (disk.Draft, error) {
	path := filepath.Join(u.path, header.Name) //nolint:gosec // the name is local
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return disk.Draft{}, err
	}
	d, err := disk.NewDraft(path, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
	if _, system := errors.AsType[*fs.PathError](err); system {
		return d, err
	} else if err != nil {
		return d, notWhole(err)
	}
	return d, os.Chtimes(d.Temporary, header.ModTime, header.ModTime)
}
