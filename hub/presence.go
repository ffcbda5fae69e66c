package hub

import (
	"context"
	"slices"
	"time"

	"flipside/hub/internal/store"
	"flipside/room"
)

const (
	beatEvery = time.Second
	// A node judges others dead only after so many heartbeats of its own in a row. After an outage of Redis every
	// lease has run out, and the living need a moment to renew theirs.
	beatsToJudge = 3
	// Above crowdedAt of maxmemory, nothing new is stored.
	crowdedAt = 0.8
)

// beat keeps the node's lease, and learns who else has one and how Redis is.
func (h *Hub) beat(ctx context.Context) {
	beats, last := 0, time.Now()
	every(ctx, beatEvery, nil, func() {
		ctx, cancel := context.WithTimeout(ctx, store.Timeout)
		defer cancel()
		roster, err := h.store.Beat(ctx)
		if beats++; err != nil || time.Since(last) > beatsToJudge*beatEvery {
			beats = 0
		}
		if last = time.Now(); beats < beatsToJudge {
			roster = store.Roster{}
		}
		h.roster.Store(&roster)
		wasReachable := h.reachable.Swap(err == nil)
		if err != nil {
			h.redisFailed(err)
			return
		}
		if !wasReachable {
			h.log.Info("Redis answers again")
		}
		h.checkMemory(ctx)
	})
}

func (h *Hub) checkMemory(ctx context.Context) {
	fullness, err := h.store.Fullness(ctx)
	if err != nil {
		return // some hosts forbid INFO, and the heartbeat reports an outage
	}
	if crowded := fullness > crowdedAt; h.crowded.Swap(crowded) != crowded && crowded {
		h.log.Warn("Redis is over 80% of its maxmemory, so new players, rooms and decks are refused")
	}
}

func (h *Hub) gone(node string) bool { return node != h.id && h.roster.Load().Gone(node) }

// correction returns a command that puts one seat's presence right, or nil if all are. It runs under r.mu.
func (r *replica) correction() room.Command {
	if r.record == nil || r.hub.draining.Load() {
		return nil
	}
	for i := range r.record.Room.Seats {
		seat := &r.record.Room.Seats[i]
		if seat.Conn == 0 || seat.Left {
			continue
		}
		actor, online := room.Actor{Player: seat.Player, Conn: seat.Conn}, seat.Online && !r.hub.gone(seat.Node)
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
			return s.Online && s.Bot == "" && (h.gone(s.Node) || s.Node == h.id && h.held(code) == nil)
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
