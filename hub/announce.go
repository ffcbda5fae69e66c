package hub

import (
	"bytes"
	"slices"
	"sync"

	"flipside/game"
	"flipside/hub/internal/frame"
	"flipside/hub/internal/record"
	"flipside/hub/protocol"
	"flipside/room"
)

// Nothing in this file waits. attach and detach take the replica's mu, and the rest run under it.

var syncEvent = room.Event{Kind: room.KindSync, Seat: room.NoSeat}

// A post is a frame for a room's sockets.
type post struct {
	frame []byte
	// number orders a room's states. It is 0 for any other frame.
	number uint64
	// watchers marks a count of them, which goes only to the sockets that asked.
	watchers bool
}

// A draft is the memory in which a state is encoded.
type draft struct {
	viewer room.Viewer
	frame  []byte
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// state encodes the room as it stands. The frame is good until the draft goes back to the pool.
func (r *replica) state(d *draft, event room.Event) post {
	d.frame = frame.AppendState(d.frame[:0], &protocol.State{
		Type: protocol.TypeState, Seq: r.record.Room.Seq, Now: r.hub.store.Now(), Event: event, Room: d.viewer.View(r.record.Room),
	})
	return post{frame: d.frame, number: r.posts}
}

// adopt makes a committed record the copy, and tells the room.
func (r *replica) adopt(rec *record.Record) {
	before, event := r.record, syncEvent
	if before != nil && rec.Parent == before.Version {
		event = rec.Event
	}
	if r.record = rec; r.pending != nil && r.pending.Version == rec.Version {
		r.pending = nil
	}
	for i := len(r.players) - 1; i >= 0; i-- {
		r.checkSeat(r.players[i], before, event)
	}
	r.announce(event)
}

// announce encodes one frame, and gives the same bytes to every socket here: the players first.
func (r *replica) announce(event room.Event) {
	r.posts++
	if len(r.players) == 0 && len(r.gallery.sockets) == 0 {
		return
	}
	d := drafts.Get().(*draft)
	defer drafts.Put(d)
	if len(r.gallery.queue) < galleryQueue {
		r.broadcast(r.state(d, event))
		return
	}
	r.gallery.queue = r.gallery.queue[:0]
	r.toGallery(r.state(d, syncEvent))
	r.toPlayers(r.state(d, event))
}

func (r *replica) broadcast(p post) {
	r.toPlayers(p)
	r.toGallery(p)
}

func (r *replica) toPlayers(p post) {
	for _, s := range r.players {
		s.deliver(p)
	}
}

func (r *replica) toGallery(p post) {
	if g := &r.gallery; len(g.sockets) > 0 && len(g.queue) < galleryQueue {
		p.frame = bytes.Clone(p.frame)
		if g.queue = append(g.queue, p); !g.serving {
			g.serving = true
			go r.serveGallery()
		}
	}
}

// checkSeat deals with a player's socket if the record no longer gives it a seat.
func (r *replica) checkSeat(s *socket, before *record.Record, event room.Event) {
	now := r.record.Room
	seat := now.SeatOf(s.actor.Player)
	if seat == s.seat && now.Seats[seat].Conn == s.actor.Conn {
		return
	}
	r.players = slices.DeleteFunc(r.players, func(other *socket) bool { return other == s })
	switch {
	case seat != game.None && now.Seats[seat].Conn != 0 && now.Seats[seat].Joins >= s.joins:
		s.fail(room.ErrReplaced)
	case s.leaving.Load() || event.Kind == room.KindLeave && before.Room.Seats[s.seat].Online:
		r.gallery.add(s)
	default: // the seat lapsed or a failover lost the join, and joining again will say how things stand
		s.restart()
	}
}

// attach welcomes a socket, and from then on it is sent every state. It reports false if the room has just gone.
func (r *replica) attach(s *socket) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.record == nil {
		return false
	}
	s.send(protocol.Welcome{Type: protocol.TypeWelcome, Seat: room.SeatNumber(s.seat)})
	r.sync(s)
	if s.wantsWatchers {
		s.send(protocol.Watchers{Type: protocol.TypeWatchers, Count: r.watchers})
	}
	if s.seat == game.None {
		r.gallery.add(s)
	} else {
		r.players = append(r.players, s)
		r.checkSeat(s, nil, syncEvent) // another join may have come since its own
	}
	return true
}

// sync sends one socket the state as it stands.
func (r *replica) sync(s *socket) {
	d := drafts.Get().(*draft)
	defer drafts.Put(d)
	s.restate(r.state(d, syncEvent))
}

// detach reports whether the socket still had its seat.
func (r *replica) detach(s *socket) (seated bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.gallery.remove(s)
	seated = slices.Contains(r.players, s)
	r.players = slices.DeleteFunc(r.players, func(other *socket) bool { return other == s })
	return seated
}
