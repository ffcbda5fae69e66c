package simulation

import (
	"fmt"
	"io"
	"net/netip"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// takes checks how long something takes.
func takes(t *testing.T, what string, least, most time.Duration, do func()) {
	t.Helper()
	began := time.Now()
	do()
	if took := time.Since(began); took < least || took > most {
		t.Errorf("%s takes %v, and not %v to %v", what, took, least, most)
	}
}

// Time stands still here, so no allowance comes back while it is being used up.
func TestEachLimitRefusesJustPastItsValueAndOthersPlayOn(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		s.config.NoRateLimits, s.config.TrustedProxies = false, []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
		n := s.start()
		table := n.Duel(n.Site, `{}`)
		for i, limit := range rig.Limits(table[0].Player.Token, table[0].Room.Code) {
			site := n.over(t, new(rig.Link))
			site.Header.Set("X-Forwarded-For", fmt.Sprintf("2001:db8:%d::1", i))
			limit.Reach(t, site)
			table.Play(1)
		}
	})
}

func TestPeersThatTrickleOrSayNothingAreDropped(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n := s.start()
		for sends, wait := range map[string]time.Duration{
			"GET / HTT": 10 * time.Second, "POST /api/v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{": 30 * time.Second,
		} {
			conn := rig.Must(n.port.Dial())
			rig.Must(io.WriteString(conn, sends))
			rig.Check(t, conn.SetDeadline(time.Now().Add(time.Minute)))
			takes(t, sends, wait, wait+time.Second, func() { rig.Must(io.ReadAll(conn)) })
		}
		mute := n.Dial(n.Room(n.Player("Ada"), `{}`))
		takes(t, "a socket with no first message", 10*time.Second, 10*time.Second, func() { mute.Refused(protocol.BadMessage) })
		mute.Expect("closed")
	})
}

func TestASilentPlayerIsClosedWithin20sAndOneOnASlowLinkIsNot(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		n, link := s.start(), new(rig.Link)
		ada := n.Player("Ada")
		code := n.Room(ada, `{}`)
		link.Delay(1500 * time.Millisecond)
		n.over(t, link).Join(code, ada)
		spectator := n.Watch(code) // which says nothing either, but answers pings
		time.Sleep(2 * time.Minute)
		link.Deaden()
		takes(t, "noticing", time.Second, 20*time.Second, func() { spectator.Until(func(v room.View) bool { return !v.Players[0].Online }) })
	})
}

func TestANodeThatCouldNotHearOfATokensEndDoesNotObeyIt(t *testing.T) {
	inBubble(t, func(t *testing.T, s *servers) {
		cut, well := s.start(), s.start()
		table := cut.Duel(well.Site, `{}`)
		hers, his := table[0], table[1]
		cut.back.Stall()
		rig.Holds(t, well.Call("DELETE /api/v1/tokens", hers.Player.Token, "").Status, `204`)
		time.Sleep(5 * time.Second)
		hers.Send(`{"type":"ping"}`)
		hers.Expect("pong")
		hers.Send(`{"type":"resign"}`)
		time.Sleep(time.Millisecond) // so that the node has it before it has Redis
		cut.back.Resume()
		for frame := hers.Skip(); frame.Code != protocol.BadToken; frame = hers.Skip() {
			rig.Holds(t, frame.Raw, `{"code":"unavailable","command":"resign"}`)
		}
		hers.Expect("closed")
		his.Until(func(v room.View) bool { return !v.Players[hers.Seat].Online })
		rig.Holds(t, his.Room, `{"phase":"playing"}`)
	})
}
