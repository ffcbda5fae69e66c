package hub

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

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
	table.Insist(card)
	table.InsistToTheEnd()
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
			step := n.Watch(clocked[0].Room.Code).Room.Step
			clocked[0].Until(func(v room.View) bool { return v.Step > step || v.Phase == room.Over })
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
