package simulation

import (
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestNobodyHearsOfAFlipWhileRedisStallsAndItCountsOnceAfterwards(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n := s.start()
		table := n.Duel(n.Site, `{}`)
		n.back.Stall()
		mover, waiter, sent := table.Mover(), table.Waiter(), time.Now()
		mover.Flip(0)
		rig.Holds(t, mover.Expect("error").Raw, `{"code":"unavailable","step":0}`)
		if waited := time.Since(sent); waited > 3*time.Second {
			t.Errorf("the player was told after %v", waited)
		}
		waiter.Send(`{"type":"ping"}`)
		waiter.Expect("pong")
		rig.Eventually(t, "readyz fails", func() bool { return n.Call("GET /readyz", "", "").Status == 503 })
		rig.Fails(t, n.Call("POST /api/v1/players", "", `{"name":"Cy"}`), 503, "unavailable")
		late := n.Dial(mover.Room.Code)
		late.Send(`{"type":"watch"}`)
		late.Refused(protocol.Unavailable)

		n.back.Resume() // the flip that was held back may now land
		table.Insist(0)
		n.AwaitReady()
		rig.Holds(t, table.Finish(), `{"phase":"over"}`)
	})
}

func TestWhatPubSubDroppedArrivesAsASync(t *testing.T) {
	for name, trouble := range map[string]func(*rig.Link){"cut": (*rig.Link).Cut, "silent": (*rig.Link).Deaden} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, s *servers) {
				a, b := s.start(), s.start()
				table := a.Duel(a.Site, `{}`)
				spectator := b.Watch(table[0].Room.Code)
				b.back.Stall()
				table.Play(4)
				time.Sleep(time.Millisecond) // so that all four are on their way
				trouble(&b.back)
				b.back.Resume()
				rig.Holds(t, spectator.Expect("state").Raw, `{"event":{"kind":"sync"},"room":{"step":4}}`)
				append(table, spectator).Play(2)
			})
		})
	}
}

func TestAfterRedisLosesTheLastFlipsEverybodyAgreesOnWhatItHas(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		table := s.start().Duel(s.start().Site, `{}`)
		table.Play(2)
		key := schema.RoomKey(table[0].Room.Code)
		earlier, want := s.do("GET", key), table[0].Room
		table.Play(4)
		s.do("SET", key, earlier)
		for _, sock := range table {
			rig.Holds(t, sock.Expect("state").Raw, `{"event":{"kind":"sync"},"room":`+rig.JSON(want)+`}`)
		}
		rig.Holds(t, table.Finish(), `{"phase":"over"}`)
	})
}

func TestARoomThatIsDamagedNewerOrGoneHarmsNoOther(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n := s.start()
		duel := func() (rig.Table, string) {
			table := n.Duel(n.Site, `{"public":true}`)
			return table, schema.RoomKey(table[0].Room.Code)
		}
		sound, _ := duel()
		damaged, key := duel()
		s.damaged = true
		s.do("SET", key, "rubbish")
		damaged.Mover().Flip(0)
		damaged.Waiter().Refused(protocol.Damaged)
		rig.Fails(t, n.Call("GET /api/v1/rooms/"+damaged[0].Room.Code, "", ""), 500, "damaged")

		gone, key := duel()
		s.do("DEL", key)
		gone[0].Refused(protocol.RoomNotFound)

		newer, key := duel()
		future := "\x7fVERSION2" + strings.Repeat("\x00", 12)
		s.do("SET", key, future)
		newer.Mover().Flip(0)
		for _, sock := range newer {
			if closed := sock.Skip(); closed.Status != websocket.StatusServiceRestart {
				t.Errorf("got %s", closed.Raw)
			}
		}
		rig.Holds(t, rig.Get[any](n.Site, "rooms"), `{"rooms":[{"code":"`+sound[0].Room.Code+`"}]}`)
		sound.Finish()
		if s.do("GET", key) != future {
			t.Error("the newer record was changed")
		}
	})
}
