package upkeep

import (
	"context"
	"errors"
	"slices"

	"flipside/hub/internal/live"
	"flipside/hub/internal/store"
	"flipside/room"
)

// The rooms that a player has opened or sat in.

func (w *walk) listRooms(ctx context.Context) error {
	found, err := w.Rooms.Read(ctx, w.held.Rooms...)
	if err != nil {
		return err
	}
	w.me.Rooms = []room.View{}
	var gone []string
	for i, f := range found {
		switch {
		case errors.Is(f.Err, store.ErrNotFound):
			gone = append(gone, w.held.Rooms[i])
		case f.Err == nil && f.Record.Room.Expects(w.held.ID):
			w.me.Rooms = append(w.me.Rooms, f.Record.Room.View())
		}
	}
	return w.Ledger.ForgetRooms(ctx, w.held.ID, gone)
}

// showRooms gives only the code of a room that no longer names the player.
func (w *walk) showRooms(ctx context.Context) (any, error) {
	found, err := w.Store.Load(ctx, w.held.Rooms...)
	shown := []any{}
	for i, f := range found {
		if f.Err == nil && slices.Contains(f.Record.Room.Named(), w.held.ID) {
			shown = append(shown, f.Record.Room.View())
		} else {
			shown = append(shown, map[string]string{"code": w.held.Rooms[i]})
		}
	}
	return shown, err
}

func (w *walk) renameInRooms(ctx context.Context) error { return w.callInRooms(ctx, w.held.Name) }

func (w *walk) leaveRooms(ctx context.Context) error { return w.callInRooms(ctx, "") }

func (w *walk) callInRooms(ctx context.Context, name string) error {
	found, err := w.Store.Load(ctx, w.held.Rooms...)
	if err != nil {
		return err
	}
	return each(found, func(f store.Snapshot) error {
		if f.Err != nil {
			return f.Err
		}
		return w.correctName(ctx, f.Record.Room, w.held.ID, name)
	})
}

// correctName has a room call a player by their name, or with none forget them. A class's room keeps the class's name for them.
func (u Upkeep) correctName(ctx context.Context, r *room.Room, player, name string) error {
	var command room.Command = room.Rename{Player: player, Name: name}
	switch {
	case !slices.Contains(r.Named(), player):
		return nil
	case name == "":
		command = room.Forget{Player: player}
	case r.Class != "":
		return nil
	default:
		if renamed, _, _ := room.Apply(r, command, room.World{}); renamed == r { // which spares reading it again
			return nil
		}
	}
	return u.Rooms.Do(ctx, r.Code, live.Change{Command: command})
}
