package store

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// Ways to call Redis that the store and the ledger share.

// A Script is a Lua script. It is never run in a pipeline: there go-redis doesn't recover from NOSCRIPT, which every
// restart and failover brings.
type Script struct{ plain, evenIfFull *redis.Script }

// LoadScript loads NAME.lua.
func LoadScript(from fs.FS, name string) Script {
	source, err := fs.ReadFile(from, name+".lua")
	if err != nil {
		panic(err)
	}
	return Script{redis.NewScript(string(source)), redis.NewScript("#!lua flags=allow-oom\n" + string(source))}
}

// Run runs a script.
func (s *Store) Run(ctx context.Context, script Script, keys []string, args ...any) *redis.Cmd {
	return script.plain.Run(ctx, s.client, keys, args...)
}

// RunEvenIfFull runs a script even if Redis has reached maxmemory. It is for deleting, and for what the games already
// in play need in order to finish, which is bounded.
func (s *Store) RunEvenIfFull(ctx context.Context, script Script, keys []string, args ...any) *redis.Cmd {
	if s.embedded != nil { // it refuses no write, and can't read a script's flags
		return s.Run(ctx, script, keys, args...)
	}
	return script.evenIfFull.Run(ctx, s.client, keys, args...)
}

// Pipeline runs commands in one round trip to each master. A missing key, or one of the wrong type, fails only its
// own command.
func (s *Store) Pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	pipe := s.client.Pipeline()
	queue(pipe)
	commands, err := pipe.Exec(ctx)
	for _, c := range commands {
		if !harmless(c.Err()) {
			return c.Err()
		}
	}
	if !harmless(err) {
		return err
	}
	return nil
}

// Read is Pipeline for small reads of one shard, which may share their round trip with other callers'. Use it for what a
// crowd does at once.
func (s *Store) Read(ctx context.Context, shard Shard, queue func(redis.Pipeliner)) error {
	return s.partition(shard).reads.await(queue, Deadline(ctx))
}

// Write is Read for small writes. They go apart from reads, which a full Redis would otherwise fail along with them.
func (s *Store) Write(ctx context.Context, shard Shard, queue func(redis.Pipeliner)) error {
	return s.partition(shard).writes.await(queue, Deadline(ctx))
}

func (s *Store) sendTogether(ctx context.Context, calls []func(redis.Pipeliner)) error {
	return s.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, queue := range calls {
			queue(p)
		}
	})
}

func harmless(err error) bool { return err == nil || errors.Is(err, redis.Nil) || IsWrongType(err) }

// ByPartition calls do for the items of each partition, which one script may touch together. The calls run in parallel.
func ByPartition[T any](s *Store, items []T, place func(T) Shard, do func([]T) error) error {
	groups := map[*Partition][]T{}
	for _, item := range items {
		partition := s.partition(place(item))
		groups[partition] = append(groups[partition], item)
	}
	var calls errgroup.Group
	for _, group := range groups {
		calls.Go(func() error { return do(group) })
	}
	return calls.Wait()
}

// Top merges a sorted set that is spread over the shards, and returns its n highest entries.
func (s *Store) Top(ctx context.Context, key func(Shard) string, n int) ([]redis.Z, error) {
	var reads []*redis.ZSliceCmd
	err := s.Pipeline(ctx, func(p redis.Pipeliner) {
		for _, sh := range Shards() {
			reads = append(reads, p.ZRevRangeWithScores(ctx, key(sh), 0, int64(n-1)))
		}
	})
	var all []redis.Z
	for _, read := range reads {
		all = append(all, read.Val()...)
	}
	slices.SortStableFunc(all, func(a, b redis.Z) int { return cmp.Compare(b.Score, a.Score) })
	return all[:min(n, len(all))], err
}

// Remove deletes keys, or returns ErrNotFound if there were none.
func (s *Store) Remove(ctx context.Context, keys ...string) error {
	n, err := s.client.Del(ctx, keys...).Result()
	if err == nil && n == 0 {
		return ErrNotFound
	}
	return err
}
