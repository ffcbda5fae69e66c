package game

import (
	"math/rand/v2"
	"slices"

	"flipside/game/deck"
)

// Deal draws cards/2 of the pairs at random, and lays them out by one Fisher–Yates shuffle. No two share a face, and
// there must be that many: see [deck.Playable].
// A game is as hard to predict as rng is, so a server passes a cryptographic one.
func Deal(pairs []deck.Pair, cards, seats int, rng *rand.Rand) Game {
	solution := make([]Card, 0, cards)
	groups, drawn := deck.Groups(pairs), make([]bool, len(pairs))
	for _, i := range rng.Perm(len(pairs)) {
		if pair := len(solution) / 2; pair < cards/2 && !drawn[groups[i]] {
			drawn[groups[i]] = true
			solution = append(solution, Card{pairs[i][0], pair}, Card{pairs[i][1], pair})
		}
	}
	rng.Shuffle(cards, func(i, j int) { solution[i], solution[j] = solution[j], solution[i] })
	return New(solution, seats)
}

// New starts a game on a given solution grid, with seat 0 to move.
func New(solution []Card, seats int) Game {
	return Game{
		Solution: solution,
		Owners:   slices.Repeat([]int8{None}, len(solution)),
		Scores:   make([]Score, seats),
		First:    None,
		Miss:     [2]int{None, None},
	}
}

// Pairs returns the pairs that lie on the grid.
func (g *Game) Pairs() []deck.Pair {
	var pairs []deck.Pair
	for card := range g.Solution {
		if other := g.partner(card); card < other {
			pairs = append(pairs, deck.Pair{g.Solution[card].Face, g.Solution[other].Face})
		}
	}
	return pairs
}

func (g *Game) partner(card int) int {
	for other, c := range g.Solution {
		if other != card && c.Pair == g.Solution[card].Pair {
			return other
		}
	}
	return None
}
