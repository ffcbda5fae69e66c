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
		r.leave(seat, w)
		happened = event(KindLeave, seat)
	}
	for seat := range r.Seats {
		if r.Seats[seat].Player == c.Player {
			r.Seats[seat].Name = ""
		}
	}
	r.Former = slices.Clone(r.Former)
	for i := range r.Former {
		if r.Former[i].Player == c.Player {
			r.Former[i].Name = ""
		}
	}
	return happened, nil
}
