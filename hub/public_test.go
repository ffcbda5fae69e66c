package hub

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"flipside/game/deck"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// hidden is in every name, and on every card, that no stranger may be told.
const hidden = "Hidden"

// A world is a server with every kind of thing on it.
type world struct {
	*node
	t *testing.T
	// public are the ids, codes and names that a stranger should find. private are the other ids and codes.
	public, private []string
	// ada has played in public and in private, and adasGames are all of her games.
	ada       protocol.Identity
	adasGames []string
	// soloTurns has everybody's fewest turns alone on 4×5, in public or not.
	soloTurns map[string]int
	counted   map[string]int
}

func tenPairs(prefix string) string {
	var items []string
	for i := range 10 {
		items = append(items, fmt.Sprint(prefix, i))
	}
	return strings.Join(items, "\n")
}

func (w *world) sit(code string, players ...protocol.Identity) (table rig.Table) {
	for _, p := range players {
		table = append(table, w.Join(code, p))
	}
	return rig.Seated(table...)
}

// finish plays a game out, waits until it is counted, and returns its id.
func (w *world) finish(table rig.Table) string {
	end := table.Finish()
	for _, p := range end.Players {
		if p.Bot != "" {
			continue
		}
		w.counted[p.ID]++
		rig.Eventually(w.t, "the game is counted", func() bool { return rig.Get[protocol.Profile](w.Site, "players/"+p.ID).Games == w.counted[p.ID] })
		if best, known := w.soloTurns[p.ID]; len(end.Players) == 1 && (!known || p.Turns < best) {
			w.soloTurns[p.ID] = p.Turns
		}
		if p.ID == w.ada.ID {
			w.adasGames = append(w.adasGames, end.Game)
		}
	}
	w.private = append(w.private, end.Game)
	return end.Game
}

func (w *world) play(options string, players ...protocol.Identity) string {
	return w.finish(w.sit(w.Room(players[0], options), players...))
}

func (w *world) match(search string, players ...protocol.Identity) rig.Table {
	var table rig.Table
	for _, p := range players {
		table = append(table, w.Join(w.Match(p, search), p))
	}
	return rig.Seated(table...)
}

var storedID = regexp.MustCompile(`\b([a-z2-9]{14}|[A-Z2-9]{6})\b`)

