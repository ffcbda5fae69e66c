// Package lesson runs classes: it stores them, commits their changes, lets pupils in, has their rooms follow, and adds up
// their games. With the rules, which are package class's, that is all that a node knows of them.
//
// No node owns a class, as none owns a room. A change is applied to the class as it was read, and committed with a
// compare-and-swap. One that its rooms must follow puts the class among the deadlines in the same commit, so they do
// follow, whichever node dies.
package lesson

import (
	"cmp"
	"context"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/live"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/rounds"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/memo"
	"flipside/room"
)

// classesKept is how many a node remembers.
const classesKept = 128

// Lessons runs the classes for one node. It is safe for concurrent use.
type Lessons struct {
	store  *store.Store
	ledger *ledger.Ledger
	rooms  *live.Rooms

	changes rounds.Queues[string, *change]
	// known spares decoding a long roster for each pupil who asks. It is never trusted without asking Redis.
	known memo.Map[Class]
}

// New returns the lessons in a store, and has a node's rooms follow them. To read classes only, rooms may be nil.
func New(s *store.Store, l *ledger.Ledger, rooms *live.Rooms) *Lessons {
	lessons := &Lessons{store: s, ledger: l, rooms: rooms, known: memo.Map[Class]{Max: classesKept}}
	if rooms != nil {
		rooms.FollowClass = func(ctx context.Context, r *room.Room) (bool, error) {
			_, changed, err := lessons.Follow(ctx, r)
			return changed, err
		}
	}
	return lessons
}

// A change is some commands that wait for their class's next commit, and then how that went.
type change struct {
	commands []class.Command
	// refusals has one for each command.
	refusals []error
	after    Class
	err      error
}

// Do makes a change to a class that has been read, and returns the class as that leaves it. Its rooms follow shortly.
func (l *Lessons) Do(id string, command class.Command) (Class, error) {
	c := l.do(id, command)
	return c.after, cmp.Or(c.err, c.refusals[0])
}

// do waits for a commit, which it shares with the class's other changes on this node.
func (l *Lessons) do(id string, commands ...class.Command) *change {
	c := &change{commands: commands, refusals: make([]error, len(commands))}
	if err := l.changes.Join(id, c, l.round); err != nil {
		c.err = err
	}
	return c
}

// round applies the changes in order, and commits them. If another node's came first, they all go again.
func (l *Lessons) round(id string, changes []*change) (again []*change) {
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	stored, err := l.Class(ctx, id)
	if err == nil {
		next, made := stored.Class, true
		for _, c := range changes {
			for i, command := range c.commands {
				next, c.refusals[i] = class.Apply(next, command, l.store.Now())
			}
		}
		if next != stored.Class {
			stored, made, err = l.commit(ctx, stored, next, schema.ClassLife)
		}
		if err == nil && !made {
			return changes
		}
	}
	for _, c := range changes {
		c.after, c.err = stored, err
	}
	return nil
}
