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
		History: game.Review(g.Solution, g.Moves), Rules: r.Rules, Helped: r.Helped,
	}
	if r.TestsMemory() {
		review.Par = game.Par(len(g.Solution) / 2)
	} else {
		excuse(review.History, r.Open)
	}
	if r.TestsMemory() && len(r.Seats) == 2 {
		review.Odds = game.Odds(g.Solution, r.Starter, review.History, r.Winners)
	}
	for _, card := range g.Solution {
		review.Solution = append(review.Solution, card.Face)
	}
	for seat, s := range r.Seats {
		verdicts := map[game.Verdict]int{}
		for _, turn := range review.History {
			if turn.Seat == seat && !r.Open {
				verdicts[turn.Verdict]++
			}
		}
		p := ReviewedPlayer{
			ID: s.Player, Name: s.Name, Bot: s.Bot, Pairs: g.Scores[seat].Pairs, Turns: g.Scores[seat].Turns, Out: g.Scores[seat].Out,
			Recalled: verdicts[game.Recalled], Lucky: verdicts[game.Lucky], Slips: verdicts[game.Slip], Explored: verdicts[game.Explored],
			Empty: s.Player == "",
		}
		if chances := p.Recalled + p.Slips; chances > 0 && r.TestsMemory() {
			p.Memory = new(float64(p.Recalled) / float64(chances))
		}
		review.Players = append(review.Players, p)
	}
	return review
}

// excuse takes the slips out of a history. Where every card could be seen, no match was lucky either.
func excuse(history []game.Turn, open bool) {
	for i, turn := range history {
		switch {
		case turn.Verdict == game.Slip:
			history[i] = game.Turn{Seat: turn.Seat, Cards: turn.Cards, Verdict: game.Explored}
		case turn.Verdict == game.Lucky && open:
			history[i].Verdict = game.Recalled
		}
	}
}
