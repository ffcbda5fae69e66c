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
	// silentAfter is how long another node may go without a heartbeat before its players' clocks are in doubt.
	silentAfter = 3 * time.Second
)

// sweep fires a partition's deadlines, and has its finished games counted. Every node does, for every room: what is
// due goes through the same compare-and-swap as a flip, so it happens once.
func (rs *Rooms) sweep(ctx context.Context, p *store.Partition, chores Chores) {
	s := sweeper{Rooms: rs, partition: p, Chores: chores, since: rs.store.Now(), last: rs.store.Now()}
	repeat.Every(ctx, sweepEvery, nil, func() {
		for more := true; more; {
			var err error
			more, err = s.sweep(ctx)
			if err != nil {
				rs.monitor.Failed(err)
			}
		}
	})
}

type sweeper struct {
	*Rooms
	Chores
	partition *store.Partition
	// last is when Redis last answered a sweep, and since when it has with no break.
	last, since int64
}

func (s *sweeper) sweep(ctx context.Context) (more bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	due, err := s.partition.Claim(ctx, sweepBatch)
	if err != nil {
		return false, err
	}
	now := s.store.Now()
	if now-s.last > lateAfter.Milliseconds() {
		s.since = now
	}
	s.last = now
	var work errgroup.Group
	work.SetLimit(atOnce)
	if len(due.Games) > 0 {
		work.Go(func() error { return s.Count(ctx, due.Games) })
	}
	for _, id := range due.Classes {
		work.Go(func() error { return s.Steer(ctx, id) })
	}
	for _, code := range due.Rooms {
		work.Go(func() error { return s.fire(ctx, code, s.since) })
	}
	err = work.Wait()
	return err == nil && len(due.Rooms)+len(due.Games)+len(due.Classes) == sweepBatch, err
}

// fire does what is due in a room, and sets its next deadline. The node has been sweeping since some time.
func (rs *Rooms) fire(ctx context.Context, code string, since int64) error {
	r := rs.acquire(code)
	defer r.release()
	err := r.correctPresence(ctx) // a clock pauses if nobody is there, so that must be known first
	var tick room.Tick
	if now := r.current(); err == nil && now != nil && now.Due() != 0 {
		if rs.store.Now()-now.Due() > lateAfter.Milliseconds() {
			rs.monitor.LateDeadlines.Inc()
		}
		tick.Outage, err = rs.outage(ctx, now, since)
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
// deadline passed while no node was sweeping, or a seat is online on a node that has not been heard from since, and
// which the heartbeat is too slow to have judged dead yet.
func (rs *Rooms) outage(ctx context.Context, r *room.Room, since int64) (bool, error) {
	now := rs.store.Now()
	if r.Deadline == 0 || r.Deadline > now || r.Seats[r.Game.Turn].Bot != "" {
		return false, nil
	}
	if r.Deadline < since {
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
