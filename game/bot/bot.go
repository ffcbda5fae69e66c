// Package bot chooses flips for computer players. It is pure, and its only input is a [game.Sight], so a bot can know
// no more than a spectator does.
package bot

import (
	"math/rand/v2"
	"slices"

	"flipside/game"
)

// A Level is how well a bot plays.
type Level string

// The levels, weakest first.
const (
	Easy    Level = "easy"    // remembers the last 2 missed cards
	Medium  Level = "medium"  // remembers the last 5
	Hard    Level = "hard"    // remembers everything
	Perfect Level = "perfect" // also gives little away to a single opponent
)

// Valid reports whether l is one of the levels.
func (l Level) Valid() bool { return l == Easy || l == Medium || l == Hard || l == Perfect }

func (l Level) remembers(s game.Sighting) bool {
	switch l {
	case Easy:
		return s.Depth < 2
	case Medium:
		return s.Depth < 5
	default:
		return true
	}
}

// guesses reports whether a bot takes any second card, although all lie face up. Memory is no measure of it there.
func (l Level) guesses(rng *rand.Rand) bool {
	return l == Easy && rng.IntN(2) == 0 || l == Medium && rng.IntN(5) == 0
}

// Choose returns the card that a bot of this level flips next. At least one must be hidden.
func (l Level) Choose(sight game.Sight, rng *rand.Rand) int {
	if sight.Rules.Open && (sight.First == nil || l.guesses(rng)) {
		return sight.Hidden[rng.IntN(len(sight.Hidden))]
	}
	known := map[string]int{} // a remembered card of each pair
	var remembered []int
	for _, s := range sight.Seen {
		if !l.remembers(s) {
			continue
		}
		if sight.First != nil && s.Pair == sight.First.Pair {
			return s.Card
		}
		if partner, ok := known[s.Pair]; ok && sight.First == nil {
			return partner
		}
		known[s.Pair] = s.Card
		remembered = append(remembered, s.Card)
	}
	choices := slices.DeleteFunc(slices.Clone(sight.Hidden), func(card int) bool { return slices.Contains(remembered, card) })
	duel := sight.Seats == 2 && sight.Rules.Usual()
	if l == Perfect && duel && sight.First != nil && holdsBack((len(sight.Hidden)+1)/2, len(remembered)) {
		choices = remembered
	}
	return choices[rng.IntN(len(choices))]
}
