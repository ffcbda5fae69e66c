package simulation

import (
	"fmt"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestAnIdleNodeSendsAtMost30CommandsASecond(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		s.start()
		time.Sleep(time.Minute) // for the first day's chores
		before := s.redis.commands.Load()
		time.Sleep(5 * time.Minute)
		if rate := (s.redis.commands.Load() - before) / 300; rate < 1 || rate > 30 {
			t.Errorf("it sends %d", rate)
		}
	})
}

func TestATurnTimesOutOnceAndWithin100msWhicheverNodeFindsIt(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		sock := s.start().Duel(s.start().Site, `{"turnSeconds":20}`)[0]
		starter := sock.Room.Turn
		for step := 1; sock.Room.Phase == room.Playing; step++ {
			deadline := int64(sock.Room.Deadline)
			sock.Expect("state")
			if sock.Event.Kind != room.KindTimeout || sock.Room.Step != step || sock.Now < deadline || sock.Now > deadline+100 {
				t.Fatalf("due at %d, timeout %d is %s", deadline, step, rig.JSON(sock.State))
			}
		}
		rig.Holds(t, sock.Room, fmt.Sprintf(`{"step":5,"winners":[%d]}`, 1-starter))
	})
}

// lateness waits for the next step in a room, as the store has it, and returns how long after its deadline that came.
func (s *servers) lateness(code string) time.Duration {
	read := func() *room.Room { return s.store.LoadOne(s.t.Context(), code).Record.Room }
	before := read()
	rig.Eventually(s.t, "the room moves on", func() bool { return read().Step > before.Step })
	return time.Since(time.UnixMilli(before.Due()))
}

func TestBotsMoveWithin100msAndWithin6sIfEveryNodeThatKnewOfThemHasDied(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		for range 8 { // which come at different times after the other node's last look
			doomed, other := s.start(), s.start()
			code := doomed.Room(doomed.Player("Ada"), `{"rows":2,"cols":4,"bots":["hard","perfect"]}`)
			for range len(s.nodes) / 4 {
				time.Sleep(time.Second)
			}
			if late := s.lateness(code); late < 0 || late > 100*time.Millisecond {
				t.Errorf("with all well, a bot is %v late", late)
			}
			doomed.kill()
			if late := s.lateness(code); late > 6*time.Second {
				t.Errorf("after its node has died, a bot is %v late", late)
			}
			spectator := other.Watch(code)
			spectator.Phase(room.Over)
			rig.Holds(t, rig.Get[any](other.Site, "games/"+spectator.Room.Game), `{"players":[{"bot":"hard"},{"name":"Perfect bot","slips":0}]}`)
			other.kill()
		}
	})
}

func TestATurnThatRunsOutDuringARestartOfTheOnlyNodeStartsAfresh(t *testing.T) {
	for name, down := range map[string]time.Duration{"before the node is back": 5 * time.Second, "before the players are": 0} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, s *servers) {
				old := s.start()
				before := old.Duel(old.Site, `{"turnSeconds":4}`)[0].Room
				old.kill()
				time.Sleep(down)
				spectator := s.start().Watch(before.Code)
				spectator.Until(func(v room.View) bool { return v.Deadline != before.Deadline })
				rig.Holds(t, spectator.Room, `{"step":0,"players":[{"turns":0},{"turns":0}]}`)
			})
		})
	}
}

func TestWhenAHeldSeatLapsesThoseWhoWaitApartAreBroughtTogether(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		a, b := s.start(), s.start()
		bo, cy := a.Player("Bo"), a.Player("Cy")
		a.Match(a.Player("Never comes"), `{}`)
		first, second := a.Join(a.Match(bo, `{}`), bo), b.Join(b.Match(cy, `{}`), cy)
		first.Until(func(v room.View) bool { return v.Players[0] == nil })
		var code string
		rig.Eventually(t, "both are sent to one room", func() bool {
			code = a.Match(bo, `{}`)
			return b.Match(cy, `{}`) == code
		})
		first.Close()
		second.Close()
		rig.Seated(a.Join(code, bo), b.Join(code, cy))
	})
}

func TestALessonsTimeRunsOutAfterTheTeachersNodeHasDied(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		a, b := s.start(), s.start()
		c := a.Classroom(`{}`)
		table := rig.Seated(c.Sit(b.Site, b.Player("Ada")), c.Sit(b.Site, b.Player("Bo")))
		table.Play(4)
		c.Change(`{"seconds":21}`)
		ends := time.Now().Add(21 * time.Second)
		a.kill()
		table[0].Phase(room.Over)
		if late := time.Since(ends); late < 0 || late > 100*time.Millisecond { // it has looked since
			t.Errorf("it ends %v late", late)
		}
		c.Site = b.Site
		c.Reports(`{"phase":"over","pupils":[{"unfinished":1},{"unfinished":1}]}`)
	})
}

func TestHomeworkClosesWhenItIsDue(t *testing.T) {
	onCalendar(t, func(t *testing.T, n *node, at func(string) *node) {
		c, ada := n.Classroom(fmt.Sprintf(`{"seats":1,"until":%d}`, date("2000-01-04 08:00").UnixMilli())), n.Player("Ada")
		c.Site = at("2000-01-04 07:59").Site
		sock := c.Sit(c.Site, ada)
		time.Sleep(time.Until(date("2000-01-04 08:00")) - time.Second)
		rig.Seated(sock).Play(2)
		sock.Phase(room.Over)
		sock.Send(`{"type":"rematch"}`)
		sock.Refused(protocol.ClassClosed)
		rig.Fails(t, c.Search(ada), 409, "class_closed")
	})
}
