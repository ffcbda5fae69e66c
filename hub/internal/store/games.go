package store

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// replicaWait is how long a game may take to reach a replica, before it is left for the next sweep.
const replicaWait = 200 * time.Millisecond

// A FoundGame is a finished game as it was read. Err is ErrNotFound, or package record's, if there is no Game.
type FoundGame struct {
	ID string
	record.Game
	Err error
}

// Game reads a game that is in Redis. There is none until it is over.
func (s *Store) Game(ctx context.Context, id string) (record.Game, error) {
	if !schema.ValidID(id) {
		return record.Game{}, ErrNotFound
	}
	found, err := s.games(ctx, id)
	if err != nil {
		return record.Game{}, err
	}
	return found[0].Game, found[0].Err
}

func (s *Store) games(ctx context.Context, ids ...string) ([]FoundGame, error) {
	stored, err := s.StoredGames(ctx, ids)
	found := make([]FoundGame, len(stored))
	for i, g := range stored {
		found[i] = FoundGame{ID: g.ID, Err: ErrNotFound}
		if g.record != "" {
			found[i].Game, found[i].Err = record.DecodeGame(g.record, g.moves)
		}
		if errors.Is(found[i].Err, record.ErrDamaged) {
			s.ReportDamage(schema.GameKey(g.ID) + ": " + found[i].Err.Error())
		}
	}
	return found, err
}

// A StoredGame is a finished game's bytes, in whatever format. They are empty if there is no such game.
type StoredGame struct{ ID, record, moves string }

// StoredGames reads the bytes of some finished games.
func (s *Store) StoredGames(ctx context.Context, ids []string) ([]StoredGame, error) {
	reads := make([]*redis.Reply, len(ids))
	err := s.Pipeline(ctx, func(b *redis.Batch) {
		for i, id := range ids {
			reads[i] = b.Do("MGET", schema.GameKey(id), schema.MovesKey(id))
		}
	})
	if err != nil {
		return nil, err
	}
	stored := make([]StoredGame, len(ids))
	for i, read := range reads {
		values := read.Texts()
		stored[i] = StoredGame{ids[i], values[0], values[1]}
	}
	return stored, nil
}

// A failover can undo a game, and must not leave it in anybody's totals. Where the totals lie on the same master as the
// game, the script that adds to them checks ProofOfGame, and the two are then lost together or not at all. Where they
// don't, which is on a Cluster, LastingGames holds the game back until a replica has it.

// ProofOfGame returns a key for a script that also writes another, and what bytes 1 to 8 of it hold while the game is
// as it was read. That is empty if one script can't touch both.
func (s *Store) ProofOfGame(id string, ended int64, other string) (key, version string) {
	if s.Cluster() {
		return other, ""
	}
	return schema.GameKey(id), versionBytes(uint64(ended))
}

func versionBytes(version uint64) string { return string(binary.BigEndian.AppendUint64(nil, version)) }

// LastingGames reads games of one partition, to count them. It returns none while a failover could still undo them unnoticed.
func (s *Store) LastingGames(ctx context.Context, ids ...string) ([]FoundGame, error) {
	found, err := s.games(ctx, ids...)
	if err != nil || !s.Cluster() {
		return found, err
	}
	versions := make([]*redis.Reply, len(found))
	safe, err := s.Replicate(ctx, schema.GameKey(ids[0]), replicaWait, func(b *redis.Batch) {
		for i, f := range found { // the master may be another than the one that was read
			versions[i] = b.Do("GETRANGE", schema.GameKey(f.ID), 1, 8)
			b.Do("PEXPIRE", schema.GameKey(f.ID), schema.GameLife) // WAIT is for a connection's own writes
		}
	})
	if err != nil || !safe {
		return nil, err
	}
	var lasting []FoundGame
	for i, f := range found {
		if f.Err != nil || versions[i].Text() == versionBytes(uint64(f.Ended)) {
			lasting = append(lasting, f)
		}
	}
	return lasting, nil
}

// RemoveGame deletes a finished game from Redis.
func (s *Store) RemoveGame(ctx context.Context, id string) error {
	return s.Remove(ctx, schema.GameKey(id), schema.MovesKey(id))
}

// Counted takes games off the deadlines.
func (s *Store) Counted(ctx context.Context, ids []string) error {
	return s.Pipeline(ctx, func(b *redis.Batch) {
		for _, id := range ids {
			b.Do("ZREM", schema.ShardOf(id).DueKey(), dueGame+id)
		}
	})
}