func fill(t *testing.T, n *node) *world {
	ada, bo, cy, di := n.Player("Ada"), n.Player("Bo"), n.Player("Cy"), n.Player("Di")
	w := &world{node: n, t: t, ada: ada, soloTurns: map[string]int{}, counted: map[string]int{}}
	secret := func(who string) protocol.Identity { return n.Player(hidden + " " + who) }
	teacher, pupil, gran, friend := secret("teacher"), secret("pupil"), secret("gran"), secret("friend")
	photos := func(format string, args ...any) string {
		return n.Deck(ada, `{"name":"Hidden faces","items":%q,"images":{"Hidden0":%q}`+format+`}`, append([]any{tenPairs(hidden), n.Picture(ada, photo)}, args...)...)
	}
	words, faces := n.Deck(bo, `{"name":"Words","items":%q}`, tenPairs("word")), photos("")
	on := func(deck, more string) string { return `{"deck":"` + deck + `"` + more + `}` }

	// What is public.
	live := w.sit(n.Room(di, `{"public":true,"turnSeconds":0}`), di, cy)
	w.public = []string{
		"Ada", "Bo", "Cy", "Di", ada.ID, bo.ID, cy.ID, di.ID, "Words", words, live[0].Room.Code, live[0].Room.Game,
		w.play(`{"seats":1}`, ada), w.finish(w.match(`{}`, ada, bo)), w.finish(w.match(on(words, ""), bo, cy)),
		w.play(on(words, `,"public":true`), cy, ada), w.play(on(words, `,"public":true,"seats":1`), bo),
	}

	// Classes, with a pupil who also plays in public.
	for _, settings := range []string{on(faces, `,"name":"Hidden 3b"`), `{"name":"Hidden homework","seats":1}`} {
		c := rig.Ask[protocol.Class](n.Site, "POST /api/v1/classes", teacher.Token, settings)
		search := `{"class":"` + c.ID + `"}`
		if c.Seats == 1 {
			w.finish(w.match(search, ada))
			w.finish(w.match(search, pupil))
		} else {
			w.finish(w.match(search, ada, pupil))
		}
		rig.Ask[any](n.Site, "PATCH /api/v1/classes/"+c.ID+"/pupils/"+ada.ID, teacher.Token, `{"name":"Hidden Ada L"}`)
		rig.Ask[any](n.Site, "PATCH /api/v1/classes/"+c.ID, teacher.Token, `{"locked":true}`)
	}

	// Friends, one's own words, and photos however they are played.
	w.play(`{}`, ada, friend)
	w.play(on(n.Deck(ada, `{"name":"Hidden words","items":%q}`, tenPairs(hidden)), `,"seats":1`), ada)
	w.play(on(faces, `,"seats":1`), gran)
	w.play(on(faces, `,"seats":1,"public":true`), friend)
	w.play(on(faces, `,"public":true`), ada, gran)
	w.finish(w.match(on(faces, ""), ada, friend))
	w.sit(n.Room(ada, on(faces, `,"public":true,"turnSeconds":0`)), ada, gran)
	w.sit(n.Room(bo, `{}`), bo, friend)
	n.Picture(ada, photo)

	// A public room that changes to photos.
	kept := w.sit(n.Room(ada, `{"public":true,"turnSeconds":0}`), ada, bo)
	w.public = append(w.public, w.finish(kept))
	kept[0].Send(`{"type":"keep"}`)
	kept[0].Send(`{"type":"choose","deck":%q}`, faces)
	kept[0].Until(func(v room.View) bool { return v.Next.Deck == faces })
	kept.Rematch()

	// Decks that were played in public, and have since been given a photo, or deleted.
	edited, deleted := n.Deck(ada, `{"name":"Hidden later","items":"a\nb"}`), photos("")
	w.play(on(edited, `,"public":true`), ada, gran)
	w.sit(n.Room(ada, on(edited, `,"public":true,"turnSeconds":0`)), ada, gran)
	photos(`,"replaces":%q`, edited)
	w.play(on(deleted, `,"public":true`), ada, gran)
	n.succeeds(t, "DELETE /api/v1/decks/"+deleted, ada.Token, "")

	for _, key := range n.redis("KEYS", "*").Texts() {
		w.private = append(w.private, storedID.FindAllString(key, -1)...)
	}
	w.private = slices.DeleteFunc(append(w.private, deleted), func(id string) bool { return slices.Contains(w.public, id) })
	return w
}

// attempts has every route, and the requests that a stranger makes of it: a path's query, a space, and a body. $ stands
// for a string that they have been told, and so does each of the path's own parameters.
var attempts = map[string][]string{
	"GET /healthz": {""}, "GET /readyz": {""}, "GET /api/v1/server": {"?origin=$"}, "GET /api/v1/exhibition": {""}, "GET /api/v1/queues": {""},
	"GET /api/v1/openapi.yaml": {""},

	"POST /api/v1/players": {` {"name":"Stranger"}`}, "GET /api/v1/players/{id}": {""},
	"PATCH /api/v1/players/{id}": {` {"name":"Mud"}`}, "DELETE /api/v1/players/{id}": {""},
	"GET /api/v1/leaderboards/{board}": {"", "?week=last"},

	"GET /api/v1/me": {""}, "GET /api/v1/me/data": {""}, "POST /api/v1/me/keys": {""}, "POST /api/v1/me/passphrase": {` {"passphrase":"$"}`},
	"POST /api/v1/me/lists": {` {"decks":["$"],"classes":["$"],"rooms":["$"]}`},
	"POST /api/v1/tokens":   {` {"key":"$"}`}, "DELETE /api/v1/tokens": {"?others=true"}, "POST /api/v1/cookie": {""}, "DELETE /api/v1/cookie": {"?player=$"},

	"POST /api/v1/rooms": {` {"deck":"$"}`}, "GET /api/v1/rooms": {""}, "GET /api/v1/rooms/{code}": {""}, "GET /api/v1/rooms/{code}/ws": {""},
	"GET /api/v1/codes/{code}": {""}, "POST /api/v1/match": {` {"deck":"$"}`, ` {"class":"$"}`}, "GET /api/v1/games/{id}": {""},

	"POST /api/v1/decks": {` {"items":"a\nb","replaces":"$"}`, ` {"items":"a\nb","images":{"a":"$"}}`}, "POST /api/v1/decks/preview": {` {"items":"a\nb"}`},
	"GET /api/v1/decks/{id}": {""}, "DELETE /api/v1/decks/{id}": {""}, "GET /api/v1/decks/{id}/pairs.csv": {""},
	"POST /api/v1/pictures": {" " + string(photo[:2])}, "GET /api/v1/pictures/{id}": {""},

	"POST /api/v1/classes": {` {"deck":"$"}`}, "GET /api/v1/classes/{id}": {""}, "PATCH /api/v1/classes/{id}": {""}, "DELETE /api/v1/classes/{id}": {""},
	"GET /api/v1/classes/{id}/board": {""}, "GET /api/v1/classes/{id}/report": {""}, "GET /api/v1/classes/{id}/results.csv": {""},
	"GET /api/v1/classes/{id}/results.xlsx": {""}, "POST /api/v1/classes/{id}/pupils/{player}/merge": {` {"into":"$"}`},
	"POST /api/v1/classes/{id}/pupils": {""}, "GET /api/v1/classes/{id}/pupils": {"?players=$"}, "GET /api/v1/classes/{id}/pupils/{player}": {""},
	"PATCH /api/v1/classes/{id}/pupils/{player}": {` {"name":"Mud"}`}, "DELETE /api/v1/classes/{id}/pupils/{player}": {""},
}

