// Package store is everything that flipside keeps in Redis: every key, every script, and the stored format. The same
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

	"github.com/redis/go-redis/v9"
)

// ErrNotFound is for what isn't stored. Any error but this and package record's means that Redis didn't answer, and
// that a write may or may not have happened.
var ErrNotFound = errors.New("not found")

// format is that of players, decks and classes.
const format = 1

// IsFull reports whether err is Redis refusing a write because it has reached maxmemory.
func IsFull(err error) bool {
	return err != nil && strings.Contains(err.Error(), "OOM command not allowed")
}

// A Store is one node's connection to Redis. It is safe for concurrent use.
type Store struct {
	client redis.UniversalClient
	// cluster is the same client if Redis is a Cluster, and otherwise nil.
	cluster  *redis.ClusterClient
	embedded *embedded.Server
	// node is the id under which this store commits and listens. Register sets it.
	node  string
	lanes []*Lane
	clock clock

	stop    context.CancelFunc
	running sync.WaitGroup
}

// A Lane is the shards that one script call may touch: all of them on a single Redis, and one on a Cluster. Lanes work
// apart from each other, so a dead master holds up only its own shards.
type Lane struct {
	store  *Store
	shards []shard
	// channel, followed by a node's id, is where that node hears of this lane's rooms.
	channel string
	commits commitQueue
}

func (s *Store) start() {
	if s.cluster == nil {
		s.lanes = []*Lane{{store: s, shards: allShards(), channel: "fs:node:"}}
	} else {
		for _, sh := range allShards() {
			s.lanes = append(s.lanes, &Lane{store: s, shards: []shard{sh}, channel: sh.key("node:", "")})
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	for _, lane := range s.lanes {
		lane.commits.wake = make(chan struct{}, 1)
		s.running.Go(func() { lane.sendCommits(ctx) })
	}
}

// Close ends the store's work. Commits that are still waiting fail.
func (s *Store) Close() {
	s.stop()
	_ = s.client.Close() // nothing is buffered
	s.running.Wait()
	if s.embedded != nil {
		s.embedded.Close()
	}
}

// Lanes returns the store's lanes.
func (s *Store) Lanes() []*Lane { return s.lanes }

func (s *Store) lane(sh shard) *Lane { return s.lanes[int(sh)%len(s.lanes)] }

// Carries reports whether the room's changes come through this lane.
func (l *Lane) Carries(code string) bool { return l.store.lane(shardOf(code)) == l }

// byLane calls do for each lane's items, in parallel, and waits.
func byLane[T any](s *Store, items []T, place func(T) shard, do func(*Lane, []T) error) error {
	groups := map[*Lane][]T{}
	for _, item := range items {
		lane := s.lane(place(item))
		groups[lane] = append(groups[lane], item)
	}
	errs := make(chan error, len(groups))
	for lane, group := range groups {
		go func() { errs <- do(lane, group) }()
	}
	var err error
	for range groups {
		err = errors.Join(err, <-errs)
	}
	return err
}

func (s *Store) publishCommand() string {
	if s.cluster != nil {
		return "SPUBLISH"
	}
	return "PUBLISH"
}

//go:embed *.lua
var scripts embed.FS

// script loads NAME.lua. Never run a script in a pipeline: there go-redis doesn't recover from NOSCRIPT, which every
// restart and failover brings.
func script(name string) *redis.Script {
	source, err := scripts.ReadFile(name + ".lua")
	if err != nil {
		panic(err)
	}
	return redis.NewScript(string(source))
}

// pipeline runs commands in one round trip to each master. A missing key, or one of the wrong type, fails only its
// own command.
func (s *Store) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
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

func harmless(err error) bool {
	return err == nil || errors.Is(err, redis.Nil) || redis.HasErrorPrefix(err, "WRONGTYPE")
}
