package store

import (
	"context"

	"flipside/hub/internal/record"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// A Snapshot is a room as it was read. Err is ErrNotFound, ErrDamaged or ErrNewer if there is no Record.
type Snapshot struct {
	Record   *record.Record
	Audience Audience
	Err      error
}

// roomKeys returns the keys whose values make a Snapshot.
func roomKeys(code string) []string {
	return []string{schema.RoomKey(code), schema.SetupKey(code), schema.AudienceKey(code)}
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
	reads := make([]*redis.Reply, len(codes))
	err := s.Pipeline(ctx, func(b *redis.Batch) {
		for i, code := range codes {
			reads[i] = b.Do("MGET", roomKeys(code))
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
	var read *redis.Reply
	if err := s.Read(ctx, schema.ShardOf(code), func(b *redis.Batch) { read = b.Do("MGET", roomKeys(code)) }); err != nil {
		return Snapshot{Err: err}
	}
	return snapshotOf(read)
}

func snapshotOf(read *redis.Reply) Snapshot {
	values := read.Texts()
	return snapshot(values[0], values[1], values[2])
}

// Lobby returns the codes of the n public rooms whose games began last.
func (s *Store) Lobby(ctx context.Context, n int) ([]string, error) {
	newest, err := s.Top(ctx, schema.Shard.LobbyKey, n)
	codes := make([]string, len(newest))
	for i, entry := range newest {
		codes[i] = entry.Member
	}
	return codes, err
}

// Unlist takes a room that is gone, or damaged, off the public list and out of a queue.
func (s *Store) Unlist(ctx context.Context, code, queue string) error {
	return s.Pipeline(ctx, func(b *redis.Batch) {
		b.Do("ZREM", schema.ShardOf(code).LobbyKey(), code)
		if queue != "" {
			b.Do("ZREM", schema.QueueKey(queue), code)
		}
	})
}

// RemoveRoom deletes a room. The nodes that hold it notice within seconds, and its entries in lists go as they are met.
func (s *Store) RemoveRoom(ctx context.Context, code string) error {
	return s.Remove(ctx, roomKeys(code)...)
}
