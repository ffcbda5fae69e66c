package live

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/room"
)

// correction returns a command that puts one seat's presence right, or nil if all are. It runs under mu.
func (r *liveRoom) correction() room.Command {
	rec, health := r.replica.current, r.rooms.health
	if rec == nil || health.Stopping() {
		return nil
	}
	for i := range rec.Room.Seats {
		seat := &rec.Room.Seats[i]
		if seat.Conn == 0 || seat.Left {
			continue
		}
		actor, online := room.Actor{Player: seat.Player, Conn: seat.Conn}, seat.Online && !health.Gone(seat.Node)
		if seat.Node == r.rooms.store.Node() {
			online = slices.ContainsFunc(r.players, func(m *Member) bool { return m.actor == actor })
		}
		if online != seat.Online {
			return room.Presence{Actor: actor, Online: online}
		}
	}
	return nil
}

// correctPresence commits the corrections that a room's seats need. Whoever notices one does it: no node owns a room.
func (r *liveRoom) correctPresence(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	for {
		c := &change{choose: r.correction}
		if _, err := r.await(ctx, c); err != nil || c.Command == nil {
			return err
		}
	}
}

// correct puts right what nobody has been there to: seats that are online on a node that doesn't have them, and a class's room
// that has fallen behind its class. It reports whether the room may have changed since it was read.
func (rs *Rooms) correct(ctx context.Context, read *room.Room) (changed bool, err error) {
	if rs.seemsWrong(read) {
		r := rs.acquire(read.Code)
		defer r.release()
		changed, err = true, r.correctPresence(ctx)
	}
	if err != nil || read.Class == "" || read.InUse() && !changed {
		return changed, err
	}
	followed, err := rs.FollowClass(ctx, read)
	return changed || followed, err
}

// Read reads rooms that the node need not hold, and corrects them first. So rooms and lists heal as they are read.
func (rs *Rooms) Read(ctx context.Context, codes ...string) ([]store.Snapshot, error) {
	found, err := rs.store.Load(ctx, codes...)
	if err != nil {
		return nil, err
	}
	var corrections errgroup.Group
	corrections.SetLimit(atOnce)
	for i, code := range codes {
		if found[i].Err != nil {
			continue
		}
		corrections.Go(func() error {
			changed, err := rs.correct(ctx, found[i].Record.Room)
			if changed && !store.Unanswered(err) {
				found[i] = rs.store.LoadOne(ctx, code)
				err = found[i].Err
			}
			if store.Unanswered(err) {
				return err
			}
			return nil
		})
	}
	if err := corrections.Wait(); err != nil {
		return nil, err
	}
	return found, nil
}

func (rs *Rooms) seemsWrong(r *room.Room) bool {
	return slices.ContainsFunc(r.Seats, func(s room.Seat) bool {
		return s.Online && s.Bot == "" && (rs.health.Gone(s.Node) || s.Node == rs.store.Node() && rs.held(r.Code) == nil)
	})
}
