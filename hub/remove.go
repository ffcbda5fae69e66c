package hub

import (
	"context"
	"errors"
	"fmt"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/store"
)

// Remove deletes a "player", a "deck" or a "room" from the Redis that config names. No node need be running, and
// those that are notice within seconds.
func Remove(ctx context.Context, config Config, kind, id string) error {
	st, err := store.Open(ctx, store.Config{URL: config.Redis, Roots: config.RedisRoots})
	if err != nil {
		return err
	}
	defer st.Close()
	switch kind {
	case "player":
		err = ledger.New(st).RemovePlayer(ctx, id)
	case "deck":
		err = ledger.New(st).RemoveDeck(ctx, id)
	case "room":
		code, _ := store.ParseCode(id)
		err = st.RemoveRoom(ctx, code)
	default:
		return fmt.Errorf("can remove a player, a deck or a room, not a %q", kind)
	}
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no %s %q", kind, id)
	}
	return err
}
