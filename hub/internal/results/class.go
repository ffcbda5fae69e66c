package results

import (
	"cmp"
	"slices"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/record"
	"flipside/hub/protocol"
)

// slippedPairs is how many a report lists.
const slippedPairs = 10

// tallyOf returns what a game adds to its class. Bots' turns don't count.
func tallyOf(g record.Game) ledger.Tally {
	tally := ledger.NewTally()
	for _, part := range partsOf(g, false) {
		tally.Add(part.Player, "games", 1)
		tally.Add(part.Player, part.Result, 1)
		tally.Add(part.Player, "pairs", part.Pairs)
		tally.Add(part.Player, "turns", part.Turns)
	}
	for _, turn := range game.Review(g.Game.Solution, g.Game.Moves) {
		seat := g.Seats[turn.Seat]
		if seat.Bot != "" {
			continue
		}
		tally.Add(seat.Player, string(turn.Verdict), 1)
		if turn.Verdict == game.Slip {
			a, b := g.Game.Solution[turn.Known[0]].Face, g.Game.Solution[turn.Known[1]].Face
			tally.Slips[deck.Pair{min(a, b), max(a, b)}]++
		}
	}
	return tally
}

// RankPupils orders them by wins, and then by the fewest turns per pair.
func RankPupils(tally ledger.Tally, names map[string]string) []protocol.Pupil {
	pupils := []protocol.Pupil{}
	for id, t := range tally.Pupils {
		pupils = append(pupils, protocol.Pupil{
			ID: id, Name: names[id], Games: t["games"], Wins: t["win"], Draws: t["draw"],
			Pairs: t["pairs"], Turns: t["turns"], Recalled: t["recalled"], Slips: t["slip"],
		})
	}
	ahead := func(a, b protocol.Pupil) int {
		return cmp.Or(b.Wins-a.Wins, min(b.Pairs, 1)-min(a.Pairs, 1), a.Turns*b.Pairs-b.Turns*a.Pairs)
	}
	slices.SortFunc(pupils, func(a, b protocol.Pupil) int {
		return cmp.Or(ahead(a, b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	for i := range pupils {
		pupils[i].Rank = i + 1
		if i > 0 && ahead(pupils[i-1], pupils[i]) == 0 {
			pupils[i].Rank = pupils[i-1].Rank
		}
	}
	return pupils
}

// MostSlipped returns the pairs that a class has slipped on most often.
func MostSlipped(tally ledger.Tally) []protocol.SlippedPair {
	slips := []protocol.SlippedPair{}
	for pair, n := range tally.Slips {
		slips = append(slips, protocol.SlippedPair{Pair: pair, Slips: n})
	}
	slices.SortFunc(slips, func(a, b protocol.SlippedPair) int { return cmp.Or(b.Slips-a.Slips, cmp.Compare(a.Pair[0], b.Pair[0])) })
	return slips[:min(len(slips), slippedPairs)]
}
