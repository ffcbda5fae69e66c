package live

import (
	"errors"
	"log/slog"
	"slices"
	"sync"

	"flipside/hub/internal/frame"
	"flipside/hub/internal/record"
	"flipside/hub/protocol"
	"flipside/room"
)

// Nothing in this file waits, and a room's methods here run under its mu.

// A post is a frame for a room's sockets.
type post struct {
	frame []byte
	// number orders a room's states. It is 0 for any other frame.
	number uint64
	// watchers is set for a frame with the number of spectators, which goes only to the sockets that asked.
	watchers bool
}

// A draft is the memory in which a state is encoded.
type draft struct {
	viewer room.Viewer
	frame  []byte
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// moved tells the room of the record that the replica has adopted.
func (r *liveRoom) moved(before *record.Record, event room.Event) {
	for i := len(r.players) - 1; i >= 0; i-- {
		r.checkSeat(r.players[i], before, event)
	}
	r.announce(event)
	r.rooms.store.Expect(r.replica.current.Room) // in case the node that made the change dies
}

// lost ends the room's sockets. It leaves the record in Redis alone.
func (r *liveRoom) lost(err error) {
	if errors.Is(err, record.ErrDamaged) {
		r.rooms.monitor.Seldom(slog.LevelError, "a room's record is damaged", "room", r.code)
	}
	for _, m := range slices.Concat(r.players, r.gallery.members) {
		m.socket.Fail(err)
	}
}

// announce encodes one frame, and gives the same bytes to every socket here: the players first.
func (r *liveRoom) announce(event room.Event) {
	r.states++
	if len(r.players) == 0 && len(r.gallery.members) == 0 {
		return
	}
	d := drafts.Get().(*draft)
	defer drafts.Put(d)
	if !r.gallery.full() {
		r.broadcast(r.state(d, event))
		return
	}
	r.gallery.queue = r.gallery.queue[:0]
	r.toGallery(r.state(d, syncEvent))
	r.toPlayers(r.state(d, event))
}

// state encodes the room as it stands. The frame is good until the draft goes back to the pool.
func (r *liveRoom) state(d *draft, event room.Event) post {
	now := r.replica.current.Room
	d.frame = frame.AppendState(d.frame[:0], &protocol.State{
		Type: protocol.TypeState, Seq: now.Seq, Now: r.rooms.store.Now(), Event: event, Room: d.viewer.View(now),
	})
	return post{frame: d.frame, number: r.states}
}

func (r *liveRoom) broadcast(p post) {
	r.toPlayers(p)
	r.toGallery(p)
}

func (r *liveRoom) toPlayers(p post) {
	for _, m := range r.players {
		m.deliver(p)
	}
}

// deliver sends one of the room's frames, unless the socket has a later state or can't keep up.
func (m *Member) deliver(p post) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case p.number == 0:
		if (!p.watchers || m.wantsWatchers) && !m.socket.Congested() {
			m.socket.Send(p.frame)
		}
	case p.number <= m.sent || m.behind:
	case m.socket.Congested():
		m.behind = true
		m.room.rooms.monitor.SlowSockets.Inc()
	default:
		m.sent = p.number
		m.socket.Send(p.frame)
	}
}

// sync sends one member the state as it stands, whatever went before.
func (r *liveRoom) sync(m *Member) {
	d := drafts.Get().(*draft)
	defer drafts.Put(d)
	p := r.state(d, syncEvent)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sent, m.behind = p.number, false
	m.socket.Send(p.frame)
}

// CatchUp sends the newest state, if any was skipped. Call it when the socket is no longer congested.
func (m *Member) CatchUp() {
	m.mu.Lock()
	behind := m.behind
	m.mu.Unlock()
	if !behind {
		return
	}
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	if m.room.replica.current != nil {
		m.room.sync(m)
	}
}
