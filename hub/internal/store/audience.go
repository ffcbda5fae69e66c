package store

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"sync"

	"flipside/hub/internal/redis"
)

// An Audience lists the nodes that hold sockets in a room, each with its number of spectators: "node:3 node:0".
// A commit is published to those nodes and no others. It is no part of the record, so spectators cost
// no commit.
type Audience string

// All yields each node and its spectators.
func (a Audience) All() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for entry := range strings.FieldsSeq(string(a)) {
			node, count, _ := strings.Cut(entry, ":")
			n, _ := strconv.Atoi(count)
			if !yield(node, n) {
				return
			}
		}
	}
}

// Absent is the Watchers of a node that is not in an audience.
const Absent = -1

// Watchers returns a node's spectators, or Absent.
func (a Audience) Watchers(node string) int {
	for n, watchers := range a.All() {
		if n == node {
			return watchers
		}
	}
	return Absent
}

// A Subscription sets this node's entry in a room's audience, and reads the room in the same step. So the node is sent
// every change after the one that it read.
type Subscription struct {
	Code string
	// Watchers is this node's spectators there, or Absent to leave.
	Watchers int
	// Dead are nodes to strike off.
	Dead []string

	// Found is the room, unless Redis Failed to answer.
	Found  Snapshot
	Failed error
}

var subscribeScript = redis.LoadScript(scripts, "subscribe")

// Subscribe makes the subscriptions, and fills in how each went.
func (s *Store) Subscribe(ctx context.Context, subscriptions ...*Subscription) {
	var answered sync.WaitGroup
	answered.Add(len(subscriptions))
	for _, sub := range subscriptions {
		s.partitionOf(sub.Code).subscriptions.Add(sub, redis.Deadline(ctx), func(err error) {
			sub.Failed = err
			answered.Done()
		})
	}
	answered.Wait()
}

func (p *partition) sendSubscriptions(ctx context.Context, subscriptions []*Subscription) error {
	var keys []string
	args := []any{p.store.PublishCommand(), p.Channel, p.store.node, roomLifeArg}
	for _, sub := range subscriptions {
		keys = append(keys, roomKeys(sub.Code)...)
		args = append(args, sub.Code, sub.Watchers, strings.Join(sub.Dead, " "))
	}
	reply := p.store.RunEvenIfFull(ctx, subscribeScript, keys, args...)
	if reply.Err != nil {
		return fmt.Errorf("subscribe: %w", reply.Err)
	}
	found := reply.Texts()
	for i, sub := range subscriptions {
		sub.Found = snapshot(found[3*i], found[3*i+1], found[3*i+2])
	}
	return nil
}
