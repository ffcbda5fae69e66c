package game

import (
	"fmt"
	"math"
	"testing"
)

func TestTheChancesOfKnownPositions(t *testing.T) {
	h := newHauls(50)
	for _, c := range []struct {
		n, k, lead int
		win, draw  float64
	}{
		{2, 0, 0, 0.3333, 0}, {6, 0, 0, 0.3682, 0.1235}, {10, 0, 0, 0.4683, 0.1035}, {10, 2, 0, 0.4277, 0.1031},
		{7, 3, 1, 0.5430, 0.1191}, {4, 2, -2, 0.1333, 0.1111}, {50, 0, 0, 0.4766, 0.0470},
	} {
		if win, draw := h.chances(c.n, c.k, c.lead); math.Abs(win-c.win) > 0.00005 || math.Abs(draw-c.draw) > 0.00005 {
			t.Errorf("%+v: got %.4f and %.4f", c, win, draw)
		}
	}
}

func TestTheOddsOfGamesWorkedOutByHand(t *testing.T) {
	const timeout, resign0, resign1 = -1, -2, -3
	for name, c := range map[string]struct {
		starter int
		moves   []int
		want    string
	}{
		"a lucky first pair wins both":      {0, []int{0, 2, 1, 3}, "[0.333 1.000 1.000]"},
		"a first miss gives both away":      {1, []int{0, 1, 2, 0, 1, 3}, "[0.667 1.000 1.000 1.000]"},
		"a slip gives them back":            {0, []int{0, 1, 2, 1, 0, 2, 1, 3}, "[0.333 0.000 1.000 1.000 1.000]"},
		"a timeout shows its card":          {0, []int{0, timeout, 2, 0, 1, 3}, "[0.333 0.333 0.000 0.000]"},
		"the other resigns before any flip": {0, []int{resign1}, "[0.333 1.000]"},
		"the leader resigns":                {0, []int{0, 2, resign0}, "[0.333 1.000 0.000]"},
	} {
		g := layOut("abab")
		g.Turn = c.starter
		for _, move := range c.moves {
			switch move {
			case timeout:
				g.Timeout()
			case resign0, resign1:
				g.Withdraw(resign0 - move)
			default:
				flip(t, &g, move)
			}
		}
		if got := fmt.Sprintf("%.3f", Odds(g.Solution, c.starter, Review(g.Solution, g.Moves), g.Leaders())); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
