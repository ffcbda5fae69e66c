// Package socket is a player's or a spectator's connection: its first frame, its commands and its writer. It checks
// what a client says, and passes it to package live. It changes no room itself.
package socket

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"flipside/hub/internal/frame"
	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/monitor"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/upkeep"
	"flipside/hub/internal/wire"
	"flipside/hub/protocol"
)

// maxMessage is far more than any command needs. A longer message closes the socket with 1009.
const maxMessage = 4 << 10

var errTooMany = &protocol.Error{Code: protocol.Unavailable, Message: "this node holds as many sockets as it may", RetryAfter: 5}

// These are how long a node puts up with a peer.
const (
	// helloWait is for a socket's first message.
	helloWait = 10 * time.Second
	// A player's socket that has been quiet for quietWait is pinged, and has pongWait to answer. So one that goes silent is
	// closed within 19 s, and one with a round trip of 3 s is not.
	quietWait, pongWait = 5 * time.Second, 6 * time.Second
	// stuckWait is for a socket to take what it has been sent, and for a spectator's answer to a ping.
	stuckWait = 20 * time.Second
)

// Sockets are a node's sockets. Set the exported fields before use; after that it is safe for concurrent use.
type Sockets struct {
	Rooms   *live.Rooms
	Ledger  *ledger.Ledger
	Lessons *lesson.Lessons
	Upkeep  upkeep.Upkeep
	Health  *health.Health
	Monitor *monitor.Monitor
	// Now is the time that clients are told.
	Now func() int64
	Max int

	// checkedAt is a time such that every token which ended before it has had its sockets ended.
	checkedAt atomic.Pointer[time.Time]

	mu   sync.Mutex
	open map[*socket]struct{}
	// closed counts the sockets that have not finished closing.
	closed sync.WaitGroup
}

// Accept takes a request for a room's socket as far as its welcome, or returns why it can't be upgraded. The socket
// goes on in a small new goroutine, and so lets go of net/http's buffers and of a stack that the handshake has grown.
func (all *Sockets) Accept(w http.ResponseWriter, req *http.Request, code string, from *limit.Address) error {
	switch {
	case all.Health.Stopping():
		return refusal.ErrStopping
	case all.Len() >= all.Max:
		all.Monitor.Seldom(slog.LevelWarn, "turned a socket away, as this node holds as many as it may; raise that with --max-sockets")
		return errTooMany
	}
	if err := from.Sockets().Open(); err != nil {
		return err
	}
	s := &socket{all: all, from: from, allowance: from.NewSocket()}
	s.answer = s.answered
	if !s.upgrade(w, req) || !all.add(s) {
		from.Sockets().Close()
		return nil
	}
	if err := s.hello(code); err != nil {
		s.Fail(err)
	}
	go func() {
		s.serve()
		all.remove(s)
	}()
	return nil
}

// upgrade reports false if the handshake failed, which the library has then answered.
func (s *socket) upgrade(w http.ResponseWriter, req *http.Request) bool {
	var err error
	s.conn, s.wire, err = wire.Accept(w, req, stuckWait, s.drained)
	if err == nil {
		s.conn.SetReadLimit(maxMessage)
	} else if errors.Is(err, http.ErrNotSupported) {
		s.all.Monitor.Seldom(slog.LevelError, "no socket can open, as a middleware hides the connection; give its ResponseWriter an Unwrap method")
	}
	return err == nil
}

// add counts a socket in, or sends it on if the node has begun to stop.
func (all *Sockets) add(s *socket) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.Health.Stopping() { // asked under mu, so that SendOn misses none
		s.Fail(live.ErrRejoin)
		return false
	}
	if all.open == nil {
		all.open = map[*socket]struct{}{}
	}
	s.spoke.Store(true)
	all.open[s] = struct{}{}
	all.closed.Add(1)
	return true
}

// remove clears up after a socket whose reader has stopped.
func (all *Sockets) remove(s *socket) {
	_ = s.conn.CloseNow() // it has usually closed already
	if m := s.member.Load(); m != nil {
		m.Close()
	}
	s.from.Sockets().Close()
	all.mu.Lock()
	delete(all.open, s)
	all.mu.Unlock()
	all.closed.Done()
}

// Len returns how many sockets are open.
func (all *Sockets) Len() int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return len(all.open)
}

func (all *Sockets) list() []*socket {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.AppendSeq(make([]*socket, 0, len(all.open)), maps.Keys(all.open))
}

// SendOn tells every socket to reconnect now. Call it once the node is stopping.
func (all *Sockets) SendOn() {
	for _, s := range all.list() {
		s.Fail(live.ErrRejoin)
	}
}

// TellHealth tells the sockets that asked whether the node has Redis. It closes none, as it can't know if another node has.
func (all *Sockets) TellHealth(well bool) {
	news := frame.Encode(protocol.Health{Type: protocol.TypeHealth, Well: well})
	for _, s := range all.list() {
		if s.wantsHealth.Load() {
			s.Send(news)
		}
	}
}

// Wait waits until every socket has closed. When ctx ends it cuts off those that are left.
func (all *Sockets) Wait(ctx context.Context) {
	defer context.AfterFunc(ctx, func() {
		for _, s := range all.list() {
			s.cutOff()
		}
	})()
	all.closed.Wait()
}
