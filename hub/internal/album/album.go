// Package album keeps the pictures on decks' cards: in the files, or in Redis if there are none. The ledger knows which
// there are and what uses them, and a file that it doesn't know is never shown.
package album

import (
	"context"
	"errors"
	"io/fs"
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
	Ledger *ledger.Ledger
	// Files may be nil.
	Files files.Files
	// FilesFailed is told the cause behind each files.ErrUnanswered.
	FilesFailed func(error)
}

// fileName spreads the pictures over 31 folders.
func fileName(id string) string { return "pictures/" + id[:1] + "/" + id }

// Add keeps a picture, and returns its id.
func (a Album) Add(ctx context.Context, content []byte) (string, error) {
	if a.Files == nil {
		return a.Ledger.AddPicture(ctx, content)
	}
	id, err := a.Ledger.AddPicture(ctx, nil) // first, so that no file is ever unaccounted for
	if err == nil {
		err = a.onFile(ctx, func(ctx context.Context) error { return a.Files.Put(ctx, fileName(id), content) })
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
	return content, err
}

// onFile gives a call of the files its own time.
func (a Album) onFile(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), fileTimeout)
	defer cancel()
	switch err := call(ctx); {
	case errors.Is(err, fs.ErrNotExist):
		return ledger.ErrNoPicture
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

// deleteFile leaves the picture listed if it can't, for the next sweep.
func (a Album) deleteFile(ctx context.Context, id string) error {
	if a.Files == nil || !schema.ValidID(id) {
		return nil
	}
	if err := a.onFile(ctx, func(ctx context.Context) error { return a.Files.Delete(ctx, fileName(id)) }); err != nil {
		return err
	}
	return a.Ledger.UnlistPicture(ctx, id)
}

// RemoveDeck deletes a deck, and those of its pictures that no other has.
func (a Album) RemoveDeck(ctx context.Context, id string) error {
	pictures, err := a.Ledger.RemoveDeck(ctx, id)
	if err == nil {
		_ = a.removeUnused(ctx, pictures) // the deck has gone, and the next sweep finds what is left
	}
	return err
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
