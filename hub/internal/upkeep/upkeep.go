// Package upkeep holds players' lists and rooms' names to each other. It removes a player from wherever they are, and
// once a day it puts right what an earlier release, or a write that was lost, has left.
package upkeep

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/album"
	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/live"
	"flipside/hub/internal/store"
	"flipside/room"
)

// atOnce bounds the rooms that are worked on at the same time.
const atOnce = 64

// Upkeep keeps nothing itself.
type Upkeep struct {
	Store   *store.Store
	Ledger  *ledger.Ledger
	Rooms   *live.Rooms
	Album   album.Album
	Lessons *lesson.Lessons
}

// RemovePlayer deletes a player, gives up their seats and takes their name out of their rooms and classes. With things,
// the decks and classes that they made go too. The player goes last, so that whoever is cut short can try again.
func (u Upkeep) RemovePlayer(ctx context.Context, id string, things bool) error {
	if !store.ValidID(id) {
		return store.ErrNotFound
	}
	codes, err := u.Ledger.Rooms(ctx, id)
	if err == nil {
		err = u.forget(ctx, id, codes)
	}
	if err == nil {
		err = u.clearLists(ctx, id, things)
	}
	if err == nil {
		err = u.Ledger.RemovePlayer(ctx, id)
	}
	if err != nil {
		return err
	}
	return u.forget(ctx, id, codes) // another of their devices may have sat down again meanwhile
}

// forget takes a player out of those rooms that name them.
func (u Upkeep) forget(ctx context.Context, player string, codes []string) error {
	found, err := u.Store.Load(ctx, codes...)
	if err != nil {
		return err
	}
	var changes errgroup.Group
	changes.SetLimit(atOnce)
	for i, f := range found {
		if f.Err == nil && slices.Contains(f.Record.Room.Named(), player) {
			changes.Go(func() error { return u.forgetIn(ctx, player, codes[i]) })
		}
	}
	return changes.Wait()
}

func (u Upkeep) forgetIn(ctx context.Context, player, code string) error {
	return ifUnanswered(u.Rooms.Do(ctx, code, live.Change{Command: room.Forget{Player: player}}))
}

// clearLists takes a player's name out of the classes that they joined, and with things removes what they made.
func (u Upkeep) clearLists(ctx context.Context, player string, things bool) error {
	lists, err := u.Ledger.Made(ctx, player)
	if err != nil {
		return err
	}
	var removals errgroup.Group
	removals.SetLimit(atOnce)
	for _, c := range lists.Joined {
		removals.Go(func() error { return u.forgetPupil(c.ID, player) })
	}
	if !things {
		return removals.Wait()
	}
	for _, d := range lists.Decks {
		if d.Own {
			removals.Go(func() error { return ifUnanswered(u.Album.RemoveDeck(ctx, d.ID)) })
		}
	}
	for _, c := range lists.Classes {
		removals.Go(func() error { return ifUnanswered(u.Lessons.Remove(ctx, c.ID)) })
	}
	return removals.Wait()
}

func (u Upkeep) forgetPupil(id, player string) error {
	_, err := u.Lessons.Do(id, class.Forget{Player: player})
	return ifUnanswered(err)
}

// ifUnanswered passes over something that is gone or can't be read: there is nothing to be done about that here.
func ifUnanswered(err error) error {
	if store.Unanswered(err) {
		return err
	}
	return nil
}
