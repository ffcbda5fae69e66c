package upkeep

import (
	"context"

	"flipside/hub/internal/due"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
)

// Run does the node's share of the daily round, until ctx ends.
func (u Upkeep) Run(ctx context.Context, failed func(error)) {
	due.Daily(ctx, u.Store.Conn, "lists", func(ctx context.Context) error {
		if err := u.Store.Scan(ctx, schema.Classes, func(ids []string) error { return u.checkClasses(ctx, ids) }); err != nil {
			return err
		}
		if err := u.Store.Scan(ctx, schema.Edits, func(firsts []string) error { return u.checkDecks(ctx, firsts) }); err != nil {
			return err
		}
		return u.Store.Scan(ctx, schema.Rooms, func(codes []string) error { return u.checkRooms(ctx, codes) })
	}, failed)
}

func (u Upkeep) checkDecks(ctx context.Context, firsts []string) error {
	return each(firsts, func(first string) error { return u.Ledger.KeepVersions(ctx, first) })
}

func (u Upkeep) checkClasses(ctx context.Context, ids []string) error {
	for _, id := range ids {
		if err := ifUnanswered(u.checkClass(ctx, id)); err != nil {
			return err
		}
	}
	return nil
}

// checkClass lists a class as its teacher's, keeps its tallies, and has it forget the pupils who no longer exist.
func (u Upkeep) checkClass(ctx context.Context, id string) error {
	c, err := u.Lessons.Class(ctx, id)
	if err == nil {
		err = u.Ledger.ListClass(ctx, c.Class)
	}
	if err == nil {
		err = u.Lessons.KeepTallies(ctx, c)
	}
	if err != nil {
		return err
	}
	var named []string
	for _, p := range c.Pupils {
		if p.Name != "" {
			named = append(named, p.ID)
		}
	}
	names, err := u.Ledger.Names(ctx, named...)
	for _, player := range named {
		if _, exists := names[player]; err == nil && !exists {
			err = u.forgetPupil(id, player)
		}
	}
	return err
}

// checkRooms notes each room for the players that it names, and has it call them by their names today, or forget
// those who no longer exist.
func (u Upkeep) checkRooms(ctx context.Context, codes []string) error {
	found, err := u.Store.Load(ctx, codes...)
	if err != nil {
		return err
	}
	var named []string
	for _, f := range found {
		if f.Err == nil {
			named = append(named, f.Record.Room.Named()...)
		}
	}
	names, err := u.Ledger.Names(ctx, named...)
	if err != nil {
		return err
	}
	return each(found, func(f store.Snapshot) error {
		if f.Err != nil {
			return f.Err
		}
		r := f.Record.Room
		for _, player := range r.Named() {
			err := u.correctName(ctx, r, player, names[player])
			if err == nil && names[player] != "" {
				err = u.Ledger.NoteRoom(ctx, player, r.Code, r.Kept)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
