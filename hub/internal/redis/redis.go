// Package redis is a node's connection to Redis. The same calls work on one server, Sentinel, a Cluster and the embedded
// store. It knows which shards one script may touch, and nothing of what the keys hold.
//
// It is also a wall. A package that can see any type of go-redis, even through an unexported field, takes ten times as
// long to compile. So those types appear only behind the interface [driver], and a test keeps them there.
package redis

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/schema"
)

// Timeout is how long anything waits for Redis. It leaves room to tell a player so within 3 s.
const Timeout = 2 * time.Second

// ErrOverloaded is for work that never left the node, because too much was ahead of it.
var ErrOverloaded = errors.New("this node is overloaded; try again")

// IsFull reports whether err is Redis refusing a write because it has reached maxmemory.
func IsFull(err error) bool { return says(err, "OOM command not allowed") }

// IsWrongType reports whether err is Redis refusing a command because its key holds something else.
func IsWrongType(err error) bool { return says(err, "WRONGTYPE") }

func says(err error, text string) bool { return err != nil && strings.Contains(err.Error(), text) }

// A Conn is safe for concurrent use.
type Conn struct {
	driver     driver
	embedded   *embedded.Server
	damaged    func(what string)
	partitions []*Partition
	clock      clock

	// closing ends when the Conn closes, and running counts the goroutines that then stop.
	closing context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// A Partition is the shards that one script may touch: all of them on a single Redis, and one on a Cluster. Partitions work
// apart from each other, so a dead master holds up only its own shards.
type Partition struct {
	// Index is its place among the Conn's.
	Index  int
	Shards []schema.Shard
	// Channel, followed by a node's id, is where that node hears of this partition's rooms.
	Channel string

	reads, writes *Batcher[func(*Batch)]
}

func (c *Conn) start(cluster bool) {
	c.closing, c.stop = context.WithCancel(context.Background())
	if cluster {
		for i, sh := range schema.Shards() {
			c.partitions = append(c.partitions, &Partition{Index: i, Shards: []schema.Shard{sh}, Channel: sh.Channel()})
		}
	} else {
		c.partitions = []*Partition{{Shards: schema.Shards(), Channel: schema.Channel}}
	}
	for _, p := range c.partitions {
		p.reads, p.writes = NewBatcher(c, c.sendTogether), NewBatcher(c, c.sendTogether)
	}
}

// Close fails the calls that are still waiting. An error means that the embedded store has lost its latest changes.
func (c *Conn) Close() error {
	c.stop()
	c.driver.close()
	c.running.Wait()
	if c.embedded == nil {
		return nil
	}
	return c.embedded.Close()
}

// ReportDamage makes known a key that could not be used, and why.
func (c *Conn) ReportDamage(what string) {
	if c.damaged != nil {
		c.damaged(what)
	}
}

// Cluster reports whether Redis is a Cluster.
func (c *Conn) Cluster() bool { return len(c.partitions) > 1 }

// Partitions returns all of Redis's partitions.
func (c *Conn) Partitions() []*Partition { return c.partitions }

// Partition returns the partition that has a shard.
func (c *Conn) Partition(sh schema.Shard) *Partition { return c.partitions[int(sh)%len(c.partitions)] }

// ByPartition calls do for the items of each partition. The calls run in parallel.
func ByPartition[T any](c *Conn, items []T, place func(T) schema.Shard, do func([]T) error) error {
	groups := map[*Partition][]T{}
	for _, item := range items {
		partition := c.Partition(place(item))
		groups[partition] = append(groups[partition], item)
	}
	var calls errgroup.Group
	for _, group := range groups {
		calls.Go(func() error { return do(group) })
	}
	return calls.Wait()
}

// PublishCommand returns the command that sends a message to a partition's channel.
func (c *Conn) PublishCommand() string {
	if c.Cluster() {
		return "SPUBLISH"
	}
	return "PUBLISH"
}

// Listen passes on a channel's messages until the subscription breaks or ctx ends, and returns why. It calls subscribed
// each time the subscription is made: anything published before may have been lost.
func (c *Conn) Listen(ctx context.Context, channel string, subscribed func(), heard func(message string)) error {
	return c.driver.listen(ctx, channel, subscribed, heard)
}
