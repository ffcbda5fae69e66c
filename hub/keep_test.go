package hub

import (
	"slices"
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestAKeptRoomLastsAYearAndChangesItsCardsBetweenGames(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{}`)
		ada, bo, code := table[0].Player, table[1].Player, table[0].Room.Code
		await := func(suits func(room.View) bool) {
			table[0].Until(suits)
			table[1].Until(suits)
		}
		table[0].Send(`{"type":"choose","deck":"food"}`)
		table[0].Refused(protocol.NotPlaying)
		table.Play(3)
		table[1].Send(`{"type":"keep"}`)
		await(func(v room.View) bool { return v.Kept })
		a.lives(t, 366, roomKey("room", code))
		a.lives(t, 367, roomKey("setup", code))
		first := table.Finish()
		a.lives(t, 366, roomKey("room", code))

		deck := saveDeck(a, ada, "Pets")
		for command, cause := range map[string]string{`"deck":"none"`: "no such deck", `"deck":"` + deck + `","rows":4,"cols":4`: "needs 8 pairs", `"rows":3,"cols":3`: "even"} {
			table[0].Send(`{"type":"choose",%s}`, command)
			if got := table[0].Refused(protocol.BadMessage); !strings.Contains(got.Raw, cause) {
				t.Errorf("%s: got %s", command, got.Raw)
			}
		}
		table[0].Send(`{"type":"choose","deck":%q}`, deck)
		await(func(v room.View) bool { return v.Next.Deck == deck })
		holds(t, table[1].Room, `{"deck":"animals","rows":4,"next":{"rows":2,"cols":3}}`)
		table.Rematch()
		second := table.Finish()
		holds(t, rig.Get[protocol.Review](b.Site, "games/"+first.Game), `{"deck":"animals","rows":4}`)
		if review := rig.Get[protocol.Review](b.Site, "games/"+second.Game); review.Deck != deck || len(review.Solution) != 6 || !slices.Contains(review.Solution, "dog") {
			t.Errorf("the second game was %+v", review)
		}

		table[1].Send(`{"type":"leave"}`)
		await(func(v room.View) bool { return v.Players[1] == nil })
		holds(t, a.me(bo), `{"rooms":[]}`)
		if back := b.Join(code, bo); back.Room.Players[1].Wins != second.Players[1].Wins {
			t.Errorf("Bo comes back to %s", rig.JSON(back.Room))
		}
		holds(t, a.me(bo), `{"rooms":[{"code":"`+code+`","kept":true}]}`)
		table[0].Send(`{"type":"keep","off":true}`)
		table[0].Until(func(v room.View) bool { return !v.Kept })
		a.lives(t, 7, roomKey("room", code))
	})
}
