package hub

import (
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestHelpIsGivenFromAnotherNodeAndItsGameCountsNoSlips(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{"rows":10,"cols":10}`)
		for fields, cause := range map[string]string{
			`"seat":1`: "a level from 0 to 4", `"level":1`: "the seat of a person", `"seat":2,"level":1`: "the seat of a person",
			`"seat":1,"level":5`: "from 0 to 4", `"seat":1,"level":"easy"`: "level",
		} {
			table[0].Send(`{"type":"help",%s}`, fields)
			if got := table[0].Refused(protocol.BadMessage); !strings.Contains(got.Raw, cause) {
				t.Errorf("%s: got %s", fields, got.Raw)
			}
		}
		table.Slip()
		helped := table[0].Room.Turn
		table.Waiter().Send(`{"type":"help","seat":%d,"level":4}`, helped)
		for _, s := range table {
			s.Until(func(v room.View) bool { return v.Players[helped].Help == 4 })
		}
		last := table.Finish()
		review := a.Call("GET /api/v1/games/"+last.Game, "", "").Body
		for _, measure := range []string{`"par"`, `"odds"`, `"slip"`, `"known"`, `"memory":0`, `"memory":1`} {
			if strings.Contains(review, measure) || !strings.Contains(review, `"helped":true`) {
				t.Errorf("the review has %s, or doesn't tell of the help: %s", measure, review)
			}
		}
		table[1].Send(`{"type":"help","off":true}`)
		for _, s := range table {
			s.Until(func(v room.View) bool { return !v.Helping })
		}
		table.Rematch()
		if review := rig.Get[protocol.Review](b.Site, "games/"+table.Finish().Game); review.Par == 0 || review.Helped {
			t.Errorf("the next game, with no help, has a par of %v", review.Par)
		}
	})
}

func TestARoomThatTheHubFillsRefusesHelp(t *testing.T) {
	eachStore(t, func(_ *testing.T, a, _ *node) {
		ada := a.Player("Ada")
		s := a.Join(a.Match(ada, `{}`), ada)
		s.Send(`{"type":"help","seat":0,"level":1}`)
		s.Refused(protocol.Forbidden)
	})
}

func TestTheRulesAreChosenForTheNextGameAndWhatIsLeftOutStays(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{"team":true,"rows":2,"cols":3}`)
		choose := func(fields, next string) {
			table[0].Send(`{"type":"choose",%s}`, fields)
			for _, s := range table {
				s.Expect(protocol.TypeState)
			}
			if got := rig.JSON(table[1].Room.Next); got != next {
				t.Errorf("after %s, next is %s", fields, got)
			}
		}
		holds(t, table.Finish(), `{"team":true,"winners":[0,1]}`)
		choose(`"open":true`, `{"deck":"animals","rows":2,"cols":3,"team":true,"open":true}`)
		choose(`"deck":"food"`, `{"deck":"food","rows":4,"cols":5,"team":true,"open":true}`)
		choose(`"team":false`, `{"deck":"food","rows":4,"cols":5,"open":true}`)
		if faces := table[1].Room.Faces; len(faces) > 0 {
			t.Errorf("the game that is over shows %v", faces)
		}
		table.Rematch()
		holds(t, table.Finish(), `{"open":true,"winners":[0,1],"players":[{"pairs":5,"turns":5},{"pairs":5,"turns":5}]}`)
	})
}
