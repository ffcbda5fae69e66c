package api

import (
	"context"
	"slices"
	"time"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

const (
	// maxCarried is for each list that a browser hands over.
	maxCarried = 100
	// entrySize is roughly the bytes in Redis of one entry in a player's lists, or one of their secrets.
	entrySize = 100
	// downloadLimit is the time for reading all that is stored about a player, who may have thousands of decks.
	downloadLimit = 20 * time.Second
)

func (a *API) getMe(req *request) (any, error) {
	player, err := a.caller(req)
	if err != nil {
		return nil, err
	}
	return a.Upkeep.List(req.redis(), player.ID)
}

func (a *API) getMyData(req *request) (any, error) {
	player, err := a.caller(req)
	if err == nil {
		err = req.from.Take(limit.Downloads, 1)
	}
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(req.Context(), downloadLimit)
	defer cancel()
	shown, err := a.Upkeep.Show(ctx, player.ID)
	return shown, refusal.IfMissing(err, protocol.PlayerNotFound, noPlayer)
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
	return nil, a.Store.Keep(req.redis(), func(ctx context.Context) error { return a.carry(ctx, player.ID, lists, req.from) })
}

func (a *API) carry(ctx context.Context, player string, lists protocol.Lists, from *limit.Address) error {
	for _, list := range []struct {
		ids   []string
		carry func(ctx context.Context, player, id string) error
	}{{lists.Decks, a.Ledger.AdoptDeck}, {lists.Classes, a.carryClass}, {lists.Rooms, a.carryRoom}} {
		for _, id := range list.ids {
			if err := a.Health.Space(); err != nil {
				return err
			}
			if err := from.Take(limit.StoredBytes, entrySize); err != nil {
				return err
			}
			if err := list.carry(ctx, player, id); store.Unanswered(err) {
				return err
			}
		}
	}
	return nil
}

func (a *API) carryClass(ctx context.Context, player, id string) error {
	c, err := a.Lessons.Class(ctx, id)
	if err != nil || c.Teacher != player {
		return err
	}
	return a.Ledger.ListClass(ctx, c.Class)
}

func (a *API) carryRoom(ctx context.Context, player, typed string) error {
	code, ok := schema.ParseCode(typed)
	if !ok {
		return nil
	}
	found := a.Store.LoadOne(ctx, code)
	if found.Err != nil || !slices.Contains(found.Record.Room.Named(), player) {
		return found.Err
	}
	return a.Ledger.NoteRoom(ctx, player, code, found.Record.Room.Kept)
}
