package public

import (
	"testing"

	"flipside/room"
)

func TestWhichGamesArePublic(t *testing.T) {
	const saved = "abcdefghjkmnpq"
	for name, c := range map[string]struct {
		room.Settings
		plain, want bool
	}{
		"a quick match":                 {room.Settings{SeatCount: 2, Deck: "food", Queue: "deck:food"}, true, true},
		"a quick match on words":        {room.Settings{SeatCount: 2, Deck: saved, Queue: "deck:" + saved}, true, true},
		"a room marked public":          {room.Settings{SeatCount: 3, Deck: saved, Public: true}, true, true},
		"alone on a built-in deck":      {room.Settings{SeatCount: 1, Deck: "food"}, true, true},
		"alone on words, marked public": {room.Settings{SeatCount: 1, Deck: saved, Public: true}, true, true},
		"alone on words":                {room.Settings{SeatCount: 1, Deck: saved}, true, false},
		"with a friend":                 {room.Settings{SeatCount: 2, Deck: "food"}, true, false},
		"a quick match on photos":       {room.Settings{SeatCount: 2, Deck: saved, Queue: "deck:" + saved, Public: true}, false, false},
		"on photos, marked public":      {room.Settings{SeatCount: 2, Deck: saved, Public: true}, false, false},
		"a lesson":                      {room.Settings{SeatCount: 2, Deck: "food", Queue: "class:c", Class: "c", Public: true}, true, false},
		"homework on a built-in deck":   {room.Settings{SeatCount: 1, Deck: "food", Queue: "class:c", Class: "c"}, true, false},
		"one of which nothing is known": {room.Settings{}, true, false},
	} {
		if got := Game(c.Settings, c.plain); got != c.want {
			t.Errorf("%s: public is %v", name, got)
		}
	}
}
