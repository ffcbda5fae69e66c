package hub

import (
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestClaimsAndReplacementsAreCheckedAndSurviveTheStore(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, bo, cy := a.Player("Ada"), a.Player("Bo"), a.Player("Cy")
		code := a.Room(ada, `{"seats":3,"rows":2,"cols":3}`)
		table := rig.Seated(a.Join(code, ada), b.Join(code, bo), b.Join(code, cy))
		for message, want := range map[string]protocol.Code{
			`{"type":"claim"}`: protocol.TooSoon, `{"type":"claim","off":true}`: protocol.TooSoon, `{"type":"claim","off":1}`: protocol.BadMessage,
			`{"type":"replace"}`: protocol.BadMessage, `{"type":"replace","with":"bot"}`: protocol.BadMessage, `{"type":"replace","with":"guest"}`: protocol.NotPlaying,
		} {
			table[0].Send("%s", message)
			table[0].Refused(want)
		}
		table[2].Send(`{"type":"leave"}`)
		table[0].Phase(room.Over)
		table[0].Send(`{"type":"replace","with":"nobody"}`)
		table[1].Until(func(v room.View) bool { return v.Fewer })
		table[1].Send(`{"type":"rematch"}`)
		end := rig.Seated(table[:2]...).Finish()
		holds(t, rig.Get[any](b.Site, "games/"+end.Game), `{"ending":"pairs","players":[{"name":"Ada"},{"name":"Bo"},{"empty":true}]}`)
		rig.Eventually(t, "it is counted", func() bool { return rig.Get[protocol.Profile](a.Site, "players/"+bo.ID).Games == 1 })
		if games := rig.Get[protocol.Profile](a.Site, "players/"+cy.ID).Games; games != 0 {
			t.Errorf("Cy has %d games", games)
		}
	})
}

func TestSomebodyWaitsOnAnotherNodeForTheSeatThatABotHas(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{}`)
		ada, bo, code := table[0], table[1].Player, table[0].Room.Code
		first := table.Finish().Game
		table[1].Send(`{"type":"leave"}`)
		ada.Until(func(v room.View) bool { return v.Players[1] == nil })
		ada.Send(`{"type":"replace","with":"bot","level":"easy"}`)
		ada.Phase(room.Playing)
		waiting := func(n int) { ada.Until(func(v room.View) bool { return len(v.Waiting) == n }) }
		wait := func() *rig.Sock { return b.Dial(code).Greet(`{"type":"join","token":%q,"wait":true}`, bo.Token) }
		refused := b.Dial(code)
		refused.Send(`{"type":"join","token":%q}`, bo.Token)
		refused.Refused(protocol.RoomFull)
		waiter := wait()
		waiting(1)
		waiter.Send(`{"type":"resign"}`)
		waiter.Refused(protocol.NotSeated)
		waiter.Close()
		waiting(0)

		wait()
		waiting(1)
		second := ada.Room.Game
		ada.Send(`{"type":"resign"}`)
		ada.Send(`{"type":"rematch"}`)
		ada.Phase(room.Waiting)
		holds(t, b.Join(code, bo).Room, `{"phase":"playing","players":[{},{"id":"`+bo.ID+`"}]}`)

		profile := func() protocol.Profile {
			return rig.Ask[protocol.Profile](b.Site, "GET /api/v1/players/"+ada.Player.ID, ada.Player.Token, "")
		}
		rig.Eventually(t, "both games are counted", func() bool { return profile().Games == 2 })
		holds(t, profile().Rivals, `{"`+first+`":[{"name":"`+bo.Name+`"}],"`+second+`":[{"bot":"easy"}]}`)
		if rivals := rig.Get[protocol.Profile](b.Site, "players/"+ada.Player.ID).Rivals; rivals != nil {
			t.Errorf("a stranger is told of %v", rivals)
		}
	})
}

func TestTheQueuesNameBuiltInDecksOnWhichSomebodyWaits(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		saved := rig.Ask[protocol.ReadList](a.Site, "POST /api/v1/decks", ada.Token, `{"items":"a\nb"}`)
		a.Match(ada, `{"deck":"`+saved.ID+`"}`)
		holds(t, rig.Get[any](b.Site, "queues"), `{"decks":[]}`)
		a.Match(ada, `{"deck":"food"}`)
		holds(t, rig.Get[any](b.Site, "queues"), `{"decks":["food"]}`)
		b.Match(b.Player("Bo"), `{"deck":"food"}`)
		holds(t, rig.Get[any](b.Site, "queues"), `{"decks":[]}`)
	})
}
