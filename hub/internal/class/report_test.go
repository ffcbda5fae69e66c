package class

import (
	"fmt"
	"strings"
	"testing"

	"flipside/game/deck"
	"flipside/hub/protocol"
)

func ranking(pupils []protocol.Pupil) (ranks string) {
	for _, p := range pupils {
		ranks += fmt.Sprint(p.Rank, p.Name, " ")
	}
	return strings.TrimSpace(ranks)
}

func TestTheRankingIgnoresBotsAndLuckAndTheBoardKeepsTiesTogether(t *testing.T) {
	c := after(t, withPupils(t, "ada", "bo", "cy", "di", "ed", "flo"), 0, Remove{"ed"})
	for _, row := range []struct {
		counts         map[string]string
		ranks, leaders string
	}{
		{map[string]string{
			"ada": "games=9 bot-win=9 pairs=50 turns=100", "bo": "games=1 win=1 pairs=6 turns=18", "cy": "games=1 pairs=4 turns=8",
			"di": "games=1 turns=1", "ed": "games=2 win=2 pairs=9 turns=9",
		}, "1bo 2ada 2cy 4di", "1bo 2ada 2cy"},
		{map[string]string{
			"ada": "games=1 unfinished=1 pairs=1 turns=1", "bo": "games=1 pairs=10 turns=40", "cy": "games=1 unfinished=1 pairs=3 turns=8",
		}, "1bo 2cy 3ada", "1bo 2cy"},
		{map[string]string{"ada": "games=1 pairs=5 turns=9", "bo": "games=1 pairs=5 turns=9"}, "1ada 1bo", "1ada 1bo"},
		{map[string]string{"ada": "games=1 unfinished=1 turns=1", "bo": "games=1 unfinished=1 turns=1"}, "1ada 1bo", ""},
		{map[string]string{"ada": "games=1 win=1 pairs=6 turns=9", "bo": "games=1 pairs=2 turns=8", "cy": "games=1 pairs=2 turns=8"}, "1ada 2bo 2cy", "1ada"},
	} {
		counts := map[string]Counts{}
		for player, text := range row.counts {
			counts[player] = ReadCounts(text)
		}
		ranked := c.Rank(c.Latest(), counts)
		if got, leaders := ranking(ranked), ranking(c.Board(Whereabouts{}, ranked).Leaders); got != row.ranks || leaders != row.leaders {
			t.Errorf("got %q, led by %q; want %q, led by %q", got, leaders, row.ranks, row.leaders)
		}
	}
}

func TestMissedPairsLieAsInTheDeckAndLeaveOutThoseWhoWereRemoved(t *testing.T) {
	tally := Tally{Pairs: map[Miss]Counts{{Pair: deck.Pair{"Hund", "dog"}}: {"ada": 3}, {Pair: deck.Pair{"Katze", "cat"}}: {"bo": 1, "cy": 5}}}
	tally.Place(&deck.Deck{ID: "pets", Pairs: []deck.Pair{{"dog", "Hund"}, {"cat", "Katze"}}})
	c := after(t, withPupils(t, "ada", "bo", "cy"), 0, Remove{"cy"})
	columns, sure := c.MostMissed(tally.Pairs, 2)
	if got := fmt.Sprint(columns, sure); got != "[{{[dog Hund] 3 pets} map[ada:3]} {{[cat Katze] 1 pets} map[bo:1]}] false" {
		t.Errorf("got %s", got)
	}
	if _, sure := c.MostMissed(tally.Pairs, 1); !sure {
		t.Error("no pair beyond these can have been missed more than the first")
	}
}
