package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/store"
)

// Remove deletes a "player", a "deck" or a "room" from the Redis or the data folder that config names. No node need be
// running, and those that are notice within seconds.
func Remove(ctx context.Context, config Config, kind, id string) error {
	path := "/remove?" + url.Values{"kind": {kind}, "id": {id}}.Encode()
	return operate(ctx, config, path, io.Discard, func(s *storage) error { return s.remove(ctx, kind, id) })
}

func (s *storage) remove(ctx context.Context, kind, id string) (err error) {
	switch kind {
	case "player":
		err = ledger.New(s.store).RemovePlayer(ctx, id)
	case "deck":
		err = ledger.New(s.store).RemoveDeck(ctx, id)
	case "room":
		code, _ := store.ParseCode(id)
		err = s.store.RemoveRoom(ctx, code)
	default:
		return fmt.Errorf("can remove a player, a deck or a room, not a %q", kind)
	}
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no %s %q", kind, id)
	}
	if err != nil {
		return err
	}
	return s.store.Save()
}
