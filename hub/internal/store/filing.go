package store

import (
	"context"

	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// A game that is to move to the files is queued among its shard's unfiled games. Any node claims it, writes its file, and
// has it deleted here. So at every moment it is in one place or both.

var (
	queueFilingScript = redis.LoadScript(scripts, "queue-filing")
	filedScript       = redis.LoadScript(scripts, "filed")
)

// File returns what the game's file should hold, or nothing if the game is gone.
func (g StoredGame) File() []byte {
	if g.record == "" {
		return nil
	}
	return record.GameFile(g.record, g.moves)
}

// QueueFiling queues finished games, and has them wait for as long as their files would be kept.
func (s *Store) QueueFiling(ctx context.Context, ids []string) error {
	return redis.ByPartition(s.Conn, ids, schema.ShardOf, func(ids []string) error {
		var keys []string
		args := []any{s.Now(), millis(schema.FiledGameLife)}
		for _, id := range ids {
			keys, args = append(keys, schema.GameKey(id), schema.MovesKey(id), schema.ShardOf(id).UnfiledKey()), append(args, id)
		}
		return s.RunEvenIfFull(ctx, queueFilingScript, keys, args...).Err
	})
}

// Filed deletes games of one partition whose files have been written. One that has yet to be counted, or that has changed since it was
// read, stays in the queue.
func (s *Store) Filed(ctx context.Context, games []StoredGame) error {
	if len(games) == 0 {
		return nil
	}
	var keys []string
	var args []any
	for _, g := range games {
		shard := schema.ShardOf(g.ID)
		keys, args = append(keys, schema.GameKey(g.ID), schema.MovesKey(g.ID), shard.UnfiledKey(), shard.DueKey()), append(args, g.ID, dueGame+g.ID, g.record)
	}
	return s.RunEvenIfFull(ctx, filedScript, keys, args...).Err
}
