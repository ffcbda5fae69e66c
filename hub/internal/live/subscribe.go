package live

import (
	"cmp"
	"context"
	"time"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
)

const listenAgainAfter = 200 * time.Millisecond

// A subscription is a change of a room's audience that Redis has yet to answer, and how the room stood when it was sent.
type subscription struct {
	store.Subscription
	room   *liveRoom
	asked  *record.Record
	began  time.Time
	resync bool
}

// subscribe puts the node in the room's audience and reads the room, for a member who is entering. Those who arrive
// while that is under way share the next call, so a crowd costs Redis little.
func (r *liveRoom) subscribe(ctx context.Context) error {
	arrived := time.Now()
	if err := r.subscribing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.subscribing.Release(1)
	r.mu.Lock()
	if r.subscribedAt.After(arrived) && r.replica.current != nil {
		r.mu.Unlock()
		return nil
	}
	s := r.beginSubscription(max(r.audience.Watchers(r.rooms.store.Node()), 0)) // the next audit counts the spectators
	r.mu.Unlock()
	r.rooms.store.Subscribe(ctx, &s.Subscription)
	s.end()
	return cmp.Or(s.Failed, s.Found.Err)
}

// beginSubscription runs under subscribing and mu.
func (r *liveRoom) beginSubscription(watchers int) *subscription {
	s := &subscription{room: r, asked: r.replica.current, began: time.Now(), resync: r.resync}
	s.Code, s.Watchers, s.Dead = r.code, watchers, r.deadNodes()
	r.subscribed.Store(true)
	r.resync = false
	return s
}

// deadNodes returns those that are still in the audience. It runs under mu.
func (r *liveRoom) deadNodes() (dead []string) {
	for node := range r.audience.All() {
		if r.rooms.health.Gone(node) {
			dead = append(dead, node)
		}
	}
	return dead
}

// end takes Redis's answer. It runs under subscribing.
func (s *subscription) end() {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.Failed != nil {
		r.resync = r.resync || s.resync
		r.subscribedAt = time.Time{}
		r.replica.doubt()
		return
	}
	r.replica.answered(s.asked, s.Found.Record, s.Found.Err)
	r.audience, r.subscribedAt = s.Found.Audience, s.began
	switch {
	case r.audience.Watchers(r.rooms.store.Node()) == store.Absent:
		r.subscribed.Store(false)
		r.subscribedAt = time.Time{}
	case s.resync && r.replica.current != nil:
		r.announce(syncEvent)
	}
}

// listen passes on what other nodes publish in one partition, and listens again whenever the connection breaks.
func (rs *Rooms) listen(ctx context.Context, p *redis.Partition, listening func()) {
	tell := func(code string, hear func(*liveRoom)) {
		if r := rs.held(code); r != nil && r.subscribed.Load() {
			r.mu.Lock()
			defer r.mu.Unlock()
			hear(r)
		}
	}
	listener := store.Listener{
		Subscribed: func() {
			listening()
			rs.resync(p)
		},
		Committed: func(code string, rec store.Published) { tell(code, func(r *liveRoom) { r.replica.published(rec) }) },
		Audience:  func(code string, a store.Audience) { tell(code, func(r *liveRoom) { r.audience = a }) },
		Relayed:   func(code string, frame []byte) { tell(code, func(r *liveRoom) { r.broadcast(post{frame: frame}) }) },
	}
	for {
		err := rs.store.Listen(ctx, p, listener)
		select {
		case <-ctx.Done():
			return
		case <-time.After(listenAgainAfter):
			rs.monitor.Failed(err)
		}
	}
}

// resync has every room of a partition read again, because what was published while nobody listened is lost.
func (rs *Rooms) resync(p *redis.Partition) {
	for _, r := range rs.acquireAll() {
		if rs.store.Partition(schema.ShardOf(r.code)) == p {
			r.mu.Lock()
			r.resync = r.subscribed.Load()
			r.mu.Unlock()
		}
		r.release()
	}
	select {
	case rs.auditNow <- struct{}{}:
	default:
	}
}
