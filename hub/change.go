package hub

import (
	"context"
	crand "crypto/rand"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"flipside/game/deck"
	"flipside/hub/internal/record"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/room"
)

// failFastFor is how long after Redis has failed a room's command the next fails without asking. Commands that queued
// behind a stalled one are then answered with it, and don't each wait their own time.
const failFastFor = 200 * time.Millisecond

// errQueueMoved is why an assignment wasn't made: somebody else's came first.
var errQueueMoved = store.ErrQueueMoved

// shufflers are cryptographic generators, each seeded by the system.
var shufflers = sync.Pool{New: func() any {
	var seed [32]byte
	crand.Read(seed[:])
	return rand.New(rand.NewChaCha8(seed))
}}

// change makes one command happen to the room.
func (r *replica) change(command room.Command) error {
	deadline := time.Now().Add(store.Timeout)
	r.turn.Lock()
	defer r.turn.Unlock()
	_, err := r.commit(command, nil, deadline)
	return err
}

// withTurn runs work on a room that the node need not hold, with its replica's turn.
func (h *Hub) withTurn(ctx context.Context, code string, work func(r *replica, deadline time.Time) error) error {
	r := h.acquire(code)
	defer r.release()
	r.turn.Lock()
	defer r.turn.Unlock()
	deadline, ok := ctx.Deadline()
	if !ok {
		deadline = time.Now().Add(store.Timeout)
	}
	return work(r, deadline)
}

// commit is the way of every change: apply the command to the copy, have Redis swap the result in, and only then
// tell the sockets. The caller holds r.turn. With a search, the commit is that search's assignment. It returns the
// record that the command left, or that refused it.
func (r *replica) commit(command room.Command, search *store.Search, deadline time.Time) (*record.Record, error) {
	if r.failing() {
		return nil, r.failure
	}
	for fresh := false; time.Now().Before(deadline); fresh = true {
		from := r.current()
		c, refused := r.prepare(from, command, search)
		switch {
		case c != nil:
			began := r.expect(c)
			stored, err := r.hub.store.Send(c, deadline)
			if made, err := r.settle(c, began, stored, err); made || err != nil {
				return c.Record, err
			}
		case from != nil && fresh:
			return from, refused
		default: // the copy may be behind, so only Redis can say no
			if err := r.reload(deadline); err != nil {
				return nil, err
			}
		}
	}
	return nil, refusal.ErrNoRedis
}

// prepare returns no commit if there is no copy, or the command is refused or has nothing to do.
func (r *replica) prepare(from *record.Record, command room.Command, search *store.Search) (*store.Commit, error) {
	if from == nil {
		return nil, store.ErrNotFound
	}
	rng, now := shufflers.Get().(*rand.Rand), r.hub.store.Now()
	next, event, err := room.Apply(from.Room, command, room.World{Now: now, Rand: rng, NextGame: r.dealer})
	shufflers.Put(rng)
	if next == from.Room {
		return nil, err
	}
	c := store.Prepare(from, next, event, now)
	if search != nil {
		c.Assign(store.Assignment{Search: search, Players: []string{command.(room.Hold).Player}})
	}
	return c, nil
}

// expect notes a commit that is about to be sent, and returns the time.
func (r *replica) expect(c *store.Commit) time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending = c.Record
	return time.Now()
}

// settle takes a commit's answer, and reports whether it was made. If another came first, the copy now has that.
func (r *replica) settle(c *store.Commit, began time.Time, stored *record.Record, err error) (bool, error) {
	if errors.Is(err, errQueueMoved) || store.IsFull(err) {
		return false, err
	}
	if unanswered(err) {
		return false, r.failed(err)
	}
	r.hub.monitor.CommitDelay.Observe(time.Since(began).Seconds())
	r.answered(c.From, stored, err)
	switch {
	case err != nil:
		return false, err
	case stored == c.Record || stored.Parent == c.Record.Version: // the second is a retry that had been made before
		if len(c.Record.Event.Cards) > 0 {
			r.hub.monitor.Flips.Inc()
		}
		return true, nil
	case stored.Version == c.From.Version:
		return false, errQueueMoved
	}
	r.hub.monitor.Conflicts.Inc()
	return false, nil
}

func (r *replica) reload(deadline time.Time) error {
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	before := r.current()
	found, err := r.hub.store.Load(ctx, r.code)
	if err != nil {
		return r.failed(err)
	}
	r.answered(before, found[0].Record, found[0].Err)
	return found[0].Err
}

func (r *replica) failing() bool { return r.failure != nil && time.Since(r.failedAt) < failFastFor }

// failed notes that Redis didn't answer. A commit may have been made all the same, so the next audit reads the room.
func (r *replica) failed(err error) error {
	r.failure, r.failedAt = err, time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heardAt = time.Time{}
	return err
}

// unanswered reports whether err, from the store, leaves the room's state unknown.
func unanswered(err error) bool {
	return err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, record.ErrDamaged) && !errors.Is(err, record.ErrNewer)
}

// nextGame supplies a rematch. If the deck is gone or can't be read, the room plays its last pairs again.
func (r *replica) nextGame() (id string, pairs []deck.Pair) {
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout/4)
	defer cancel()
	if rec := r.current(); rec != nil {
		if d, err := r.hub.ledger.Deck(ctx, rec.Room.Deck); err == nil {
			pairs = d.Pairs
		}
	}
	return store.NewGameID(r.code), pairs
}
