package room

import (
	"slices"

	"flipside/game"
)

// An Ending is why a game is over. Later releases may add more.
type Ending string

// The endings. A game that was called off has one too, and no winners.
const (
	EndedByPairs     Ending = "pairs"   // every pair was found
	EndedByResigning Ending = "resign"  // somebody resigned or left
	EndedByTimeout   Ending = "timeout" // somebody's clock ran out too often
	EndedByClaim     Ending = "claim"   // somebody was away, and another didn't wait
	EndedByTurns     Ending = "turns"   // the game reached its limit of turns
	EndedByClass     Ending = "class"   // its class ended, and it counts as it stood
)

// endTurn follows a change of the game that ended a turn. If that left too few seats in, why is the ending.
func (r *Room) endTurn(why Ending, w World) {
	switch g := &r.Game; {
	case r.teamHasLeft():
		r.finish([]int{}, why)
	case !g.Over():
		r.startTurn(w)
	case !slices.Contains(g.Owners, game.None):
		r.finish(g.Leaders(), EndedByPairs)
	case g.Deserted():
		r.finish(g.Leaders(), why)
	default:
		r.finish(g.Leaders(), EndedByTurns)
	}
}

// teamHasLeft reports whether a team's last person is out. Its bots don't play on.
func (r *Room) teamHasLeft() (left bool) {
	for seat, score := range r.Game.Scores {
		if !r.Team || !score.Out && r.Seats[seat].Bot == "" {
			return false
		}
		left = left || score.Out
	}
	return left
}

// withdraw puts seats out of the game.
func (r *Room) withdraw(why Ending, w World, seats ...int) {
	mover := r.Game.Turn
	for _, seat := range seats {
		r.Game.Withdraw(seat)
	}
	if slices.Contains(seats, mover) || r.Game.Over() || r.teamHasLeft() {
		r.endTurn(why, w)
	}
}

func (r *Room) finish(winners []int, why Ending) {
	r.Phase, r.Winners, r.Ending, r.Deadline = Over, winners, why, 0
	if len(winners) != 1 || len(r.Seats) == 1 || r.Team {
		return
	}
	r.adapt(winners[0])
	if !r.any((*Seat).standsIn) {
		r.Seats = slices.Clone(r.Seats)
		r.Seats[winners[0]].Wins++
	}
}
