package hub

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// insist sends a flip again until it has counted, as a client does, and waits until the whole table has heard.
func insist(t *testing.T, table rig.Table, card int) {
	t.Helper()
	mover, step := table.Mover(), table[0].Room.Step
	rig.Eventually(t, "the flip counts", func() bool {
		mover.Send(`{"type":"flip","card":%d,"step":%d}`, card, step)
		mover.Send(`{"type":"ping"}`)
		for frame := mover.Skip(); frame.Type != "pong"; frame = mover.Skip() {
			if frame.Code != protocol.Unavailable && frame.Code != protocol.StaleStep {
				t.Fatalf("got %s", frame.Raw)
			}
		}
		return mover.Room.Step > step
	})
	for _, s := range table {
		s.Until(func(v room.View) bool { return v.Step == step+1 })
	}
}

func TestNobodyHearsOfAFlipWhileRedisStallsAndItCountsOnceAfterwards(t *testing.T) {
	t.Parallel()
	proxy := rig.StartProxy(t, rig.StartRedis(t).Addr)
	n := start(t, "redis://"+proxy.Addr)
	table := n.Duel(n.Site, `{}`)
	proxy.Stall()
	mover, waiter := table.Mover(), table.Waiter()
	mover.Flip(0)
	holds(t, mover.Expect("error").Raw, `{"code":"unavailable","step":0}`)
	waiter.Send(`{"type":"ping"}`)
	waiter.Expect("pong")
	rig.Eventually(t, "readyz fails", func() bool { return n.Call("GET /readyz", "", "").Status == 503 })
	fails(t, n.Call("POST /api/v1/players", "", `{"name":"Cy"}`), 503, "unavailable")
	late := n.Dial(mover.Room.Code)
	late.Send(`{"type":"watch"}`)
	late.Refused(protocol.Unavailable)

	proxy.Resume() // the flip that was held back may now land
	insist(t, table, 0)
	n.AwaitReady()
	holds(t, table.Finish(), `{"phase":"over"}`)
}

// A balancer that passes TCP chooses a node once for each connection, so a retry on the same one would never get away.
func TestANodeWithoutRedisClosesTheConnectionAfterAnyAnswer(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	answers := func() (got []string) {
		for _, ask := range []struct{ path, upgrade string }{
			{"/readyz", ""}, {"/api/v1/rooms/K7QX2M/ws?well", "websocket"}, {"/api/v1/rooms/K7QX2M/ws", "h2c"},
		} {
			req := rig.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, n.URL+ask.path, nil))
			req.Header.Set("Upgrade", ask.upgrade)
			res, err := n.HTTP.Do(req)
			rig.Check(t, err)
			rig.Check(t, res.Body.Close())
			got = append(got, fmt.Sprint(res.StatusCode, res.Close))
		}
		return got
	}
	holds(t, answers(), `["200 false","426 false","426 false"]`)
	redis.Kill()
	rig.Eventually(t, "readyz fails", func() bool { return n.Call("GET /readyz", "", "").Status == 503 })
	holds(t, answers(), `["503 true","503 true","426 true"]`)
	late := n.Dial("K7QX2M") // a socket that doesn't insist still opens, to be told why it gets no further
	late.Send(`{"type":"watch"}`)
	late.Refused(protocol.Unavailable)
}

func TestPlayGoesOnAfterRedisIsKilledAndRestarted(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t, "--appendonly", "yes", "--appendfsync", "always")
	table := start(t, redis.URL).Duel(start(t, redis.URL).Site, `{}`)
	table.Play(5)
	redis.Kill()
	card := table.Mover().Referee.Choose()
	table.Mover().Flip(card)
	table.Mover().Refused(protocol.Unavailable)
	redis.Start()
	insist(t, table, card)
	for table[0].Room.Phase == room.Playing {
		insist(t, table, table.Mover().Referee.Choose())
	}
}

func TestWhatPubSubDroppedArrivesAsASync(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]func(*rig.Proxy){"cut": (*rig.Proxy).Cut, "silent": (*rig.Proxy).Deaden} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := rig.StartRedis(t)
			proxy := rig.StartProxy(t, redis.Addr)
			a, b := start(t, redis.URL), start(t, "redis://"+proxy.Addr)
			table := a.Duel(a.Site, `{}`)
			spectator := b.Watch(table[0].Room.Code)
			proxy.Stall()
			table.Play(4)
			trouble(proxy)
			proxy.Resume()
			holds(t, spectator.Expect("state").Raw, `{"event":{"kind":"sync"},"room":{"step":4}}`)
			append(table, spectator).Play(2)
		})
	}
}

func TestAfterRedisLosesTheLastFlipsEverybodyAgreesOnWhatItHas(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	table := start(t, redis.URL).Duel(start(t, redis.URL).Site, `{}`)
	table.Play(2)
	key := redis.Keys("*:room:*")[0]
	kept, want := redis.Do("GET", key), table[0].Room
	table.Play(4)
	redis.Do("SET", key, kept)
	for _, s := range table {
		holds(t, s.Expect("state").Raw, `{"event":{"kind":"sync"},"room":`+rig.JSON(want)+`}`)
	}
	holds(t, table.Finish(), `{"phase":"over"}`)
}

