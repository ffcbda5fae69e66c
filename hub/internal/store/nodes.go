package store

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// nodeLease is how long a node counts as alive after a heartbeat.
const nodeLease = 6 * time.Second

var beatScript = LoadScript(scripts, "beat")

// Register gives this store a node's id, and sends its first heartbeat. Call it once, before any commit.
func (s *Store) Register(ctx context.Context) error {
	s.node = strconv.FormatInt(s.Now(), 36) + "-" + NewID()[:4]
	_, err := s.Beat(ctx)
	return err
}

// Node returns the id that Register gave.
func (s *Store) Node() string { return s.node }

// A Roster is the nodes that were alive at one moment.
type Roster struct {
	at    int64
	alive []string
}

// Gone reports whether a node had died by then. An id begins with the time of the node's start, so one that started
// after the roster was taken isn't mistaken for dead. Nobody is gone from the zero Roster.
func (r Roster) Gone(node string) bool {
	born, _, _ := strings.Cut(node, "-")
	started, _ := strconv.ParseInt(born, 36, 64)
	return started+Timeout.Milliseconds() < r.at && !slices.Contains(r.alive, node)
}

// Beat renews this node's lease, corrects its clock, and returns who else is alive.
func (s *Store) Beat(ctx context.Context) (Roster, error) {
	sent := time.Now()
	answer, err := s.RunEvenIfFull(ctx, beatScript, []string{nodesKey()}, s.node, millis(nodeLease)).StringSlice()
	if err != nil {
		return Roster{}, err
	}
	seconds, _ := strconv.ParseInt(answer[0], 10, 64)
	micros, _ := strconv.ParseInt(answer[1], 10, 64)
	now := time.Unix(seconds, micros*1000)
	s.clock.correct(now, sent)
	return Roster{now.UnixMilli(), answer[2:]}, nil
}

// LastBeat returns when a node last renewed its lease, or 0 if it has none.
func (s *Store) LastBeat(ctx context.Context, node string) (int64, error) {
	until, err := s.client.ZScore(ctx, nodesKey(), node).Result()
	if errors.Is(err, redis.Nil) {
		return 0, nil
	}
	return int64(until) - nodeLease.Milliseconds(), err
}

// Retire gives up this node's lease, so that others needn't wait it out.
func (s *Store) Retire(ctx context.Context) error {
	return s.client.ZRem(ctx, nodesKey(), s.node).Err()
}

// Fullness returns the share of maxmemory in use on the fullest master. It is 0 where there is no maxmemory.
func (s *Store) Fullness(ctx context.Context) (float64, error) {
	if s.embedded != nil {
		return s.embedded.Fullness(), nil
	}
	fullest := 0.0
	err := s.eachMemory(ctx, func(field func(string) string) {
		number := func(name string) float64 {
			n, _ := strconv.ParseFloat(field(name), 64)
			return n
		}
		if limit := number("maxmemory"); limit > 0 {
			fullest = max(fullest, (number("used_memory")-number("mem_not_counted_for_evict"))/limit)
		}
	})
	return fullest, err
}

// eachMemory has what each master says of its memory read, one at a time.
func (s *Store) eachMemory(ctx context.Context, read func(field func(name string) string)) error {
	var mu sync.Mutex
	ask := func(info *redis.StringCmd) error {
		mu.Lock()
		defer mu.Unlock()
		read(func(name string) string {
			_, rest, _ := strings.Cut(info.Val(), "\n"+name+":")
			value, _, _ := strings.Cut(rest, "\r")
			return value
		})
		return info.Err()
	}
	if s.cluster == nil {
		return ask(s.client.Info(ctx, "memory"))
	}
	return s.cluster.ForEachMaster(ctx, func(ctx context.Context, c *redis.Client) error { return ask(c.Info(ctx, "memory")) })
}
