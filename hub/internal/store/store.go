// Package store is a node's connection to Redis: the keys, the commit of a room, pub/sub and the deadlines. The same
// code runs on one server, Sentinel, Cluster, and the embedded miniredis.
//
// It decides nothing about play. It writes what it is given if, and only if, that follows from what is stored.
package store

import (
	"context"
	"embed"
	"errors"
	"strings"
	"sync"

	"flipside/hub/internal/embedded"
	"flipside/hub/internal/record"

	"github.com/redis/go-redis/v9"
)

// Errors that callers tell apart, beside package record's. Any other means that Redis didn't answer, and that a write
// may or may not have happened.
var (
	ErrNotFound = errors.New("not found")
	// ErrOverloaded is for work that never left the node, because too much was ahead of it.
	ErrOverloaded = errors.New("this node is overloaded; try again")
)

// IsFull reports whether err is Redis refusing a write because it has reached maxmemory.
func IsFull(err error) bool {
	return err != nil && strings.Contains(err.Error(), "OOM command not allowed")
}

// IsWrongType reports whether err is Redis refusing a command because its key holds something else.
func IsWrongType(err error) bool { return redis.HasErrorPrefix(err, "WRONGTYPE") }

// A Store is one node's connection to Redis. It is safe for concurrent use.
type Store struct {
	client redis.UniversalClient
	// cluster is the same client if Redis is a Cluster, and otherwise nil.
	cluster  *redis.ClusterClient
	embedded *embedded.Server
	master   *masterWatch
	damaged  func(what string)
	// node is the id under which this store commits and listens. Register sets it.
	node       string
	partitions []*Partition
	clock      clock

	stop    context.CancelFunc
	running sync.WaitGroup
}

// A Partition is the shards that one script call may touch: all of them on a single Redis, and one on a Cluster. Partitions work
// apart from each other, so a dead master holds up only its own shards.
type Partition struct {
	store  *Store
	shards []Shard
	// channel, followed by a node's id, is where that node hears of this partition's rooms.
	channel string

	expected expectation

	commits       *batcher[*Commit]
	subscriptions *batcher[*Subscription]
	reads, writes *batcher[func(redis.Pipeliner)]
	// scratch is the memory in which one batch of commits after another is laid out.
	scratch struct {
		keys    []string
		args    []any
		records []byte
	}
}

func (s *Store) start() {
	if s.cluster == nil {
		s.partitions = []*Partition{{store: s, shards: Shards(), channel: "fs:node:"}}
	} else {
		for _, sh := range Shards() {
			s.partitions = append(s.partitions, &Partition{store: s, shards: []Shard{sh}, channel: sh.key("node:", "")})
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	for _, p := range s.partitions {
		p.commits = startBatcher(ctx, &s.running, p.sendCommits)
		p.subscriptions = startBatcher(ctx, &s.running, p.sendSubscriptions)
		p.reads = startBatcher(ctx, &s.running, s.sendTogether)
		p.writes = startBatcher(ctx, &s.running, s.sendTogether)
	}
}

// Close ends the store's work. Commits that are still waiting fail. An error means that the embedded store has lost its
// latest changes.
func (s *Store) Close() error {
	s.stop()
	_ = s.client.Close() // nothing is buffered
	s.running.Wait()
	if s.embedded == nil {
		return nil
	}
	return s.embedded.Close()
}

// Client is for the ledger's own commands.
func (s *Store) Client() redis.UniversalClient { return s.client }

// ReportDamage makes known a key that a write could not use, and why.
func (s *Store) ReportDamage(what string) {
	if s.damaged != nil {
		s.damaged(what)
	}
}

// Partitions returns the store's partitions.
func (s *Store) Partitions() []*Partition { return s.partitions }

func (s *Store) partition(sh Shard) *Partition { return s.partitions[int(sh)%len(s.partitions)] }

// Carries reports whether the room's changes come through this partition.
func (p *Partition) Carries(code string) bool { return p.store.partition(ShardOf(code)) == p }

func (s *Store) publishCommand() string {
	if s.cluster != nil {
		return "SPUBLISH"
	}
	return "PUBLISH"
}

//go:embed *.lua
var scripts embed.FS

// Unanswered reports whether err leaves it unknown what is stored.
func Unanswered(err error) bool {
	return err != nil && !errors.Is(err, ErrNotFound) && !errors.Is(err, record.ErrDamaged) && !errors.Is(err, record.ErrNewer)
}
