// Package store keeps rooms in Redis: their commit with all that goes with it, the nodes that hear of it, their deadlines
// and queues, and the games that end in them.
//
// It decides nothing about play. It writes what it is given if, and only if, that follows from what is stored.
package store

import (
	"context"
	"embed"
	"errors"

	"flipside/hub/internal/due"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

//go:embed *.lua
var scripts embed.FS

// ErrNotFound is for anything that isn't stored.
var ErrNotFound = errors.New("not found")

// Unanswered reports whether err leaves it unknown what is stored. A write may then have happened, or not.
func Unanswered(err error) bool {
	return err != nil && !errors.Is(err, ErrNotFound) && !errors.Is(err, record.ErrDamaged) && !errors.Is(err, record.ErrNewer)
}

// A Store is one node's way to the rooms in Redis. It is safe for concurrent use.
type Store struct {
	*redis.Conn
	// node is the id under which this store commits and listens. Register sets it.
	node       string
	partitions []*partition
	deadlines  *due.List
}

// A partition batches the calls that a [redis.Partition] is sent most.
type partition struct {
	store *Store
	*redis.Partition

	commits       *redis.Batcher[*Commit]
	subscriptions *redis.Batcher[*Subscription]
	// scratch is the memory in which one batch of commits after another is laid out.
	scratch struct {
		keys    []string
		args    []any
		records []byte
	}
}

// Open connects to Redis, or starts the embedded one.
func Open(ctx context.Context, config redis.Config) (*Store, error) {
	conn, err := redis.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	s := &Store{Conn: conn, deadlines: due.NewList(conn, schema.Shard.DueKey, deadlinePace)}
	for _, shards := range conn.Partitions() {
		p := &partition{store: s, Partition: shards}
		p.commits, p.subscriptions = redis.NewBatcher(conn, p.sendCommits), redis.NewBatcher(conn, p.sendSubscriptions)
		s.partitions = append(s.partitions, p)
	}
	return s, nil
}

func (s *Store) partitionOf(code string) *partition {
	return s.partitions[s.Partition(schema.ShardOf(code)).Index]
}

// Remove deletes keys of one shard, or returns ErrNotFound if there were none.
func (s *Store) Remove(ctx context.Context, keys ...string) error {
	deleted := s.Do(ctx, "DEL", keys)
	if deleted.Err == nil && deleted.Int() == 0 {
		return ErrNotFound
	}
	return deleted.Err
}
