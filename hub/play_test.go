package hub

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

func TestTwoPlayAMatchAndARematchWhileAThirdWatches(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{}`)
		table = append(table, b.Watch(strings.ToLower(table[0].Room.Code)))
		starter := table[0].Room.Turn
		table.Play(19)
		fails(t, a.Call("GET /api/v1/games/"+table[0].Room.Game, "", ""), 404, "game_not_found")
		first := table.Finish()
		review := rig.Get[protocol.Review](b.Site, "games/"+first.Game)
		holds(t, review, fmt.Sprintf(`{"solution":%s,"winners":%s,"players":[{"name":"Ada","turns":%d,"slips":0},{"name":"Bo","pairs":%d}]}`,
			rig.JSON(first.Grid), rig.JSON(first.Winners), first.Players[0].Turns, first.Players[1].Pairs))
		if odds := review.Odds; len(odds) != len(review.History)+1 || fmt.Sprintf("%.3f", odds[0]) != []string{"0.520", "0.480"}[starter] ||
			odds[len(odds)-1] != float64(cmp.Compare(first.Players[0].Pairs, 5)+1)/2 {
			t.Errorf("the odds are %v for %s", odds, rig.JSON(first))
		}
		holds(t, table[2].Room, rig.JSON(first))
		holds(t, rig.Get[room.View](a.Site, "rooms/"+first.Code), rig.JSON(first))

		table.Rematch()
		if now := table[2].Room; now.Turn != 1-starter || now.Step != first.Step || now.Game == first.Game {
			t.Errorf("the rematch begins as %s", rig.JSON(now))
		}
		second := table.Finish()
		var profile protocol.Profile
		rig.Eventually(t, "both games are counted", func() bool {
			profile = rig.Get[protocol.Profile](b.Site, "players/"+table[0].Player.ID)
			return profile.Games == 2
		})
		holds(t, profile, fmt.Sprintf(`{"pairs":%d,"turns":%d,"wins":%d}`,
			first.Players[0].Pairs+second.Players[0].Pairs, first.Players[0].Turns+second.Players[0].Turns, second.Players[0].Wins))
		if logged := a.log.String() + b.log.String(); logged != "" {
			t.Errorf("with all well, the log has %s", logged)
		}
	})
}

func TestAMatchGoesOnAfterBothNodesAreReplaced(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	a, b := start(t, redis.URL), start(t, redis.URL)
	table := a.Duel(b.Site, `{}`)
	table.Play(7)
	go b.stop()
	if closed := table[1].Skip(); closed.Status != websocket.StatusServiceRestart {
		t.Errorf("the socket ended with %s", closed.Raw)
	}
	a.stop()
	b.stop()

	c := start(t, redis.URL)
	before := table[0].Room
	for seat, old := range slices.Backward(table) {
		if table[seat] = c.Join(before.Code, old.Player); table[seat].Seat != old.Seat {
			t.Fatalf("seat %d came back as %d", old.Seat, table[seat].Seat)
		}
	}
	holds(t, table[0].Room, rig.JSON(before))
	holds(t, table.Finish(), `{"phase":"over"}`)
}

func TestARefusedCommandGetsTheFirstCodeThatAppliesAndChangesNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{}`)
		table.Flip(0)
		mover, waiter, spectator := table.Mover(), table.Waiter(), a.Watch(table[0].Room.Code)
		for _, c := range []struct {
			from    *rig.Sock
			message string
			want    protocol.Code
			step    string
		}{
			{mover, `{"type":"flip"`, protocol.BadMessage, "null"},
			{mover, `[]`, protocol.BadMessage, "null"},
			{mover, `{"type":"dance"}`, protocol.BadMessage, "null"},
			{mover, `{"type":"watch"}`, protocol.BadMessage, "null"},
			{mover, `{"type":"flip","card":1}`, protocol.BadMessage, "null"},
			{mover, `{"type":"flip","card":1,"step":"1"}`, protocol.BadMessage, "null"},
			{mover, `{"type":"flip","card":1.5,"step":1}`, protocol.BadMessage, "1"},
			{mover, `{"type":"react","emoji":"hello"}`, protocol.BadMessage, "null"},
			{spectator, `{"type":"flip","step":9}`, protocol.BadMessage, "9"},
			{spectator, `{"type":"flip","card":99,"step":9}`, protocol.NotSeated, "9"},
			{spectator, `{"type":"resign"}`, protocol.NotSeated, "null"},
			{waiter, `{"type":"flip","card":99,"step":9}`, protocol.StaleStep, "9"},
			{mover, `{"type":"flip","card":0,"step":0}`, protocol.StaleStep, "0"},
			{mover, `{"type":"rematch"}`, protocol.NotPlaying, "null"},
			{waiter, `{"type":"flip","card":99,"step":1}`, protocol.NotYourTurn, "1"},
			{mover, `{"type":"flip","card":0,"step":1}`, protocol.BadCard, "1"},
			{mover, `{"step":1, "card":-1, "type":"flip"}`, protocol.BadCard, "1"},
			{mover, `{"type":"flip","card":20,"step":1}`, protocol.BadCard, "1"},
		} {
			c.from.Send("%s", c.message)
			if got := c.from.Expect("error"); got.Code != c.want || rig.JSON(got.Step) != c.step {
				t.Errorf("%s: got %s, want %s with step %s", c.message, got.Raw, c.want, c.step)
			}
		}
		rig.Check(t, mover.Conn.Write(t.Context(), websocket.MessageBinary, []byte(`{"type":"flip","card":1,"step":1}`)))
		mover.Refused(protocol.BadMessage)
		seq := mover.Seq
		if table.Flip(1); mover.Seq != seq+1 {
			t.Errorf("seq went from %d to %d", seq, mover.Seq)
		}
	})
}

