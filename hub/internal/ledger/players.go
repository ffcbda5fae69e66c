package ledger

import (
	"context"
	"strconv"

	"flipside/hub/internal/record"
	"flipside/hub/internal/store"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// A Player is an id and a name.
type Player struct{ ID, Name string }

// CreatePlayer registers a player, and returns their token.
func (l *Ledger) CreatePlayer(ctx context.Context, name string) (p Player, token string, err error) {
	p = Player{schema.NewID(), name}
	token = newSecret(p.ID)
	tx := new(redis.Tx).Do("HSET", schema.PlayerKey(p.ID), "format", playerFormat, "name", name, "token", hash(token))
	return p, token, l.keep(ctx, tx.Do("PEXPIRE", schema.PlayerKey(p.ID), newPlayerLife))
}

// playerKeys returns the keys that belong to one player alone: the player's hash first, and the list of what they made last.
func playerKeys(id string) []string {
	return []string{schema.PlayerKey(id), schema.PlayedKey(id), schema.RoomsKey(id), schema.MadeKey(id)}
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
	_, err := l.update(ctx, new(redis.Tx), id, "name", name)
	return err
}

// update changes a field of a player, and reports whether it was there. It brings back none that has just been removed.
func (l *Ledger) update(ctx context.Context, tx *redis.Tx, id, field string, value any) (bool, error) {
	return l.store.Commit(ctx, tx.Expect("1", "HEXISTS", schema.PlayerKey(id), field).Do("HSET", schema.PlayerKey(id), field, value))
}

// Names returns the names of those players who exist.
func (l *Ledger) Names(ctx context.Context, ids ...string) (map[string]string, error) {
	reads := map[string]*redis.Reply{}
	err := l.store.Pipeline(ctx, func(b *redis.Batch) {
		for _, id := range ids {
			reads[id] = b.Do("HGET", schema.PlayerKey(id), "name")
		}
	})
	names := map[string]string{}
	for id, read := range reads {
		if read.Text() != "" {
			names[id] = read.Text()
		}
	}
	return names, err
}

// RenewPlayer has a player, their totals and their lists last a year from now.
func (l *Ledger) RenewPlayer(ctx context.Context, id string) error {
	return l.store.Write(ctx, schema.ShardOf(id), func(b *redis.Batch) {
		for _, key := range playerKeys(id) {
			b.Do("PEXPIRE", key, activeLife)
		}
	})
}

// RemovePlayer deletes a player with their secrets, totals and lists. It leaves their id, by which their devices are told so.
func (l *Ledger) RemovePlayer(ctx context.Context, id string) error {
	tx, mark := &redis.Tx{EvenIfFull: true}, schema.NewID()
	for _, key := range playerKeys(id)[1:] {
		tx.Do("DEL", key)
	}
	tx.DoneIf(mark, "GET", schema.GoneKey(id)).Expect("1", "DEL", schema.PlayerKey(id))
	tx.Do("SET", schema.GoneKey(id), mark, "PX", activeLife).Do("SET", schema.ShardOf(id).SignOutKey(), mark, "PX", signOutLife)
	removed, err := l.store.Commit(ctx, tx)
	if err == nil && !removed {
		return store.ErrNotFound
	}
	return err
}
