package api

import (
	"context"
	"errors"
	"slices"

	"flipside/game"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/room"
)

const (
	// maxCarried is for each list that a browser hands over.
	maxCarried = 100
	// entrySize is roughly the bytes in Redis of one entry in a player's lists, or one of their secrets.
	entrySize = 100
)

func (a *API) getMe(req *request) (any, error) {
	player, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	ctx := req.redis()
	lists, err := a.Ledger.Made(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	me := protocol.Me{ID: player.ID, Name: player.Name, Decks: []protocol.MyDeck{}, Classes: myClasses(lists.Classes), Joined: myClasses(lists.Joined)}
	for _, d := range lists.Decks {
		me.Decks = append(me.Decks, protocol.MyDeck{ID: d.ID, Name: d.Name, Pairs: d.Pairs, Playable: d.Playable, Adopted: !d.Own})
	}
	me.Rooms, err = a.roomsOf(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	me.HasKey, err = a.Ledger.HasKey(ctx, player.ID)
	return me, err
}

func myClasses(things []ledger.Thing) []protocol.MyClass {
	classes := []protocol.MyClass{}
	for _, c := range things {
		classes = append(classes, protocol.MyClass{ID: c.ID, Name: c.Title, DeckName: c.Name, Made: c.Made})
	}
	return classes
}

func (a *API) roomsOf(ctx context.Context, player string) ([]room.View, error) {
	codes, err := a.Ledger.Rooms(ctx, player)
	if err != nil {
		return nil, err
	}
	found, err := a.Rooms.Read(ctx, codes...)
	if err != nil {
		return nil, err
	}
	views := []room.View{}
	var gone []string
	for i, f := range found {
		switch {
		case errors.Is(f.Err, store.ErrNotFound):
			gone = append(gone, codes[i])
		case f.Err == nil && stillTheirs(f.Record.Room, player):
			views = append(views, f.Record.Room.View())
		}
	}
	return views, a.Ledger.ForgetRooms(ctx, player, gone)
}

// stillTheirs reports whether a room that a player has opened or sat in is one to go back to. An ordinary room is not,
// once they have left it.
func stillTheirs(r *room.Room, player string) bool {
	awaited := r.Creator == player && r.Queue == "" && r.Round == 1 && r.Phase == room.Waiting && (r.Seq == 1 || len(r.Named()) > 0)
	return r.Kept || awaited || r.SeatOf(player) != game.None
}

// postLists takes over what a browser remembers from before the server kept lists. It passes over whatever is gone, or
// is somebody else's.
func (a *API) postLists(req *request) (any, error) {
	var lists protocol.Lists
	player, err := a.read(req, &lists)
	if err != nil {
		return nil, err
	}
	if max(len(lists.Decks), len(lists.Classes), len(lists.Rooms)) > maxCarried {
		return nil, refusal.New(protocol.BadRequest, "decks, classes and rooms can each have %d ids", maxCarried)
	}
	for _, list := range []struct {
		ids   []string
		carry func(ctx context.Context, player, id string) error
	}{{lists.Decks, a.Ledger.AdoptDeck}, {lists.Classes, a.carryClass}, {lists.Rooms, a.carryRoom}} {
		for _, id := range list.ids {
			if err := a.Health.Space(); err != nil {
				return nil, err
			}
			if err := req.from.Take(limit.StoredBytes, entrySize); err != nil {
				return nil, err
			}
			if err := list.carry(req.redis(), player.ID, id); store.Unanswered(err) {
				return nil, err
			}
		}
	}
	return nil, nil
}

func (a *API) carryClass(ctx context.Context, player, id string) error {
	class, err := a.Lessons.Class(ctx, id)
	if err != nil || class.Teacher != player {
		return err
	}
	return a.Ledger.ListClass(ctx, class)
}

func (a *API) carryRoom(ctx context.Context, player, typed string) error {
	code, ok := store.ParseCode(typed)
	if !ok {
		return nil
	}
	found := a.Store.LoadOne(ctx, code)
	if found.Err != nil || !slices.Contains(found.Record.Room.Named(), player) {
		return found.Err
	}
	return a.Ledger.NoteRoom(ctx, player, code, found.Record.Room.Kept)
}
