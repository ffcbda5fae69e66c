package hub

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"flipside/game"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/internal/wire"
	"flipside/hub/protocol"
	"flipside/internal/text"
	"flipside/room"
)

// maxMessage is far more than any command needs. A longer message closes the socket with 1009.
const maxMessage = 4 << 10

// getSocket takes a socket as far as its welcome. Then it returns, and lets go of the request, net/http's buffers and
// a stack that the handshake has grown; the socket goes on in a small new goroutine.
func (h *Hub) getSocket(w http.ResponseWriter, req *http.Request) {
	from := h.limits.For(h.proxies.Caller(req))
	if err := h.vet(req, from); err != nil {
		h.writeError(w, err)
		return
	}
	s := &socket{hub: h, from: from, allowance: from.NewSocket(), seat: game.None}
	var err error
	if s.conn, s.wire, err = wire.Accept(w, req, h.waits.stuck, s.catchUp); err != nil {
		from.Sockets().Close()
		return
	}
	s.conn.SetReadLimit(maxMessage)
	if !h.enrol(s) {
		from.Sockets().Close()
		s.restart()
		return
	}
	if err := s.hello(req.PathValue("code")); err != nil {
		s.fail(err)
	}
	go s.serve()
}

// vet decides whether a request may become a socket. If so, it counts against its address from now on.
func (h *Hub) vet(req *http.Request, from *limit.Address) error {
	if err := errors.Join(from.Take(limit.Requests, 1), from.Check(limit.WrongCodes)); err != nil {
		return err
	}
	if !strings.EqualFold(req.Header.Get("Upgrade"), "websocket") || !strings.Contains(strings.ToLower(req.Header.Get("Connection")), "upgrade") {
		const cause = "a request for a socket came without its Upgrade and Connection headers; a proxy in front must pass WebSockets on"
		h.monitor.Seldom(slog.LevelWarn, cause)
		return refusal.New(protocol.UpgradeRequired, cause)
	}
	if !h.mayConnect(req) {
		h.monitor.Seldom(slog.LevelWarn, "refused a socket from another origin; if it is yours, set --public-url or --allow-origin",
			"origin", text.Clean(req.Header.Get("Origin")), "host", text.Clean(req.Host))
		return refusal.New(protocol.Forbidden, "this server takes no sockets from pages of that origin")
	}
	h.mu.Lock()
	sockets := len(h.sockets)
	h.mu.Unlock()
	switch {
	case h.health.Stopping():
		return refusal.ErrStopping
	case sockets >= h.config.MaxSockets:
		return &protocol.Error{Code: protocol.Unavailable, Message: "this node holds as many sockets as it may", RetryAfter: 5}
	}
	return from.Sockets().Open()
}

// enrol counts a socket in, unless the node has begun to stop.
func (h *Hub) enrol(s *socket) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.health.Stopping() {
		return false
	}
	s.spoke.Store(true)
	h.sockets[s] = struct{}{}
	h.connected.Add(1)
	return true
}

// hello reads the first message, and attaches the socket to its room.
func (s *socket) hello(typed string) error {
	silent := time.AfterFunc(s.hub.waits.hello, func() {
		s.fail(refusal.New(protocol.BadMessage, "no join or watch came within %s", s.hub.waits.hello))
	})
	kind, message, err := s.conn.Read(context.Background())
	if !silent.Stop() || err != nil {
		return nil //nolint:nilerr // the socket is closing, and serve will clear up
	}
	command, err := parseCommand(kind, message)
	if err == nil && command.Type != protocol.TypeJoin && command.Type != protocol.TypeWatch {
		err = refusal.New(protocol.BadMessage, "the first message must be join or watch")
	}
	if err != nil {
		return err
	}
	s.wantsWatchers = command.Watchers
	return guess(s.from, typed, func(code string) error {
		ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
		defer cancel()
		s.room = s.hub.acquire(strings.Clone(code))
		if err := s.room.attend(ctx); err != nil {
			return err
		}
		if command.Type == protocol.TypeJoin {
			return s.join(ctx, command)
		}
		if !s.room.attach(s) {
			return store.ErrNotFound
		}
		return nil
	})
}

func (s *socket) join(ctx context.Context, command protocol.Command) error {
	player, err := s.hub.authenticate(ctx, command.Token)
	if err != nil {
		return err
	}
	if command.Client == 0 {
		command.Client = 1 + rand.Uint32N(math.MaxUint32)
	}
	s.actor = room.Actor{Player: player.ID, Conn: room.NewConn(command.Client, command.Attempt)}

	// The turn lasts until the socket is attached, or an audit could find the seat online with no socket here.
	s.room.turn.Lock()
	defer s.room.turn.Unlock()
	deadline, _ := ctx.Deadline()
	rec, err := s.room.commit(room.Join{Actor: s.actor, Name: player.Name, Node: s.hub.id}, nil, deadline)
	if err != nil {
		return err
	}
	s.seat = rec.Room.SeatOf(player.ID)
	s.joins = rec.Room.Seats[s.seat].Joins
	if !s.room.attach(s) {
		return store.ErrNotFound
	}
	return nil
}

// guess looks a room up by a code that somebody typed, and counts it against their address if there is none.
func guess(from *limit.Address, typed string, lookUp func(code string) error) error {
	err := from.Check(limit.WrongCodes)
	if err != nil {
		return err
	}
	err = store.ErrNotFound
	if code, ok := store.ParseCode(typed); ok {
		err = lookUp(code)
	}
	if errors.Is(err, store.ErrNotFound) {
		from.Charge(limit.WrongCodes, 1)
	}
	return err
}

// finish clears up after a socket whose reader has stopped.
func (s *socket) finish() {
	_ = s.conn.CloseNow() // it has usually closed already
	if s.room != nil {
		// A stopping node leaves its seats online: their players are back on another before anybody could notice.
		if s.room.detach(s) && !s.hub.health.Stopping() {
			_ = s.room.change(room.Presence{Actor: s.actor}) // if Redis is away, an audit does it later
		}
		s.room.release()
	}
	s.from.Sockets().Close()
	s.hub.mu.Lock()
	delete(s.hub.sockets, s)
	s.hub.mu.Unlock()
	s.hub.connected.Done()
}
