// Package due has work done when it falls due: clocks, bots, counting, filing, classes and chores. The times are in
// Redis, so that no node owns any work, and a node sleeps until the next that it knows of.
//
// It doesn't know what the work is. Work may be cut short or done twice, and must be safe to repeat.
package due

import (
	"context"
	"embed"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
)

const (
	// restAfterFailure spares a Redis that is in trouble.
	restAfterFailure = 200 * time.Millisecond
	// batch is the most entries that one sweep claims.
	batch = 256
	never = math.MaxInt64
)

//go:embed *.lua
var scripts embed.FS

var claimScript = redis.LoadScript(scripts, "claim")

// A Pace says how often a node works on a list.
type Pace struct {
	// Lease is how long other nodes leave an entry alone once this one has claimed it.
	Lease time.Duration
	// LookEvery is how often the node looks for entries that it doesn't know of, as when another node has died.
	LookEvery time.Duration
	// Rest is the time from one sweep to the next, unless that leaves some over. So it is how late an entry usually is at most.
	Rest time.Duration
}

// A List is a sorted set in each shard, whose scores say when its entries are due. It is safe for concurrent use.
type List struct {
	redis *redis.Conn
	key   func(schema.Shard) string
	pace  Pace

	// expected holds the earliest time that the node knows of in each shard, and wake a signal for each partition.
	expected []atomic.Int64
	wake     []chan struct{}
}

// NewList returns the list that has this key in each shard.
func NewList(conn *redis.Conn, key func(schema.Shard) string, pace Pace) *List {
	l := &List{redis: conn, key: key, pace: pace, expected: make([]atomic.Int64, len(schema.Shards()))}
	for range conn.Partitions() {
		l.wake = append(l.wake, make(chan struct{}, 1))
	}
	return l
}

// Expect has the node wake at a time, for an entry that is in Redis now or may be. Zero is no time. It never waits.
func (l *List) Expect(shard schema.Shard, at int64) {
	for at != 0 {
		was := l.expected[shard].Load()
		if at >= was {
			return
		}
		if l.expected[shard].CompareAndSwap(was, at) {
			select {
			case l.wake[l.redis.Partition(shard).Index] <- struct{}{}:
			default:
			}
			return
		}
	}
}

// Run gives do the entries that fall due, each time those of one partition, until ctx ends. An entry falls due again after
// the lease, unless do moves or removes it.
func (l *List) Run(ctx context.Context, do func(ctx context.Context, entries []string) error, failed func(error)) {
	var running sync.WaitGroup
	for _, p := range l.redis.Partitions() {
		running.Go(func() { l.run(ctx, p, do, failed) })
	}
	running.Wait()
}

func (l *List) run(ctx context.Context, p *redis.Partition, do func(context.Context, []string) error, failed func(error)) {
	look, rested := time.Now(), time.Now() // not in Redis's time, which can be set back
	for timer := time.NewTimer(0); ; {
		now := l.redis.Now()
		next := now + l.pace.LookEvery.Milliseconds()
		for _, shard := range p.Shards {
			next = min(next, l.expected[shard].Load())
		}
		timer.Reset(max(min(time.Duration(next-now)*time.Millisecond, time.Until(look)), time.Until(rested)))
		select {
		case <-ctx.Done():
			return
		case <-l.wake[p.Index]:
			continue
		case <-timer.C:
		}

		began, now := time.Now(), l.redis.Now()
		looks := !look.After(began)
		var shards []schema.Shard
		for _, shard := range p.Shards {
			if looks || l.expected[shard].Load() <= now {
				l.expected[shard].Store(never) // before Redis is asked, so that an Expect meanwhile counts
				shards = append(shards, shard)
			}
		}
		if looks {
			look = began.Add(l.pace.LookEvery)
		}
		entries, err := l.claim(ctx, shards)
		if len(entries) > 0 {
			err = do(ctx, entries)
		}
		switch {
		case err != nil && ctx.Err() == nil:
			failed(err)
			rested = time.Now().Add(restAfterFailure)
		case len(entries) < batch:
			rested = began.Add(l.pace.Rest)
		}
	}
}

// claim reads when some shards are next due. It returns the entries that are due now, and puts them off for the lease.
func (l *List) claim(ctx context.Context, shards []schema.Shard) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	firsts := make([]*redis.Reply, len(shards))
	err := l.redis.Pipeline(ctx, func(b *redis.Batch) {
		for i, shard := range shards {
			firsts[i] = b.Do("ZRANGE", l.key(shard), 0, 0, "WITHSCORES")
		}
	})
	now := l.redis.Now()
	var keys []string
	for i, shard := range shards {
		switch first := firsts[i].Scores(); {
		case err != nil:
			l.Expect(shard, now)
		case firsts[i].Err != nil:
			l.redis.ReportDamage(l.key(shard) + ": " + firsts[i].Err.Error())
		case len(first) > 0:
			l.Expect(shard, max(first[0].Score, now)) // one that is claimed from is read again, for what comes after
			if first[0].Score <= now {
				keys = append(keys, l.key(shard))
			}
		}
	}
	if len(keys) == 0 {
		return nil, err
	}
	claimed := l.redis.RunEvenIfFull(ctx, claimScript, keys, now, now+l.pace.Lease.Milliseconds(), batch)
	return claimed.Texts(), claimed.Err
}
