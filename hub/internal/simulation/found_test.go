package simulation

import (
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// Each of these is an order of events by which the search once broke a promise.

// atAResult runs a test with a class in which Ada and Bo have just finished a game.
func atAResult(t *testing.T, test func(t *testing.T, c rig.Classroom, table rig.Table)) {
	inBubble(t, func(t *testing.T, s *servers) {
		c, other := s.start().Classroom(`{"rows":2,"cols":2}`), s.start().Site
		table := rig.Seated(c.Sit(other, c.Player("Ada")), c.Sit(c.Site, c.Player("Bo")))
		table.Finish()
		test(t, c, table)
	})
}

// sleep has the pupils' tablets sleep for a while.
func sleep(table rig.Table) {
	leave(table)
	time.Sleep(time.Minute)
}

func TestARoomThatSleptThroughAResumeIsNotPaused(t *testing.T) {
	atAResult(t, func(t *testing.T, c rig.Classroom, table rig.Table) {
		c.Change(`{"phase":"paused"}`)
		table[0].Until(func(v room.View) bool { return v.Paused })
		sleep(table)
		c.Change(`{"phase":"playing"}`)
		for seat, old := range table {
			table[seat] = c.Join(old.Room.Code, old.Player)
			if table[seat].Room.Paused {
				t.Fatal("the room is still paused")
			}
		}
		table.Rematch()
		table.Finish()
	})
}

func TestARemovedPupilHasNoSeatInAnOldRoom(t *testing.T) {
	atAResult(t, func(t *testing.T, c rig.Classroom, table rig.Table) {
		sleep(table)
		c.Ask("DELETE", "/pupils/"+table[1].Player.ID, "")
		back := c.Dial(table[1].Room.Code)
		back.Send(`{"type":"join","token":%q}`, table[1].Player.Token)
		rig.Holds(t, back.Next().Raw, `{"code":"room_full"}`)
		if seen := rig.JSON(c.Join(table[0].Room.Code, table[0].Player).Room) + c.Ask("GET", "/board", "").Body; strings.Contains(seen, `"Bo"`) {
			t.Errorf("Bo is named in %s", seen)
		}
	})
}

func TestAPupilsNewNameReachesAnOldRoom(t *testing.T) {
	atAResult(t, func(_ *testing.T, c rig.Classroom, table rig.Table) {
		spectator := c.Watch(table[0].Room.Code)
		sleep(table)
		c.Ask("PATCH", "/pupils/"+table[1].Player.ID, `{"name":"Bo K"}`)
		spectator.Until(func(v room.View) bool { return v.Players[1].Name == "Bo K" })
	})
}

func TestAPauseThatArrivesAfterTheTimeHasRunOutChangesNothing(t *testing.T) {
	atAResult(t, func(t *testing.T, c rig.Classroom, _ rig.Table) {
		c.Change(`{"seconds":60}`)
		time.Sleep(time.Minute)
		rig.Fails(t, c.Ask("PATCH", "", `{"phase":"paused","from":"playing"}`), 409, string(protocol.ClassChanged))
		c.Reports(`{"phase":"over","lesson":1,"latest":[{"games":1},{"games":1}]}`)
	})
}

func TestAGameThatItsLessonEndedIsNotCountedInTheNext(t *testing.T) {
	atAResult(t, func(t *testing.T, c rig.Classroom, table rig.Table) {
		table.Rematch()
		table.Play(2)
		c.Change(`{"phase":"over"}`)
		c.Change(`{"phase":"playing"}`)
		for _, pupil := range c.Reports(`{"lesson":2,"pupils":[{"games":2},{"games":2}]}`).Latest {
			t.Errorf("the new lesson has %+v", pupil)
		}
	})
}

func TestANameThatSatDownWhileTheStoreWasFullGoesWithItsPlayer(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n := s.start()
		ada, bo := n.Player("Ada"), n.Player("Bo")
		code := n.Room(bo, `{"seats":3}`)
		s.redis.percent.Store(110)
		n.Join(code, ada)
		s.redis.percent.Store(0)
		n.Call("DELETE /api/v1/players/"+ada.ID, ada.Token, "")
		if v := n.Call("GET /api/v1/rooms/"+code, "", ""); v.Status != 200 || strings.Contains(v.Body, "Ada") {
			t.Errorf("the room is %s", v.Body)
		}
	})
}

func TestATeacherCantNameAPupilWhoHasJustDeletedThemselves(t *testing.T) {
	atAResult(t, func(t *testing.T, c rig.Classroom, table rig.Table) {
		bo := table[1].Player
		c.Call("DELETE /api/v1/players/"+bo.ID, bo.Token, "")
		rig.Fails(t, c.Ask("PATCH", "/pupils/"+bo.ID, `{"name":"Bo K"}`), 404, string(protocol.PlayerNotFound))
		c.Reports(`{"roster":[{"name":"Ada"}]}`)
	})
}
