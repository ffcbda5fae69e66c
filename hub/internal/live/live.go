// Package live holds the rooms in play on this node: a copy of each, the one way to change it, and the sockets that
// follow it. It also does the node's share of what no socket asks for: deadlines, and noticing who has gone.
//
// No node owns a room. A change is applied to the copy, committed to Redis with a compare-and-swap, and only then told
// to anybody. The package decides nothing about play, which is room's job, and knows a socket only as something to
// deliver to.
package live

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"flipside/hub/internal/health"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/store"
	"flipside/room"
)

// atOnce bounds the rooms that a sweep or an audit works on at the same time.
const atOnce = 64

// Rooms are a node's rooms. It is safe for concurrent use.
type Rooms struct {
	// FollowClass brings a class's room into line with it, and reports whether it was out of line. Set it before use.
	FollowClass func(context.Context, *room.Room) (bool, error)

	store   *store.Store
	health  *health.Health
	monitor *monitor.Monitor
	// auditNow starts an audit ahead of its time.
	auditNow chan struct{}

	// mu guards byCode and each room's users. No other lock is taken under it.
	mu     sync.Mutex
	byCode map[string]*liveRoom
}

// A liveRoom is one room as this node has it.
//
// Locks are taken in the order subscribing, mu, and then a member's own. Only subscribing is held across a call to
// Redis, so what other nodes publish is never held up.
type liveRoom struct {
	rooms *Rooms
	code  string
	// users counts who has acquired the room.
	users int
	// subscribed is set while the node is in the room's audience, or may be.
	subscribed atomic.Bool

	// subscribing has the node's changes to the audience made one at a time, and guards subscribedAt. It is no mutex, as
	// a wait for one would hold a simulation's clock still.
	subscribing  *semaphore.Weighted
	subscribedAt time.Time

	// Only the change at the head of the queue touches these. They say when Redis last failed one, and how.
	failedAt time.Time
	failure  error

	mu      sync.Mutex
	replica replica
	// changes is the queue. The first is under way.
	changes []*change
	// resync is set when messages may have been lost, until the room has been read again.
	resync   bool
	audience store.Audience
	// members counts the room's sockets from Enter to Close. In between, most are among the players or in the gallery.
	members int
	players []*Member
	gallery gallery
	// watchers is the count that sockets were last told.
	watchers int
	// states counts the states that have gone out, which orders them.
	states uint64
}

// New returns a node's rooms, of which there are none yet. Call Run next.
func New(s *store.Store, h *health.Health, m *monitor.Monitor) *Rooms {
	return &Rooms{store: s, health: h, monitor: m, auditNow: make(chan struct{}, 1), byCode: map[string]*liveRoom{}}
}

// OtherWork is what falls due beside a room's own deadline.
type OtherWork struct {
	// Count is given the ids of games that have ended, and TickClass the id of a class.
	Count     func(context.Context, []string) error
	TickClass func(context.Context, string) error
}

// Run listens to other nodes, sweeps the deadlines and audits the rooms, until ctx ends. It calls listening once it
// hears what other nodes publish.
func (rs *Rooms) Run(ctx context.Context, listening func(), others OtherWork) {
	var running sync.WaitGroup
	var deaf atomic.Int64
	deaf.Store(int64(len(rs.store.Partitions())))
	sweep := func(ctx context.Context, due store.Due) error { return rs.sweep(ctx, due, others) }
	running.Go(func() { rs.store.Sweep(ctx, sweep, rs.monitor.Failed) })
	for _, p := range rs.store.Partitions() {
		running.Go(func() {
			rs.listen(ctx, p, sync.OnceFunc(func() {
				if deaf.Add(-1) == 0 {
					listening()
				}
			}))
		})
	}
	rs.audit(ctx)
	running.Wait()
}

// Len returns how many rooms the node has a copy of.
func (rs *Rooms) Len() int {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return len(rs.byCode)
}

// acquire returns the node's copy of a room, which stays until it is released.
func (rs *Rooms) acquire(code string) *liveRoom {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.byCode[code]
	if r == nil {
		r = &liveRoom{rooms: rs, code: strings.Clone(code), subscribing: semaphore.NewWeighted(1)}
		r.replica.follower = r
		rs.byCode[r.code] = r
	}
	r.users++
	return r
}

// acquireAll acquires every room that the node has.
func (rs *Rooms) acquireAll() []*liveRoom {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	all := slices.AppendSeq(make([]*liveRoom, 0, len(rs.byCode)), maps.Values(rs.byCode))
	for _, r := range all {
		r.users++
	}
	return all
}

// release lets a room go. One that the node is subscribed to stays until an audit has unsubscribed.
func (r *liveRoom) release() {
	r.rooms.mu.Lock()
	defer r.rooms.mu.Unlock()
	r.users--
	if r.users == 0 && !r.subscribed.Load() {
		delete(r.rooms.byCode, r.code)
	}
}

// held returns the node's copy of a room, or nil.
func (rs *Rooms) held(code string) *liveRoom {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return rs.byCode[code]
}
