// Package public says what a visitor with no link may find. A link is a key, so nothing public may lead to one.
//
// [Game] is the rule, and is pure. Every list, leaderboard and profile asks it, by way of a [Judge], which reads what
// the rule needs to know.
package public

import (
	"flipside/game/deck"
	"flipside/room"
)

// Game reports whether a game with these settings is public, and with it the names and totals of those who play it.
// plainDeck is whether its deck is known to lead to no picture.
func Game(s room.Settings, plainDeck bool) bool {
	if s.Class != "" || !plainDeck {
		return false
	}
	quickMatch, aloneOnBuiltIn := s.Queue != "", s.SeatCount == 1 && deck.Find(s.Deck) != nil
	return s.Public || quickMatch || aloneOnBuiltIn
}
