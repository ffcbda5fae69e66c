package hub

import (
	"errors"
	"fmt"
	"net/http"

	"flipside/game"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

var (
	errNoRoom   = &protocol.Error{Code: protocol.RoomNotFound, Message: "there is no room with that code; it may have expired"}
	errNoRedis  = &protocol.Error{Code: protocol.Unavailable, Message: "Redis didn't answer; try again", RetryAfter: 1}
	errDraining = &protocol.Error{Code: protocol.Unavailable, Message: "this node is stopping; try again", RetryAfter: 1}
)

var refusals = map[error]protocol.Code{
	room.ErrFull:        protocol.RoomFull,
	room.ErrReplaced:    protocol.Replaced,
	room.ErrNotSeated:   protocol.NotSeated,
	room.ErrStaleStep:   protocol.StaleStep,
	room.ErrNotPlaying:  protocol.NotPlaying,
	room.ErrNotYourTurn: protocol.NotYourTurn,
	ledger.ErrBadToken:  protocol.BadToken,
	game.ErrBadCard:     protocol.BadCard,
}

func refuse(code protocol.Code, format string, args ...any) error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// orMissing turns the store's ErrNotFound into an error that says what is missing.
func orMissing(err error, code protocol.Code, message string) error {
	if errors.Is(err, store.ErrNotFound) {
		return &protocol.Error{Code: code, Message: message}
	}
	return err
}

// explain turns any error into what a client is told, and counts it. Every error on its way out comes through here.
func (h *Hub) explain(err error) protocol.Error {
	e := h.translate(err)
	h.metrics.refusals.WithLabelValues(string(e.Code)).Inc()
	return e
}

func (h *Hub) translate(err error) protocol.Error {
	if e, ok := errors.AsType[*protocol.Error](err); ok {
		return *e
	}
	if e, ok := errors.AsType[*limit.Exceeded](err); ok {
		return protocol.Error{Code: protocol.RateLimited, Message: e.Error(), RetryAfter: e.Seconds()}
	}
	for refusal, code := range refusals {
		if errors.Is(err, refusal) {
			return protocol.Error{Code: code, Message: refusal.Error()}
		}
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return *errNoRoom
	case errors.Is(err, record.ErrDamaged):
		return protocol.Error{Code: protocol.Damaged, Message: err.Error()}
	case errors.Is(err, record.ErrNewer):
		return protocol.Error{Code: protocol.Unavailable, Message: err.Error(), RetryAfter: 1}
	}
	h.redisFailed(err)
	if store.IsFull(err) {
		return protocol.Error{Code: protocol.Unavailable, Message: "Redis is full: it is out of memory (OOM) and takes no writes", RetryAfter: 5}
	}
	return *errNoRedis
}

// redisFailed counts an error from Redis, and logs it unless one has just been.
func (h *Hub) redisFailed(err error) {
	if h.draining.Load() {
		return
	}
	kind, message := "unreachable", "a call to Redis failed"
	if store.IsFull(err) {
		kind, message = "full", "Redis is out of memory; raise its maxmemory"
	}
	h.metrics.redisErrors.WithLabelValues(kind).Inc()
	h.redisLog.Do(func() { h.log.Error(message, "error", err) })
}

func statusOf(code protocol.Code) int {
	switch code {
	case protocol.BadToken:
		return http.StatusUnauthorized
	case protocol.Forbidden:
		return http.StatusForbidden
	case protocol.NotFound, protocol.RoomNotFound, protocol.PlayerNotFound, protocol.GameNotFound, protocol.DeckNotFound, protocol.ClassNotFound:
		return http.StatusNotFound
	case protocol.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case protocol.TooLarge:
		return http.StatusRequestEntityTooLarge
	case protocol.UpgradeRequired:
		return http.StatusUpgradeRequired
	case protocol.RateLimited:
		return http.StatusTooManyRequests
	case protocol.Damaged:
		return http.StatusInternalServerError
	case protocol.Unavailable, protocol.StoreFull:
		return http.StatusServiceUnavailable
	default:
		return http.StatusBadRequest
	}
}
