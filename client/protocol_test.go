package client_test

import (
	"image/color"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// routes notes which of the OpenAPI file's a client has called.
type routes struct {
	http.ServeMux
	called sync.Map
}

func (r *routes) RoundTrip(req *http.Request) (*http.Response, error) {
	_, pattern := r.Handler(req)
	r.called.Store(pattern, true)
	return http.DefaultTransport.RoundTrip(req)
}

func TestTheClientCallsEveryRouteButTheCookiesAndItsOwnDescription(t *testing.T) {
	t.Parallel()
	seen, ctx := new(routes), t.Context()
	var described []string
	for path, item := range rig.Must(openapi3.NewLoader().LoadFromFile(rig.Root("docs", "openapi.yaml"))).Paths.Map() {
		for method := range item.Operations() {
			if strings.HasPrefix(path, "/api/") && !strings.HasSuffix(path, "/cookie") && !strings.HasSuffix(path, ".yaml") {
				described = append(described, method+" "+path)
				seen.Handle(method+" "+path, http.NotFoundHandler())
			}
		}
	}
	c := &client.Client{Server: server, HTTP: &http.Client{Transport: seen}}
	ada := rig.Must(c.Register(ctx, "Ada"))
	rig.Check(t, c.Rename(ctx, ada.ID, "Ada L"))
	rig.Check(t, c.GivePassphrase(ctx, "none is needed"))
	picture := rig.Must(c.AddPicture(ctx, rig.Photo(rig.Drawing(8, 8, color.White), 1)))
	list := protocol.PastedList{Items: "dog,perro\ncat,gato"}
	deck := rig.Must(c.SaveDeck(ctx, list)).ID
	rig.Check(t, c.Adopt(ctx, protocol.Lists{Decks: []string{deck}}))
	class := rig.Must(c.CreateClass(ctx, protocol.ClassOptions{Seats: new(1), Deck: deck}))
	rig.Must(c.Attend(ctx, class.Code))
	rig.Must(c.RenamePupil(ctx, class.ID, ada.ID, "Pupil"))
	conn := rig.Must(c.Match(ctx, protocol.Search{Class: class.ID}))
	defer conn.Close()
	rig.Check(t, conn.Flip(ctx, 0, 0))
	rig.Must(c.ChangeClass(ctx, class.ID, protocol.ClassOptions{Phase: protocol.ClassOver}))
	rig.Eventually(t, "the game is counted", func() bool { return rig.Must(c.Pupil(ctx, class.ID, ada.ID)).Games == 1 })
	code, other := rig.Must(c.Create(ctx, room.Options{})), &client.Client{Server: server, HTTP: c.HTTP}

	for want, got := range map[string]any{
		`"name":"Ada L"`: rig.Must(other.SignIn(ctx, rig.Must(c.NewKey(ctx, true)))), deck: rig.Must(c.Me(ctx)), `"turns"`: rig.Must(c.Profile(ctx, ada.ID)),
		"Pupil":   string(rig.Must(c.MyData(ctx))),
		"animals": rig.Must(c.Settings(ctx)), code: rig.Must(c.Find(ctx, code)), "waiting": rig.Must(c.Room(ctx, code)), `"rooms":[`: rig.Must(c.Rooms(ctx)),
		`"decks"`: rig.Must(c.Queues(ctx)), "states": rig.Must(c.Exhibition(ctx)), `"ending":"class"`: rig.Must(c.Review(ctx, conn.Latest().Room.Game)),
		`"board":"solo"`: rig.Must(c.Leaderboard(ctx, "solo", "last", ada.ID)), `"dog":"Hund"`: rig.Must(c.DeckIn(ctx, "animals", "de")),
		`["cat","gato"]`: rig.Must(c.Preview(ctx, list)), "dog,perro": string(rig.Must(c.ExportDeck(ctx, deck))),
		"image/jpeg": http.DetectContentType(rig.Must(c.Picture(ctx, picture))), `"phase":"over"`: rig.Must(c.Class(ctx, class.Code)),
		`"name":"Pupil"`: rig.Must(c.Pupils(ctx, class.ID, ada.ID)), "leaders": rig.Must(c.ClassBoard(ctx, class.ID)),
		`"unfinished":1`: rig.Must(c.ClassReport(ctx, class.ID)), "1,Pupil,1": string(rig.Must(c.ClassResults(ctx, class.ID))),
		`"games":1`: rig.Must(c.LessonReport(ctx, class.ID, 1)), "application/zip": http.DetectContentType(rig.Must(c.ClassWorkbook(ctx, class.ID))),
	} {
		if !strings.Contains(rig.JSON(got), want) {
			t.Errorf("%.300s lacks %s", rig.JSON(got), want)
		}
	}
	tablet := &client.Client{Server: server, HTTP: c.HTTP}
	second := rig.Must(tablet.Register(ctx, "Pupil"))
	rig.Must(tablet.Attend(ctx, class.ID))
	rig.Holds(t, rig.Must(c.MergePupil(ctx, class.ID, second.ID, ada.ID)), `{"id":"`+ada.ID+`","name":"Pupil"}`)
	for _, err := range []error{
		other.SignOut(ctx, false), c.RemovePupil(ctx, class.ID, ada.ID), c.DeleteClass(ctx, class.ID), c.DeleteDeck(ctx, deck), c.DeletePlayer(ctx, ada.ID, true),
	} {
		rig.Check(t, err)
	}
	for _, route := range described {
		if _, called := seen.called.Load(route); !called {
			t.Errorf("nothing calls %s", route)
		}
	}
}

func TestTheClientKeepsChoosesReactsAndGoesOnWithFewer(t *testing.T) {
	t.Parallel()
	ctx, heard := t.Context(), new(rig.Output)
	c := &client.Client{
		Server:   server,
		Reaction: func(_ string, r protocol.Reaction) { rig.Must(heard.Write([]byte(r.Emoji))) },
		Watchers: func(_ string, count int) { rig.Must(heard.Write([]byte(strings.Repeat("eye", count)))) },
	}
	rig.Must(c.Register(ctx, "Ada"))
	site, code := rig.NewSite(t, server), rig.Must(c.Create(ctx, room.Options{Seats: new(3)}))
	conn := rig.Must(c.Join(ctx, code))
	defer conn.Close()
	site.Watch(code)
	rig.Check(t, conn.React(ctx, "👋"))
	rig.Eventually(t, "both are heard", func() bool {
		return strings.Contains(heard.String(), "👋") && strings.Contains(heard.String(), "eye")
	})
	bo := site.Join(code, site.Player("Bo"))
	rig.Check(t, conn.PlayOn(ctx))
	bo.Phase(room.Playing)
	rig.Check(t, conn.Keep(ctx, true))
	rig.Check(t, conn.Resign(ctx))
	cards := room.Choice{Deck: "food", Rows: 2, Cols: 3}
	for range 2 {
		rig.Check(t, conn.Choose(ctx, cards))
	}
	rig.Check(t, conn.Reopen(ctx))
	if v := conn.Latest().Room; !v.Kept || v.Next != cards || v.Fewer || !v.Players[0].Rematch {
		t.Errorf("the room is %s", rig.JSON(v))
	}
}

func TestTheManualsBotPlaysAWholeGame(t *testing.T) {
	t.Parallel()
	bot := filepath.Join(t.TempDir(), "bot.mjs")
	rig.Check(t, os.WriteFile(bot, regexp.MustCompile("(?s)```js\n(.*?)```").FindSubmatch(rig.Must(os.ReadFile(rig.Root("docs", "protocol.md"))))[1], 0o600))
	site := rig.NewSite(t, server)
	host := site.Player("Host")
	code := site.Room(host, `{"deck":"`+site.Deck(host, `{"items":"a,1\nb,2\nc,3\nd,4\ne,5\nf,6"}`)+`"}`)
	var bots sync.WaitGroup
	for range 2 {
		cmd := exec.CommandContext(t.Context(), rig.Need(t, "node"), "--experimental-websocket", bot, server, code)
		bots.Go(func() {
			if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "pairs") {
				t.Errorf("the bot ends with %v, and says %s", err, out)
			}
		})
	}
	bots.Wait()
	review := rig.Get[protocol.Review](site, "games/"+rig.Get[room.View](site, "rooms/"+code).Game)
	if review.Ending != room.EndedByPairs || review.Players[0].Slips+review.Players[1].Slips > 0 {
		t.Errorf("the game went so: %s", rig.JSON(review))
	}
}

func TestTheProtocolsDeckIsSavedHoweverItsJSONIsPosted(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t, server)
	ada := site.Player("Ada")
	example := regexp.MustCompile(`\{"name":"Family".*\}`).FindString(string(rig.Must(os.ReadFile(rig.Root("docs", "protocol.md")))))
	example = strings.Replace(example, "'$picture'", site.Picture(ada, rig.Photo(rig.Drawing(8, 8, color.White), 1)), 1)
	post := func(kind, body string) rig.Answer {
		site.Header.Set("Content-Type", kind)
		return site.Call("POST /api/v1/decks", ada.Token, body)
	}
	for _, kind := range []string{"application/json", "application/x-www-form-urlencoded", "text/plain;charset=UTF-8"} {
		rig.Holds(t, post(kind, example).Body, `{"name":"Family","pairs":[["Oma","Oma"],["Hund","dog"]]}`)
	}
	rig.Holds(t, post("text/plain", "{a},b\n{c},d").Body, `{"pairs":[["{a}","b"],["{c}","d"]]}`)
	rig.Fails(t, post("application/octet-stream", example), http.StatusBadRequest, "this is JSON") // a file, as the page sends one
}
