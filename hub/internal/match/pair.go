package match

import (
	"slices"

	"flipside/game"
	"flipside/hub/internal/class"
	"flipside/room"
)

// A move sends some players to a room. Strangers are moved in the same way as pupils.
type move = class.Move

// pairOff decides where each stranger goes. It is pure. last holds the room that each was last sent to, and rooms has
// those and the queue's, the longest waiting first.
func pairOff(players []string, last map[string]string, rooms []*room.Room) (moves []move) {
	seeking := slices.DeleteFunc(slices.Clone(rooms), func(r *room.Room) bool { return !r.Seeking() })
	filled := map[*room.Room]bool{}
	var fresh []string
	for _, player := range players {
		own := ownRoom(player, last[player], rooms)
		i := slices.IndexFunc(seeking, func(r *room.Room) bool { return r.SeatOf(player) == game.None })
		switch {
		case own != nil && (i < 0 || filled[own] || !alone(own)):
			moves = append(moves, move{Players: []string{player}, To: own.Code})
		case i < 0:
			fresh = append(fresh, player)
		default:
			other := seeking[i]
			mv := move{Players: []string{player}, To: other.Code}
			if own != nil { // two wait apart, because a seat lapsed
				mv.From = own.Code
			}
			moves, filled[other] = append(moves, mv), true
			seeking = slices.DeleteFunc(seeking, func(r *room.Room) bool { return r == other || r == own })
		}
	}
	for pair := range slices.Chunk(fresh, 2) {
		moves = append(moves, move{Players: pair})
	}
	return moves
}

// ownRoom returns the room in which a player is waiting, or nil. Of several, the one that they were last sent to counts.
func ownRoom(player, last string, rooms []*room.Room) (own *room.Room) {
	for _, r := range rooms {
		seat := r.SeatOf(player)
		if seat == game.None || own != nil && r.Code != last {
			continue
		}
		justBegun := r.Phase == room.Playing && r.Step == 0 && r.Seats[seat].Online // while this call was on its way
		if r.Phase == room.Waiting || justBegun {
			own = r
		}
	}
	return own
}

func alone(r *room.Room) bool {
	return slices.ContainsFunc(r.Seats, func(s room.Seat) bool { return !s.Taken() })
}
