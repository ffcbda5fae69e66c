package hub

import (
	"context"
	"slices"
	"time"

	"flipside/hub/internal/store"
	"flipside/room"
)

// correction returns a command that puts one seat's presence right, or nil if all are. It runs under r.mu.
func (r *replica) correction() room.Command {
	if r.record == nil || r.hub.health.Stopping() {
		return nil
	}
	for i := range r.record.Room.Seats {
		seat := &r.record.Room.Seats[i]
		if seat.Conn == 0 || seat.Left {
			continue
		}
		actor, online := room.Actor{Player: seat.Player, Conn: seat.Conn}, seat.Online && !r.hub.health.Gone(seat.Node)
		if seat.Node == r.hub.id {
			online = slices.ContainsFunc(r.players, func(s *socket) bool { return s.actor == actor })
		}
		if online != seat.Online {
			return room.Presence{Actor: actor, Online: online}
		}
	}
	return nil
}

// mend commits the corrections that a room's seats need. Whoever notices that does it: no node owns a room.
// It runs under r.turn.
func (r *replica) mend(deadline time.Time) error {
	if r.current() == nil {
		if err := r.reload(deadline); err != nil {
			return err
		}
	}
	for {
		r.mu.Lock()
		correction := r.correction()
		r.mu.Unlock()
		if correction == nil {
			return nil
		}
		if _, err := r.commit(correction, nil, deadline); err != nil {
			return err
		}
	}
}

// look reads rooms that the node need not hold, and first mends any whose seats are online on a node that doesn't
// have them. So the lists heal as they are read, even if nobody is left in a room to notice.
func (h *Hub) look(ctx context.Context, codes ...string) ([]store.Snapshot, error) {
	found, err := h.store.Load(ctx, codes...)
	if err != nil {
		return nil, err
	}
	for i, code := range codes {
		if found[i].Err != nil || !slices.ContainsFunc(found[i].Record.Room.Seats, func(s room.Seat) bool {
			return s.Online && s.Bot == "" && (h.health.Gone(s.Node) || s.Node == h.id && h.held(code) == nil)
		}) {
			continue
		}
		if err := h.withTurn(ctx, code, (*replica).mend); unanswered(err) {
			return nil, err
		}
		again, err := h.store.Load(ctx, code)
		if err != nil {
			return nil, err
		}
		found[i] = again[0]
	}
	return found, nil
}
