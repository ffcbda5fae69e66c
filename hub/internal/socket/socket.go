package socket

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"flipside/hub/internal/frame"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/record"
	"flipside/hub/internal/wire"
	"flipside/hub/protocol"
	"flipside/room"
)

// A socket is one connection. Its one goroutine reads, and starts its commands in order. Anybody may write to it,
// because a write never waits.
type socket struct {
	all       *Sockets
	conn      *websocket.Conn
	wire      *wire.Conn
	from      *limit.Address
	allowance *limit.Socket
	// member is nil until the first frame has found a room.
	member atomic.Pointer[live.Member]
	actor  room.Actor

	// busy counts the command that is with Redis, which is asked. The next waits for it.
	busy  sync.WaitGroup
	asked asked
	// answer is answered, bound once so that a flip allocates no closure.
	answer func(*record.Record, error)
	// flips counts those made, for the storage that a long game's history takes.
	flips int

	// spoke is set by every message, and cleared by each look for dead peers.
	spoke atomic.Bool
	// token is nil unless the first frame was a join.
	token atomic.Pointer[string]
	// wantsHealth is set once it has been welcomed, if it asked to be told.
	wantsHealth atomic.Bool

	mu    sync.Mutex
	ended bool
}

// Send writes a frame, unless the socket has been ended.
func (s *socket) Send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended {
		_ = s.wire.WriteText(frame) // the reader meets the same error
	}
}

func (s *socket) playing() bool { return s.token.Load() != nil }

// Congested is for live.Socket.
func (s *socket) Congested() bool { return s.wire.Congested() }

func (s *socket) drained() {
	if m := s.member.Load(); m != nil {
		m.CatchUp()
	}
}

// report tells the client why a command failed, and which: its sender may have gone on to others.
func (s *socket) report(err error, c protocol.Command) protocol.Error {
	e := s.all.Monitor.Explain(err)
	e.Type, e.Command, e.Card, e.Step = protocol.TypeError, c.Type, c.Card, c.Step
	s.Send(frame.Encode(e))
	return e
}

// Fail ends the socket, and tells the client why.
func (s *socket) Fail(err error) {
	if errors.Is(err, live.ErrRejoin) || errors.Is(err, record.ErrNewer) { // the next try may reach a newer node
		s.end(websocket.StatusServiceRestart, "reconnect")
		return
	}
	code, status := s.report(err, protocol.Command{}).Code, websocket.StatusPolicyViolation
	if code == protocol.Unavailable || code == protocol.RateLimited {
		status = websocket.StatusTryAgainLater
	}
	s.end(status, string(code))
}

// end starts the closing handshake, which a dead peer can drag out for seconds. The handshake takes over
// the reading, so nothing that the peer sends meanwhile is obeyed.
func (s *socket) end(status websocket.StatusCode, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended {
		s.ended = true
		go s.conn.Close(status, reason)
	}
}

// cutOff closes the connection with no handshake.
func (s *socket) cutOff() {
	_ = s.wire.Conn.Close() // it may have closed already
}
