package embedded

import (
	"bytes"
	"io"
	"time"

	"go.etcd.io/bbolt"
)

// bbolt frees a page without clearing it, so what was deleted stays readable in the file until the page is used again.
// Free pages are therefore zeroed: in the file now and then, and in every copy as it is made.

// Something deleted stays in the file for up to wipeEvery, or after WipeSoon for up to wipeSoon. To wipe after every
// game would double what that writes.
const wipeEvery, wipeSoon = time.Hour, time.Minute

// WipeSoon is Wipe for a caller who needn't wait, and may have more to delete.
func (s *Server) WipeSoon() { s.wipeWanted.Store(true) }

func (s *Server) wipeIfWanted() {
	if s.wipeWanted.Load() {
		_ = s.Wipe() // it is still wanted if that fails
	}
}

// Wipe saves, and then leaves nothing in the file of what has been deleted or replaced. While a snapshot is being
// read it wipes later, as the snapshot may need those pages.
func (s *Server) Wipe() error {
	s.wipeWanted.Store(false)
	done, err := s.tryWipe()
	if !done {
		s.WipeSoon()
	}
	return err
}

func (s *Server) tryWipe() (done bool, err error) {
	if err := s.Save(); err != nil || !s.writes() {
		return err == nil, err
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if s.file.wiped || !s.file.copying.TryLock() {
		return s.file.wiped, nil
	}
	defer s.file.copying.Unlock()
	if err := s.file.db.View(s.file.wipe); err != nil {
		return false, s.file.failed(ErrUnsaved, err)
	}
	s.file.wiped = true
	return true, nil
}

// wipe writes only to pages that hold something, which spares an SD card.
func (f *file) wipe(tx *bbolt.Tx) error {
	free, err := freePages(tx)
	if err != nil {
		return err
	}
	size := f.db.Info().PageSize
	page, zeros := make([]byte, size), make([]byte, size)
	for id := range free {
		at := int64(id) * int64(size)
		_, err := f.raw.ReadAt(page, at)
		if err == nil && !bytes.Equal(page, zeros) {
			_, err = f.raw.WriteAt(zeros, at)
		}
		if err != nil {
			return err
		}
	}
	return f.raw.Sync()
}

// freePages returns the ids of the pages that a transaction doesn't use. No write may have begun since it did.
func freePages(tx *bbolt.Tx) (map[int]bool, error) {
	free := map[int]bool{}
	for id := 2; int64(id)*int64(tx.DB().Info().PageSize) < tx.Size(); id++ { // the first two say where the rest are
		page, err := tx.Page(id)
		if err != nil {
			return nil, err
		}
		if page.Type == "free" {
			free[id] = true
		} else {
			id += page.OverflowCount
		}
	}
	return free, nil
}

// Snapshot saves if it can, and then gives write a copy of the file, which is good during the call. Commands go on.
func (s *Server) Snapshot(write func(size int64, content io.WriterTo) error) error {
	_ = s.Save() // with a full disk, what was kept before is the more worth having
	s.file.copying.RLock()
	defer s.file.copying.RUnlock()
	content, err := s.beginCopy()
	if err != nil {
		return err
	}
	defer content.tx.Rollback() //nolint:errcheck // it has changed nothing
	return write(content.tx.Size(), content)
}

func (s *Server) beginCopy() (*wipedCopy, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	tx, err := s.file.db.Begin(false)
	if err != nil {
		return nil, err
	}
	free, err := freePages(tx)
	if err != nil {
		_ = tx.Rollback() // it has changed nothing
		return nil, err
	}
	return &wipedCopy{tx: tx, free: free, zeros: make([]byte, s.file.db.Info().PageSize)}, nil
}

// A wipedCopy is the file as one transaction sees it, with zeros for its free pages. It can be written out once.
type wipedCopy struct {
	tx   *bbolt.Tx
	free map[int]bool
	// zeros is one page long.
	zeros   []byte
	to      io.Writer
	written int64
}

func (c *wipedCopy) WriteTo(w io.Writer) (int64, error) {
	c.to = w
	return c.tx.WriteTo(c)
}

// Write passes the file's next bytes on, a page at a time.
func (c *wipedCopy) Write(p []byte) (n int, err error) {
	size := int64(len(c.zeros))
	for n < len(p) && err == nil {
		part := p[n:min(len(p), n+int(size-c.written%size))]
		if c.free[int(c.written/size)] {
			part = c.zeros[:len(part)]
		}
		var wrote int
		wrote, err = c.to.Write(part)
		n, c.written = n+wrote, c.written+int64(wrote)
	}
	return n, err
}
