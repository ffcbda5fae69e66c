package store

import (
	"context"
	"time"

	"flipside/hub/internal/record"
)

// A game that is to move to the files is queued among its shard's unfiled games. Any node claims it, writes its file, and
// has it deleted here. So at every moment it is in one place or both.

var (
	queueFilingScript = LoadScript(scripts, "queue-filing")
	filedScript       = LoadScript(scripts, "filed")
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
	return ByPartition(s, ids, ShardOf, func(ids []string) error {
		var keys []string
		args := []any{s.Now(), millis(FiledGameLife)}
		for _, id := range ids {
			keys, args = append(keys, gameKey(id), movesKey(id), ShardOf(id).unfiledKey()), append(args, id)
		}
		return s.RunEvenIfFull(ctx, queueFilingScript, keys, args...).Err()
	})
}

// ClaimUnfiled reads at most limit of the partition's queued games. Other nodes leave them alone for the lease.
func (p *Partition) ClaimUnfiled(ctx context.Context, lease time.Duration, limit int) ([]StoredGame, error) {
	ids, err := p.claim(ctx, Shard.unfiledKey, lease, limit)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return p.store.storedGames(ctx, ids)
}

// Filed deletes games whose files have been written. One that has yet to be counted, or that has changed since it was
// read, stays in the queue.
func (p *Partition) Filed(ctx context.Context, games []StoredGame) error {
	if len(games) == 0 {
		return nil
	}
	var keys []string
	var args []any
	for _, g := range games {
		shard := ShardOf(g.ID)
		keys, args = append(keys, gameKey(g.ID), movesKey(g.ID), shard.unfiledKey(), shard.dueKey()), append(args, g.ID, dueGame+g.ID, g.record)
	}
	return p.store.RunEvenIfFull(ctx, filedScript, keys, args...).Err()
}