var (
	parameter  = regexp.MustCompile(`\{\w+\}`)
	jsonString = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"`)
)

// crawl tries every string that a stranger is told on every route, with no token and with one of their own. It returns
// all that they were told.
func crawl(t *testing.T, n *node) string {
	description := rig.Must(os.ReadFile(rig.Root("docs", "openapi.yaml")))
	var described []string
	for path, item := range rig.Must(openapi3.NewLoader().LoadFromData(description)).Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	routes := slices.Sorted(maps.Keys(attempts))
	if slices.Sort(described); !slices.Equal(routes, described) {
		t.Fatalf("the stranger must know every route: they try\n%q, and there are\n%q", routes, described)
	}

	var told strings.Builder
	stranger, queue := n.Player("Stranger"), []string{"solo", "match"}
	known := map[string]bool{"": true, stranger.ID: true, "solo": true, "match": true}
	if !rig.Long { // most strings are the same on every server: the names of fields, and the built-in cards
		for _, m := range regexp.MustCompile(`(\w+):`).FindAllStringSubmatch(string(description), -1) {
			known[m[1]] = true
		}
		for _, d := range deck.BuiltIn() {
			for face, picture := range d.Pictures {
				known[face], known[picture] = true, true
			}
		}
	}
	try := func(route, attempt, text string) {
		query, body, _ := strings.Cut(attempt, " ")
		request := parameter.ReplaceAllLiteralString(route, url.PathEscape(text)) + strings.ReplaceAll(query, "$", url.QueryEscape(text))
		for _, token := range []string{"", stranger.Token} {
			answer := rig.Answer{}
			switch {
			case !strings.HasSuffix(route, "/ws"):
				answer = n.Call(request, token, strings.ReplaceAll(body, "$", text))
			case token == "":
				answer = watched(n, url.PathEscape(text))
			}
			told.WriteString(answer.Body)
			for _, m := range jsonString.FindAllStringSubmatch(answer.Body, -1) {
				if !known[m[1]] && answer.Status == 200 && strings.HasPrefix(route, "GET") { // anything else is of their own making, or quotes them
					queue = append(queue, m[1])
				}
				known[m[1]] = known[m[1]] || answer.Status/100 == 2
			}
		}
	}
	// tryAll makes the attempts that take a string, or with none those that don't.
	tryAll := func(text string) {
		for _, route := range routes {
			for _, attempt := range attempts[route] {
				if (parameter.MatchString(route) || strings.Contains(attempt, "$")) == (text != "") {
					try(route, attempt, text)
				}
			}
		}
	}
	tryAll("")
	for len(queue) > 0 {
		text := queue[0]
		queue = queue[1:]
		tryAll(text)
		try("GET /api/v1/leaderboards/solo", "?player=$", text)
	}
	tryAll("") // for what they have got onto their own lists
	return told.String()
}

