package live

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/internal/repeat"
	"flipside/room"
)

const (
	auditEvery = time.Second
	// auditBatch is how many rooms are audited together. A member who enters one of them waits for all.
	auditBatch = 1024
	// followEvery is how many audits pass before a class's room is compared with its class. The class tells only the
	// rooms in use of a change, and not one that has only spectators.
	followEvery = 3
)

// audit goes over the node's rooms each second. It counts their spectators, reads those that have been quiet,
// unsubscribes from those that nobody is in, corrects who is online, and has those of classes follow them.
func (rs *Rooms) audit(ctx context.Context) {
	round := 0
	repeat.Every(ctx, auditEvery, rs.auditNow, func() {
		round++
		all := rs.acquireAll()
		var wrong []*liveRoom
		for batch := range slices.Chunk(all, auditBatch) {
			wrong = append(wrong, rs.auditRooms(ctx, batch)...)
		}
		var corrections errgroup.Group
		corrections.SetLimit(atOnce)
		if round%followEvery == 0 {
			for _, r := range all {
				if now := r.current(); now != nil && now.Class != "" {
					corrections.Go(func() error { return rs.followClass(ctx, now) })
				}
			}
		}
		for _, r := range wrong {
			corrections.Go(func() error { return r.correctPresence(ctx) })
		}
		_ = corrections.Wait() // what failed is found again by a later audit
		for _, r := range all {
			r.release()
		}
	})
}

func (rs *Rooms) followClass(ctx context.Context, r *room.Room) error {
	ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	_, err := rs.FollowClass(ctx, r)
	return err
}

// auditRooms renews the subscriptions that need it, and returns the rooms whose seats' presence is wrong.
func (rs *Rooms) auditRooms(ctx context.Context, rooms []*liveRoom) (wrong []*liveRoom) {
	var renewals []*subscription
	var calls []*store.Subscription
	for _, r := range rooms {
		if !r.subscribed.Load() || !r.subscribing.TryAcquire(1) { // a member who is entering reads the room anyway
			continue
		}
		s, presenceIsRight := r.inspect()
		if !presenceIsRight {
			wrong = append(wrong, r)
		}
		if s == nil {
			r.subscribing.Release(1)
			continue
		}
		renewals, calls = append(renewals, s), append(calls, &s.Subscription)
	}
	rs.store.Subscribe(ctx, calls...)
	var err error
	for _, s := range renewals {
		s.end()
		s.room.subscribing.Release(1)
		err = cmp.Or(err, s.Failed)
	}
	if err != nil {
		rs.monitor.Failed(err)
	}
	return wrong
}

// inspect begins the subscription that the room needs, if any. It runs under subscribing.
func (r *liveRoom) inspect() (s *subscription, presenceIsRight bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	node, here := r.rooms.store.Node(), len(r.gallery.members)
	if total := here + r.rooms.watchers(r.audience, node); total != r.watchers {
		r.watchers = total
		r.broadcast(post{frame: watchersFrame(total), watchers: true})
	}
	presenceIsRight = r.correction() == nil
	switch quiet := r.replica.audited(); {
	case r.members == 0 && presenceIsRight:
		s = r.beginSubscription(store.Absent)
	case quiet || r.resync || here != r.audience.Watchers(node) || len(r.deadNodes()) > 0:
		s = r.beginSubscription(here)
	}
	return s, presenceIsRight
}

// Watchers counts the spectators in an audience, leaving out those of dead nodes.
func (rs *Rooms) Watchers(a store.Audience) int { return rs.watchers(a, "") }

func (rs *Rooms) watchers(a store.Audience, except string) (total int) {
	for node, count := range a.All() {
		if node != except && !rs.health.Gone(node) {
			total += count
		}
	}
	return total
}
