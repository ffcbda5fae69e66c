package hub

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/record"
	"flipside/hub/internal/wire"
	"flipside/hub/protocol"
	"flipside/room"
)

// A socket is one player's or spectator's connection to a room. Its one goroutine reads, and starts its commands in
// order. Anybody may write to it, because a write never waits.
type socket struct {
	hub       *Hub
	room      *replica
	conn      *websocket.Conn
	wire      *wire.Conn
	from      *limit.Address
	allowance *limit.Socket

	// These are set before the socket is attached to its room. seat is game.None for a spectator.
	actor         room.Actor
	seat, joins   int
	wantsWatchers bool
	// place is the socket's index in the gallery, plus one. The replica's mu guards it.
	place int
	// flips counts those made, for the storage that a long game's history takes.
	flips int
	// flipping counts the flip that is with Redis. The next command waits for it.
	flipping sync.WaitGroup

	// spoke is set by every message, and cleared by each look for dead peers.
	spoke   atomic.Bool
	leaving atomic.Bool

	mu sync.Mutex
	// sent is the number of the last state that went out. behind is set while newer ones are being skipped.
	sent   uint64
	behind bool
	ended  bool
}

// deliver sends one of the room's frames, unless the socket has a later state or can't keep up.
func (s *socket) deliver(p post) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case p.number == 0:
		if (!p.watchers || s.wantsWatchers) && !s.wire.Congested() {
			s.write(p.frame)
		}
	case p.number <= s.sent || s.behind:
	case s.wire.Congested():
		s.behind = true
	default:
		s.sent = p.number
		s.write(p.frame)
	}
}

// restate sends the newest state, whatever went before.
func (s *socket) restate(p post) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent, s.behind = p.number, false
	s.write(p.frame)
}

// catchUp follows a backlog that has drained.
func (s *socket) catchUp() {
	s.mu.Lock()
	behind := s.behind
	s.mu.Unlock()
	if !behind {
		return
	}
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if s.room.record != nil {
		s.room.sync(s)
	}
}

// send writes a message that is for this socket alone.
func (s *socket) send(message any) {
	frame := encode(message)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(frame)
}

func encode(message any) []byte {
	frame, _ := json.Marshal(message) // the protocol's types can't fail
	return frame
}

// write runs under s.mu.
func (s *socket) write(frame []byte) {
	if !s.ended {
		_ = s.wire.WriteText(frame) // the reader meets the same error
	}
}

// report tells the socket why a command failed, and which: its sender may have gone on to others.
func (s *socket) report(err error, c protocol.Command) {
	e := s.hub.monitor.Explain(err)
	e.Type, e.Command, e.Card, e.Step = protocol.TypeError, c.Type, c.Card, c.Step
	s.send(e)
}

// fail ends the socket because of an error.
func (s *socket) fail(err error) {
	if errors.Is(err, record.ErrNewer) {
		s.restart() // the client's next try may reach a newer node
		return
	}
	e, status := s.hub.monitor.Explain(err), websocket.StatusPolicyViolation
	if e.Code == protocol.Unavailable || e.Code == protocol.RateLimited {
		status = websocket.StatusTryAgainLater
	}
	e.Type = protocol.TypeError
	s.send(e)
	s.end(status, string(e.Code))
}

// restart ends the socket with 1012, which means: reconnect now.
func (s *socket) restart() { s.end(websocket.StatusServiceRestart, "reconnect") }

// end starts the closing handshake, which a dead peer can drag out for seconds. The reader then stops.
func (s *socket) end(status websocket.StatusCode, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended {
		s.ended = true
		go s.conn.Close(status, reason)
	}
}

func (h *Hub) allSockets() []*socket {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.AppendSeq(make([]*socket, 0, len(h.sockets)), maps.Keys(h.sockets))
}
