package store

import (
	"context"

	"flipside/hub/internal/record"

	"github.com/redis/go-redis/v9"
)

// A Snapshot is a room as it was read. Err is ErrNotFound, ErrDamaged or ErrNewer if there is no Record.
type Snapshot struct {
	Record   *record.Record
	Audience Audience
	Err      error
}

// roomKeys are those whose values make a Snapshot.
func roomKeys(code string) []string {
	return []string{roomKey(code), setupKey(code), audienceKey(code)}
}

// snapshot reads the values of a room's keys. The known records are as for record.Decode.
func snapshot(value, setup, audience string, known ...*record.Record) Snapshot {
	if value == "" {
		return Snapshot{Err: ErrNotFound}
	}
	rec, err := record.Decode(value, setup, known...)
	return Snapshot{rec, Audience(audience), err}
}

// Load reads rooms.
func (s *Store) Load(ctx context.Context, codes ...string) ([]Snapshot, error) {
	reads := make([]*redis.SliceCmd, len(codes))
	err := s.Pipeline(ctx, func(p redis.Pipeliner) {
		for i, code := range codes {
			reads[i] = p.MGet(ctx, roomKeys(code)...)
		}
	})
	if err != nil {
		return nil, err
	}
	snapshots := make([]Snapshot, len(codes))
	for i, read := range reads {
		snapshots[i] = snapshotOf(read)
	}
	return snapshots, nil
}

// LoadOne reads a room, in a round trip that it may share. If Redis doesn't answer, that is the Err.
func (s *Store) LoadOne(ctx context.Context, code string) Snapshot {
	var read *redis.SliceCmd
	if err := s.Read(ctx, ShardOf(code), func(p redis.Pipeliner) { read = p.MGet(ctx, roomKeys(code)...) }); err != nil {
		return Snapshot{Err: err}
	}
	return snapshotOf(read)
}

func snapshotOf(read *redis.SliceCmd) Snapshot {
	value, _ := read.Val()[0].(string)
	setup, _ := read.Val()[1].(string)
	audience, _ := read.Val()[2].(string)
	return snapshot(value, setup, audience)
}

// Lobby returns the codes of the n public rooms whose games began last.
func (s *Store) Lobby(ctx context.Context, n int) ([]string, error) {
	newest, err := s.Top(ctx, Shard.lobbyKey, n)
	codes := make([]string, len(newest))
	for i, entry := range newest {
		codes[i] = entry.Member.(string)
	}
	return codes, err
}

// Unlist takes a room that is gone, or damaged, off the public list and out of a queue.
func (s *Store) Unlist(ctx context.Context, code, queue string) error {
	return s.Pipeline(ctx, func(p redis.Pipeliner) {
		p.ZRem(ctx, ShardOf(code).lobbyKey(), code)
		if queue != "" {
			p.ZRem(ctx, queueKey(queue), code)
		}
	})
}

// RemoveRoom deletes a room. The nodes that hold it notice within seconds, and its entries in lists go as they are met.
func (s *Store) RemoveRoom(ctx context.Context, code string) error {
	return s.Remove(ctx, roomKeys(code)...)
}
