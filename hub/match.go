package hub

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"flipside/game"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

var queueSeed = maphash.MakeSeed()

func (h *Hub) postMatch(req *request) (any, error) {
	var body protocol.Search
	player, err := h.read(req, &body)
	if err != nil {
		return nil, err
	}
	p, err := h.planMatch(req.redis(), body)
	if err != nil {
		return nil, err
	}
	searching := &h.searching[maphash.String(queueSeed, p.Queue)%uint64(len(h.searching))]
	searching.Lock()
	defer searching.Unlock()
	for {
		code, err := h.assign(req, p, player)
		if !errors.Is(err, errQueueMoved) {
			return protocol.Assignment{Code: code}, err
		}
	}
}

func (h *Hub) planMatch(ctx context.Context, body protocol.Search) (plan, error) {
	if body.Class == "" {
		p, err := h.plan(ctx, room.Options{Deck: body.Deck, Public: true})
		p.Queue = store.DeckQueue(p.Deck)
		return p, err
	}
	class, err := h.class(ctx, body.Class)
	if err != nil {
		return plan{}, err
	}
	p, err := h.plan(ctx, room.Options{Deck: class.Deck, Rows: &class.Rows, Cols: &class.Cols, TurnSeconds: &class.TurnSeconds})
	p.Queue, p.Class = store.ClassQueue(class.ID), class.ID
	return p, err
}

// assign makes one try at finding a player a room. Whatever it commits is refused, with errQueueMoved, if another
// assignment has been made from the queue since it read it. That is what makes matching atomic across nodes.
func (h *Hub) assign(req *request, p plan, player ledger.Player) (string, error) {
	ctx := req.redis()
	search, err := h.store.Search(ctx, p.Queue, []string{player.ID})
	if err != nil {
		return "", err
	}
	own, other, err := h.candidates(ctx, search, p.Queue, player.ID)
	if err != nil {
		return "", err
	}
	hold := room.Hold{Player: player.ID, Name: player.Name}
	switch {
	case own != nil && (other == nil || !slices.Contains(own.View().Players, nil)):
		return own.Code, h.reseat(ctx, own.Code, hold, search)
	case other == nil:
		return h.open(req, p, player, search)
	case own != nil: // two wait apart, because a seat lapsed. Ours is given up first, so that the two can't swap rooms.
		if err := h.reseat(ctx, own.Code, room.Release{Player: player.ID}, nil); err != nil {
			return "", err
		}
	}
	return other.Code, h.reseat(ctx, other.Code, hold, search)
}

// candidates returns the room in which the player is waiting, and the one in which somebody else has waited longest.
func (h *Hub) candidates(ctx context.Context, search *store.Search, queue, player string) (own, other *room.Room, err error) {
	codes := search.Rooms
	if search.Last[player] != "" {
		codes = append([]string{search.Last[player]}, codes...)
	}
	found, err := h.look(ctx, codes...)
	for i, f := range found {
		if f.Err != nil {
			if !errors.Is(f.Err, record.ErrNewer) {
				err = errors.Join(err, h.store.Unlist(ctx, codes[i], queue))
			}
			continue
		}
		r := f.Record.Room
		seat := r.SeatOf(player)
		switch {
		case seat == game.None && other == nil && r.Seeking():
			other = r
		case seat == game.None || own != nil:
		case r.Phase == room.Waiting:
			own = r
		case r.Phase == room.Playing && r.Step == 0 && r.Seats[seat].Online: // it began while this call was on its way
			own = r
		}
	}
	return own, other, err
}

// reseat runs a command of the queue on a room. If the room is no longer as the search found it, the search is stale.
func (h *Hub) reseat(ctx context.Context, code string, command room.Command, search *store.Search) error {
	err := h.withTurn(ctx, code, func(r *replica, deadline time.Time) error {
		_, err := r.commit(command, search, deadline)
		return err
	})
	if errors.Is(err, room.ErrFull) || errors.Is(err, store.ErrNotFound) {
		return errQueueMoved
	}
	return err
}
