package hub

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"

	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/record"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

// listedRooms is the most that the public list shows.
const listedRooms = 50

func (h *Hub) postRoom(req *request) (any, error) {
	var options room.Options
	player, err := h.read(req, &options)
	if err != nil {
		return nil, err
	}
	p, err := h.plan(req.redis(), options)
	if err != nil {
		return nil, err
	}
	code, err := h.open(req, p, player, nil)
	return protocol.Assignment{Code: code}, err
}

// A plan is all that it takes to open a room.
type plan struct {
	room.Settings
	deck *deck.Deck
	bots []bot.Level
}

func (h *Hub) plan(ctx context.Context, options room.Options) (plan, error) {
	d, err := h.ledger.Deck(ctx, cmp.Or(options.Deck, deck.Default))
	if errors.Is(err, store.ErrNotFound) {
		return plan{}, refusal.New(protocol.BadRequest, "deck must be a saved deck's id or one of %s, not %.40q", builtInDecks(), options.Deck)
	} else if err != nil {
		return plan{}, err
	}
	settings, err := options.Settle(d)
	if err != nil {
		return plan{}, refusal.New(protocol.BadRequest, "%s", err)
	}
	settings.Public = settings.Public && !h.config.Private
	return plan{settings, d, options.Bots}, nil
}

// open creates a room and returns its code. With a search, the room is that search's assignment, and holds a seat for
// its creator.
func (h *Hub) open(req *request, p plan, creator ledger.Player, search *store.Search) (string, error) {
	rng := shufflers.Get().(*rand.Rand)
	defer shufflers.Put(rng)
	deadline, _ := req.redis().Deadline()
	for {
		code := store.NewCode(p.Queue)
		world := room.World{Now: h.store.Now(), Rand: rng, NextGame: func() (string, []deck.Pair) { return store.NewGameID(code), p.deck.Pairs }}
		r := room.New(code, creator.ID, p.Settings, p.bots, world)
		if search != nil {
			r, _, _ = room.Apply(r, room.Hold{Player: creator.ID, Name: creator.Name}, world) // an empty room refuses nobody
		}
		if err := h.health.Admit(req.from, limit.Rooms, 2*gameSize(r)); err != nil {
			return "", err
		}
		c := store.Prepare(nil, r, syncEvent, world.Now)
		if search != nil {
			c.Assign(store.Assignment{Search: search, Players: []string{creator.ID}})
		}
		switch stored, err := h.store.Send(c, deadline); {
		case stored == c.Record:
			return code, nil
		case errors.Is(err, errQueueMoved):
			return "", err
		case unanswered(err):
			return "", err
		} // otherwise the code is taken
	}
}

// gameSize is roughly the bytes that a room, or one of its games, takes in Redis.
func gameSize(r *room.Room) int {
	size := 400 + 150*len(r.Seats)
	for _, card := range r.Game.Solution {
		size += len(card.Face) + 4
	}
	return size
}

func (h *Hub) getRoom(req *request) (view any, err error) {
	err = guess(req.from, req.PathValue("code"), func(code string) error {
		found, err := h.look(req.redis(), code)
		if err != nil {
			return err
		}
		if found[0].Err == nil {
			view = found[0].Record.Room.View()
		}
		return found[0].Err
	})
	return view, err
}

func (h *Hub) getRooms(req *request) (any, error) {
	if h.config.Private {
		return protocol.Rooms{Rooms: []protocol.Listing{}}, nil
	}
	// Every home page asks for this, so those that ask at once share one reading.
	list, err, _ := h.listing.Do("", func() (any, error) { return h.publicRooms(req.redis()) })
	return list, err
}

func (h *Hub) publicRooms(ctx context.Context) (protocol.Rooms, error) {
	list := protocol.Rooms{Rooms: []protocol.Listing{}}
	codes, err := h.store.Lobby(ctx, listedRooms)
	if err != nil {
		return list, err
	}
	found, err := h.look(ctx, codes...)
	for i, f := range found {
		switch {
		case f.Err == nil && f.Record.Room.Listed():
			listing := protocol.Listing{View: f.Record.Room.View()}
			for node, watchers := range f.Audience.All() {
				if !h.health.Gone(node) {
					listing.Watchers += watchers
				}
			}
			list.Rooms = append(list.Rooms, listing)
		case f.Err != nil && !errors.Is(f.Err, record.ErrNewer):
			err = errors.Join(err, h.store.Unlist(ctx, codes[i], ""))
		}
	}
	return list, err
}
