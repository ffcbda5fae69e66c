package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"

	"flipside/hub/internal/health"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/live"
	"flipside/hub/internal/store"
	"flipside/hub/internal/upkeep"
)

// Remove deletes a "player", a "deck", a "picture", a "class" or a "room" from the Redis or the data folder that config names. No
// node need be running, and those that are notice within seconds.
func Remove(ctx context.Context, config Config, kind, id string) error {
	path := "/remove?" + url.Values{"kind": {kind}, "id": {id}}.Encode()
	return operate(ctx, config, path, io.Discard, func(s *storage) error {
		rooms := live.New(s.store, health.New(ctx, s.store, s.monitor), s.monitor) // which commit like any node's
		return remove(ctx, s.upkeep(ledger.New(s.store), rooms), kind, id)
	})
}

func remove(ctx context.Context, keeper upkeep.Upkeep, kind, id string) (err error) {
	switch kind {
	case "player":
		err = keeper.RemovePlayer(ctx, id, false)
	case "deck":
		err = keeper.Album.RemoveDeck(ctx, id)
	case "picture":
		err = keeper.Album.Remove(ctx, id)
	case "class":
		err = removeClass(ctx, keeper, id)
	case "room":
		code, _ := store.ParseCode(id)
		err = keeper.Store.RemoveRoom(ctx, code)
	default:
		return fmt.Errorf("can remove a player, a deck, a picture, a class or a room, not a %q", kind)
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, ledger.ErrNoPicture) {
		return fmt.Errorf("there is no %s %q", kind, id)
	}
	if err != nil {
		return err
	}
	return keeper.Store.Save()
}

// removeClass takes its id or its code.
func removeClass(ctx context.Context, keeper upkeep.Upkeep, id string) (err error) {
	if code, isCode := store.ParseCode(id); isCode {
		id, err = keeper.Ledger.ClassID(ctx, code)
	}
	if err != nil {
		return err
	}
	return keeper.Lessons.Remove(ctx, id)
}
