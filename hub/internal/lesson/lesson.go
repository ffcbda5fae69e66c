// Package lesson runs classes. It commits their changes, and has their rooms follow. The rules are package class's.
//
// No node owns a class, as none owns a room. A change is applied to the class as it was read, and committed with a
// compare-and-swap. One that its rooms must follow puts the class among the deadlines in the same commit, so they do
// follow, whichever node dies.
package lesson

import (
	"context"
	"maps"
	"slices"
	"sync"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/live"
	"flipside/hub/internal/store"
)

// maxWaiting is the most calls that may queue for one class. More get store.ErrOverloaded.
const maxWaiting = 4096

// Lessons are a node's. Set the exported fields before use; after that it is safe for concurrent use.
type Lessons struct {
	Store  *store.Store
	Ledger *ledger.Ledger
	Rooms  *live.Rooms

	mu sync.Mutex
	// queues holds what waits for each class's next commit. A class is here for as long as a goroutine serves it.
	queues map[string][]*call
}

// A call is one of do's.
type call struct {
	commands []class.Command
	// refusals has one for each command.
	refusals []error
	left     ledger.Class
	err      error
	done     chan struct{}
}

// Class reads a class. One of the release before is upgraded first, which gives it a code and a roster.
func (l *Lessons) Class(ctx context.Context, id string) (ledger.Class, error) {
	c, err := l.Ledger.Class(ctx, id)
	if err != nil || c.Phase != "" {
		return c, err
	}
	var upgrade class.Upgrade
	upgrade.Made, err = l.Ledger.MadeAt(ctx, id)
	if err != nil {
		return c, err
	}
	tally, err := l.Ledger.ClassTally(ctx, id)
	if err != nil {
		return c, err
	}
	names, err := l.Ledger.Names(ctx, slices.Collect(maps.Keys(tally.Pupils))...)
	if err != nil {
		return c, err
	}
	players := slices.Sorted(maps.Keys(names))
	for _, player := range players {
		upgrade.Pupils = append(upgrade.Pupils, class.Enrol{Player: player, Name: names[player]})
	}
	if err := l.Ledger.ListJoined(ctx, c, players); err != nil && !store.IsFull(err) {
		return c, err
	}
	return l.Do(id, upgrade)
}

// Do makes a change to a class that Class has read, and returns the class as that leaves it. Its rooms follow shortly.
func (l *Lessons) Do(id string, command class.Command) (ledger.Class, error) {
	c := l.do(id, command)
	if c.err != nil {
		return c.left, c.err
	}
	return c.left, c.refusals[0]
}

// do waits for a commit, which it shares with whoever else has called meanwhile. So a crowd takes as few as one caller.
func (l *Lessons) do(id string, commands ...class.Command) *call {
	c := &call{commands: commands, refusals: make([]error, len(commands)), done: make(chan struct{})}
	l.mu.Lock()
	waiting, served := l.queues[id]
	if len(waiting) >= maxWaiting {
		l.mu.Unlock()
		return &call{err: store.ErrOverloaded}
	}
	if l.queues == nil {
		l.queues = map[string][]*call{}
	}
	l.queues[id] = append(waiting, c)
	l.mu.Unlock()
	if !served {
		go l.serve(id)
	}
	<-c.done
	return c
}

// serve commits until nobody waits.
func (l *Lessons) serve(id string) {
	for calls := l.next(id); len(calls) > 0; calls = l.next(id) {
		left, err := l.commit(id, calls)
		for _, c := range calls {
			c.left, c.err = left, err
			close(c.done)
		}
	}
}

func (l *Lessons) next(id string) []*call {
	l.mu.Lock()
	defer l.mu.Unlock()
	calls := l.queues[id]
	l.queues[id] = nil
	if len(calls) == 0 {
		delete(l.queues, id)
	}
	return calls
}

// commit applies the calls' commands in order. If another node's change came first, it does so again after that.
func (l *Lessons) commit(id string, calls []*call) (ledger.Class, error) {
	ctx, cancel := context.WithTimeout(context.Background(), store.Timeout)
	defer cancel()
	for {
		from, err := l.Ledger.Class(ctx, id)
		if err != nil {
			return from, err
		}
		next := from.Class
		for _, c := range calls {
			for i, command := range c.commands {
				next, c.refusals[i] = class.Apply(next, command, l.Store.Now())
			}
		}
		if next == from.Class {
			return from, nil
		}
		if left, made, err := l.Ledger.CommitClass(ctx, from, next); made || err != nil {
			return left, err
		}
	}
}
