package store

import (
	"context"
	"iter"
	"strconv"
	"strings"
)

// An Audience lists the nodes that hold sockets in a room, each with its number of spectators: "node:3 node:0".
// A commit is published to those nodes and no others. It follows the record in the room's key, and is no part of
// it, so spectators cost no commit.
type Audience string

// All yields each node and its spectators.
func (a Audience) All() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for entry := range strings.FieldsSeq(string(a)) {
			node, count, _ := strings.Cut(entry, ":")
			if n, _ := strconv.Atoi(count); !yield(node, n) {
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

// A Visit sets this node's entry in a room's audience, and reads the room in the same step. So the node is sent every
// change after the one that it read.
type Visit struct {
	Code string
	// Watchers is this node's spectators there, or Absent to leave.
	Watchers int
	// Dead are nodes to strike off.
	Dead []string

	// Done is set, with the Snapshot, if Redis answered.
	Done bool
	Snapshot
}

var visitScript = LoadScript(scripts, "visit")

// Visit makes the visits, and fills in what they found.
func (s *Store) Visit(ctx context.Context, visits ...*Visit) error {
	return ByLane(s, visits, func(v *Visit) Shard { return ShardOf(v.Code) }, func(visits []*Visit) error {
		l := s.lane(ShardOf(visits[0].Code))
		var keys []string
		args := []any{s.publishCommand(), l.channel, s.node, 1}
		for _, v := range visits {
			keys = append(keys, roomKey(v.Code), setupKey(v.Code))
			args = append(args, v.Code, v.Watchers, strings.Join(v.Dead, " "))
		}
		found, err := s.RunEvenIfFull(ctx, visitScript, keys, args...).StringSlice()
		if err != nil {
			return err
		}
		for i, v := range visits {
			v.Done, v.Snapshot = true, snapshot(found[2*i], found[2*i+1])
		}
		return nil
	})
}
