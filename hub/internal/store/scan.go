package store

import (
	"context"
	"slices"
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
	Players Kind = "player:"
	Decks   Kind = "deck:"
)

// idIn returns the id in a key of the kind, or "" for any other key.
func (k Kind) idIn(key string) string {
	_, name, _ := strings.Cut(key, "}:")
	if id, ok := strings.CutPrefix(name, string(k)); ok && !strings.Contains(id, ":") {
		return id
	}
	return ""
}

// Scan gives found the id of every key of a kind: some at a time, perhaps twice, and perhaps from several goroutines.
// It goes over all keys, so it is for daily chores and the operator, and never for a request.
func (s *Store) Scan(ctx context.Context, kind Kind, found func(ids []string) error) error {
	give := func(keys []string) error {
		var ids []string
		for _, key := range keys {
			if id := kind.idIn(key); id != "" {
				ids = append(ids, id)
			}
		}
		if len(ids) == 0 {
			return nil
		}
		return found(ids)
	}
	pattern := "fs:{*}:" + string(kind) + "*"
	switch {
	case s.embedded != nil:
		for keys := range slices.Chunk(s.embedded.Keys(func(key string) bool { return kind.idIn(key) != "" }), maxBatch) {
			if err := give(keys); err != nil {
				return err
			}
		}
		return nil
	case s.cluster == nil:
		return scan(ctx, s.client, pattern, give)
	}
	return s.cluster.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error { return scan(ctx, master, pattern, give) })
}

func scan(ctx context.Context, server redis.Cmdable, pattern string, give func(keys []string) error) error {
	for cursor := uint64(0); ; {
		keys, next, err := server.Scan(ctx, cursor, pattern, maxBatch).Result()
		if err == nil {
			err = give(keys)
		}
		if err != nil || next == 0 {
			return err
		}
		cursor = next
	}
}
