package hub

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"flipside/hub/internal/ledger"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestBadRequestsNameTheFieldAndWhatIsAllowed(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		token := a.Player("Ada").Token
		for _, c := range [][3]string{
			{"players", `{}`, "name must have 1 to 24"},
			{"players", `{"name":" \u200b\u3164"}`, "visible"},
			{"players", `{"name":"` + strings.Repeat("é", 25) + `"}`, "1 to 24 characters, not 25"},
			{"players", `{"name":7}`, "name must be a string"},
			{"rooms", `{"seats":7}`, "seats must be from 1 to 6"},
			{"rooms", `{"rows":"4"}`, "rows must be a whole number"},
			{"rooms", `{"bots":"easy"}`, "bots must be a list"},
			{"rooms", `{"columns":4}`, `no field "columns"; there are seats, rows, cols`},
			{"rooms", `{"deck":"dragons"}`, "deck must be a saved deck's id or one of animals"},
			{"rooms", `{} {}`, "one JSON object"},
			{"match", `seats=2`, "one JSON object"},
			{"decks", `{"items":"a,b\nc,b"}`, `the pairs all share faces`},
		} {
			fails(t, a.Call("POST /api/v1/"+c[0], token, c[1]), 400, c[2])
		}
		fails(t, a.Call("POST /api/v1/rooms", "", `{}`), 401, "bad_token")
		fails(t, a.Call("POST /api/v1/match", token+"x", `{}`), 401, "bad_token")
		fails(t, a.Call("PUT /api/v1/rooms", token, `{}`), 405, "GET, POST")
		for path, code := range map[string]string{"rooms/222222": "room", "players/x": "player", "games/x": "game", "decks/x": "deck", "classes/x": "class"} {
			fails(t, a.Call("GET /api/v1/"+path, "", ""), 404, code+"_not_found")
		}
		fails(t, a.Call("GET /api/v2/rooms", "", ""), 404, "not_found")
		fails(t, a.Call("GET /api/v1/rooms/222222/ws", "", ""), 426, "proxy")
		if !strings.Contains(a.log.String(), "must pass WebSockets") {
			t.Errorf("the log doesn't name the cause: %s", a.log)
		}
	})
}

func TestNamesInAnyScriptComeThroughAsText(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		for typed, want := range map[string]string{
			"محمد": "محمد", strings.Repeat("👩🏽\u200d🚀", 24): strings.Repeat("👩🏽\u200d🚀", 24), `<img src="x">`: `<img src="x">`, "A\u202eda\x1b\n": "Ada",
		} {
			player := a.Player(typed)
			if got := a.Join(a.Room(player, `{}`), player).Room.Players[0].Name; got != want {
				t.Errorf("%q is shown as %q", typed, got)
			}
		}
	})
}

func TestAPlayerCanRenameAndDeleteOnlyThemselves(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, bo := a.Player("Ada"), a.Player("Bo")
		game := rig.Seated(a.Join(a.Room(ada, `{"seats":1}`), ada)).Finish()
		board := "leaderboards/solo?player=" + ada.ID
		rig.Eventually(t, "the game is ranked", func() bool { return rig.Get[protocol.Leaderboard](b.Site, board).You != nil })
		holds(t, rig.Get[any](b.Site, board+"&week=last"), `{"entries":[],"you":null}`)

		fails(t, b.Call("PATCH /api/v1/players/"+ada.ID, bo.Token, `{"name":"Mud"}`), 403, "forbidden")
		fails(t, b.Call("DELETE /api/v1/players/"+ada.ID, bo.Token, ""), 403, "forbidden")
		holds(t, rig.Ask[any](b.Site, "PATCH /api/v1/players/"+ada.ID, ada.Token, `{"name":"Lady Ada"}`),
			fmt.Sprintf(`{"name":"Lady Ada","games":1,"wins":0,"best":{"4x5":%d},"recent":[{"game":%q,"result":"solo"}]}`, game.Players[0].Turns, game.Game))
		holds(t, rig.Get[any](a.Site, board), `{"entries":[{"rank":1,"name":"Lady Ada"}]}`)

		if got := b.Call("DELETE /api/v1/players/"+ada.ID, ada.Token, ""); got.Status != 204 {
			t.Fatalf("got %d %s", got.Status, got.Body)
		}
		fails(t, a.Call("POST /api/v1/rooms", ada.Token, `{}`), 401, "bad_token")
		holds(t, rig.Get[any](a.Site, board), `{"entries":[],"you":null}`)
		holds(t, rig.Get[any](a.Site, "games/"+game.Game), `{"players":[{"name":"","pairs":10}]}`)
	})
}