// watched returns the first state that a spectator is sent.
func watched(n *node, code string) rig.Answer {
	conn, refusal := n.Open(code)
	if conn == nil {
		return refusal
	}
	sock := n.Listen(conn)
	defer sock.Close()
	sock.Send(`{"type":"watch"}`)
	if first := sock.Next(); first.Type != protocol.TypeWelcome {
		return rig.Answer{Body: first.Raw}
	}
	return rig.Answer{Status: 200, Body: sock.Next().Raw}
}

// check has a stranger find just these.
func (w *world) check(n *node, public []string) {
	w.t.Helper()
	told := crawl(w.t, n)
	for _, thing := range slices.Concat(w.public, w.private, []string{hidden}) {
		at := strings.Index(told, thing)
		if len(thing) < len(hidden) { // a short name is a part of other words
			at = strings.Index(told, `"name":"`+thing+`"`)
		}
		if wanted := slices.Contains(public, thing); at < 0 && wanted {
			w.t.Errorf("the stranger doesn't find %s", thing)
		} else if at >= 0 && !wanted {
			w.t.Errorf("the stranger finds %s, in %s", thing, told[max(at-100, 0):min(at+100, len(told))])
		}
	}
}

func TestAStrangerFindsAllThatIsPublicAndNothingElse(t *testing.T) {
	t.Parallel()
	w := fill(t, startWith(t, Config{Data: t.TempDir(), NoRateLimits: true}))
	w.check(w.node, w.public)

	recent := func(token string) (games []string) {
		for _, played := range rig.Ask[protocol.Profile](w.Site, "GET /api/v1/players/"+w.ada.ID, token, "").Recent {
			games = append(games, played.Game)
		}
		return slices.Sorted(slices.Values(games))
	}
	all := slices.Sorted(slices.Values(w.adasGames))
	if got := recent(w.ada.Token); !slices.Equal(got, all) {
		t.Errorf("Ada is shown %s of her games %s", got, all)
	}
	for _, game := range all {
		rig.Get[protocol.Review](w.Site, "games/"+game) // its link still opens it
	}
	public := slices.DeleteFunc(all, func(game string) bool { return !slices.Contains(w.public, game) })
	for _, token := range []string{"", w.ada.ID + ".WRONG", w.Player("Other").Token} {
		if got := recent(token); !slices.Equal(got, public) {
			t.Errorf("%q is shown %s, want %s", token, got, public)
		}
	}
}

func TestALeaderboardThatWasStoredWithPrivateGamesKeepsOnlyThePublicOnes(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	w := fill(t, start(t, redis.URL))
	board := rig.Get[protocol.Leaderboard](w.Site, "leaderboards/solo")
	for player, turns := range w.soloTurns {
		redis.Do("DEL", schema.ShardOf(player).BoardKey(ledger.SoloBoard, board.Week))
		redis.Do("ZADD", schema.ShardOf(player).BoardKey(ledger.UnsiftedBoard, board.Week), -turns+1, player) // better than any public game
	}
	holds(t, rig.Get[protocol.Leaderboard](w.Site, "leaderboards/solo"), `{"entries":[]}`)
	redis.Do("DEL", "fs:{0}:chore:sift-boards")
	upgraded := start(t, redis.URL)
	rig.Eventually(t, "the board is sifted", func() bool { return len(redis.Keys("*:board:solo:*")) == 0 })
	if got := rig.Get[protocol.Leaderboard](upgraded.Site, "leaderboards/solo"); len(got.Entries) != 2 || rig.JSON(got) != rig.JSON(board) {
		t.Errorf("the board is %s, want %s", rig.JSON(got), rig.JSON(board))
	}

	private := startWith(t, Config{Redis: redis.URL, Private: true, NoRateLimits: true})
	holds(t, rig.Get[protocol.Profile](private.Site, "players/"+w.ada.ID), `{"name":"Ada","recent":[]}`)
	w.check(private, nil)
}
