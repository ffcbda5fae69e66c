package archive

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/store"
	"flipside/internal/repeat"
)

const (
	// A node looks for games to move within moveEvery of queueing one, and otherwise after each lease.
	moveEvery = time.Second
	// lease is how long a node has for one batch, and so how soon a game is tried again.
	lease         = 10 * time.Second
	batch, atOnce = 256, 16
)

// Run does the node's share of moving games to the files, and of sweeping them, until ctx ends.
func (a *Archive) Run(ctx context.Context) {
	if a.files == nil {
		return
	}
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { a.check(ctx) })
	running.Go(func() { a.store.Daily(ctx, "queue-games", a.queueStrays, a.storeFailed) })
	running.Go(func() { a.store.Daily(ctx, "sweep-files", a.sweep, a.filesFailed) })
	var looked time.Time
	lookEvery := lease
	if len(a.store.Partitions()) > 1 { // on a Cluster a look is 64 calls
		lookEvery = 3 * lease
	}
	repeat.Every(ctx, moveEvery, nil, func() {
		if a.queued.Swap(false) || time.Since(looked) > lookEvery {
			looked = time.Now()
			a.moveAll(ctx)
		}
	})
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
	return a.store.Scan(ctx, store.Games, func(ids []string) error { return a.Take(ctx, ids) })
}

func (a *Archive) sweep(ctx context.Context) error {
	return a.files.Sweep(ctx, gamesFolder, time.UnixMilli(a.store.Now()).Add(-store.FiledGameLife))
}

func (a *Archive) moveAll(ctx context.Context) {
	var partitions errgroup.Group
	partitions.SetLimit(4)
	for _, p := range a.store.Partitions() {
		partitions.Go(func() error {
			for more := true; more; {
				more = a.move(ctx, p)
			}
			return nil
		})
	}
	_ = partitions.Wait() // each has told of its own failures
}

// move moves one batch, and reports whether to go straight on to another.
func (a *Archive) move(ctx context.Context, p *store.Partition) (more bool) {
	leased, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	games, err := p.ClaimUnfiled(leased, lease, batch)
	if err == nil {
		games = a.write(leased, games)
		err = p.Filed(ctx, games)
	}
	if err != nil {
		a.storeFailed(err)
	}
	return err == nil && len(games) == batch
}

// write returns the games that are now in the files, or that need not be.
func (a *Archive) write(ctx context.Context, games []store.StoredGame) (written []store.StoredGame) {
	var mu sync.Mutex
	var writes errgroup.Group
	writes.SetLimit(atOnce)
	for _, g := range games {
		writes.Go(func() (err error) {
			if file := g.File(); file != nil && store.ValidID(g.ID) {
				err = a.files.Put(ctx, fileName(g.ID), file)
			}
			mu.Lock()
			defer mu.Unlock()
			if err == nil {
				written = append(written, g)
			}
			return err
		})
	}
	if err := writes.Wait(); err != nil {
		a.filesFailed(err)
	}
	return written
}
