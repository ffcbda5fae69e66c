package live

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/room"
)

// This is the one way in which a room changes: submit, try, settle, finish. No step waits. Each is run by whoever
// brings the news, so a socket goes back to reading as soon as its flip is on its way, and isn't woken for the answer.

const (
	// maxChanges is the most that may queue for one room. More are refused with redis.ErrOverloaded.
	maxChanges = 1024
	// failFastFor is how long after Redis has failed a room's change the next fails without asking. Commands that
	// waited behind a stalled one are then answered with it, and don't each wait their own time.
	failFastFor = 200 * time.Millisecond
)

// A Change is a command, and what it may need beside the room.
type Change struct {
	Command room.Command
	// Deal is the game that it starts, if it comes to that.
	Deal *Deal
	// Assignment is the queue's assignment that it carries out, if any.
	Assignment *store.Assignment
}

// A change is a Change that waits in its room's queue, with what the tries so far have learnt.
type change struct {
	Change
	// choose, if not nil, picks the Command afresh for each try, under the room's mu. It may pick none.
	choose   func() room.Command
	deadline time.Time
	// checked is set once Redis has said how the room stands, so that a refusal isn't due to a copy that was behind.
	checked bool
	// done is given the record that the change left, or that refused it. The next change waits for it to return.
	done func(*record.Record, error)
}

// Do makes a change for the member's seat, and calls done once with the outcome. Neither may wait: done may run before
// Do returns, or with other rooms' answers behind it.
func (m *Member) Do(c Change, done func(*record.Record, error)) {
	if _, seated := m.Room(); !seated {
		done(nil, room.ErrNotSeated)
		return
	}
	switch c.Command.(type) {
	case room.Leave, room.LeaveTogether:
		m.leaving.Store(true)
	}
	m.room.submit(&change{Change: c, deadline: time.Now().Add(redis.Timeout), done: done})
}

// Do makes a change to any room, and waits for the outcome.
func (rs *Rooms) Do(ctx context.Context, code string, c Change) error {
	r := rs.acquire(code)
	defer r.release()
	_, err := r.await(ctx, &change{Change: c})
	return err
}

// await submits a change, and waits until it is done.
func (r *liveRoom) await(ctx context.Context, c *change) (rec *record.Record, err error) {
	done := make(chan struct{})
	c.deadline = redis.Deadline(ctx)
	c.done = func(left *record.Record, failure error) {
		rec, err = left, failure
		close(done)
	}
	r.submit(c)
	<-done
	return rec, err
}

// submit puts a change in the queue. One at a time is with Redis, as a second could only lose to it.
func (r *liveRoom) submit(c *change) {
	r.mu.Lock()
	ahead := len(r.changes)
	if ahead < maxChanges {
		r.changes = append(r.changes, c)
	}
	r.mu.Unlock()
	switch {
	case ahead >= maxChanges:
		c.done(nil, redis.ErrOverloaded)
	case ahead == 0:
		r.try(c)
	}
}

// try applies the command to the copy, and sends Redis the result.
func (r *liveRoom) try(c *change) {
	began := time.Now()
	if err := r.hopeless(c, began); err != nil {
		r.finish(c, nil, err)
		return
	}
	r.mu.Lock()
	from := r.replica.current
	if c.choose != nil {
		c.Command = c.choose()
	}
	commit, refused := c.prepare(from, r.rooms.store.Now())
	if commit != nil {
		r.replica.pending = commit.Record
	}
	r.mu.Unlock()

	switch {
	case commit != nil:
		r.rooms.store.Post(commit, c.deadline, func(stored *record.Record, err error) { r.settle(c, commit, began, stored, err) })
	case from != nil && (c.checked || c.Command == nil):
		r.finish(c, from, refused)
	default: // the copy may be behind, so only Redis can say no
		go r.reload(c, from)
	}
}

// hopeless returns why a change is not worth trying, or nil.
func (r *liveRoom) hopeless(c *change, now time.Time) error {
	switch {
	case r.failure != nil && now.Sub(r.failedAt) < failFastFor:
		return r.failure
	case now.Before(c.deadline):
		return nil
	case c.checked:
		return context.DeadlineExceeded
	}
	return redis.ErrOverloaded
}

// prepare returns no commit if there is no copy, or the command is refused or has nothing to do.
func (c *change) prepare(from *record.Record, now int64) (*store.Commit, error) {
	if from == nil || c.Command == nil {
		return nil, nil
	}
	rng := shufflers.Get().(*rand.Rand)
	defer shufflers.Put(rng)
	next, event, err := room.Apply(from.Room, c.Command, c.Deal.world(now, rng))
	if next == from.Room {
		return nil, err
	}
	commit := store.Prepare(from, next, event, now)
	if c.Assignment != nil {
		commit.Assign(*c.Assignment)
	}
	return commit, nil
}

// settle takes a commit's answer. The replica passes whatever is stored on to the sockets. If that is another's
// change, which came first, this one is tried again after it.
func (r *liveRoom) settle(c *change, commit *store.Commit, began time.Time, stored *record.Record, err error) {
	if errors.Is(err, store.ErrQueueMoved) || redis.IsFull(err) {
		r.finish(c, nil, err)
		return
	}
	if !r.hear(c, commit.From, stored, err) {
		return
	}
	monitor := r.rooms.monitor
	monitor.CommitDelay.Observe(time.Since(began).Seconds())
	if stored != commit.Record && stored.Parent != commit.Record.Version { // the second is a retry that had been made before
		monitor.Conflicts.Inc()
		r.try(c)
		return
	}
	if len(commit.Record.Event.Cards) > 0 {
		monitor.Flips.Inc()
	}
	r.finish(c, commit.Record, nil)
}

// reload reads the room, and tries the change again.
func (r *liveRoom) reload(c *change, asked *record.Record) {
	ctx, cancel := context.WithDeadline(context.Background(), c.deadline)
	defer cancel()
	found := r.rooms.store.LoadOne(ctx, r.code)
	if r.hear(c, asked, found.Record, found.Err) {
		r.try(c)
	}
}

// hear gives the replica Redis's answer, and reports whether that was a record. Otherwise it fails the change.
func (r *liveRoom) hear(c *change, asked, stored *record.Record, err error) bool {
	r.mu.Lock()
	if store.Unanswered(err) { // a commit may have been made all the same
		r.failure, r.failedAt = err, time.Now()
		r.replica.doubt()
	} else {
		r.replica.answered(asked, stored, err)
	}
	r.mu.Unlock()
	c.checked = true
	if err != nil {
		r.finish(c, nil, err)
	}
	return err == nil
}

// finish ends the change at the head of the queue, and starts the next.
func (r *liveRoom) finish(c *change, rec *record.Record, err error) {
	c.done(rec, err)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changes = slices.Delete(r.changes, 0, 1)
	if len(r.changes) > 0 {
		go r.try(r.changes[0])
	}
}
