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
	// Quit is set if they left of their own accord.
	Quit bool
}

// knows reports whether a player has had a seat here, and lost it or given it up.
func (r *Room) knows(player string) bool {
	return slices.ContainsFunc(r.Former, func(f Former) bool { return f.Player == player })
}

// misses reports whether f is a person, and has no seat now.
func (r *Room) misses(f Former) bool {
	return levelOf(f.Player) == "" && r.SeatOf(f.Player) == game.None
}

// Expects reports whether the room is one for a player to come back to: they belong there, and have not left of their own accord.
func (r *Room) Expects(player string) bool {
	opened := r.Creator == player && r.Queue == "" && r.unplayed() && (r.Seq == 1 || r.any((*Seat).human))
	return r.SeatOf(player) != game.None || r.waiter(player) >= 0 || !r.former(player).Quit && (r.Kept || opened || r.knows(player))
}

func (r *Room) former(player string) Former {
	if i := slices.IndexFunc(r.Former, func(f Former) bool { return f.Player == player }); i >= 0 {
		return r.Former[i]
	}
	return Former{Player: player, Seat: game.None}
}

// strikeOff takes somebody off the list of those who have gone. Rooms share the list, so it makes a new one.
func (r *Room) strikeOff(player string) {
	r.Former = slices.DeleteFunc(slices.Clone(r.Former), func(f Former) bool { return f.Player == player })
}

// remember replaces what the room knows of somebody who has gone.
func (r *Room) remember(f Former) {
	r.strikeOff(f.Player)
	r.Former = append(r.Former, f)
	if len(r.Former) > maxFormer {
		oldest := slices.IndexFunc(r.Former, func(f Former) bool { return f.Seat == game.None })
		r.Former = slices.Delete(r.Former, max(oldest, 0), max(oldest, 0)+1)
	}
}

// empty clears a seat, and remembers who had it. A bot is remembered only for a result, and a stranger not before they have played.
func (r *Room) empty(seat int) {
	s := r.Seats[seat]
	r.Seats[seat] = Seat{}
	played := r.Phase == Over && !s.Late
	if s.Player == "" || s.Bot != "" && !played || r.Queue != "" && r.unplayed() {
		return
	}
	f := r.former(s.Player)
	f.Wins = s.Wins
	if played {
		f.Seat = seat
	}
	if played && s.Bot == "" {
		f.Name = s.Name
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
	r.strikeOff(player)
	if f.Seat != seat && f.Seat != game.None { // the result has them in another seat
		f.Quit = false
		r.remember(f)
	}
	r.stopWaiting(player)
	r.clearScore(seat)
	r.Inviting = false
}

// clearScore is for a seat that changes hands before the first flip: its timeouts were somebody else's.
func (r *Room) clearScore(seat int) {
	if r.Phase != Over && seat < len(r.Game.Scores) {
		r.Game.Scores[seat] = game.Score{}
	}
}

// ownSeat returns the seat in which a player played the game that is over, if no person has it now. Otherwise it is game.None.
func (r *Room) ownSeat(player string) int {
	seat := r.find(func(s *Seat) bool { return s.Player == player })
	if seat == game.None {
		seat = r.former(player).Seat
	}
	if r.Phase != Over || seat == game.None || r.Seats[seat].human() {
		return game.None
	}
	return seat
}

// forgetResult is for a new game. Of those who have gone, only the people are remembered, and by no name.
func (r *Room) forgetResult() {
	for seat := range r.Seats {
		if r.Seats[seat].Left {
			r.empty(seat)
		}
		r.Seats[seat].Rematch, r.Seats[seat].Late = false, false
	}
	var people []Former
	for _, f := range r.Former {
		if r.misses(f) {
			people = append(people, Former{Player: f.Player, Wins: f.Wins, Seat: game.None, Quit: f.Quit})
		}
	}
	r.Former, r.Waiters, r.Asked, r.Inviting = people, nil, 0, false
}
