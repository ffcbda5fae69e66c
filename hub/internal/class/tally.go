package class

import (
	"slices"
	"strings"

	"flipside/game"
	"flipside/game/deck"
	"flipside/room"
)

// Counts are one pupil's figures, by name. They are the games, pairs, turns and unfinished games; each result, with the prefix
// againstBot if the opponent was a bot; the turns with each verdict; and the slips on each pair, as slipOn and the pair's key.
type Counts map[string]int

const againstBot, slipOn = "bot-", "slip:"

// A Tally is what one of a class's games adds up to, or all of them.
type Tally struct {
	Pupils map[string]Counts
	// Slips has each pair with its lesser face first.
	Slips map[deck.Pair]int
}

// NewTally returns an empty tally.
func NewTally() Tally { return Tally{map[string]Counts{}, map[deck.Pair]int{}} }

// Add adds to one of a pupil's counts.
func (t Tally) Add(pupil, count string, n int) {
	if t.Pupils[pupil] == nil {
		t.Pupils[pupil] = Counts{}
	}
	t.Pupils[pupil][count] += n
}

// totals returns a pupil's counts, but for those of single pairs.
func (t Tally) totals(pupil string) Counts {
	totals := Counts{}
	for count, n := range t.Pupils[pupil] {
		if !strings.HasPrefix(count, slipOn) {
			totals[count] = n
		}
	}
	return totals
}

// TallyOf returns what a finished game, with all of its moves, adds to its class. result gives a seat's, such as "win".
func TallyOf(r *room.Room, result func(seat int) string) Tally {
	t, g, opponent := NewTally(), &r.Game, ""
	if r.Bots() > 0 {
		opponent = againstBot
	}
	for seat, s := range r.Seats {
		if s.Bot != "" || s.Player == "" {
			continue
		}
		t.Add(s.Player, "games", 1)
		t.Add(s.Player, opponent+result(seat), 1)
		t.Add(s.Player, "pairs", g.Scores[seat].Pairs)
		t.Add(s.Player, "turns", g.Scores[seat].Turns)
		if slices.Contains(g.Owners, game.None) {
			t.Add(s.Player, "unfinished", 1)
		}
	}
	for _, turn := range game.Review(g.Solution, g.Moves) {
		s := r.Seats[turn.Seat]
		if s.Bot != "" {
			continue
		}
		t.Add(s.Player, string(turn.Verdict), 1)
		if turn.Verdict == game.Slip {
			a, b := g.Solution[turn.Known[0]].Face, g.Solution[turn.Known[1]].Face
			t.Slips[deck.Pair{min(a, b), max(a, b)}]++
			t.Add(s.Player, slipOn+keyOf(deck.Pair{a, b}), 1)
		}
	}
	return t
}
