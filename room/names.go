package room

import (
	"slices"

	"flipside/game"
)

// Named returns the ids of the people who have a seat, or whose names the room still holds.
func (r *Room) Named() (players []string) {
	for _, s := range r.Seats {
		if s.human() || s.Left && s.Name != "" {
			players = append(players, s.Player)
		}
	}
	for _, f := range r.Former {
		if f.Name != "" {
			players = append(players, f.Player)
		}
	}
	for _, waiter := range r.Waiters {
		players = append(players, waiter.ID)
	}
	return players
}

// Forget is for a player who no longer exists. They leave, and their name goes. A result keeps their id and their score.
type Forget struct{ Player string }

func (c Forget) apply(r *Room, w World) (Event, error) {
	if !slices.Contains(r.Named(), c.Player) {
		return Event{}, nil
	}
	happened := event(KindForget, game.None)
	if seat := r.SeatOf(c.Player); seat != game.None {
		r.Seats[seat].Online = false // so that they win nothing by it
		r.leave(seat, w)
		happened = event(KindLeave, seat)
	}
	r.stopWaiting(c.Player)
	r.setName(c.Player, "")
	return happened, nil
}

// Rename changes a player's name, in their seat and in a result that they have left.
type Rename struct{ Player, Name string }

func (c Rename) apply(r *Room, _ World) (Event, error) {
	if !slices.Contains(r.Named(), c.Player) || !r.setName(c.Player, c.Name) {
		return Event{}, nil
	}
	return event(KindRename, r.SeatOf(c.Player)), nil
}

// setName gives a player a name wherever the room shows them, and reports whether that changed anything.
func (r *Room) setName(player, name string) (changed bool) {
	for seat := range r.Seats {
		if s := &r.Seats[seat]; s.Player == player && s.Name != name {
			s.Name, changed = name, true
		}
	}
	r.Former = slices.Clone(r.Former)
	for i := range r.Former {
		if f := &r.Former[i]; f.Player == player && f.Name != "" && f.Name != name {
			f.Name, changed = name, true
		}
	}
	if i := r.waiter(player); i >= 0 && r.Waiters[i].Name != name {
		r.Waiters = slices.Clone(r.Waiters)
		r.Waiters[i].Name, changed = name, true
	}
	return changed
}
