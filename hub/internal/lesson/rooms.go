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
	"flipside/room"
)

// atOnce bounds the rooms that are told at the same time.
const atOnce = 256

// DoAndFollow is Do for the teacher, who is answered once the change is kept, and her list and the rooms have followed.
func (l *Lessons) DoAndFollow(ctx context.Context, id string, command class.Command) (c Class, err error) {
	defer l.store.WipeSoon() // a pupil may have been renamed or removed
	err = l.store.Keep(ctx, func(ctx context.Context) (err error) {
		c, err = l.Do(id, command)
		if err != nil {
			return err
		}
		_ = l.followAll(ctx, c) // the change stands, and a sweep tries again
		if change, _ := command.(class.Change); change.Name != nil || change.Cards != nil {
			return l.ledger.ListClass(ctx, c.Class)
		}
		return nil
	})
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
	return l.followAll(ctx, c)
}

// followAll brings the rooms in use into line with their class, and then sets its next deadline. If the class is revised meanwhile, the
// rest is left to whoever revised it.
func (l *Lessons) followAll(ctx context.Context, c Class) error {
	whereabouts, err := l.Whereabouts(ctx, c.ID)
	if err != nil {
		return err
	}
	var telling errgroup.Group
	telling.SetLimit(atOnce)
	for _, r := range whereabouts.Rooms {
		telling.Go(func() error {
			if _, err := l.command(ctx, c, r); !errors.Is(err, store.ErrQueueMoved) {
				return err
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

// command brings one room into line with a class, and reports whether it was out of line. If the class has been revised
// since it was read, that gives store.ErrQueueMoved.
func (l *Lessons) command(ctx context.Context, c Class, r *room.Room) (bool, error) {
	commands := c.CommandsFor(r)
	for _, command := range commands {
		if err := l.rooms.Do(ctx, r.Code, live.Change{Command: command, Assignment: c.Assignment()}); store.Unanswered(err) {
			return true, err
		}
	}
	return len(commands) > 0, nil
}

// Follow brings one room into line with its class, and returns that. A class knows only the rooms that are in use, so any
// other must follow whenever somebody looks at it. A class that has been deleted is over.
func (l *Lessons) Follow(ctx context.Context, r *room.Room) (c Class, changed bool, err error) {
	for {
		c, err = l.Class(ctx, r.Class)
		switch {
		case errors.Is(err, ErrNoClass):
			c = Class{Class: &class.Class{ID: r.Class, Phase: protocol.ClassOver}}
		case err != nil:
			return c, false, err
		}
		changed, err = l.command(ctx, c, r)
		if !errors.Is(err, store.ErrQueueMoved) {
			return c, changed, err
		}
	}
}

// Remove ends a class's games as they stand, and deletes it with its results.
func (l *Lessons) Remove(ctx context.Context, id string) error {
	defer l.store.WipeSoon()
	return l.store.Keep(ctx, func(ctx context.Context) error {
		c, err := l.Do(id, class.Change{Phase: protocol.ClassOver})
		if errors.Is(err, record.ErrDamaged) {
			c, err = Class{Class: &class.Class{ID: id}}, nil
		} else if err == nil {
			err = l.followAll(ctx, c)
		}
		if err != nil {
			return err
		}
		return l.remove(ctx, c)
	})
}
