package live

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/record"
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

// sweep fires a partition's deadlines, and has its finished games counted. Every node does, for every room: what is
// due goes through the same compare-and-swap as a flip, so it happens once.
func (rs *Rooms) sweep(ctx context.Context, p *store.Partition, count func(context.Context, []string) error) {
	repeat.Every(ctx, sweepEvery, nil, func() {
		for more := true; more; {
			var err error
			more, err = rs.sweepOnce(ctx, p, count)
			if err != nil {
				rs.monitor.Failed(err)
			}
		}
	})
}

func (rs *Rooms) sweepOnce(ctx context.Context, p *store.Partition, count func(context.Context, []string) error) (more bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	due, err := p.Claim(ctx, sweepBatch)
	if err != nil {
		return false, err
	}
	var work errgroup.Group
	work.SetLimit(atOnce)
	if len(due.Games) > 0 {
		work.Go(func() error { return count(ctx, due.Games) })
	}
	for _, code := range due.Rooms {
		work.Go(func() error { return rs.fire(ctx, code) })
	}
	err = work.Wait()
	return err == nil && len(due.Rooms)+len(due.Games) == sweepBatch, err
}

// fire does what is due in a room, and sets its next deadline.
func (rs *Rooms) fire(ctx context.Context, code string) error {
	r := rs.acquire(code)
	defer r.release()
	err := r.correctPresence(ctx) // a clock pauses if nobody is there, so that must be known first
	if r.overdue() {
		rs.monitor.LateDeadlines.Inc()
	}
	for done := false; err == nil && !done; {
		var rec *record.Record
		rec, err = r.await(ctx, &change{Change: Change{Command: room.Tick{}}})
		if err == nil {
			done, err = rs.store.Reschedule(ctx, rec)
		}
	}
	switch {
	case errors.Is(err, record.ErrNewer):
		return nil // a newer node will claim it
	case errors.Is(err, store.ErrNotFound), errors.Is(err, record.ErrDamaged):
		return rs.store.Unschedule(ctx, code)
	}
	return err
}

func (r *liveRoom) overdue() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	rec := r.replica.current
	return rec != nil && rec.Room.Due() != 0 && r.rooms.store.Now()-rec.Room.Due() > lateAfter.Milliseconds()
}
