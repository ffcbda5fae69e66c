package record

import (
	"slices"

	"flipside/game"
	"flipside/room"
)

const maxCards = 100

// playable checks all that the rules and the view rely on without checking it themselves.
func playable(r *room.Room) bool {
	g := &r.Game
	cards, seats := len(g.Solution), len(r.Seats)
	ok := cards > 0 && cards <= maxCards && r.Rows > 0 && r.Rows <= maxCards && r.Cols > 0 && r.Cols <= maxCards &&
		cards == r.Rows*r.Cols && len(g.Owners) == cards && seats <= game.MaxSeats && len(g.Scores) == seats &&
		within(g.Turn, 0, seats) && within(r.Starter, 0, seats) && within(g.First, game.None, cards) &&
		within(g.Miss[0], game.None, cards) && within(g.Miss[1], min(g.Miss[0], 0), cards) &&
		(r.Phase == room.Playing && !g.Over() || r.Phase == room.Waiting && !g.Begun() && !g.Over() || r.Phase == room.Over) &&
		(r.Phase == room.Playing || r.Deadline == 0) && plausibleExtras(r) &&
		!slices.ContainsFunc(r.Winners, func(seat int) bool { return !within(seat, 0, seats) }) &&
		!slices.ContainsFunc(g.Glimpses, func(s game.Glimpse) bool { return !within(int(s.Card), 0, cards) || g.Owners[s.Card] != game.None })
	return ok && (g.First == game.None || g.Owners[g.First] == game.None) && paired(g) && legalMoves(g.Moves, g)
}

// paired checks that each pair lies twice, with one owner, and that the scores count the pairs that are owned.
func paired(g *game.Game) bool {
	var count, owner [maxCards / 2]int8
	var owned [game.MaxSeats]int
	for i, card := range g.Solution {
		seat := g.Owners[i]
		count[card.Pair]++
		if card.Face == "" || !within(int(seat), game.None, len(g.Scores)) || count[card.Pair] == 2 && owner[card.Pair] != seat {
			return false
		}
		owner[card.Pair] = seat
		if seat != game.None {
			owned[seat]++
		}
	}
	for seat, score := range g.Scores {
		if score.Pairs > maxCards || score.Pairs < 0 || 2*score.Pairs != owned[seat] {
			return false
		}
	}
	return !slices.ContainsFunc(count[:], func(n int8) bool { return n != 0 && n != 2 })
}

func legalMoves(moves []game.Move, g *game.Game) bool {
	return !slices.ContainsFunc(moves, func(m game.Move) bool {
		return !within(int(m.Seat), 0, len(g.Scores)) || !within(int(m.Card), game.Withdrew, len(g.Solution))
	})
}

func within(n, low, end int) bool { return n >= low && n < end }

// plausibleExtras checks the tagged fields.
func plausibleExtras(r *room.Room) bool {
	taken := 0
	for i := range r.Seats {
		if r.Seats[i].Taken() {
			taken++
		}
	}
	for _, level := range r.Help {
		if !within(level, 0, room.MaxHelp+1) {
			return false
		}
	}
	if next := r.Next; next != (room.Choice{}) {
		cards := next.Rows * next.Cols
		if next.Deck == "" || !within(next.Rows, 1, maxCards) || !within(next.Cols, 1, maxCards) || cards > maxCards || cards%2 != 0 {
			return false
		}
	}
	return (!r.Fewer || taken >= 2) && (!r.Closed || r.Phase == room.Over) && !slices.ContainsFunc(r.Former, func(f room.Former) bool { return !within(f.Seat, game.None, len(r.Seats)) })
}
