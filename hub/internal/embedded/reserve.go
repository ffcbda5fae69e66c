package embedded

import (
	"errors"
	"fmt"
	"os"

	"go.etcd.io/bbolt"
)

// What has been done in memory can't be taken back, as others have seen it. So a write that must be kept is refused
// beforehand, unless the file already has the room for it. The file keeps that room at its end, as zeros which the disk
// has really taken, so nothing else that fills the disk can get it.

const (
	// The file keeps as much room as it has in use, within these bounds. That is enough to rewrite all of a small file, or
	// 4,000 pages of a large one.
	leastRoom, mostRoom = 1 << 20, 16 << 20
	// roomEach is for the pages that any write touches, and roomPerByte for each byte that it brings.
	roomEach, roomPerByte = 32 << 10, 2
)

var (
	// ErrNoRoom is for a write that has been refused, with nothing done.
	ErrNoRoom = errors.New("can't write the data file")
	// ErrUnsaved is for changes that have been made, and are in memory only. Each later save tries them again.
	ErrUnsaved = errors.New("can't write the data file")
	// ErrFileGone may be the cause of either.
	ErrFileGone = errors.New("it has been deleted or replaced")
)

// Keep runs a function whose writes, of about so many bytes, must outlast a crash, and returns once they would.
// If there is no room for them it returns ErrNoRoom, and doesn't run it.
func (s *Server) Keep(size int, write func() error) error {
	room := int64(roomEach + roomPerByte*size)
	s.promised.Add(room)
	defer s.promised.Add(-room)
	if err := s.prepare(); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	return s.Save()
}

// prepare makes sure that the file has caught up, and has room.
func (s *Server) prepare() (err error) {
	if !s.writes() {
		return nil
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if s.failure.Load() != nil {
		err = s.save(0)
	}
	if err == nil {
		err = errors.Join(s.file.checkPlace(), s.file.reserve(s.promised.Load()))
	}
	if err != nil {
		return s.fail(err)
	}
	s.failure.Store(nil)
	return nil
}

// fail notes why nothing can be kept, and returns that as a refusal.
func (s *Server) fail(cause error) error {
	err := s.file.failed(ErrNoRoom, cause)
	s.failure.Store(&err)
	return err
}

// Failure returns the ErrNoRoom that a write would meet, as far as is known without trying, or nil.
func (s *Server) Failure() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (f *file) failed(kind, cause error) error {
	return fmt.Errorf("%w %s: %w", kind, f.db.Path(), cause)
}

// reserve has the disk give the file its room, and so many bytes more. It always writes the last of them, which finds a disk
// that has stopped taking writes.
func (f *file) reserve(more int64) error {
	var used int64
	if err := f.db.View(func(tx *bbolt.Tx) error { used = tx.Size(); return nil }); err != nil {
		return err
	}
	end := used + min(max(used, leastRoom), mostRoom) + more
	page := make([]byte, f.db.Info().PageSize) // a longer write would be cached, and later dirtied, as one piece
	for at := min(max(f.allocated, used), end-1); at < end; {
		written, err := f.raw.WriteAt(page[at%int64(len(page)):], at)
		at += int64(written)
		f.allocated = max(f.allocated, at)
		if err != nil {
			return err
		}
	}
	return nil
}

// checkPlace returns ErrFileGone if the next start wouldn't open this file. Writes to it go on succeeding.
func (f *file) checkPlace() error {
	open, err := f.raw.Stat()
	if err != nil {
		return err
	}
	named, err := os.Stat(f.db.Path())
	if errors.Is(err, os.ErrNotExist) || err == nil && !os.SameFile(open, named) {
		return ErrFileGone
	}
	return err
}