func TestAFailedFirstFrameGetsItsErrorAndAClose(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		code := a.Duel(a.Site, `{}`)[0].Room.Code
		for _, c := range [][3]string{
			{"222222", `{"type":"watch"}`, "room_not_found"}, {"no", `{"type":"join","token":"x"}`, "room_not_found"},
			{code, `{"type":"join","token":"x"}`, "bad_token"}, {code, `{"type":"ping"}`, "bad_message"},
			{code, `{"type":"join","token":"` + a.Player("Cy").Token + `"}`, "room_full"},
		} {
			sock := b.Dial(c[0])
			sock.Send("%s", c[1])
			sock.Refused(protocol.Code(c[2]))
			if closed := sock.Expect("closed"); closed.Status != websocket.StatusPolicyViolation {
				t.Errorf("%s ends with %s", c[2], closed.Raw)
			}
		}
	})
}

func TestATurnsSecondFlipNeedNotWaitForItsFirst(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{}`)
		mover, waiter := table.Mover(), table.Waiter()
		mover.Send(`{"type":"flip","card":4,"step":0}`)
		mover.Send(`{"type":"flip","card":9,"step":1}`)
		holds(t, waiter.Expect("state").Raw, `{"event":{"kind":"flip","cards":[4]},"room":{"step":1}}`)
		holds(t, waiter.Expect("state").Raw, `{"event":{"cards":[4,9]},"room":{"step":2}}`)
	})
}

func TestASeatsNewestJoinWinsUnlessItsClientHasMovedOn(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		old := a.Duel(a.Site, `{}`)[0]
		const join = `{"type":"join","token":%q,"client":7,"attempt":%d}`
		newest := b.Dial(old.Room.Code).Greet(join, old.Player.Token, 2)
		old.Refused(protocol.Replaced)
		old.Expect("closed")

		heldUp := a.Dial(old.Room.Code)
		heldUp.Send(join, old.Player.Token, 1)
		heldUp.Refused(protocol.Replaced)
		newest.Send(`{"type":"resign"}`)
		holds(t, newest.Expect("state").Raw, `{"room":{"winners":[1],"players":[{"online":true},{}]}}`)
	})
}

func TestWhoLeavesBecomesASpectatorAndANewcomerSitsDown(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{}`)
		table[1].Send(`{"type":"leave"}`)
		table[0].Phase(room.Over)
		holds(t, table[0].Room, `{"winners":[],"players":[{},null],"left":[{"seat":1,"name":"Bo"}]}`)
		fails(t, a.Call("GET /api/v1/games/"+table[0].Room.Game, "", ""), 404, "game_not_found")
		table[1].Send(`{"type":"rematch"}`)
		table[1].Refused(protocol.NotSeated)
		next := rig.Table{table[0], b.Join(table[0].Room.Code, b.Player("Cy"))}
		next.Rematch()
		table[1].Phase(room.Playing)
	})
}

