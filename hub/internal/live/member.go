package live

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"flipside/game"
	"flipside/hub/internal/frame"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// ErrRejoin ends a socket whose client should connect again at once, and will then learn how things stand.
var ErrRejoin = errors.New("join again")

// A Socket is where a member's frames go. Its methods must not wait, or call back into this package.
type Socket interface {
	// Send sends a frame, which is good only during the call.
	Send(frame []byte)
	// Congested reports whether the peer is so far behind that whatever can be skipped should be.
	Congested() bool
	// Fail ends the socket.
	Fail(error)
}

// A Member is a socket's place in a room. Enter makes one, Join or Watch welcomes it, and Close ends it.
type Member struct {
	room          *liveRoom
	socket        Socket
	wantsWatchers bool

	// These are set before the welcome. seat is game.None for a spectator.
	actor       room.Actor
	seat, joins int
	waits       bool
	// place is the member's index in the gallery, plus one. The room's mu guards it.
	place   int
	leaving atomic.Bool

	mu sync.Mutex
	// sent is the number of the last state that went out. behind is set while newer ones are being skipped.
	sent   uint64
	behind bool
}

// Enter finds a room by a code as somebody typed it. With wantsWatchers, the socket will be told the number of spectators.
func (rs *Rooms) Enter(ctx context.Context, typed string, socket Socket, wantsWatchers bool) (*Member, error) {
	code, ok := schema.ParseCode(typed)
	if !ok {
		return nil, store.ErrNotFound
	}
	m := &Member{room: rs.acquire(code), socket: socket, wantsWatchers: wantsWatchers, seat: game.None}
	m.room.mu.Lock()
	m.room.members++
	m.room.mu.Unlock()
	if err := m.room.subscribe(ctx); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Watch welcomes the member as a spectator.
func (m *Member) Watch() error { return m.room.welcome(m) }

// Join takes a seat, or resumes one, and welcomes the member to it. One who is to wait is welcomed as a spectator.
// The assignment may be nil.
func (m *Member) Join(ctx context.Context, join room.Join, assignment *store.Assignment) error {
	r, outcome := m.room, make(chan error, 1)
	m.actor, join.Node = join.Actor, r.rooms.store.Node()
	// The welcome comes before the next change, which could otherwise find the seat online with no socket here.
	r.submit(&change{Change: Change{Command: join, Assignment: assignment}, deadline: redis.Deadline(ctx), done: func(rec *record.Record, err error) {
		if err != nil {
			outcome <- err
			return
		}
		m.seat = rec.Room.SeatOf(join.Player)
		m.waits = m.seat == game.None
		if !m.waits {
			m.joins = rec.Room.Seats[m.seat].Joins
		}
		outcome <- r.welcome(m)
	}})
	return <-outcome
}

// Room returns the room as this node has it, and whether the member has a seat there. If it has, the room is not nil.
func (m *Member) Room() (_ *room.Room, seated bool) {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replica.current == nil {
		return nil, false
	}
	return r.replica.current.Room, slices.Contains(r.players, m)
}

// React passes an emoji round the room, with no commit.
func (m *Member) React(ctx context.Context, emoji string) error {
	r, reaction := m.room, frame.Encode(protocol.Reaction{Type: protocol.TypeReaction, Seat: m.seat, Emoji: emoji})
	r.mu.Lock()
	seated, audience := slices.Contains(r.players, m), r.audience
	if seated {
		r.broadcast(post{frame: reaction})
	}
	r.mu.Unlock()
	if !seated {
		return room.ErrNotSeated
	}
	return r.rooms.store.Relay(ctx, r.code, audience, reaction)
}

// Close takes the member out of the room, and marks its seat offline.
func (m *Member) Close() {
	r := m.room
	defer r.release()
	r.mu.Lock()
	r.gallery.remove(m)
	seated := r.unseat(m)
	r.members--
	r.mu.Unlock()
	// A stopping node leaves its seats online: their players are back on another before anybody could notice.
	if (seated || m.waits) && !r.rooms.health.Stopping() {
		offline := Change{Command: room.Presence{Actor: m.actor}}
		_, _ = r.await(context.Background(), &change{Change: offline}) // if Redis is away, an audit does it later
	}
}

// welcome greets a member, and from then on it is sent every state.
func (r *liveRoom) welcome(m *Member) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.replica.current == nil { // it has just gone
		return store.ErrNotFound
	}
	m.socket.Send(frame.Encode(protocol.Welcome{Type: protocol.TypeWelcome, Seat: room.SeatNumber(m.seat)}))
	r.sync(m)
	if m.wantsWatchers {
		m.socket.Send(watchersFrame(r.watchers))
	}
	if m.seat == game.None {
		r.gallery.add(m)
		return nil
	}
	r.players = append(r.players, m)
	r.checkSeat(m, nil, syncEvent) // another join may have come since its own
	return nil
}

func watchersFrame(count int) []byte {
	return frame.Encode(protocol.Watchers{Type: protocol.TypeWatchers, Count: count})
}

// checkSeat deals with a player if the record no longer gives their socket a seat. It runs under mu.
func (r *liveRoom) checkSeat(m *Member, before *record.Record, event room.Event) {
	now := r.replica.current.Room
	seat := now.SeatOf(m.actor.Player)
	if seat == m.seat && now.Seats[seat].Conn == m.actor.Conn {
		return
	}
	r.unseat(m)
	switch {
	case seat != game.None && now.Seats[seat].Conn != 0 && now.Seats[seat].Joins >= m.joins:
		m.socket.Fail(room.ErrReplaced)
	case m.leaving.Load() || event.Kind != room.KindSync && before.Room.Seats[m.seat].Online: // they left, or the others went on
		r.gallery.add(m)
	default: // the seat lapsed, or a failover lost the join
		m.socket.Fail(ErrRejoin)
	}
}

// unseat reports whether the member was among the players. It runs under mu.
func (r *liveRoom) unseat(m *Member) bool {
	i := slices.Index(r.players, m)
	if i >= 0 {
		r.players = slices.Delete(r.players, i, i+1)
	}
	return i >= 0
}
