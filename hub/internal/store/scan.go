package store

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"
)

// A Kind is a kind of key that can be scanned for.
type Kind string

// The kinds.
const (
	Games   Kind = "game:"
	Rooms   Kind = "room:"
	Classes Kind = "class:"
)

// Scan gives found the ids of every key of a kind, some at a time and perhaps from several goroutines. It is for what an
// earlier release, or a node with other flags, has left. The embedded store has none of that, and gives nothing: its SCAN
// would hold everything up.
func (s *Store) Scan(ctx context.Context, kind Kind, found func(ids []string) error) error {
	switch {
	case s.embedded != nil:
		return nil
	case s.cluster == nil:
		return scan(ctx, s.client, kind, found)
	}
	return s.cluster.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error { return scan(ctx, master, kind, found) })
}

func scan(ctx context.Context, server redis.Cmdable, kind Kind, found func([]string) error) error {
	for cursor := uint64(0); ; {
		keys, next, err := server.Scan(ctx, cursor, "fs:{*}:"+string(kind)+"*", maxBatch).Result()
		var ids []string
		for _, key := range keys {
			_, name, _ := strings.Cut(key, "}:")
			if id, ok := strings.CutPrefix(name, string(kind)); ok && !strings.Contains(id, ":") {
				ids = append(ids, id)
			}
		}
		if err == nil && len(ids) > 0 {
			err = found(ids)
		}
		if err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}