func TestARoomThatIsDamagedNewerOrGoneHarmsNoOther(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	duel := func() (rig.Table, string) {
		table := n.Duel(n.Site, `{"public":true}`)
		return table, redis.Keys("*:room:" + table[0].Room.Code)[0]
	}
	sound, _ := duel()
	damaged, key := duel()
	redis.Do("SET", key, "rubbish")
	damaged.Mover().Flip(0)
	damaged.Waiter().Refused(protocol.Damaged)
	fails(t, n.Call("GET /api/v1/rooms/"+damaged[0].Room.Code, "", ""), 500, "damaged")

	gone, key := duel()
	redis.Do("DEL", key)
	gone[0].Refused(protocol.RoomNotFound)

	newer, key := duel()
	future := "\x7f" + redis.Do("GET", key).(string)[1:9] + strings.Repeat("\x00", 12)
	redis.Do("SET", key, future[:1]+"VERSION2"+future[9:])
	want := redis.Do("GET", key)
	newer.Mover().Flip(0)
	for _, s := range newer {
		if closed := s.Skip(); closed.Status != websocket.StatusServiceRestart {
			t.Errorf("got %s", closed.Raw)
		}
	}
	holds(t, rig.Get[any](n.Site, "rooms"), `{"rooms":[{"code":"`+sound[0].Room.Code+`"}]}`)
	if sound.Finish(); redis.Do("GET", key) != want {
		t.Error("the newer record was changed")
	}
}

func TestAFullServerRefusesNewGamesFinishesThoseInPlayAndStillDeletes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		percent int
		// blind is a host that forbids INFO, where only Redis's own refusal tells.
		blind bool
		says  string
	}{"nearly": {88, false, "nearly full"}, "quite": {200, false, "full"}, "quite, unseen": {200, true, "OOM"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := rig.StartRedis(t)
			n := start(t, redis.URL)
			table, clocked := n.Duel(n.Site, `{}`), n.Duel(n.Site, `{"turnSeconds":1}`)
			ada, bo, code := table[0].Player, table[1].Player, table[0].Room.Code
			redis.Do("SETRANGE", "ballast", 40<<20, "x")
			_, used, _ := strings.Cut(redis.Do("INFO", "memory").(string), "used_memory:")
			if c.blind {
				redis.Do("ACL", "SETUSER", "default", "-info")
			}
			redis.Do("CONFIG", "SET", "maxmemory", rig.Must(strconv.Atoi(strings.Fields(used)[0]))*100/c.percent)
			rig.Eventually(t, "the node knows", func() bool { return c.blind || strings.Contains(n.log.String(), "80%") })
			for route, body := range map[string]string{"players": `{"name":"Cy"}`, "rooms": `{}`, "match": `{}`, "classes": `{}`, "decks": `{"items":"a\nb"}`} {
				answer := n.Call("POST /api/v1/"+route, ada.Token, body)
				fails(t, answer, 503, c.says)
				fails(t, answer, 503, "store_full")
			}

			table[1].Close()
			table[1] = n.Join(code, bo)
			table.Finish()
			clocked[0].Phase(room.Over)
			rig.Eventually(t, "the game is counted", func() bool { return rig.Get[protocol.Profile](n.Site, "players/"+ada.ID).Games == 1 })
			if c.blind {
				table[0].Send(`{"type":"rematch"}`)
				table[1].Until(func(v room.View) bool { return v.Players[0].Rematch })
			}
			table[1].Send(`{"type":"rematch"}`)
			holds(t, table[1].Refused(protocol.StoreFull).Raw, `{"command":"rematch"}`)

			holds(t, n.Call("DELETE /api/v1/players/"+clocked[0].Player.ID, clocked[0].Player.Token, "").Status, `204`)
			rig.Check(t, Remove(t.Context(), Config{Redis: redis.URL}, "player", clocked[1].Player.ID))
			rig.Check(t, Remove(t.Context(), Config{Redis: redis.URL}, "room", clocked[0].Room.Code))
			redis.Do("DEL", "ballast")
			rig.Eventually(t, "there is space again", func() bool { return n.Call("POST /api/v1/rooms", ada.Token, `{}`).Status == 201 })
			table.Rematch()
		})
	}
}

func TestADamagedKeyBesideARoomIsLoggedAndCounted(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	for shard := range 64 {
		redis.Do("SET", fmt.Sprintf("fs:{%d}:lobby", shard), "rubbish")
	}
	n.Duel(n.Site, `{"public":true}`).Finish()
	if count := n.metric(`redis_errors_total{kind="damaged"}`); count < 1 || !strings.Contains(n.log.String(), ":lobby: WRONGTYPE") {
		t.Errorf("counted %d, and logged %s", count, n.log)
	}
}

func TestADamagedListOfDeadlinesStopsNoOtherShardsClocks(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	table := n.Duel(n.Site, `{"turnSeconds":1}`)
	redis.Do("SET", fmt.Sprintf("fs:{%d}:due", schema.ShardOf(table[0].Room.Code)^1), "rubbish")
	table[0].Phase(room.Over)
	if !strings.Contains(n.log.String(), ":due: WRONGTYPE") {
		t.Errorf("logged %s", n.log)
	}
}
