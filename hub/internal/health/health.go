// Package health sends a node's heartbeat, and keeps what that tells it: whether Redis answers, whether it has space for
// anything new, and which other nodes are dead. Asking it costs no call to Redis.
package health

import (
	"context"
	"sync/atomic"
	"time"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/repeat"
)

const (
	beatEvery = time.Second
	// A node judges others dead only after so many heartbeats of its own in a row. After an outage of Redis every
	// lease has run out, and the living need a moment to renew theirs.
	beatsToJudge = 3
	// Above fullAt of maxmemory, nothing new is stored. What is left goes to the games in play.
	fullAt = 0.8
)

var errFull = &protocol.Error{Code: protocol.StoreFull, Message: "the server's memory is nearly full, so it takes nothing new for now", RetryAfter: 60}

// Health is safe for concurrent use.
type Health struct {
	store   *store.Store
	monitor *monitor.Monitor

	// since is when the heartbeats last began to get through with no break.
	since                                atomic.Int64
	roster                               atomic.Pointer[store.Roster]
	unreachable, full, unsaved, stopping atomic.Bool
}

// New takes a first look at a store that has been registered.
func New(ctx context.Context, s *store.Store, m *monitor.Monitor) *Health {
	h := &Health{store: s, monitor: m}
	h.roster.Store(&store.Roster{})
	h.since.Store(s.Now())
	h.checkMemory(ctx)
	h.checkDisk()
	return h
}

// Run keeps the node's lease until ctx ends. It calls changed when Redis stops answering, and when it does again.
func (h *Health) Run(ctx context.Context, changed func(well bool)) {
	beats, last := 0, time.Now()
	repeat.Every(ctx, beatEvery, nil, func() {
		ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
		defer cancel()
		roster, err := h.store.Beat(ctx)
		beats++
		if err != nil || time.Since(last) > beatsToJudge*beatEvery {
			beats = 0
			h.since.Store(h.store.Now())
		}
		last = time.Now()
		if beats < beatsToJudge {
			roster = store.Roster{}
		}
		h.roster.Store(&roster)
		wasUnreachable := h.unreachable.Swap(err != nil)
		if wasUnreachable != (err != nil) && !h.Stopping() {
			changed(err == nil)
		}
		if err != nil {
			h.monitor.Failed(err)
			return
		}
		if wasUnreachable {
			h.monitor.Log.Info("Redis answers again")
		}
		h.checkMemory(ctx)
		h.checkDisk()
	})
}

func (h *Health) checkDisk() {
	err := h.store.NoRoom()
	wasUnsaved := h.unsaved.Swap(err != nil)
	if err != nil {
		h.monitor.Unsaved(err)
	} else if wasUnsaved {
		h.monitor.Log.Info("the data file can be written again, and has caught up")
	}
}

func (h *Health) checkMemory(ctx context.Context) {
	fullness, err := h.store.Fullness(ctx)
	if err != nil {
		return // some hosts forbid INFO, and the heartbeat reports an outage
	}
	full := fullness > fullAt
	if wasFull := h.full.Swap(full); full && !wasFull {
		h.monitor.Log.Warn("the store is over 80% of its memory (for Redis, maxmemory), so new players, games and decks are refused")
	}
}

// Stop says that the node has begun to stop.
func (h *Health) Stop() {
	h.stopping.Store(true)
	h.monitor.Stopping()
}

// Stopping reports whether Stop has been called.
func (h *Health) Stopping() bool { return h.stopping.Load() }

// Ready returns why the node should be sent no players, or nil.
func (h *Health) Ready() *protocol.Error {
	switch {
	case h.Stopping():
		return refusal.ErrStopping
	case h.unreachable.Load():
		return refusal.ErrNoRedis
	}
	return nil
}

// Since returns when the node started, or last found that it had been out of touch with Redis.
func (h *Health) Since() int64 { return h.since.Load() }

// Gone reports whether another node is dead, as far as this one can judge.
func (h *Health) Gone(node string) bool { return node != h.store.Node() && h.roster.Load().Gone(node) }

// Space returns a refusal if the store's memory, or its disk, is too full for anything new.
func (h *Health) Space() error {
	if h.full.Load() {
		return errFull
	}
	return h.store.NoRoom()
}

// Admit lets an address store something new of about so many bytes, unless it has had its share or there is no space.
func (h *Health) Admit(from *limit.Address, kind limit.Kind, bytes int) error {
	if err := h.Space(); err != nil {
		return err
	}
	return from.Store(kind, bytes)
}
