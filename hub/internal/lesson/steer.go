package lesson

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/live"
	"flipside/hub/internal/record"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
)

// atOnce bounds the rooms that are told at the same time.
const atOnce = 256

// Floor reads where a class's pupils are.
func (l *Lessons) Floor(ctx context.Context, id string) (class.Floor, error) {
	codes, calls, err := l.Ledger.ClassRooms(ctx, id)
	if err != nil {
		return class.Floor{}, err
	}
	found, err := l.Rooms.Read(ctx, codes...)
	if err != nil {
		return class.Floor{}, err
	}
	floor := class.Floor{Now: l.Store.Now(), Calls: calls}
	var gone []string
	for i, f := range found {
		if f.Err == nil && f.Record.Room.InUse() {
			floor.Rooms = append(floor.Rooms, f.Record.Room)
		} else if errors.Is(f.Err, store.ErrNotFound) {
			gone = append(gone, codes[i])
		}
	}
	return floor, l.Ledger.UnlistClassRooms(ctx, id, gone)
}

// Direct is Do for the teacher, who is answered once the rooms have followed.
func (l *Lessons) Direct(ctx context.Context, id string, command class.Command) (ledger.Class, error) {
	c, err := l.Do(id, command)
	if err == nil {
		_ = l.follow(ctx, c) // the change stands, and a sweep tries again
	}
	return c, err
}

// Steer does what is due in a class: it ends it if its time is up, and brings its rooms into line. Any node may, at any time.
func (l *Lessons) Steer(ctx context.Context, id string) error {
	c, err := l.Do(id, class.Tick{})
	switch {
	case errors.Is(err, record.ErrNewer):
		return nil // a newer node will claim it
	case store.Unanswered(err):
		return err
	case err != nil:
		return l.Store.UnscheduleClass(ctx, id)
	}
	return l.follow(ctx, c)
}

// follow gives each room its orders, and then sets the class's next deadline. Orders that the class has outdated are not
// carried out: whoever changed it gives their own.
func (l *Lessons) follow(ctx context.Context, c ledger.Class) error {
	floor, err := l.Floor(ctx, c.ID)
	if err != nil {
		return err
	}
	var telling errgroup.Group
	telling.SetLimit(atOnce)
	for _, r := range floor.Rooms {
		telling.Go(func() error {
			for _, order := range c.OrdersFor(r) {
				err := l.Rooms.Do(ctx, r.Code, live.Change{Command: order, Assignment: &store.Assignment{Gate: c.Gate}})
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
	return l.Store.RescheduleClass(ctx, c.Gate, c.Due())
}

// Remove ends a class's games as they stand, and deletes it with its results.
func (l *Lessons) Remove(ctx context.Context, id string) error {
	c, err := l.Do(id, class.Change{Phase: protocol.ClassOver})
	if errors.Is(err, record.ErrDamaged) {
		c, err = ledger.Class{Class: &class.Class{ID: id}}, nil
	} else if err == nil {
		err = l.follow(ctx, c)
	}
	if err != nil {
		return err
	}
	return l.Ledger.RemoveClass(ctx, c)
}
