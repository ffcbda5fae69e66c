package simulation

import (
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func date(text string) time.Time { return rig.Must(time.Parse("2006-01-02 15:04", text)) }

// onCalendar runs a test with one node. Its function at stops the node and the store, and starts both again on some date in UTC.
func onCalendar(t *testing.T, test func(t *testing.T, n *node, at func(string) *node)) {
	inBubble(t, func(t *testing.T, s *servers) {
		at := func(when string) *node {
			time.Sleep(2 * time.Second) // for counting
			for time.Now().Before(date(when)) {
				s.stopAll()
				time.Sleep(min(time.Until(date(when)), 4*24*time.Hour)) // a longer stop wouldn't be believed
				s.startStore()
			}
			return s.start()
		}
		test(t, at("2000-01-01 00:01"), at)
	})
}

// leave closes a table's sockets.
func leave(table rig.Table) {
	for _, sock := range table {
		sock.Close()
	}
}

func TestEachThingLastsAsLongAsIsPromisedAndNoLonger(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, at func(string) *node) {
		played, kept := n.Duel(n.Site, `{}`), n.Duel(n.Site, `{}`)
		ada, game := played[0].Player, played.Finish().Game
		kept[0].Send(`{"type":"keep"}`)
		kept[0].Until(func(v room.View) bool { return v.Kept })
		lifetimes := []struct {
			path string
			days int
		}{
			{"rooms/" + n.Room(ada, `{}`), 1},
			{"rooms/" + played[0].Room.Code, 7},
			{"players/" + n.Player("Never comes back").ID, 7},
			{"games/" + game, 30}, // there are no files
			{"rooms/" + kept[0].Room.Code, 366},
			{"players/" + ada.ID, 366},
			{"decks/" + n.Deck(ada, `{"items":"a\nb"}`), 366},
			{"classes/" + n.Classroom(`{}`).ID, 366},
		}
		leave(append(played, kept...))
		for _, days := range []int{1, 7, 30, 366} {
			for _, minutes := range []time.Duration{-2, 2} {
				now := date("2000-01-01 00:01").AddDate(0, 0, days).Add(minutes * time.Minute)
				n = at(now.Format("2006-01-02 15:04"))
				for _, thing := range lifetimes {
					want := map[bool]int{true: 200, false: 404}[thing.days > days || thing.days == days && minutes < 0]
					if got := n.Call("GET /api/v1/"+thing.path, "", ""); got.Status != want {
						t.Errorf("%s should last %d days, and at %v gives %d", thing.path, thing.days, now, got.Status)
					}
				}
			}
		}
	})
}

func TestAVisitKeepsAPlayerAndAllThatTheyMadeForAnotherYear(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, at func(string) *node) {
		c := n.Classroom(`{}`)
		deck := n.Deck(c.Teacher, `{"name":"Pets","items":"cat\ndog"}`)
		rig.Ask[any](at("2000-12-01 00:00").Site, "GET /api/v1/me", c.Teacher.Token, "")
		n = at("2001-11-30 00:00")
		rig.Holds(t, rig.Get[any](n.Site, "decks/"+deck), `{"name":"Pets"}`)
		rig.Holds(t, rig.Ask[any](n.Site, "GET /api/v1/me", c.Teacher.Token, ""), `{"decks":[{"name":"Pets"}]}`)
	})
}

// beat has one player win a quick match against another, who resigns once half of the pairs are found.
func beat(n *node, winner, loser protocol.Identity) {
	table := rig.Seated(n.Join(n.Match(winner, `{}`), winner), n.Join(n.Match(loser, `{}`), loser))
	for table[0].Room.Players[0].Pairs+table[0].Room.Players[1].Pairs < 5 {
		table.Play(1)
	}
	table[1].Send(`{"type":"resign"}`)
	table[0].Phase(room.Over)
	leave(table)
	time.Sleep(time.Second)
}

func TestTwoPeopleRankOnceADayAndTheBoardsBeginAgainOnMonday(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, at func(string) *node) {
		ada, bo := n.Player("Ada"), n.Player("Bo")
		board := func(which, want string) {
			t.Helper()
			rig.Holds(t, rig.Get[any](n.Site, "leaderboards/"+which), strings.ReplaceAll(want, "'", `"`))
		}
		beat(n, ada, bo)
		rig.Seated(n.Join(n.Room(bo, `{"seats":1}`), bo)).Finish()
		n = at("2000-01-01 23:59")
		beat(n, ada, bo)
		board("match", `{'week':'1999-12-27','entries':[{'name':'Ada','wins':1},{'wins':0}]}`)
		time.Sleep(time.Minute)
		beat(n, ada, bo)
		board("match", `{'week':'1999-12-27','entries':[{'name':'Ada','wins':2},{'wins':0}]}`)

		n = at("2000-01-02 23:59")
		board("solo", `{'entries':[{'name':'Bo'}]}`)
		time.Sleep(time.Minute)
		board("solo", `{'week':'2000-01-03','entries':[]}`)
		beat(n, bo, ada)
		board("match", `{'week':'2000-01-03','entries':[{'name':'Bo','wins':1},{'wins':0}]}`)

		n = at("2000-01-09 23:59")
		board("solo?week=last", `{'week':'1999-12-27','entries':[{'name':'Bo'}]}`)
		board("match?week=last", `{'week':'1999-12-27','entries':[{'name':'Ada','wins':2},{'wins':0}]}`)
		time.Sleep(time.Minute)
		board("match?week=last", `{'week':'2000-01-03','entries':[{'name':'Bo','wins':1},{'wins':0}]}`)
	})
}

func TestAnOldLessonsResultsLastAsLongAsItsClass(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, at func(string) *node) {
		c := n.Classroom(`{"seats":1}`)
		table := rig.Seated(c.Sit(n.Site, n.Player("Ada")))
		table.Finish()
		leave(table)
		c.Site = at("2000-12-01 00:00").Site
		rig.Holds(t, c.Ask("PATCH", "", `{"nextLesson":true}`).Body, `{"lesson":2}`)
		at("2000-12-03 00:00")
		time.Sleep(time.Minute) // for the daily round
		c.Site = at("2001-11-30 00:00").Site
		for _, query := range []string{"", "?lesson=1"} {
			rig.Holds(t, c.Ask("GET", "/report"+query, "").Body, `{"pupils":[{"games":1,"pairs":10}]}`)
		}
	})
}
