package redis

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/schema"
)

const (
	// fillWords is the most arguments of one command, and is even.
	fillWords = 1000
	// fillBytes is about the most in one round trip.
	fillBytes = 256 << 10
)

// ErrNotEmpty is for a Redis that holds something of flipside's.
var ErrNotEmpty = errors.New("that Redis already holds flipside's data; give an empty one")

// CheckEmpty returns ErrNotEmpty if Redis holds more than nodes leave there by running.
func (c *Conn) CheckEmpty(ctx context.Context) error {
	return c.scan(ctx, schema.AnyKey, func(keys []string) error {
		if slices.ContainsFunc(keys, func(key string) bool { return !schema.Fleeting(key) && !schema.Brief(key) }) {
			return ErrNotEmpty
		}
		return nil
	})
}

type keyed struct {
	key string
	embedded.Entry
}

// Fill gives an empty Redis all the keys of an embedded store, each with the life that it has left. If it fails, or ctx ends,
// it takes them out again, and reports whether it could.
func (c *Conn) Fill(ctx context.Context, from *embedded.Server) (undone bool, err error) {
	var all []keyed
	for key, entry := range from.All() {
		all = append(all, keyed{key, entry})
	}
	slices.SortStableFunc(all, func(a, b keyed) int { return cmp.Compare(schema.LoadOrder(a.key), schema.LoadOrder(b.key)) })
	sent := 0
	for sent < len(all) && err == nil {
		err = c.Pipeline(ctx, func(b *Batch) {
			for size := 0; sent < len(all) && size < fillBytes; sent++ {
				size += all[sent].add(b)
			}
		})
	}
	if err == nil {
		return false, nil
	}
	for some := range slices.Chunk(all[:sent], maxBatch) {
		failed := c.Pipeline(context.WithoutCancel(ctx), func(b *Batch) {
			for _, k := range some {
				b.Do("DEL", k.key)
			}
		})
		if failed != nil {
			return false, err
		}
	}
	return true, err
}

// add adds the commands that make a key, and returns about how many bytes they are.
func (k keyed) add(b *Batch) (size int) {
	for args := range slices.Chunk(k.Args, fillWords) {
		b.Do(k.Command, k.key, args)
	}
	if k.Life > 0 {
		b.Do("PEXPIRE", k.key, k.Life)
	}
	for _, arg := range k.Args {
		size += 10 + len(arg)
	}
	return size + 100
}
