package redis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"flipside/hub/internal/schema"
)

// words returns a command as it is sent: a []string is spread out, and a time.Duration is in milliseconds.
func words(args []any) (command []any) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case time.Duration:
			command = append(command, arg.Milliseconds())
		case []string:
			for _, word := range arg {
				command = append(command, word)
			}
		default:
			command = append(command, arg)
		}
	}
	return command
}

// Do runs one command. A []string among its arguments is spread out, and a time.Duration is sent in milliseconds.
func (c *Conn) Do(ctx context.Context, command ...any) *Reply {
	return c.driver.do(ctx, words(command))
}

// A Batch is commands that share a round trip. They are no transaction: for that, see [Tx].
type Batch struct {
	commands [][]any
	replies  []*Reply
}

// Do adds a command, as for [Conn.Do]. The reply is filled in once the batch has been sent.
func (b *Batch) Do(command ...any) *Reply {
	reply := new(Reply)
	b.commands, b.replies = append(b.commands, words(command)), append(b.replies, reply)
	return reply
}

// failure returns the first error, other than that of a key of the wrong type. That fails only its own command.
func (b *Batch) failure() error {
	for _, reply := range b.replies {
		if reply.Err != nil && !IsWrongType(reply.Err) {
			return reply.Err
		}
	}
	return nil
}

// Pipeline sends a batch in one round trip to each master.
func (c *Conn) Pipeline(ctx context.Context, fill func(*Batch)) error {
	var b Batch
	fill(&b)
	c.driver.pipeline(ctx, &b)
	return b.failure()
}

// Read is Pipeline for small reads of one shard, which may share their round trip with other callers'. Use it for what a
// crowd does at once.
func (c *Conn) Read(ctx context.Context, shard schema.Shard, fill func(*Batch)) error {
	return c.Partition(shard).reads.Await(fill, Deadline(ctx))
}

// Write is Read for small writes. They go apart from reads, which a full Redis would otherwise fail along with them.
func (c *Conn) Write(ctx context.Context, shard schema.Shard, fill func(*Batch)) error {
	return c.Partition(shard).writes.Await(fill, Deadline(ctx))
}

func (c *Conn) sendTogether(ctx context.Context, fills []func(*Batch)) error {
	return c.Pipeline(ctx, func(b *Batch) {
		for _, fill := range fills {
			fill(b)
		}
	})
}

// Replicate sends a batch to the master of a key on a Cluster, and reports whether its writes reached a replica within
// some time. If the master has no replica, there is no failover to fear, and it reports true.
func (c *Conn) Replicate(ctx context.Context, key string, within time.Duration, fill func(*Batch)) (bool, error) {
	var b Batch
	fill(&b)
	safe, err := c.driver.replicate(ctx, key, within, &b)
	return safe, cmp.Or(err, b.failure())
}

// Top merges a sorted set that is spread over the shards, and returns its n highest entries.
func (c *Conn) Top(ctx context.Context, key func(schema.Shard) string, n int) ([]Scored, error) {
	var reads []*Reply
	err := c.Pipeline(ctx, func(b *Batch) {
		for _, sh := range schema.Shards() {
			reads = append(reads, b.Do("ZREVRANGE", key(sh), 0, n-1, "WITHSCORES"))
		}
	})
	var all []Scored
	for _, read := range reads {
		all = append(all, read.Scores()...)
	}
	slices.SortStableFunc(all, func(a, b Scored) int { return cmp.Compare(b.Score, a.Score) })
	return all[:min(n, len(all))], err
}
