package hub

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/record"
	"flipside/hub/internal/results"
	"flipside/hub/internal/store"
	"flipside/internal/repeat"
	"flipside/room"
)

const (
	// sweepEvery is how often a node looks for what is due, and so how late a deadline usually fires at most.
	sweepEvery = 100 * time.Millisecond
	sweepBatch = 256
	// lateAfter is when a deadline counts as late in the metrics.
	lateAfter = time.Second
)

// sweep fires a partition's deadlines and counts its finished games. Every node does, for every room: what is due goes
// through the same compare-and-swap as a flip, so it happens once.
func (h *Hub) sweep(ctx context.Context, partition *store.Partition) {
	repeat.Every(ctx, sweepEvery, nil, func() {
		for more := true; more; {
			var err error
			if more, err = h.sweepOnce(ctx, partition); err != nil {
				h.monitor.Failed(err)
			}
		}
	})
}

func (h *Hub) sweepOnce(ctx context.Context, partition *store.Partition) (more bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	due, err := partition.Claim(ctx, sweepBatch)
	if err != nil {
		return false, err
	}
	var group errgroup.Group
	group.SetLimit(chores)
	if len(due.Games) > 0 {
		group.Go(func() error { return results.Counter{Store: h.store, Ledger: h.ledger}.Count(ctx, due.Games) })
	}
	for _, code := range due.Rooms {
		group.Go(func() error {
			return h.withTurn(ctx, code, func(r *replica, deadline time.Time) error { return r.fire(ctx, deadline) })
		})
	}
	err = group.Wait()
	return err == nil && len(due.Rooms)+len(due.Games) == sweepBatch, err
}

// fire does what is due in a room, and sets its next deadline. It runs under r.turn.
func (r *replica) fire(ctx context.Context, deadline time.Time) error {
	h := r.hub
	err := r.mend(deadline) // a clock pauses if nobody is there, so that must be known first
	if rec := r.current(); rec != nil && rec.Room.Due() != 0 && h.store.Now()-rec.Room.Due() > lateAfter.Milliseconds() {
		h.monitor.LateDeadlines.Inc()
	}
	for done := false; err == nil && !done; {
		var rec *record.Record
		if rec, err = r.commit(room.Tick{}, nil, deadline); err == nil {
			done, err = h.store.Reschedule(ctx, rec)
		}
	}
	switch {
	case errors.Is(err, record.ErrNewer):
		return nil // a newer node will claim it
	case errors.Is(err, store.ErrNotFound), errors.Is(err, record.ErrDamaged):
		return h.store.Unschedule(ctx, r.code)
	}
	return err
}
