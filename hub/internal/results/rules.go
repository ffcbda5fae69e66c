package results

import (
	"fmt"
	"slices"

	"flipside/game/deck"
	"flipside/hub/internal/class"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/record"
)

// wholeSolo reports whether a game is of the kind on the solo leaderboard: alone on 4×5, to the last pair.
func wholeSolo(p ledger.Played) bool { return p.Result == "solo" && p.Grid == "4x5" && p.Pairs == 10 }

// partsOf returns what a game adds for each person in it. Unless it ranks, it counts on no leaderboard.
func partsOf(g record.Game, ranks bool) []ledger.Part {
	var parts []ledger.Part
	for seat, s := range g.Seats {
		if s.Bot != "" || s.Player == "" {
			continue
		}
		part := ledger.Part{Player: s.Player, Played: played(g, seat)}
		part.Best = len(g.Seats) == 1 && g.TestsMemory() && 2*part.Pairs == len(g.Game.Solution)
		switch {
		case ranks && len(g.Seats) > 1:
			part.Board = ledger.MatchBoard
		case ranks && wholeSolo(part.Played):
			part.Board = ledger.SoloBoard
		}
		parts = append(parts, part)
	}
	return parts
}

// played returns how a game went for a seat.
func played(g record.Game, seat int) ledger.Played {
	p := ledger.Played{
		Game: g.GameID, Ended: g.Ended, Grid: fmt.Sprintf("%dx%d", min(g.Rows, g.Cols), max(g.Rows, g.Cols)),
		Pairs: g.Game.Scores[seat].Pairs, Turns: g.Game.Scores[seat].Turns,
	}
	switch {
	case len(g.Seats) == 1:
		p.Result = "solo"
	case g.Team:
		p.Result = "team"
	case !slices.Contains(g.Winners, seat):
		p.Result = "loss"
	case len(g.Winners) == 1:
		p.Result = "win"
	default:
		p.Result = "draw"
	}
	return p
}

// tallyOf returns what a game adds to its class.
func tallyOf(g record.Game) class.Tally {
	return class.TallyOf(g.Room, func(seat int) string { return played(g, seat).Result })
}

// fairMatch reports whether a public game may rank: a quick match of two people, on a deck that anybody could have queued for,
// and really played. That takes half the pairs and not all, so that resigning at the last moment denies nobody a win.
func fairMatch(g record.Game) bool {
	if g.Queue == "" || len(g.Seats) != 2 || g.Bots() > 0 || deck.Find(g.Deck) == nil {
		return false
	}
	found, pairs := g.Game.Scores[0].Pairs+g.Game.Scores[1].Pairs, len(g.Game.Solution)/2
	return 2*found >= pairs
}
