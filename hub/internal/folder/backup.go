package folder

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"flipside/hub/internal/disk"
	"flipside/hub/internal/embedded"
)

// A backup is a .tar.gz of the data file and then the files. In that order, a game that moves from one to the other
// meanwhile is in both.

// Backup writes a backup, while the folder's store goes on working.
func (f *Folder) Backup(w io.Writer, store *embedded.Server) error {
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is good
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
	folder := os.DirFS(f.path)
	err = fs.WalkDir(folder, filesName, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			err = addFile(archive, folder, name)
		}
		if errors.Is(err, fs.ErrNotExist) { // there are none yet, or it has just been swept
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return errors.Join(archive.Close(), packed.Close())
}

func addFile(archive *tar.Writer, folder fs.FS, name string) error {
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil {
		err = archive.WriteHeader(&tar.Header{Name: name, Size: info.Size(), Mode: 0o600, ModTime: info.ModTime()})
	}
	if err == nil {
		_, err = io.Copy(archive, file)
	}
	return err
}

// Restore makes a backup the folder's data. It changes nothing unless the backup is whole. What was there moves to a
// folder within, whose path it returns, or "" if there was nothing.
func (f *Folder) Restore(backup io.Reader) (replaced string, err error) {
	fresh, err := os.MkdirTemp(f.path, "restoring-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(fresh)
	if err := unpack(backup, fresh); err != nil {
		return "", err
	}
	if err := embedded.Check(filepath.Join(fresh, dataName)); err != nil {
		return "", err
	}
	replaced, err = os.MkdirTemp(f.path, "replaced-"+time.Now().Format(time.DateOnly)+"-")
	if err != nil {
		return "", err
	}
	// The data file goes last, so that if this is cut short the folder is never left without one for long.
	for _, name := range []string{filesName, dataName} {
		for _, move := range [][2]string{{f.path, replaced}, {fresh, f.path}} {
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

func unpack(backup io.Reader, into string) error {
	notWhole := func(cause error) error { return fmt.Errorf("it is not a whole backup of flipside: %w", cause) }
	packed, err := gzip.NewReader(backup)
	if err != nil {
		return notWhole(err)
	}
	archive, hasData := tar.NewReader(packed), false
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && hasData:
			if _, err := io.Copy(io.Discard, packed); err != nil { // the checksum comes last
				return notWhole(err)
			}
			return nil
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
		err = unpackFile(archive, filepath.Join(into, header.Name), header.ModTime)
		if _, system := errors.AsType[*fs.PathError](err); system {
			return err
		} else if err != nil {
			return notWhole(err)
		}
	}
}

// unpackFile keeps the time at which a file was written, which says when it is swept.
func unpackFile(content io.Reader, path string, written time.Time) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	err := disk.Replace(path, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
	if err != nil {
		return err
	}
	return os.Chtimes(path, written, written)
}
