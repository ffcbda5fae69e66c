package ledger

import (
	"context"
	"strconv"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"

	"github.com/redis/go-redis/v9"
)

var (
	registerScript = store.LoadScript(scripts, "register")
	updateScript   = store.LoadScript(scripts, "update")
	removeScript   = store.LoadScript(scripts, "remove")
)

// A Player is an id and a name.
type Player struct{ ID, Name string }

// CreatePlayer registers a player, and returns their token.
func (l *Ledger) CreatePlayer(ctx context.Context, name string) (p Player, token string, err error) {
	p = Player{store.NewID(), name}
	token = newSecret(p.ID)
	err = l.store.Run(ctx, registerScript, []string{store.PlayerKey(p.ID)}, playerFormat, name, hash(token), newPlayerLife.Milliseconds()).Err()
	return p, token, err
}

// playerKeys are all that is one player's alone. They come first, and their list of what they have made last.
func playerKeys(id string) []string {
	return []string{store.PlayerKey(id), store.PlayedKey(id), store.RoomsKey(id), store.MadeKey(id)}
}

func checkFormat(field string) error {
	switch version, _ := strconv.Atoi(field); {
	case field == "":
		return store.ErrNotFound
	case version > playerFormat:
		return record.ErrNewer
	case version < 1:
		return record.ErrDamaged
	}
	return nil
}

// Rename changes a player's name.
func (l *Ledger) Rename(ctx context.Context, id, name string) error {
	return l.store.Run(ctx, updateScript, []string{store.PlayerKey(id)}, "name", name).Err()
}

// Names returns the names of those players who exist.
func (l *Ledger) Names(ctx context.Context, ids ...string) (map[string]string, error) {
	reads := map[string]*redis.StringCmd{}
	err := l.store.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, id := range ids {
			reads[id] = p.HGet(ctx, store.PlayerKey(id), "name")
		}
	})
	names := map[string]string{}
	for id, read := range reads {
		if read.Err() == nil {
			names[id] = read.Val()
		}
	}
	return names, err
}

// RenewPlayer has a player, their totals and their lists last a year from now.
func (l *Ledger) RenewPlayer(ctx context.Context, id string) error {
	return l.store.Write(ctx, store.ShardOf(id), func(p redis.Pipeliner) {
		for _, key := range playerKeys(id) {
			p.PExpire(ctx, key, activeLife)
		}
	})
}

// RemovePlayer deletes a player with their secrets, totals and lists. It leaves their id, by which their devices are told so.
func (l *Ledger) RemovePlayer(ctx context.Context, id string) error {
	keys := append([]string{store.GoneKey(id), store.ShardOf(id).SignOutKey()}, playerKeys(id)...)
	removed, err := l.store.RunEvenIfFull(ctx, removeScript, keys, activeLife.Milliseconds(), store.NewID(), signOutLife.Milliseconds()).Bool()
	if err == nil && !removed {
		return store.ErrNotFound
	}
	return err
}