func TestADeckOfTwoSidesIsPlayedOnTheLargestGridThatFits(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		file := rig.NewSite(t, a.URL)
		file.Header.Set("Content-Type", "text/csv")
		const list, pairs = "Term;Meaning\r\ndog;perro\r\nyear;a\xf1o\r\nowl;owl\r\n", `[["dog","perro"],["year","año"],["owl","owl"]]`
		if preview := rig.Ask[protocol.ReadList](file, "POST /api/v1/decks/preview?heading=false", ada.Token, list); preview.ID != "" || len(preview.Pairs) != 4 {
			t.Errorf("the preview is %+v", preview)
		}
		saved := rig.Ask[protocol.ReadList](file, "POST /api/v1/decks?name=Week+3", ada.Token, list)
		holds(t, saved, `{"pairs":`+pairs+`,"heading":true,"notes":["<string>","<string>"]}`)
		holds(t, rig.Get[any](b.Site, "decks/"+saved.ID), `{"name":"Week 3","pairs":`+pairs+`,"pictures":{}}`)
		holds(t, rig.Get[any](b.Site, "decks/animals"), `{"pictures":{"owl":"🦉"}}`)

		table := rig.Seated(b.Join(b.Room(ada, `{"seats":1,"deck":"`+saved.ID+`"}`), ada))
		table[0].Referee.Partners = map[string]string{"dog": "perro", "perro": "dog", "year": "año", "año": "year"}
		holds(t, table.Finish(), `{"rows":2,"cols":3,"players":[{"pairs":3}]}`)
		rig.Must(ledger.New(a.hub.storage.store).RemoveDeck(t.Context(), saved.ID))
		table.Rematch()
		holds(t, table.Finish(), `{"round":2,"players":[{"pairs":3}]}`)
	})
}

func TestAPrivateServerListsNothingAndStillRunsClasses(t *testing.T) {
	t.Parallel()
	n := startWith(t, Config{Private: true})
	teacher := n.Duel(n.Site, `{"public":true}`)[0].Player
	holds(t, rig.Get[any](n.Site, "rooms"), `{"rooms":[]}`)
	fails(t, n.Call("GET /api/v1/leaderboards/solo", "", ""), 404, "private")
	class := rig.Ask[protocol.Class](n.Site, "POST /api/v1/classes", teacher.Token, `{}`)
	if rooms := atOnce([2]*node{n, n}, n.players(2), `{"class":"`+class.ID+`"}`); len(rooms) != 1 {
		t.Errorf("two pupils were sent to %v", rooms)
	}
}

func TestASubPathWorksWhetherOrNotTheProxyTakesItOff(t *testing.T) {
	t.Parallel()
	n := startWith(t, Config{PublicURL: rig.Must(url.Parse("https://example.org/memory")), LANURL: "http://192.168.1.5:8080"})
	below := rig.NewSite(t, n.URL+"/memory")
	below.Header.Set("Origin", "https://example.org")
	n.Duel(below, `{}`).Play(2)
	if got := rig.Get[protocol.Server](below, "server"); got.PublicURL != "https://example.org/memory" || got.LANURL != "" {
		t.Errorf("got %+v", got)
	}
}
