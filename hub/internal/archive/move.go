package archive

import (
	"cmp"
	"context"
	"path"
	"sync"
	"time"

	"flipside/hub/internal/due"
	"flipside/hub/internal/files"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
)

const (
	// A game moves moveAfter it is queued, along with any others by then. If its node has died, another finds it within lookEvery.
	moveAfter, lookEvery = time.Second, 30 * time.Second
	// lease is how long a node has for one batch, and so how soon a game is tried again.
	lease         = 10 * time.Second
	batchesAtOnce = 4
)

// Run does the node's share of moving games to the files, and of sweeping them, until ctx ends.
func (a *Archive) Run(ctx context.Context) {
	if a.files == nil {
		return
	}
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { a.check(ctx) })
	running.Go(func() { due.Daily(ctx, a.store.Conn, "queue-games", a.queueStrays, a.storeFailed) })
	running.Go(func() { due.Daily(ctx, a.store.Conn, "sweep-files", a.sweep, a.filesFailed) })
	a.unfiled.Run(ctx, a.move, a.storeFailed)
}

// check tells the operator at the start if the files are out of reach, and not only when the first game ends.
func (a *Archive) check(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	if err := a.files.Check(ctx); err != nil {
		a.filesFailed(err)
	}
}

// queueStrays finds the games that were counted by a node without files.
func (a *Archive) queueStrays(ctx context.Context) error {
	return a.store.Scan(ctx, schema.Games, func(ids []string) error { return a.Take(ctx, ids) })
}

func (a *Archive) sweep(ctx context.Context) error {
	before := time.UnixMilli(a.store.Horizon()).Add(-schema.FiledGameLife)
	return a.files.Walk(ctx, files.Games, func(f files.File) error {
		if ours := schema.ValidID(path.Base(f.Name)) || f.IsDraft(); ours && f.Written.Before(before) {
			return a.files.Delete(ctx, f.Name)
		}
		return nil
	})
}

// move moves one batch. A game whose file can't be written stays in the queue.
func (a *Archive) move(ctx context.Context, ids []string) error {
	a.moving <- struct{}{}
	defer func() { <-a.moving }()
	leased, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	games, err := a.store.StoredGames(leased, ids)
	if err != nil {
		return err
	}
	return a.store.Filed(ctx, a.write(leased, games))
}

// write returns the games that are now in the files, or that need not be.
func (a *Archive) write(ctx context.Context, games []store.StoredGame) (written []store.StoredGame) {
	var filing []store.StoredGame
	var put []files.File
	for _, g := range games {
		if content := g.File(); content != nil && schema.ValidID(g.ID) {
			filing, put = append(filing, g), append(put, files.File{Name: fileName(g.ID), Content: content})
		} else {
			written = append(written, g)
		}
	}
	errs := a.files.Put(ctx, put...)
	for i, g := range filing {
		if errs[i] == nil {
			written = append(written, g)
		}
	}
	if err := cmp.Or(errs...); err != nil {
		a.filesFailed(err)
	}
	return written
}
