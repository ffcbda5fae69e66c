// Package album keeps the pictures on decks' cards: in the files, or in Redis if there are none. The ledger knows which
// there are and what uses them, and a file that it doesn't know is never shown.
package album

import (
	"context"
	"errors"
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/files"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

const (
	fileTimeout = 3 * time.Second
	// atOnce bounds the pictures that are checked at the same time.
	atOnce = 16
)

// An Album keeps nothing itself.
type Album struct {
	Redis  *redis.Conn
	Ledger *ledger.Ledger
	// Files may be nil.
	Files files.Files
	// FilesFailed is told the cause behind each files.ErrUnanswered.
	FilesFailed func(error)
	// Missing is told the names of files that should be there, and aren't.
	Missing func(names ...string)
}

func fileName(id string) string { return files.Pictures.Name(id) }

// Add keeps a picture, and returns its id.
func (a Album) Add(ctx context.Context, content []byte) (id string, err error) {
	if a.Files == nil { // and so no data folder
		return a.Ledger.AddPicture(ctx, content)
	}
	err = a.Redis.Keep(ctx, func(ctx context.Context) (err error) {
		id, err = a.Ledger.AddPicture(ctx, nil) // first, so that no file is ever unaccounted for
		return err
	})
	if err != nil {
		return "", err
	}
	err = a.onFile(ctx, func(ctx context.Context) error {
		return a.Files.Put(ctx, files.File{Name: fileName(id), Content: content})[0]
	})
	if err != nil {
		_ = a.Ledger.RemovePicture(ctx, id) // nobody knows its id, and it would be swept
	}
	return id, err
}

// Picture reads one.
func (a Album) Picture(ctx context.Context, id string) ([]byte, error) {
	content, err := a.Ledger.Picture(ctx, id)
	if err != nil || len(content) > 0 {
		return content, err
	}
	if a.Files == nil {
		return nil, ledger.ErrNoPicture
	}
	err = a.onFile(ctx, func(ctx context.Context) (err error) {
		content, err = a.Files.Get(ctx, fileName(id))
		return err
	})
	if errors.Is(err, ledger.ErrNoPicture) {
		if _, err := a.Ledger.Picture(ctx, id); err == nil { // so it hasn't just been removed
			a.Missing(fileName(id))
		}
	}
	return content, err
}

// onFile gives a call of the files its own time.
func (a Album) onFile(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), fileTimeout)
	defer cancel()
	switch err := call(ctx); {
	case errors.Is(err, fs.ErrNotExist):
		return ledger.ErrNoPicture
	case errors.Is(err, syscall.ENOSPC):
		a.FilesFailed(err)
		return redis.ErrNoRoom
	case err != nil:
		a.FilesFailed(err)
		return files.ErrUnanswered
	}
	return nil
}

// Remove takes a picture down, whatever uses it.
func (a Album) Remove(ctx context.Context, id string) error {
	if err := a.Ledger.RemovePicture(ctx, id); err != nil {
		return err
	}
	return a.deleteFile(ctx, id)
}

// deleteFile waits until no crash can bring the picture back. If it can't delete, it leaves it listed for the next sweep.
func (a Album) deleteFile(ctx context.Context, id string) error {
	if a.Files == nil || !schema.ValidID(id) {
		return nil
	}
	if err := a.Redis.Save(); err != nil {
		return err
	}
	if err := a.onFile(ctx, func(ctx context.Context) error { return a.Files.Delete(ctx, fileName(id)) }); err != nil {
		return err
	}
	return a.Ledger.UnlistPicture(ctx, id)
}

// RemoveDeck deletes a deck, and those of its pictures that no other has.
func (a Album) RemoveDeck(ctx context.Context, id string) error {
	defer a.Redis.WipeSoon()
	return a.Redis.Keep(ctx, func(ctx context.Context) error {
		pictures, err := a.Ledger.RemoveDeck(ctx, id)
		if err == nil {
			_ = a.removeUnused(ctx, pictures) // the deck has gone, and the next sweep finds what is left
		}
		return err
	})
}

// Sweep removes the pictures whose decks have expired, and those that never got into one.
func (a Album) Sweep(ctx context.Context) error {
	for _, shard := range schema.Shards() {
		pictures, err := a.Ledger.Pictures(ctx, shard)
		if err == nil {
			err = a.removeUnused(ctx, pictures)
		}
		if err != nil && !redis.IsWrongType(err) && !errors.Is(err, files.ErrUnanswered) {
			return err
		}
	}
	return nil
}

func (a Album) removeUnused(ctx context.Context, pictures []string) error {
	var checks errgroup.Group
	checks.SetLimit(atOnce)
	for _, id := range pictures {
		checks.Go(func() error {
			gone, err := a.Ledger.RemovePictureIfUnused(ctx, id)
			if !gone {
				return err
			}
			return a.deleteFile(ctx, id)
		})
	}
	return checks.Wait()
}
