package lesson

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/class"
	"flipside/hub/internal/live"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// atOnce bounds the rooms that are told at the same time.
const atOnce = 256

// DoAndFollow is Do for the teacher, who is answered once the rooms have followed.
func (l *Lessons) DoAndFollow(ctx context.Context, id string, command class.Command) (Class, error) {
	c, err := l.Do(id, command)
	if err == nil {
		_ = l.follow(ctx, c) // the change stands, and a sweep tries again
	}
	return c, err
}

// Tick does what is due in a class: it ends it if its time is up, and brings its rooms into line. Any node may, at any time.
func (l *Lessons) Tick(ctx context.Context, id string) error {
	c, err := l.Do(id, class.Tick{})
	switch {
	case errors.Is(err, record.ErrNewer):
		return nil // a newer node will claim it
	case store.Unanswered(err):
		return err
	case err != nil:
		_, err = l.store.ScheduleClass(ctx, &redis.Tx{EvenIfFull: true}, id, 0)
		return err
	}
	return l.follow(ctx, c)
}

// follow brings a class's rooms into line with it, and then sets its next deadline. If the class is revised meanwhile, the
// rest is left to whoever revised it.
func (l *Lessons) follow(ctx context.Context, c Class) error {
	whereabouts, err := l.Whereabouts(ctx, c.ID)
	if err != nil {
		return err
	}
	var telling errgroup.Group
	telling.SetLimit(atOnce)
	for _, r := range whereabouts.Rooms {
		telling.Go(func() error {
			for _, command := range c.CommandsFor(r) {
				err := l.rooms.Do(ctx, r.Code, live.Change{Command: command, Assignment: &store.Assignment{Revision: c.Revision}})
				if store.Unanswered(err) && !errors.Is(err, store.ErrQueueMoved) {
					return err
				}
			}
			return nil
		})
	}
	if err := telling.Wait(); err != nil {
		return err
	}
	tx := &redis.Tx{EvenIfFull: true}
	_, err = l.store.ScheduleClass(ctx, tx.Expect(c.Revision.Token, "GET", schema.ClassKey(c.ID, ":gate")), c.ID, c.Due())
	return err
}

// Remove ends a class's games as they stand, and deletes it with its results.
func (l *Lessons) Remove(ctx context.Context, id string) error {
	c, err := l.Do(id, class.Change{Phase: protocol.ClassOver})
	if errors.Is(err, record.ErrDamaged) {
		c, err = Class{Class: &class.Class{ID: id}}, nil
	} else if err == nil {
		err = l.follow(ctx, c)
	}
	if err != nil {
		return err
	}
	return l.remove(ctx, c)
}
