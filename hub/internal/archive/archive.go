// Package archive is where finished games are kept. The commit that ends a game stores it in Redis. If there are files,
// it moves there once it has been counted, and is swept a year later. Play never waits for any of that.
package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"flipside/hub/internal/due"
	"flipside/hub/internal/files"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/memo"
	"flipside/room"
)

// readTimeout is how long reading a game's file may take.
const readTimeout = 3 * time.Second

// An Archive is safe for concurrent use.
type Archive struct {
	store *store.Store
	files files.Files
	// These are told of failures that no caller is waiting to hear, and of the causes behind files.ErrUnanswered.
	storeFailed, filesFailed func(error)
	unfiled                  *due.List
	// moving bounds the batches that are on their way to the files.
	moving    chan struct{}
	summaries memo.Map[Summary]
}

// New returns the archive in a store and some files, which may be nil. Call Run next.
func New(s *store.Store, f files.Files, storeFailed, filesFailed func(error)) *Archive {
	return &Archive{
		store: s, files: f, storeFailed: storeFailed, filesFailed: filesFailed, summaries: memo.Map[Summary]{Max: summariesKept},
		unfiled: due.NewList(s.Conn, schema.Shard.UnfiledKey, due.Pace{Lease: lease, LookEvery: lookEvery, Rest: moveAfter}), moving: make(chan struct{}, batchesAtOnce),
	}
}

func fileName(id string) string { return files.Games.Name(id) }

// Game reads a finished game. It tries Redis first, which a game leaves only once it is in the files.
func (a *Archive) Game(ctx context.Context, id string) (record.Game, error) {
	inRedis, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	g, err := a.store.Game(inRedis, id)
	if !errors.Is(err, store.ErrNotFound) || a.files == nil || !schema.ValidID(id) {
		return g, err
	}
	g, err = a.read(ctx, id)
	if err != nil {
		return g, err
	}
	// A failover, a crash or a restore can put a game back in play, and its file would then tell where the cards lie.
	now := a.store.LoadOne(context.WithoutCancel(ctx), g.Code)
	switch {
	case store.Unanswered(now.Err):
		return record.Game{}, now.Err
	case now.Err == nil && now.Record.Room.GameID == id && now.Record.Room.Phase != room.Over:
		return record.Game{}, store.ErrNotFound
	}
	return g, nil
}

// Remove deletes a finished game. What it added to totals stays.
func (a *Archive) Remove(ctx context.Context, id string) error {
	if _, err := a.Game(ctx, id); store.Unanswered(err) || errors.Is(err, store.ErrNotFound) {
		return err
	}
	if err := a.store.RemoveGame(ctx, id); store.Unanswered(err) {
		return err
	}
	if a.files == nil {
		return nil
	}
	return a.files.Delete(ctx, fileName(id))
}

func (a *Archive) read(ctx context.Context, id string) (record.Game, error) {
	reading, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	file, err := a.files.Get(reading, fileName(id))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return record.Game{}, store.ErrNotFound
	case err != nil:
		if ctx.Err() == nil { // otherwise the caller has gone
			a.filesFailed(err)
		}
		return record.Game{}, files.ErrUnanswered
	}
	g, err := record.DecodeGameFile(file)
	if errors.Is(err, record.ErrDamaged) {
		a.filesFailed(fmt.Errorf("%s: %w", fileName(id), err))
	}
	return g, err
}

// Take queues games that have been counted, if there are files for them to move to.
func (a *Archive) Take(ctx context.Context, ids []string) error {
	if a.files == nil {
		return nil
	}
	err := a.store.QueueFiling(ctx, ids)
	for _, id := range ids {
		a.unfiled.Expect(schema.ShardOf(id), a.store.Now()+moveAfter.Milliseconds())
	}
	return err
}
