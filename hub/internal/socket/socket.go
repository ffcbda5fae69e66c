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

	// busy is held while a command is with Redis, so that the next waits for it. asked describes that command.
	busy  sync.WaitGroup
	asked asked
	// answer is the method answered, bound once so that a flip allocates no closure.
	answer func(*record.Record, error)
	// flips counts those made, for the storage that a long game's history takes.
	flips int

	// spoke is set by every message, and cleared by each look for dead peers.
	spoke atomic.Bool
	// token is nil unless the first frame was a join.
	token atomic.Pointer[string]
	// wantsHealth is set once the socket has been welcomed, if it asked to be told whether the node has Redis.
	wantsHealth atomic.Bool

	// mu makes sure that no frame is sent after the one that ends the socket.
	mu sync.Mutex
	// ended is set before the peer is told. From then on it is neither written to nor obeyed.
	ended atomic.Bool
}

// Send writes a frame, unless the socket has been ended.
func (s *socket) Send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended.Load() {
		_ = s.wire.WriteText(frame) // the reader meets the same error
	}
}

func (s *socket) playing() bool { return s.token.Load() != nil }

// Congested reports whether the peer is so far behind that states should be skipped.
func (s *socket) Congested() bool { return s.wire.Congested() }

func (s *socket) drained() {
	if m := s.member.Load(); m != nil {
		m.CatchUp()
	}
}

// report tells the client why a command failed, and which: its sender may have gone on to others.
func (s *socket) report(err error, c protocol.Command) {
	e := s.all.Monitor.Explain(err)
	e.Type, e.Command, e.Card, e.Step = protocol.TypeError, c.Type, c.Card, c.Step
	s.Send(frame.Encode(e))
}

// Fail ends the socket, and tells the client why. A peer can drag out the closing handshake for seconds, and go on sending.
func (s *socket) Fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended.Swap(true) {
		return
	}
	if errors.Is(err, live.ErrRejoin) || errors.Is(err, record.ErrNewer) { // the next try may reach a newer node
		go s.conn.Close(websocket.StatusServiceRestart, "reconnect")
		return
	}
	e, status := s.all.Monitor.Explain(err), websocket.StatusPolicyViolation
	if e.Code == protocol.Unavailable || e.Code == protocol.RateLimited {
		status = websocket.StatusTryAgainLater
	}
	e.Type = protocol.TypeError
	_ = s.wire.WriteText(frame.Encode(e)) // the handshake meets the same error
	go s.conn.Close(status, string(e.Code))
}

// cutOff closes the connection with no handshake.
func (s *socket) cutOff() {
	_ = s.wire.Conn.Close() // it may have closed already
}
