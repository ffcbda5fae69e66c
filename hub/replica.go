package hub

import (
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"flipside/game/deck"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
)

// A replica is this node's copy of one room, with the sockets that follow it here. The copy is never ahead of Redis
// and may be behind, which costs a failed compare-and-swap and nothing else.
//
// Locks are taken in the order turn, visiting, mu, and then a socket's own. Only mu is never held across a call to
// Redis, so what other nodes publish is never held up.
type replica struct {
	hub  *Hub
	code string
	// users counts who has acquired the replica. hub.mu guards it.
	users int
	// dealer is nextGame, bound once so that a command allocates no closure.
	dealer func() (string, []deck.Pair)

	// turn has this node's commands on the room run one at a time, and guards failure and failedAt.
	turn     sync.Mutex
	failure  error
	failedAt time.Time

	// visiting has the node's changes to the room's audience run one at a time, and guards visitedAt.
	visiting  sync.Mutex
	visitedAt time.Time

	mu sync.Mutex
	// record is nil until the room has been read. pending is a commit of ours that Redis has not answered.
	record, pending *record.Record
	// early is the last record published, if it has overtaken the answer from Redis that will bring its setup.
	early store.Published
	// heardAt is when record was last known to be the stored one.
	heardAt time.Time
	// resync is set when messages may have been lost, until the room has been read again.
	resync bool
	// attending is set while the node is in the room's audience, or may be.
	attending bool
	audience  store.Audience
	// watchers is the count that sockets were last told.
	watchers int
	// posts counts the states that have gone out, which orders them.
	posts   uint64
	players []*socket
	gallery gallery
}

// acquire returns the node's replica of a room, which stays until it is released.
func (h *Hub) acquire(code string) *replica {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.replicas[code]
	if r == nil {
		r = &replica{hub: h, code: code}
		r.dealer = r.nextGame
		h.replicas[code] = r
	}
	r.users++
	return r
}

// release lets a replica go. One that is in its room's audience stays until an audit has taken it out.
func (r *replica) release() {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if r.users--; r.users > 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.attending {
		delete(r.hub.replicas, r.code)
	}
}

// held returns the node's replica of a room, or nil.
func (h *Hub) held(code string) *replica {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.replicas[code]
}

func (h *Hub) allReplicas() []*replica {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.AppendSeq(make([]*replica, 0, len(h.replicas)), maps.Values(h.replicas))
}

func (r *replica) current() *record.Record {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.record
}

// answered takes what Redis said of the room: a record, or why there is none. before is the copy as it was when Redis
// was asked. If the copy hasn't moved since, the answer is the truth even where it goes back, as after a failover.
func (r *replica) answered(before, stored *record.Record, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case err == nil:
		r.offer(stored, r.record == before)
		if early := r.early; early != "" {
			r.early = ""
			if rec, err := early.Decode(stored); err == nil {
				r.offer(rec, false)
			}
		}
	case r.record == before || !errors.Is(err, store.ErrNotFound):
		r.lose(err)
	}
}

// published takes a record that another node has committed.
func (r *replica) published(p store.Published) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.early = ""
	switch rec, err := p.Decode(r.record, r.pending); {
	case errors.Is(err, record.ErrNoSetup):
		r.early = store.Published(strings.Clone(string(p)))
	case err != nil:
		r.lose(err)
	case r.attending:
		r.offer(rec, false)
	}
}

// offer adopts a record that Redis has held, unless the copy is already past it.
func (r *replica) offer(rec *record.Record, latest bool) {
	if p := r.pending; p != nil && r.record != nil && rec.Parent == p.Version && p.Parent == r.record.Version {
		r.adopt(p) // its answer is still on the way, but rec proves that it was committed
	}
	switch {
	case r.record != nil && rec.Version == r.record.Version:
	case r.record == nil || latest || rec.Room.Seq > r.record.Room.Seq:
		r.adopt(rec)
	default:
		return
	}
	r.heardAt = time.Now()
}

// lose ends the sockets of a room that is gone, damaged or in a newer format. It leaves the record in Redis alone.
func (r *replica) lose(err error) {
	if errors.Is(err, record.ErrDamaged) {
		r.hub.monitor.Seldom(slog.LevelError, "a room's record is damaged", "room", r.code)
	}
	r.record = nil
	for _, s := range slices.Concat(r.players, r.gallery.sockets) {
		s.fail(err)
	}
}
