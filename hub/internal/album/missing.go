package album

import (
	"context"
	"errors"
	"maps"
	"slices"

	"flipside/hub/internal/files"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

// Lacking runs a walk of the files, which says each that it sees, and returns the names of the decks' pictures that it didn't.
// One that is added or removed meanwhile doesn't count.
func (a Album) Lacking(ctx context.Context, walk func(seen func(name string)) error) ([]string, error) {
	unseen := map[string]string{}
	for _, shard := range schema.Shards() {
		ids, err := a.Ledger.Pictures(ctx, shard)
		if err == nil {
			ids, err = a.Ledger.FiledAmong(ctx, ids)
		}
		if err != nil && !redis.IsWrongType(err) {
			return nil, err
		}
		for _, id := range ids {
			unseen[fileName(id)] = id
		}
	}
	if err := walk(func(name string) { delete(unseen, name) }); err != nil {
		return nil, err
	}
	ids, err := a.Ledger.FiledAmong(ctx, slices.Sorted(maps.Values(unseen)))
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = fileName(id)
	}
	return names, err
}

// Check tells the operator of the pictures that are missing, before anybody else finds that.
func (a Album) Check(ctx context.Context) {
	missing, err := a.Lacking(ctx, func(seen func(string)) error {
		err := a.Files.Walk(ctx, files.Pictures, func(f files.File) error { seen(f.Name); return nil })
		if errors.Is(err, files.ErrBrokenLink) {
			a.FilesFailed(err)
			return nil
		}
		return err
	})
	if err != nil {
		a.FilesFailed(err)
	} else if len(missing) > 0 {
		a.Missing(missing...)
	}
}