func TestAClockPausesWithNobodyThereAndADropShowsAtOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		table := a.Duel(b.Site, `{"turnSeconds":2,"public":true}`)
		code := table[0].Room.Code
		spectator := b.Watch(code)
		holds(t, rig.Get[any](b.Site, "rooms"), `{"rooms":[{"code":"`+code+`"}]}`)
		table[0].Close()
		table[1].Close()
		spectator.Until(func(v room.View) bool { return v.Deadline == 0 })
		holds(t, spectator.Room, `{"phase":"playing","players":[{"online":false},{"online":false}]}`)
		holds(t, rig.Get[any](a.Site, "rooms"), `{"rooms":[]}`)
		holds(t, b.Join(code, table[0].Player).Room, `{"deadline":"<number>","players":[{"online":true},{"online":false}]}`)
	})
}

func TestReactionsAndWatchersCrossNodesWithoutACommit(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		code := a.Room(ada, `{"seats":1}`)
		player := a.Dial(code).Greet(`{"type":"join","token":%q,"watchers":true}`, ada.Token)
		far, near := b.Watch(code), a.Watch(code)
		for player.Expect("watchers").Count != 2 {
			continue
		}
		player.Send(`{"type":"react","emoji":"👏"}`)
		for _, sock := range []*rig.Sock{player, near, far} {
			holds(t, sock.Expect("reaction").Raw, `{"seat":0,"emoji":"👏"}`)
		}
		far.Close()
		if got := player.Expect("watchers").Count; got != 1 || b.Watch(code).Seq != player.Seq {
			t.Errorf("%d watch, or the room has changed", got)
		}
	})
}

func TestAStuckSpectatorSkipsToTheNewestStateAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	n := start(t, rig.StartRedis(t).URL)
	table := n.Duel(n.Site, `{"rows":10,"cols":10}`)
	stuck, _ := n.Open(table[0].Room.Code)
	rig.Check(t, stuck.Write(t.Context(), websocket.MessageText, []byte(`{"type":"watch"}`)))
	for games := 0; n.metric("slow_sockets_total") == 0; games++ {
		if table.Finish(); games > 100 {
			t.Fatal("the spectator never falls behind")
		}
		table.Rematch()
	}
	table.Play(10)
	spectator, states := n.Listen(stuck), 0
	for spectator.Expect("welcome"); spectator.Seq < table[0].Seq; states++ {
		spectator.Expect("state")
	}
	if spectator.Event.Kind != room.KindSync || states > table[0].Seq-10 {
		t.Errorf("got %d of %d states, the last a %s", states, table[0].Seq, spectator.Event.Kind)
	}
}

func TestANodeLetsGoOfRoomsThatNobodyIsInAndCountsWhatItDid(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		table := a.Duel(a.Site, `{}`)
		table.Play(3)
		table.Waiter().Flip(0)
		table.Waiter().Refused(protocol.NotYourTurn)
		holds(t, []int{a.metric("sockets"), a.metric("rooms"), a.metric("flips_total"), a.metric(`refusals_total{code="not_your_turn"}`)}, `[2,1,3,1]`)
		holds(t, a.metric("commit_seconds_count"), `5`)
		table[0].Close()
		table[1].Close()
		rig.Eventually(t, "the room is let go", func() bool { return a.metric("sockets") == 0 && a.metric("rooms") == 0 })
	})
}
