package store

import (
	"context"
	"errors"
	"strings"

	"flipside/hub/internal/record"

	"github.com/redis/go-redis/v9"
)

// A Snapshot is a room as it was read. Err is ErrNotFound, ErrDamaged or ErrNewer if there is no Record.
type Snapshot struct {
	Record   *record.Record
	Audience Audience
	Err      error
}

// snapshot reads the value of a room's key: its record, and then its audience. The rest is as for decode.
func snapshot(value, apart string, known ...*record.Record) Snapshot {
	if value == "" {
		return Snapshot{Err: ErrNotFound}
	}
	data, audience, _ := record.Cut(value)
	rec, err := record.Decode(data, apart, known...)
	if errors.Is(err, record.ErrNewer) {
		audience = "" // a visit can't change it
	}
	return Snapshot{rec, Audience(strings.Clone(audience)), err}
}

// Load reads rooms.
func (s *Store) Load(ctx context.Context, codes ...string) ([]Snapshot, error) {
	reads := make([]*redis.SliceCmd, len(codes))
	err := s.Pipeline(ctx, func(p redis.Pipeliner) {
		for i, code := range codes {
			reads[i] = p.MGet(ctx, roomKey(code), setupKey(code))
		}
	})
	if err != nil {
		return nil, err
	}
	snapshots := make([]Snapshot, len(codes))
	for i, read := range reads {
		value, _ := read.Val()[0].(string)
		setup, _ := read.Val()[1].(string)
		snapshots[i] = snapshot(value, setup)
	}
	return snapshots, nil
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
	return s.Remove(ctx, roomKey(code), setupKey(code))
}
