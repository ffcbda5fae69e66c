package hub

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/repeat"
)

const (
	auditEvery = time.Second
	// A room that has been quiet for quietFor is read again. That mends whatever was lost without a sign: a message,
	// a commit that landed after its caller gave up, a room that expired or was removed.
	quietFor = 5 * time.Second
	// visitBatch keeps one call of the script short, and chores bounds the rooms that are worked on at once.
	visitBatch, chores = 128, 64
)

// attend puts the node in the room's audience and reads the room, for a socket that is joining. Those that arrive
// while a visit is under way share the next, so a crowd costs Redis little.
func (r *replica) attend(ctx context.Context) error {
	arrived := time.Now()
	r.visiting.Lock()
	defer r.visiting.Unlock()
	if r.visitedAt.After(arrived) && r.current() != nil {
		return nil
	}
	r.mu.Lock()
	v := r.plan(max(r.audience.Watchers(r.hub.id), 0)) // the next audit counts the spectators
	r.mu.Unlock()
	r.hub.store.Subscribe(ctx, &v.Subscription)
	r.visited(v)
	return cmp.Or(v.Failed, v.Found.Err)
}

// A visit is a store.Subscription, and how its replica stood when it began.
type visit struct {
	store.Subscription
	replica *replica
	before  *record.Record
	began   time.Time
	resync  bool
}

// plan runs under r.visiting and r.mu.
func (r *replica) plan(watchers int) *visit {
	v := &visit{Subscription: store.Subscription{Code: r.code, Watchers: watchers}, replica: r, before: r.record, began: time.Now(), resync: r.resync}
	for node := range r.audience.All() {
		if r.hub.health.Gone(node) {
			v.Dead = append(v.Dead, node)
		}
	}
	r.attending, r.resync = true, false
	return v
}

// visited takes a visit's answer, under r.visiting.
func (r *replica) visited(v *visit) {
	if v.Failed == nil {
		r.answered(v.before, v.Found.Record, v.Found.Err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.Failed != nil {
		r.resync = r.resync || v.resync
		return
	}
	r.audience, r.attending, r.visitedAt = v.Found.Audience, v.Found.Audience.Watchers(r.hub.id) != store.Absent, v.began
	if !r.attending {
		r.visitedAt = time.Time{}
	} else if v.resync && r.record != nil {
		r.announce(syncEvent)
	}
}

// audit goes over the node's replicas each second, and puts right what it finds.
func (h *Hub) audit(ctx context.Context) {
	repeat.Every(ctx, auditEvery, h.nudge, func() {
		var unsound []*replica
		for batch := range slices.Chunk(h.allReplicas(), 8*visitBatch) {
			unsound = append(unsound, h.auditBatch(ctx, batch)...)
		}
		var group errgroup.Group
		group.SetLimit(chores)
		for _, r := range unsound {
			group.Go(func() error { return h.withTurn(ctx, r.code, (*replica).mend) })
		}
		_ = group.Wait() // what failed is found again in a second
	})
}

// auditBatch visits the replicas that need it, and returns those whose seats' presence is wrong.
func (h *Hub) auditBatch(ctx context.Context, replicas []*replica) (unsound []*replica) {
	var visits []*visit
	for _, r := range replicas {
		if !r.visiting.TryLock() {
			continue // a socket is visiting
		}
		v, sound := r.inspect()
		if !sound {
			unsound = append(unsound, r)
		}
		if v == nil {
			r.visiting.Unlock()
		} else {
			visits = append(visits, v)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for batch := range slices.Chunk(visits, visitBatch) {
		calls := make([]*store.Subscription, len(batch))
		for i, v := range batch {
			calls[i] = &v.Subscription
		}
		h.store.Subscribe(ctx, calls...)
		for _, v := range batch {
			v.replica.visited(v)
			v.replica.visiting.Unlock()
			v.replica.release()
		}
	}
	return unsound
}

// inspect runs under r.visiting. It returns the visit that the replica needs, if any, having acquired it for that.
func (r *replica) inspect() (v *visit, sound bool) {
	h := r.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.attending {
		return nil, true
	}
	sound = r.correction() == nil
	watchers, total, haunted := len(r.gallery.sockets), len(r.gallery.sockets), false
	for node, count := range r.audience.All() {
		if h.health.Gone(node) {
			haunted = true
		} else if node != h.id {
			total += count
		}
	}
	if total != r.watchers {
		r.watchers = total
		r.broadcast(post{frame: encode(protocol.Watchers{Type: protocol.TypeWatchers, Count: total}), watchers: true})
	}
	if r.users == 0 && sound {
		watchers = store.Absent
	} else if !haunted && !r.resync && watchers == r.audience.Watchers(h.id) && time.Since(r.heardAt) < quietFor {
		return nil, sound
	}
	r.users++
	return r.plan(watchers), sound
}
