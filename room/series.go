package room

import (
	"slices"

	"flipside/game"
)

// maxFormer is how many people who have gone a room remembers. Past it, those who went first are forgotten.
const maxFormer = 32

// A Former is somebody whose seat is no longer theirs. Their wins are theirs again if they come back, and the result
// of a game that they played stays as it was, whoever sits down next.
type Former struct {
	Player string
	Wins   int
	// Seat is where they played the game that is over, as Name. Otherwise it is game.None.
	Seat int
	Name string
}

func (r *Room) former(player string) Former {
	if i := slices.IndexFunc(r.Former, func(f Former) bool { return f.Player == player }); i >= 0 {
		return r.Former[i]
	}
	return Former{Player: player, Seat: game.None}
}

// remember replaces what the room knows of somebody who has gone. Rooms share the list, so it makes a new one.
func (r *Room) remember(f Former) {
	r.Former = slices.DeleteFunc(slices.Clone(r.Former), func(old Former) bool { return old.Player == f.Player })
	if f.Wins > 0 || f.Seat != game.None {
		r.Former = append(r.Former, f)
	}
	if len(r.Former) > maxFormer {
		oldest := slices.IndexFunc(r.Former, func(f Former) bool { return f.Seat == game.None })
		r.Former = slices.Delete(r.Former, max(oldest, 0), max(oldest, 0)+1)
	}
}

// empty clears a seat, and remembers the person who had it.
func (r *Room) empty(seat int) {
	s := r.Seats[seat]
	r.Seats[seat] = Seat{}
	if s.Player == "" || s.Bot != "" {
		return
	}
	f := r.former(s.Player)
	f.Wins = s.Wins
	if r.Phase == Over && !s.Late {
		f.Seat, f.Name = seat, s.Name
	}
	r.remember(f)
}

// sit gives a seat to a person, with the wins that they had here before.
func (r *Room) sit(seat int, player string) {
	joins := 0
	if r.Seats[seat].Player == player {
		joins = r.Seats[seat].Joins
	}
	r.empty(seat)
	f := r.former(player)
	r.Seats[seat] = Seat{Player: player, Joins: joins, Wins: f.Wins, Late: r.Phase == Over && f.Seat != seat}
	if f.Seat == seat || f.Seat == game.None { // the seat now says it all
		r.remember(Former{Player: player, Seat: game.None})
	}
	r.clearScore(seat)
}

// clearScore is for a seat that changes hands before the first flip: its timeouts were somebody else's.
func (r *Room) clearScore(seat int) {
	if r.Phase != Over && seat < len(r.Game.Scores) {
		r.Game.Scores[seat] = game.Score{}
	}
}

// ownSeat returns the free seat in which a player played the game that is over, or game.None.
func (r *Room) ownSeat(player string) int {
	seat := r.find(func(s *Seat) bool { return s.Player == player })
	if seat == game.None {
		seat = r.former(player).Seat
	}
	if r.Phase != Over || seat == game.None || r.Seats[seat].Taken() {
		return game.None
	}
	return seat
}

// forgetResult is for a new game. Of those who have gone, only their wins are kept.
func (r *Room) forgetResult() {
	for seat := range r.Seats {
		if r.Seats[seat].Left {
			r.empty(seat)
		}
		r.Seats[seat].Rematch, r.Seats[seat].Late = false, false
	}
	var winners []Former
	for _, f := range r.Former {
		if f.Wins > 0 {
			winners = append(winners, Former{Player: f.Player, Wins: f.Wins, Seat: game.None})
		}
	}
	r.Former = winners
}
