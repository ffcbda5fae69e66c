package protocol

import (
	"flipside/game"
	"flipside/room"
)

// NewReview judges the finished game of a room whose history is whole.
func NewReview(r *room.Room, ended int64) Review {
	g := &r.Game
	review := Review{
		ID: r.GameID, Deck: r.Deck, Rows: r.Rows, Cols: r.Cols, Ended: ended, Winners: r.Winners, Ending: r.Ending,
		Par: game.Par(len(g.Solution) / 2), History: game.Review(g.Solution, g.Moves),
	}
	if len(r.Seats) == 2 {
		review.Odds = game.Odds(g.Solution, r.Starter, review.History, r.Winners)
	}
	for _, card := range g.Solution {
		review.Solution = append(review.Solution, card.Face)
	}
	for seat, s := range r.Seats {
		verdicts := map[game.Verdict]int{}
		for _, turn := range review.History {
			if turn.Seat == seat {
				verdicts[turn.Verdict]++
			}
		}
		p := ReviewedPlayer{
			ID: s.Player, Name: s.Name, Bot: s.Bot, Pairs: g.Scores[seat].Pairs, Turns: g.Scores[seat].Turns, Out: g.Scores[seat].Out,
			Recalled: verdicts[game.Recalled], Lucky: verdicts[game.Lucky], Slips: verdicts[game.Slip], Explored: verdicts[game.Explored],
			Empty: s.Player == "",
		}
		if chances := p.Recalled + p.Slips; chances > 0 {
			p.Memory = new(float64(p.Recalled) / float64(chances))
		}
		review.Players = append(review.Players, p)
	}
	return review
}
