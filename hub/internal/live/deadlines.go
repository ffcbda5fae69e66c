package live

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/room"
)

const (
	// lateAfter is when a deadline counts as late: in the metrics, and as the fault of the server.
	lateAfter = time.Second
	// silentAfter is how long another node may go without a heartbeat before its players' clocks are in doubt.
	silentAfter = 3 * time.Second
)

// sweep does what has fallen due. Any node may, for any room: it goes through the same compare-and-swap as a flip, so it
// happens once.
func (rs *Rooms) sweep(ctx context.Context, due store.Due, others OtherWork) error {
	ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	var work errgroup.Group
	work.SetLimit(atOnce)
	if len(due.Games) > 0 {
		work.Go(func() error { return others.Count(ctx, due.Games) })
	}
	for _, id := range due.Classes {
		work.Go(func() error { return others.TickClass(ctx, id) })
	}
	for _, code := range due.Rooms {
		work.Go(func() error { return rs.fire(ctx, code) })
	}
	return work.Wait()
}

// fire does what is due in a room, and sets its next deadline.
func (rs *Rooms) fire(ctx context.Context, code string) error {
	r := rs.acquire(code)
	defer r.release()
	err := r.correctPresence(ctx) // a clock pauses if nobody is there, so that must be known first
	var tick room.Tick
	if now := r.current(); err == nil && now != nil && now.Due() != 0 {
		if rs.store.Now()-now.Due() > lateAfter.Milliseconds() {
			rs.monitor.LateDeadlines.Inc()
		}
		tick.Outage, err = rs.outage(ctx, now)
	}
	for done := false; err == nil && !done; {
		var rec *record.Record
		rec, err = r.await(ctx, &change{Change: Change{Command: tick}})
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

// outage reports whether the server may have kept a room's players from the turn that is running out. Either the
// deadline passed while no node could act on it, or a seat is online on a node that has gone silent, and which the
// heartbeat is too slow to have judged dead yet.
func (rs *Rooms) outage(ctx context.Context, r *room.Room) (bool, error) {
	now, since := rs.store.Now(), rs.health.Since()
	if r.Deadline == 0 || r.Deadline > now || r.Seats[r.Game.Turn].Bot != "" {
		return false, nil
	}
	if r.Deadline < max(since, now-lateAfter.Milliseconds()) {
		return true, nil
	}
	for _, seat := range r.Seats {
		if !seat.Online || seat.Bot != "" || seat.Node == rs.store.Node() {
			continue
		}
		beat, err := rs.store.LastBeat(ctx, seat.Node)
		if err != nil || max(beat, seat.Since) < max(since, now-silentAfter.Milliseconds()) {
			return true, err
		}
	}
	return false, nil
}

// current returns the room as this node has it, or nil.
func (r *liveRoom) current() *room.Room {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replica.current == nil {
		return nil
	}
	return r.replica.current.Room
}
