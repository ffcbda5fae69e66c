package redis

import (
	"context"
	"slices"

	"flipside/hub/internal/schema"
)

// Scan gives found the id of every key of a kind: some at a time, perhaps twice, and perhaps from several goroutines.
// It goes over all keys, so it is for daily chores and the operator, and never for a request.
func (c *Conn) Scan(ctx context.Context, kind schema.Kind, found func(ids []string) error) error {
	give := func(keys []string) error {
		var ids []string
		for _, key := range keys {
			if id := kind.IDIn(key); id != "" {
				ids = append(ids, id)
			}
		}
		if len(ids) == 0 {
			return nil
		}
		return found(ids)
	}
	if c.embedded != nil {
		for keys := range slices.Chunk(c.embedded.Keys(func(key string) bool { return kind.IDIn(key) != "" }), maxBatch) {
			if err := give(keys); err != nil {
				return err
			}
		}
		return nil
	}
	return c.scan(ctx, kind.Pattern(), give)
}

func (c *Conn) scan(ctx context.Context, pattern string, give func(keys []string) error) error {
	return c.driver.eachMaster(ctx, func(do func(...any) *Reply) error {
		for cursor := "0"; ; {
			reply := do("SCAN", cursor, "MATCH", pattern, "COUNT", maxBatch)
			if reply.Err != nil {
				return reply.Err
			}
			page := reply.List()
			cursor = page[0].Text()
			if err := give(page[1].Texts()); err != nil || cursor == "0" {
				return err
			}
		}
	})
}
