// Package exhibition has two bots play a game for a screen that has nothing else to show. It is pure. The game is played
// out at once, by the rules of any room on a clock of its own, and the screen shows it at that clock's pace. So a screen
// that is left on stores nothing, and no bot plays on once it is turned off.
package exhibition

import (
	"math/rand/v2"

	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/room"
)

// pairings are close enough for either to win.
var pairings = [][]bot.Level{{bot.Medium, bot.Hard}, {bot.Hard, bot.Medium}, {bot.Hard, bot.Perfect}}

// Play returns a whole game on a built-in deck, from the time now.
func Play(now int64, rng *rand.Rand) protocol.Exhibition {
	decks := deck.BuiltIn()
	d := decks[rng.IntN(len(decks))]
	world := room.World{Now: now, Rand: rng, NextGame: func() (string, []deck.Pair) { return "", d.Pairs }}
	settings, _ := room.Options{}.Settle(d) // every built-in deck takes the defaults
	r, event := room.New("", "", settings, pairings[rng.IntN(len(pairings))], world), room.Event{Kind: room.KindSync, Seat: -1}
	var show protocol.Exhibition
	for {
		show.States = append(show.States, protocol.State{Type: "state", Seq: r.Seq, Now: world.Now, Event: event, Room: r.View()})
		if r.Phase == room.Over {
			return show
		}
		world.Now = r.Due()
		r, event, _ = room.Apply(r, room.Tick{}, world) // a bot's flip is never refused
	}
}
